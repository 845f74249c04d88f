#pragma once

#include <ramjet/system/cuda/memory_resource.h>

#ifdef RAMJET_DETAIL_HAS_CUDA
#include <ramjet/detail/cuda/runtime/release.h>
#endif

namespace ramjet::cuda {

/// `ramjet::malloc` on the CUDA system.
template <class T = void>
RAMJET_HOST_DEVICE pointer<T> malloc(std::size_t n) {
  return ramjet::malloc<T>(tag{}, n);
}

/// Frees what `cuda::malloc` returned.
RAMJET_HOST_DEVICE inline void free(pointer<void> p) { ramjet::free(tag{}, p); }

#ifdef RAMJET_DETAIL_HAS_CUDA
/// Waits for the current device, and frees the device and pinned memory that Ramjet keeps there for later calls.
/// Other threads may be in the midst of calls, but none may be capturing a graph.
inline void release_memory() {
  const ramjet::detail::named_call named("cuda::release_memory");
  ramjet::detail::gpu::release_memory();
}
#endif

/// An allocator for each of the CUDA system's resources.
template <class T>
using allocator = mr::stateless_resource_allocator<T, memory_resource>;
/// The same for its universal memory.
template <class T>
using universal_allocator = mr::stateless_resource_allocator<T, universal_memory_resource>;
/// The same for its pinned memory.
template <class T>
using universal_host_pinned_allocator = mr::stateless_resource_allocator<T, universal_host_pinned_memory_resource>;

}  // namespace ramjet::cuda
