// What goes to the engine, as its profiling interface sees it, and what comes of its errors.
#pragma once

#include <ramjet/equal.h>
#include <ramjet/pool_allocator.h>

#include <catch2/matchers/catch_matchers_string.hpp>

#include "ranks.h"

inline i64 seen_bytes = 0;
inline std::vector<const void*> device_buffers;  // those that the engine was given to send or fill
inline bool spoil_sends = false;

#ifdef __CUDACC__
inline bool note_if_on_device(const void* buffer) {
  cudaPointerAttributes found{};
  cudaPointerGetAttributes(&found, buffer);
  if (found.type == cudaMemoryTypeDevice) device_buffers.push_back(buffer);
  return found.type == cudaMemoryTypeDevice;
}
#endif

TEMPLATE_TEST_CASE("a sort sends each item once, and a reduction or a scan a few values", "", ENGINES) {
  const auto comm = TestType::make();
  const auto bytes_of = [&](auto call) {
    const i64 seen = seen_bytes, counted = comm.bytes_sent();
    call();
    CHECK(comm.bytes_sent() - counted == seen_bytes - seen);
    return seen_bytes - seen;
  };
  const i64 n = on_gpu ? 3'000'000 : 30'000, others = ranks() - 1, bytes = n * i64{sizeof(map)};
  ramjet::device_vector<map> mine = random_maps(n, static_cast<u64>(my_rank())), out = mine;
  const auto sort = [&] { distributed::sort(ramjet::device, comm, mine, map_less{}); };
  const i64 samples = (on_gpu ? 48'000 : 4'000) * others;

  const auto first = mine.begin(), last = mine.end();
  CHECK(bytes_of([&] { distributed::reduce(ramjet::device, comm, first, last, map(1), compose{}); }) <= 32);
  CHECK(bytes_of([&] { distributed::inclusive_scan(ramjet::device, comm, first, last, out.begin(), compose{}); }) <=
        32);
  CHECK(bytes_of([&] { distributed::rebalance(ramjet::device, comm, mine); }) <= 32);
  CHECK(bytes_of([&] { distributed::top_k(ramjet::device, comm, first, last, 10, out.begin(), map_less{}); }) <=
        samples);
  const i64 moved = bytes_of(sort), leaving = bytes * others / ranks();
  CHECK(moved >= leaving - leaving / 20);
  CHECK(moved <= leaving + leaving / 20 + samples);
  CHECK(bytes_of(sort) <= samples);
  CHECK(mine.begin() == first);  // a share that fits stays in the vector's memory
}

TEST_CASE("the handle's messages and error handler are left alone - mpi") {
  int message = 0, arrived = 0;
  MPI_Request any = MPI_REQUEST_NULL;
  MPI_Irecv(&message, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &any);
  ramjet::device_vector<map> mine = deal{100, deal::first_only}.mine(random_maps(100));
  distributed::rebalance(ramjet::device, mpi::make(), mine);
  MPI_Test(&any, &arrived, MPI_STATUS_IGNORE);
  CHECK(arrived == 0);
  MPI_Cancel(&any);
  MPI_Wait(&any, MPI_STATUS_IGNORE);

  MPI_Errhandler handler = MPI_ERRHANDLER_NULL;
  MPI_Comm_get_errhandler(MPI_COMM_WORLD, &handler);
  CHECK(handler == MPI_ERRORS_ARE_FATAL);
  MPI_Errhandler_free(&handler);
  CHECK_THROWS_AS(distributed::mpi_communicator(MPI_COMM_NULL), std::invalid_argument);
}

#ifdef __CUDACC__
TEMPLATE_TEST_CASE("an engine is handed only memory from cudaMalloc that the communicator keeps", "", ENGINES) {
  const deal cut{3'000'000, deal::steep};  // several pieces
  const auto all = random_maps(cut.n);
  const auto comm = [] {
    if constexpr (std::is_same_v<TestType, mpi>)
      return distributed::mpi_communicator(MPI_COMM_WORLD, true);
    else
      return TestType::make();
  }();
  const void* first_used = nullptr;
  for (int call = 0; call < 2; ++call) {
    ramjet::device_vector<map, ramjet::pool_allocator<map>> mine = cut.mine(all);
    device_buffers.clear();
    distributed::rebalance(ramjet::device, comm, mine);
    CHECK_SAME(mine, my_share(all));
    if (ranks() == 1) return;
    CHECK(!device_buffers.empty());
    for (const void* buffer : device_buffers) {
      cudaIpcMemHandle_t handle;
      CHECK(cudaIpcGetMemHandle(&handle, const_cast<void*>(buffer)) == cudaSuccess);
    }
    if (!device_buffers.empty())
      CHECK(std::exchange(first_used, device_buffers[0]) == (call == 0 ? nullptr : device_buffers[0]));
  }
}

TEST_CASE("MPI is handed no device memory unless it is said to be CUDA-aware - mpi") {
  ramjet::device_vector<map> mine = deal{1000, deal::steep}.mine(random_maps(1000));
  device_buffers.clear();
  distributed::rebalance(ramjet::device, mpi::make(), mine);
  CHECK(device_buffers.empty());
}
#endif

TEMPLATE_TEST_CASE("a message may pass 2^31 bytes", "[.large]", ENGINES) {
  const i64 share = (i64{1} << 29) + 1001;
  const ramjet::counting_iterator<u32> numbers(0);
  ramjet::device_vector<u32> mine(numbers, numbers + (my_rank() == 0 ? share * ranks() : 0));
  distributed::rebalance(ramjet::device, TestType::make(), mine);
  CHECK(std::ssize(mine) == share);
  CHECK(ramjet::equal(mine.begin(), mine.end(), numbers + share * my_rank()));
}

// This comes last, since NCCL does not promise that a handle works after an error.
TEMPLATE_TEST_CASE("an engine's error names the rank and the call", "", ENGINES) {
  if (ranks() == 1) return;
  const auto before = random_maps(1000);
  ramjet::device_vector<map> mine = before;
  std::string text;
  spoil_sends = true;
  try {
    distributed::sort(ramjet::device, TestType::make(), mine, map_less{});
  } catch (const ramjet::system_error& error) {
    text = std::string(error.code().category().name()) + " " + error.what();
  }
  spoil_sends = false;
  const std::string place = " ramjet::distributed::sort: rank " + std::to_string(my_rank());
  CHECK_THAT(text,
             Catch::Matchers::StartsWith(std::is_same_v<TestType, mpi>
                                             ? "mpi" + place + ": MPI_Sendrecv failed: MPI_ERR_RANK"
                                             : "nccl" + place + ": ncclSend or ncclRecv failed: invalid argument"));
  CHECK(std::ranges::is_permutation(to_host(mine.begin(), mine.end()), before));
}

#ifdef RAMJET_TESTS_HAVE_NCCL
TEST_CASE("a handle that does not block works, and a lost rank is an error - nccl") {
  ncclComm_t handle = nccl::connect(false);
  const distributed::nccl_communicator comm(handle);
  const auto all = random_maps(1000);
  ramjet::device_vector<map> mine = deal{1000, deal::steep}.mine(all);
  distributed::rebalance(ramjet::device, comm, mine);
  CHECK_SAME(mine, my_share(all));
  MPI_Barrier(MPI_COMM_WORLD);
  if (my_rank() > 0) CHECK_THROWS_AS(distributed::rebalance(ramjet::device, comm, mine), ramjet::system_error);
  ncclCommAbort(handle);
}
#endif
