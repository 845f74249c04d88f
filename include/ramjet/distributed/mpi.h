// The distributed algorithms over MPI.
#pragma once

/// @cond
// The C++ bindings, which MPI 3 removed, would need a library of their own.
#ifndef OMPI_SKIP_MPICXX
#define OMPI_SKIP_MPICXX 1
#endif
#ifndef MPICH_SKIP_MPICXX
#define MPICH_SKIP_MPICXX 1
#endif
/// @endcond
#include <mpi.h>

#include <ramjet/detail/memory/allocate.h>
#include <ramjet/distributed/algorithms.h>

#include <memory>

namespace ramjet {
namespace detail::net {

struct mpi_error_category final : std::error_category {
  const char* name() const noexcept override { return "mpi"; }
  std::string message(int code) const override {
    char text[MPI_MAX_ERROR_STRING] = "";
    int length = 0;
    MPI_Error_string(code, text, &length);
    return text;
  }
};

class mpi_engine {
 public:
  static constexpr bool takes_host_data = true;

  mpi_engine(MPI_Comm users, bool cuda_aware) : cuda_aware_(cuda_aware) {
    const named_call named("distributed::mpi_communicator");
    if (!running()) detail::fail<std::logic_error>("MPI is not running; call MPI_Init first");
    if (users == MPI_COMM_NULL) detail::fail<std::invalid_argument>("the handle is MPI_COMM_NULL");
    int joins_two_groups = 0;
    check(MPI_Comm_rank(users, &rank_), "MPI_Comm_rank");
    check(MPI_Comm_size(users, &size_), "MPI_Comm_size");
    check(MPI_Comm_test_inter(users, &joins_two_groups), "MPI_Comm_test_inter");
    if (joins_two_groups != 0) detail::fail<std::invalid_argument>("merge this intercommunicator first");
    check(MPI_Comm_dup(users, &comm_), "MPI_Comm_dup");
    check(MPI_Comm_set_errhandler(comm_, MPI_ERRORS_RETURN), "MPI_Comm_set_errhandler");
  }
  mpi_engine(mpi_engine&& other) noexcept
      : comm_(std::exchange(other.comm_, MPI_COMM_NULL)),
        rank_(other.rank_),
        size_(other.size_),
        cuda_aware_(other.cuda_aware_),
        stage_(std::move(other.stage_)) {}
  ~mpi_engine() {
    if (comm_ != MPI_COMM_NULL && running()) MPI_Comm_free(&comm_);
  }

  int rank() const { return rank_; }
  int size() const { return size_; }

  void all_gather(const auto& /*exec*/, const void* mine, void* all, std::size_t bytes) const {
    const int count = static_cast<int>(bytes);
    check(MPI_Allgather(mine, count, MPI_BYTE, all, count, MPI_BYTE, comm_), "MPI_Allgather");
  }

  void all_to_all(const auto& /*exec*/, const void* out, void* in, std::size_t bytes) const {
    const int count = static_cast<int>(bytes);
    check(MPI_Alltoall(out, count, MPI_BYTE, in, count, MPI_BYTE, comm_), "MPI_Alltoall");
  }

  void all_reduce(const auto& /*exec*/, std::uint64_t* words, std::size_t count, combined how) const {
    check(MPI_Allreduce(MPI_IN_PLACE, words, static_cast<int>(count), MPI_UINT64_T,
                        how == combined::sum ? MPI_SUM : MPI_MAX, comm_),
          "MPI_Allreduce");
  }

  /// MPI never sees the policy's memory: a pool's cannot be shared between processes.
  template <class D>
  void prepare([[maybe_unused]] const policy<D>& exec) {
#ifdef RAMJET_DETAIL_HAS_CUDA
    if constexpr (on_cuda<D>) {
      if (stage_) return;
      const gpu::in_context_of where(ramjet::cuda::stream(exec));
      if (cuda_aware_) {
        stage_ = {detail::allocate_or_throw<D>(2 * piece, 1), &free_bytes<D>};
      } else {
        stage_ = {detail::allocate_or_throw<D, memory_kind::pinned>(2 * piece, 1), &free_bytes<D, memory_kind::pinned>};
      }
    }
#endif
  }

  /// In step s, each rank sends to the one s places after it. No request outlives a call, so an error leaves none
  /// behind.
  template <class Team>
  void exchange(Team& team, const route& way, const char* from, char* to, index_t item_bytes) const {
    char* const stage = Team::on_gpu ? static_cast<char*>(stage_.get()) : nullptr;
    for (int step = 1; step < size_; ++step) {
      const int target = (rank_ + step) % size_, source = (rank_ + size_ - step) % size_;
      const part out = way.out[static_cast<std::size_t>(target)], in = way.in[static_cast<std::size_t>(source)];
      const char* sent = from + out.begin * item_bytes;
      char* received = to + in.begin * item_bytes;
      for (index_t done = 0; done < detail::max(out.count, in.count) * item_bytes; done += piece) {
        const auto sending = static_cast<int>(detail::clamp<index_t>(out.count * item_bytes - done, 0, piece));
        const auto receiving = static_cast<int>(detail::clamp<index_t>(in.count * item_bytes - done, 0, piece));
        if (stage) team.attempt([&] { team.copy(sent, sending, stage); });
        check(MPI_Sendrecv(stage ? stage : sent, sending, MPI_BYTE, sending > 0 ? target : MPI_PROC_NULL, 0,
                           stage ? stage + piece : received, receiving, MPI_BYTE,
                           receiving > 0 ? source : MPI_PROC_NULL, 0, comm_, MPI_STATUS_IGNORE),
              "MPI_Sendrecv");
        if (stage) team.attempt([&] { team.copy(stage + piece, receiving, received); });
        sent += sending;
        received += receiving;
      }
    }
  }

 private:
  static constexpr index_t piece = index_t{8} << 20;  // bytes

  static bool running() {
    int started = 0, finished = 0;
    MPI_Initialized(&started);
    MPI_Finalized(&finished);
    return started != 0 && finished == 0;
  }

  void check(int status, const char* call) const {
    if (status == MPI_SUCCESS) return;
    static const auto* const category = new mpi_error_category;
    net::fail_engine(rank_, call, status, *category);
  }

  MPI_Comm comm_ = MPI_COMM_NULL;
  int rank_ = 0, size_ = 0;
  bool cuda_aware_ = false;
  std::unique_ptr<void, void (*)(void*)> stage_{nullptr, nullptr};  // a piece to send and one received
};

}  // namespace detail::net

namespace distributed {

/// The ranks of an MPI communicator. It talks on a duplicate of the handle, so it never meets your messages and leaves
/// your error handler alone. It may be destroyed before or after `MPI_Finalize`.
class mpi_communicator : public detail::communicator<detail::net::mpi_engine> {
 public:
  /// Every rank of `handle` must call this. Device data goes through pinned memory unless you say that MPI is
  /// `cuda_aware`. MPI is not asked: it may say yes while the transport that it chose cannot read device memory.
  explicit mpi_communicator(MPI_Comm handle, bool cuda_aware = false) : communicator(handle, cuda_aware) {}
};

}  // namespace distributed
}  // namespace ramjet
