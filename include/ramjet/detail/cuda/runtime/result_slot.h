// Where a blocking call's kernel leaves its result for the host.
#pragma once

#include <ramjet/detail/cuda/resources/vector_cache.h>
#include <ramjet/detail/cuda/tuning.h>

namespace ramjet::detail::gpu {

/// Pinned memory that kernels write directly, so that a result needs no copy after the wait.
struct result_slot {
  result_slot() {
    check(gpu::evicting_vectors([&] { return cudaHostAlloc(&address, largest_value, cudaHostAllocMapped); }),
          "cudaHostAlloc");
  }
  result_slot(const result_slot&) = delete;
  ~result_slot() { succeeded(cudaFreeHost(address)); }

  void* address = nullptr;
  result_slot* next = nullptr;
};

}  // namespace ramjet::detail::gpu
