// The device memory behind a launch's tile state, which calls keep and hand on so that a warm one allocates nothing.
#pragma once

#include <ramjet/detail/cuda/resources/status.h>
#include <ramjet/detail/cuda/tuning.h>

namespace ramjet::detail::gpu {

/// Device memory through which the blocks of one launch talk. A word counts only if it bears this launch's epoch,
/// so the memory needs no clearing between launches.
struct tile_state {
  std::uint64_t* words = nullptr;
  std::uint32_t epoch = 0;
};

struct cached_tile_state {
  static constexpr std::size_t bytes = tuning::cached_tile_state_bytes;
  static constexpr int limit = tuning::cached_tile_states;
  static constexpr unsigned long long no_stream = ~0ULL;

  cached_tile_state() {
    check(cudaMalloc(reinterpret_cast<void**>(&words), bytes), "cudaMalloc");
    const cudaError_t status = cudaEventCreateWithFlags(&released, cudaEventDisableTiming);
    if (status != cudaSuccess) cudaFree(words);
    check(status, "cudaEventCreate");
  }
  cached_tile_state(const cached_tile_state&) = delete;
  ~cached_tile_state() {
    succeeded(cudaEventDestroy(released));
    succeeded(cudaFree(words));
  }

  bool is_idle() const { return !in_flight || (recorded && cudaEventQuery(released) == cudaSuccess); }

  /// Keeps the tile state for the work now on `user`. If CUDA cannot mark its end, the tile state is never taken for
  /// idle.
  void keep_for(cudaStream_t user) noexcept {
    in_flight = true;
    if (!succeeded(cudaStreamGetId(user, &stream))) stream = no_stream;
    recorded = succeeded(cudaEventRecord(released, user));
  }

  std::uint64_t* words = nullptr;
  std::uint32_t epoch = 0;        // 0: must be cleared before use
  bool in_flight = false;         // a kernel may use it until `released`
  bool recorded = false;          // whether `released` follows that kernel
  unsigned long long stream = 0;  // the id of that kernel's stream
  cudaEvent_t released = nullptr;
  cached_tile_state* next = nullptr;
};

}  // namespace ramjet::detail::gpu
