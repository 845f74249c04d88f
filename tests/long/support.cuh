// What the long tests know about the card's memory.
#pragma once

#include "cuda/support.cuh"

/// RAMJET_GPU_ALONE=1 promises that no other process uses the card, so tests may time it and take all its memory.
inline bool has_gpu_alone() { return std::getenv("RAMJET_GPU_ALONE") != nullptr; }

inline i64 free_device_bytes() {
  std::size_t available = 0, total = 0;
  REQUIRE_CUDA(cudaMemGetInfo(&available, &total));
  return static_cast<i64>(available);
}

inline cudaMemPool_t library_pool() { return ramjet::detail::gpu::current_pool(); }

inline i64 pool_bytes(cudaMemPoolAttr which) {
  u64 bytes = 0;
  REQUIRE_CUDA(cudaMemPoolGetAttribute(library_pool(), which, &bytes));
  return static_cast<i64>(bytes);
}
