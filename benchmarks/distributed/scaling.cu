// Times each distributed call beside the local one, on 1, 2, 4, ... of the ranks that were started, and prints CSV.
// Usage: mpirun -n RANKS scaling each|total ITEMS...
// With nvcc it uses NCCL and a GPU for each rank; with g++, MPI and the serial CPU system.
#include <ramjet/device_vector.h>
#include <ramjet/distributed/mpi.h>
#include <ramjet/pool_allocator.h>
#include <ramjet/tabulate.h>
#ifdef __CUDACC__
#include <ramjet/distributed/nccl.h>
#endif

#include <algorithm>
#include <chrono>
#include <string_view>
#include <thread>

namespace distributed = ramjet::distributed;
using ramjet::device;
using u32 = std::uint32_t;
using i64 = std::int64_t;

struct random_key {
  i64 first;

  __host__ __device__ u32 operator()(i64 i) const {
    std::uint64_t x = static_cast<std::uint64_t>(first + i + 1) * 0x9e3779b97f4a7c15;
    x = (x ^ (x >> 32)) * 0xd6e8feb86659fd93;
    return static_cast<u32>(x >> 32);
  }
};

struct run_key {
  i64 first;

  __host__ __device__ u32 operator()(i64 i) const { return static_cast<u32>((first + i) / 1000); }
};

struct metered_allocator : ramjet::pool_allocator<char> {
  std::size_t held = 0, peak = 0;

  pointer allocate(std::size_t bytes) {
    peak = std::max(peak, held += bytes);
    return pool_allocator::allocate(bytes);
  }
  void deallocate(pointer block, std::size_t bytes) {
    held -= bytes;
    pool_allocator::deallocate(block, bytes);
  }
};

double greatest(double mine, MPI_Comm group) {
  MPI_Allreduce(MPI_IN_PLACE, &mine, 1, MPI_DOUBLE, MPI_MAX, group);
  return mine;
}

template <class Communicator>
void race(const Communicator& comm, MPI_Comm group, i64 n) {
  const auto size = static_cast<std::size_t>(n);
  ramjet::device_vector<u32> keys(size), values(size), out(size), more(size);
  const auto scramble = [&] { ramjet::tabulate(keys.begin(), keys.end(), random_key{n * comm.rank()}); };
  const auto make_runs = [&] { ramjet::tabulate(keys.begin(), keys.end(), run_key{n * comm.rank()}); };
  const auto keep = [] {};

  // Each figure is the worst rank's. A time is the median, and the two calls take turns.
  const auto run = [&](const char* name, auto reset, auto local, auto spread) {
    metered_allocator memory;
    const i64 sent_before = comm.bytes_sent();
    reset();
    spread(device(memory));
    const double sent = greatest(static_cast<double>(comm.bytes_sent() - sent_before), group);
    const double peak = greatest(static_cast<double>(memory.peak), group);

    std::vector<double> seconds[2];
    for (double spent = 0; seconds[0].size() < 3 || (spent < 0.05 && seconds[0].size() < 301);) {
      for (const int which : {0, 1}) {
        reset();
        MPI_Barrier(group);
        const double start = MPI_Wtime();
        which == 0 ? local() : spread(device);
        spent += seconds[which].emplace_back(greatest(MPI_Wtime() - start, group));
      }
    }
    for (auto& each : seconds) std::ranges::sort(each);
    const std::size_t middle = seconds[0].size() / 2;
    if (comm.rank() == 0)
      std::printf("%s,%d,%zu,%.2f,%.2f,%.0f,%.0f\n", name, comm.size(), size, seconds[0][middle] * 1e6,
                  seconds[1][middle] * 1e6, sent, peak);
    std::fflush(stdout);
  };

  [[maybe_unused]] volatile u32 sum = 0;
  const auto first = keys.begin(), last = keys.end();
  scramble();
  run(
      "reduce", keep, [&] { sum = ramjet::reduce(device, first, last); },
      [&](const auto& exec) { sum = distributed::reduce(exec, comm, first, last); });
  run(
      "inclusive_scan", keep, [&] { ramjet::inclusive_scan(device, first, last, out.begin()); },
      [&](const auto& exec) { distributed::inclusive_scan(exec, comm, first, last, out.begin()); });
  run(
      "top_k 100", keep, [&] { ramjet::top_k(device, first, last, 100, out.begin()); },
      [&](const auto& exec) { distributed::top_k(exec, comm, first, last, 100, out.begin()); });
  run(
      "sort", scramble, [&] { ramjet::sort(device, first, last); },
      [&](const auto& exec) { distributed::sort(exec, comm, keys); });
  make_runs();
  run(
      "reduce_by_key", keep,
      [&] { ramjet::reduce_by_key(device, first, last, values.begin(), out.begin(), more.begin()); },
      [&](const auto& exec) {
        distributed::reduce_by_key(exec, comm, first, last, values.begin(), out.begin(), more.begin());
      });
  run(
      "unique", make_runs, [&] { ramjet::unique(device, first, last); },
      [&](const auto& exec) { distributed::unique(exec, comm, first, last); });
}

void race_sizes(MPI_Comm group, int argc, char** argv) {
  const distributed::mpi_communicator over_mpi(group);
#ifdef __CUDACC__
  int cards = 1;
  cudaGetDeviceCount(&cards);
  cudaSetDevice(over_mpi.rank() % cards);
  ncclUniqueId id;
  if (over_mpi.rank() == 0) ncclGetUniqueId(&id);
  MPI_Bcast(&id, sizeof id, MPI_BYTE, 0, group);
  ncclComm_t handle = nullptr;
  ncclCommInitRank(&handle, over_mpi.size(), id, over_mpi.rank());
  const distributed::nccl_communicator comm(handle);
#else
  const auto& comm = over_mpi;
#endif
  const int sharers = std::string_view(argv[1]) == "total" ? comm.size() : 1;
  for (int i = 2; i < argc; ++i) race(comm, group, std::max<i64>(std::strtoll(argv[i], nullptr, 0) / sharers, 100));
#ifdef __CUDACC__
  ncclCommDestroy(handle);
#endif
}

/// Idle ranks sleep, since spinning would slow the others.
void sleep_until_all_arrive() {
  MPI_Request all = MPI_REQUEST_NULL;
  MPI_Ibarrier(MPI_COMM_WORLD, &all);
  for (int done = 0; MPI_Test(&all, &done, MPI_STATUS_IGNORE) == MPI_SUCCESS && done == 0;)
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
}

int main(int argc, char** argv) {
  if (argc < 3 || (std::string_view(argv[1]) != "each" && std::string_view(argv[1]) != "total")) {
    std::fprintf(stderr, "usage: mpirun -n RANKS %s each|total ITEMS...\n", argv[0]);
    return 2;
  }
  MPI_Init(&argc, &argv);
  int rank = 0, ranks = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  if (rank == 0) std::puts("call,ranks,items on each,local us,distributed us,bytes sent,peak scratch bytes");
  for (int busy = 1; busy <= ranks; busy *= 2) {
    MPI_Comm group = MPI_COMM_NULL;
    MPI_Comm_split(MPI_COMM_WORLD, rank < busy ? 0 : 1, rank, &group);
    if (rank < busy) race_sizes(group, argc, argv);
    MPI_Comm_free(&group);
    sleep_until_all_arrive();
  }
  MPI_Finalize();
}
