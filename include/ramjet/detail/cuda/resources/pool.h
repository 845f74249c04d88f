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
  check(gpu::evicting_vectors([&] { return cudaMemPoolCreate(&pool, &properties); }), "cudaMemPoolCreate");
  std::uint64_t keep_everything = UINT64_MAX;
  check(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &keep_everything), "cudaMemPoolSetAttribute");
  return pool;
}

/// The current device's pool, or null. It is never destroyed, and it survives `cudaDeviceReset`.
[[gnu::noinline]] inline cudaMemPool_t current_pool() {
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

/// `evicting_vectors`, which then also gives up the memory that destroyed graphs have left.
template <class Allocate>
RAMJET_DETAIL_PER_LIBRARY cudaError_t reclaiming(Allocate allocate) {
  for (bool last = false;; last = true) {
    const cudaError_t status = gpu::evicting_vectors(allocate);
    if (succeeded(status) || status != cudaErrorMemoryAllocation || last || !graph_block::free_unheld()) return status;
  }
}

/// `cudaMalloc`, which reclaims memory but never synchronises the device, and so may run beside a capture.
[[gnu::noinline]] RAMJET_DETAIL_PER_LIBRARY inline cudaError_t reclaiming_malloc(void** block, std::size_t bytes) {
  return gpu::reclaiming([&] { return cudaMalloc(block, bytes); });
}

/// Long-lived memory. As a last resort it waits for the pool's pending frees, whose memory the driver can then take.
[[gnu::noinline]] inline void* device_allocate(std::size_t bytes) {
  void* block = nullptr;
  cudaError_t status = gpu::reclaiming_malloc(&block, bytes);
  if (status == cudaErrorMemoryAllocation) {
    std::size_t available = 0, total = 0;
    if (succeeded(cudaMemGetInfo(&available, &total)) && available + spare_pool_bytes() >= bytes &&
        succeeded(cudaDeviceSynchronize()))
      status = gpu::reclaiming_malloc(&block, bytes);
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
  cudaMemPool_t pool = capturing ? nullptr : current_pool();  // under capture the graph owns the block, not any pool
  if (!capturing && !pool) {
    check(gpu::reclaiming_malloc(&block, bytes), "cudaMalloc");
    return block;
  }
  const auto allocate = [&] {
    return pool ? cudaMallocFromPoolAsync(&block, bytes, pool, stream) : cudaMallocAsync(&block, bytes, stream);
  };
  for (bool last = !may_wait || capturing;; last = true) {
    const cudaError_t status = gpu::reclaiming(allocate);
    if (status == cudaSuccess) return block;
    if (last) {
      if (pool) succeeded(cudaMemPoolTrimTo(pool, 0));  // the failed attempt may have filled the card
      raise_status(status, pool ? "cudaMallocFromPoolAsync" : "cudaMallocAsync");
    }
    wait_for(stream);
  }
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
