#pragma once

#include <ramjet/system/cuda/memory_resource.h>

namespace ramjet::cuda {

/// `ramjet::malloc` on the CUDA system.
template <class T = void>
RAMJET_HOST_DEVICE pointer<T> malloc(std::size_t n) {
  return ramjet::malloc<T>(tag{}, n);
}

/// Frees what `cuda::malloc` returned.
RAMJET_HOST_DEVICE inline void free(pointer<void> p) { ramjet::free(tag{}, p); }

/// An allocator for each of the CUDA system's resources.
template <class T>
using allocator = mr::stateless_resource_allocator<T, memory_resource>;
template <class T>
using universal_allocator = mr::stateless_resource_allocator<T, universal_memory_resource>;
template <class T>
using universal_host_pinned_allocator = mr::stateless_resource_allocator<T, universal_host_pinned_memory_resource>;

}  // namespace ramjet::cuda
