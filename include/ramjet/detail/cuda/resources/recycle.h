// The memory of `device_allocator`: blocks from `cudaMalloc` that pass through the vectors' cache.
#pragma once

#include <ramjet/detail/cuda/resources/allocate.h>
#include <ramjet/detail/cuda/resources/pool.h>
#include <ramjet/detail/cuda/resources/vector_cache.h>

namespace ramjet::detail::gpu {

/// A cached block of about `bytes`, or else a new one.
[[gnu::noinline]] inline void* recycled_allocate(std::size_t bytes) {
  if (bytes == 0) return nullptr;
  const beside_other_threads allowed;
  // This frees nothing, but fails where `cudaMalloc` would, as during this thread's capture. So a program's errors do
  // not depend on what happens to be cached.
  check(cudaFree(nullptr), "cudaMalloc");
  vector_cache* const cache = vector_cache::of(current_device());
  void* const block = cache ? cache->take(bytes) : nullptr;
  return block ? block : gpu::device_allocate(bytes);
}

/// Waits for the block's context, whichever is current, and then caches or frees the block.
[[gnu::noinline]] inline void recycled_free(void* block) noexcept {
  if (!block) return;
  const beside_other_threads allowed;
  bool done = false;
  const auto in_its_context = [&] {
    const allocation freed(block);
    if (!freed.context || freed.start != block || freed.type != cudaMemoryTypeDevice || freed.managed) return;
    const in_context owner(freed.context);
    vector_cache* const cache = vector_cache::of(freed.device);
    if (!cache || !cache->keep(freed)) succeeded(cudaFree(block));
    done = true;
  };
  detail::attempt(in_its_context, [] {});
  if (!done) succeeded(cudaFree(block));
}

}  // namespace ramjet::detail::gpu
