// The engines under test, and inputs that are dealt out to the ranks and joined again.
#pragma once

#include <ramjet/distributed/mpi.h>

#include "support/testing.h"

namespace distributed = ramjet::distributed;

inline int world(int (*ask)(MPI_Comm, int*)) {
  int answer = 0;
  ask(MPI_COMM_WORLD, &answer);
  return answer;
}
inline int my_rank() { return world(MPI_Comm_rank); }
inline int ranks() { return world(MPI_Comm_size); }

struct mpi {
  static constexpr bool slow = on_gpu;  // ranks take turns on one card
  static distributed::mpi_communicator make() { return distributed::mpi_communicator(MPI_COMM_WORLD); }
};

#ifdef RAMJET_TESTS_HAVE_NCCL
#include <ramjet/distributed/nccl.h>

struct nccl {
  static constexpr bool slow = true;

  /// NCCL allows several ranks on one card only if each seems to be on a host of its own.
  static ncclComm_t connect(bool blocking = true) {
    setenv("NCCL_HOSTID", ("rank" + std::to_string(my_rank())).c_str(), 1);
    setenv("NCCL_SOCKET_IFNAME", "lo", 1);
    setenv("NCCL_IB_DISABLE", "1", 1);
    ncclUniqueId id;
    if (my_rank() == 0) ncclGetUniqueId(&id);
    MPI_Bcast(&id, sizeof id, MPI_BYTE, 0, MPI_COMM_WORLD);
    ncclConfig_t config = NCCL_CONFIG_INITIALIZER;
    config.blocking = blocking ? 1 : 0;
    ncclComm_t handle = nullptr;
    ncclResult_t status = ncclCommInitRankConfig(&handle, ranks(), id, my_rank(), &config);
    while (status == ncclInProgress) ncclCommGetAsyncError(handle, &status);
    if (status != ncclSuccess) MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
    return handle;
  }
  static distributed::nccl_communicator make() {
    static ncclComm_t handle = connect();
    return distributed::nccl_communicator(handle);
  }
};
#define ENGINES mpi, nccl
#else
#define ENGINES mpi
#endif

/// An input of `n` items, of which each rank gets a part in proportion to its weight.
struct deal {
  enum shape { even, steep, gaps, first_only, last_only };
  i64 n;
  shape how;

  i64 begin(int rank) const {
    i64 before = 0, all = 0;
    for (int each = 0; each < ranks(); ++each) {
      const i64 weights[] = {1, i64{1} << 3 * (each % 8), each % 2 == 0, each == 0, each == ranks() - 1};
      all += weights[how];
      if (each < rank) before += weights[how];
    }
    return n * before / all;
  }

  template <class T>
  std::vector<T> mine(const std::vector<T>& all) const {
    return {all.begin() + begin(my_rank()), all.begin() + begin(my_rank() + 1)};
  }
};

/// A slow engine gets only a few, unless RAMJET_ALL_DEALS is set in the environment.
template <class Engine>
std::vector<deal> deals() {
  if (Engine::slow && !std::getenv("RAMJET_ALL_DEALS"))
    return {{1, deal::last_only}, {300'007, deal::steep}, {1000, deal::gaps}};
  std::vector<deal> all{{0, deal::even}, {on_gpu ? 3'000'017 : 20'011, deal::even}};
  for (const i64 n : {1, 4, 1000}) {
    for (const auto how : {deal::even, deal::steep, deal::gaps, deal::first_only, deal::last_only})
      all.push_back({n, how});
  }
  return all;
}

/// This rank's part of `all`, when the parts are equal.
template <class T>
std::vector<T> my_share(const std::vector<T>& all) {
  const i64 n = std::ssize(all), rank = my_rank(), each = n / ranks(), left = n % ranks();
  const auto first = all.begin() + rank * each + std::min(rank, left);
  return {first, first + each + (rank < left ? 1 : 0)};
}

template <class T>
T over_all_ranks(T mine, MPI_Op op) {
  static_assert(sizeof mine == sizeof(u64));
  PMPI_Allreduce(MPI_IN_PLACE, &mine, 1, MPI_UINT64_T, op, MPI_COMM_WORLD);
  return mine;
}

using map = affine<2>;  // an alias that shares its name with one of the library's helpers

inline std::vector<map> random_maps(i64 n, u64 seed = 0) {
  return tabulated(n, [=](i64 i) { return map(2 * static_cast<u64>(i) + (seed << 32)); });
}

// With CUDA, the host cannot call these.
struct compose {
  __device__ map operator()(const map& f, const map& g) const { return f + g; }
};
struct map_less {
  __device__ bool operator()(const map& f, const map& g) const { return f < g; }
};
/// Not transitive, so only a comparison of neighbours gives the right runs.
struct steps_by_one {
  __device__ bool operator()(u32 a, u32 b) const { return b - a <= 1; }
};
