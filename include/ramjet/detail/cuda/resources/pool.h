// The library's private stream-ordered pool of device memory, one for each device. It keeps what is freed. The driver
// takes that back for any allocation of the process that would fail, but only after the host has waited for the free.
#pragma once

#include <ramjet/detail/cuda/resources/graph_memory.h>

#include <atomic>

namespace ramjet::detail::gpu {

/// Null if the current device has no pools.
[[gnu::cold, gnu::noinline]] inline cudaMemPool_t create_pool() {
  if (!device_attribute(cudaDevAttrMemoryPoolsSupported)) return nullptr;
  cudaMemPoolProps properties{};
  properties.allocType = cudaMemAllocationTypePinned;
  properties.location = {cudaMemLocationTypeDevice, current_device()};
  cudaMemPool_t pool = nullptr;
  check(cudaMemPoolCreate(&pool, &properties), "cudaMemPoolCreate");
  std::uint64_t keep_everything = UINT64_MAX;
  check(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &keep_everything), "cudaMemPoolSetAttribute");
  return pool;
}

/// The current device's pool, or null. It is never destroyed, and it survives `cudaDeviceReset`.
[[gnu::noinline]] inline cudaMemPool_t current_pool() {
  constexpr int most_devices = 256;
  static std::atomic<cudaMemPool_t> pools[most_devices];
  const int device = current_device();
  if (device >= most_devices) return nullptr;
  cudaMemPool_t pool = pools[device].load();
  if (pool) return pool;
  cudaMemPool_t made = create_pool();
  if (!made || pools[device].compare_exchange_strong(pool, made)) return made;
  succeeded(cudaMemPoolDestroy(made));  // another thread came first
  return pool;
}

/// The bytes that the current device's pool has reserved and not handed out.
[[gnu::cold]] inline std::size_t spare_pool_bytes() {
  std::uint64_t held = 0, used = 0;
  if (cudaMemPool_t pool = current_pool()) {
    check(cudaMemPoolGetAttribute(pool, cudaMemPoolAttrUsedMemCurrent, &used), "cudaMemPoolGetAttribute");
    check(cudaMemPoolGetAttribute(pool, cudaMemPoolAttrReservedMemCurrent, &held), "cudaMemPoolGetAttribute");
  }
  return held > used ? held - used : 0;
}

/// `cudaMalloc`. Before it fails, it frees what destroyed graphs have left, and waits for the frees that keep the
/// pool's spare memory from the driver.
[[gnu::noinline]] inline void* device_allocate(std::size_t bytes) {
  void* block = nullptr;
  cudaError_t status = cudaMalloc(&block, bytes);
  if (status == cudaErrorMemoryAllocation && !succeeded(status) && graph_block::free_unheld())
    status = cudaMalloc(&block, bytes);
  if (status == cudaErrorMemoryAllocation && !succeeded(status)) {
    std::size_t available = 0, total = 0;
    if (succeeded(cudaMemGetInfo(&available, &total)) && available + spare_pool_bytes() >= bytes &&
        succeeded(cudaDeviceSynchronize()))
      status = cudaMalloc(&block, bytes);
  }
  check(status, "cudaMalloc");
  return block;
}

/// Memory that may be used by work on `stream` from now on. If there is none and the caller `may_wait`, it waits for
/// the frees on `stream` and tries again.
[[gnu::noinline]] inline void* pool_allocate(std::size_t bytes, cudaStream_t stream, bool capturing, bool may_wait) {
  const in_context_of where(stream);
  const beside_captures relaxed;
  void* block = nullptr;
  if (capturing) {
    check(cudaMallocAsync(&block, bytes, stream), "cudaMallocAsync");  // the graph owns it, not any pool
  } else if (cudaMemPool_t pool = current_pool()) {
    cudaError_t status = cudaMallocFromPoolAsync(&block, bytes, pool, stream);
    if (!succeeded(status) && graph_block::free_unheld()) status = cudaMallocFromPoolAsync(&block, bytes, pool, stream);
    if (may_wait && !succeeded(status)) {
      wait_for(stream);
      status = cudaMallocFromPoolAsync(&block, bytes, pool, stream);
    }
    if (!succeeded(status)) succeeded(cudaMemPoolTrimTo(pool, 0));  // the failed attempt may have filled the card
    check(status, "cudaMallocFromPoolAsync");
  } else {
    check(cudaMalloc(&block, bytes), "cudaMalloc");
  }
  return block;
}

inline void* pool_allocate(std::size_t bytes, cudaStream_t stream) {
  return pool_allocate(bytes, stream, is_capturing(stream), false);
}

/// Gives the memory back once the work now on `stream` is done.
[[gnu::noinline]] inline void pool_free(void* block, cudaStream_t stream) noexcept {
  const auto free = [&] {
    const in_context_of where(stream);
    if (const beside_captures relaxed; succeeded(cudaFreeAsync(block, stream))) return;
    const beside_other_threads allowed;
    succeeded(cudaFree(block));
  };
  detail::attempt(free, [] {});
}

}  // namespace ramjet::detail::gpu
