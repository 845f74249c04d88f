// The library's private stream-ordered pool of device memory, one for each device.
#pragma once

#include <ramjet/backend/cuda/status.h>

#include <atomic>

namespace ramjet::detail::gpu {

/// Null where the driver has no pools. They are never destroyed, and they survive `cudaDeviceReset`.
inline cudaMemPool_t pool_of(int device) {
  constexpr int most_devices = 256;
  static std::atomic<cudaMemPool_t> pools[most_devices];
  if (device >= most_devices) return nullptr;
  cudaMemPool_t pool = pools[device].load();
  if (pool) return pool;

  int supported = 0;
  check(cudaDeviceGetAttribute(&supported, cudaDevAttrMemoryPoolsSupported, device), "cudaDeviceGetAttribute");
  if (!supported) return nullptr;
  cudaMemPoolProps properties{};
  properties.allocType = cudaMemAllocationTypePinned;
  properties.location = {cudaMemLocationTypeDevice, device};
  check(cudaMemPoolCreate(&pool, &properties), "cudaMemPoolCreate");
  std::uint64_t keep_everything = UINT64_MAX;
  check(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &keep_everything), "cudaMemPoolSetAttribute");

  cudaMemPool_t first = nullptr;
  if (pools[device].compare_exchange_strong(first, pool)) return pool;
  succeeded(cudaMemPoolDestroy(pool));
  return first;
}

/// Memory that may be used by work on `stream` from now on.
inline void* pool_allocate(std::size_t bytes, cudaStream_t stream, bool capturing) {
  void* block = nullptr;
  if (capturing) {
    check(cudaMallocAsync(&block, bytes, stream), "cudaMallocAsync");  // the graph owns it, not any pool
  } else if (cudaMemPool_t pool = pool_of(current_device())) {
    check(cudaMallocFromPoolAsync(&block, bytes, pool, stream), "cudaMallocFromPoolAsync");
  } else {
    check(cudaMalloc(&block, bytes), "cudaMalloc");
  }
  return block;
}

inline void* pool_allocate(std::size_t bytes, cudaStream_t stream) {
  return pool_allocate(bytes, stream, is_capturing(stream));
}

/// Gives the memory back once the work now on `stream` is done.
inline void pool_free(void* block, cudaStream_t stream) noexcept {
  if (!succeeded(cudaFreeAsync(block, stream))) succeeded(cudaFree(block));
}

}  // namespace ramjet::detail::gpu
