// One file, so that each kernel is compiled once. The tests of traffic come last, since they end by breaking the
// engine.
#include "failures.h"
#include "join.h"
#include "results.h"
#include "traffic.h"

#ifndef __CUDACC__
// The library's lists and mailbox come from here.
[[gnu::noinline]] void* operator new(std::size_t bytes, std::align_val_t alignment) {
  allocation();
  void* block = nullptr;
  if (posix_memalign(&block, static_cast<std::size_t>(alignment), bytes) != 0) throw std::bad_alloc();
  return block;
}
[[gnu::noinline]] void* operator new(std::size_t bytes) { return operator new(bytes, std::align_val_t{16}); }
[[gnu::noinline]] void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
  return std::malloc(bytes);
}
[[gnu::noinline]] void operator delete(void* block) noexcept { std::free(block); }
[[gnu::noinline]] void operator delete(void* block, std::size_t /*bytes*/) noexcept { std::free(block); }
[[gnu::noinline]] void operator delete(void* block, std::align_val_t /*alignment*/) noexcept { std::free(block); }
[[gnu::noinline]] void operator delete(void* block, std::size_t /*bytes*/, std::align_val_t /*alignment*/) noexcept {
  std::free(block);
}
#endif

// These stand between the library and its engine.
extern "C" {
int MPI_Allgather(const void* out, int n, MPI_Datatype type, void* in, int m, MPI_Datatype in_type, MPI_Comm comm) {
  seen_bytes += n;
  return PMPI_Allgather(out, n, type, in, m, in_type, comm);
}
int MPI_Alltoall(const void* out, int n, MPI_Datatype type, void* in, int m, MPI_Datatype in_type, MPI_Comm comm) {
  seen_bytes += i64{n} * (ranks() - 1);
  return PMPI_Alltoall(out, n, type, in, m, in_type, comm);
}
int MPI_Allreduce(const void* out, void* in, int n, MPI_Datatype type, MPI_Op op, MPI_Comm comm) {
  seen_bytes += i64{n} * 8;
  return PMPI_Allreduce(out, in, n, type, op, comm);
}
int MPI_Sendrecv(const void* out, int n, MPI_Datatype type, int to, int tag, void* in, int m, MPI_Datatype in_type,
                 int from, int in_tag, MPI_Comm comm, MPI_Status* status) {
  seen_bytes += n;
#ifdef __CUDACC__
  if (note_if_on_device(out) && note_if_on_device(in)) {  // does what a CUDA-aware MPI would
    std::vector<char> sent(static_cast<std::size_t>(n)), received(static_cast<std::size_t>(m));
    cudaMemcpy(sent.data(), out, sent.size(), cudaMemcpyDefault);
    const int result =
        PMPI_Sendrecv(sent.data(), n, type, to, tag, received.data(), m, in_type, from, in_tag, comm, status);
    cudaMemcpy(in, received.data(), received.size(), cudaMemcpyDefault);
    cudaStreamSynchronize(nullptr);
    return result;
  }
#endif
  return PMPI_Sendrecv(out, n, type, spoil_sends ? ranks() : to, tag, in, m, in_type, from, in_tag, comm, status);
}

#ifdef RAMJET_TESTS_HAVE_NCCL
ncclResult_t ncclAllGather(const void* out, void* in, size_t n, ncclDataType_t type, ncclComm_t comm, cudaStream_t on) {
  seen_bytes += static_cast<i64>(n);
  return pncclAllGather(out, in, n, type, comm, on);
}
ncclResult_t ncclAllReduce(const void* out, void* in, size_t n, ncclDataType_t type, ncclRedOp_t op, ncclComm_t comm,
                           cudaStream_t on) {
  seen_bytes += static_cast<i64>(n) * 8;
  return pncclAllReduce(out, in, n, type, op, comm, on);
}
ncclResult_t ncclSend(const void* out, size_t n, ncclDataType_t type, int to, ncclComm_t comm, cudaStream_t on) {
  if (to != my_rank()) seen_bytes += static_cast<i64>(n);
  note_if_on_device(out);
  return pncclSend(out, n, type, spoil_sends ? ranks() : to, comm, on);
}
ncclResult_t ncclRecv(void* in, size_t n, ncclDataType_t type, int from, ncclComm_t comm, cudaStream_t on) {
  note_if_on_device(in);
  return pncclRecv(in, n, type, from, comm, on);
}
#endif
}
