#pragma once

#include <ramjet/system/omp/memory_resource.h>

namespace ramjet::omp {

/// `ramjet::malloc` on the OpenMP system.
template <class T = void>
pointer<T> malloc(std::size_t n) {
  return ramjet::malloc<T>(tag{}, n);
}

/// Frees what `omp::malloc` returned.
inline void free(pointer<void> p) { ramjet::free(tag{}, p); }

/// An allocator of the OpenMP system's ordinary memory.
template <class T>
using allocator = mr::stateless_resource_allocator<T, memory_resource>;
/// The same for its universal memory.
template <class T>
using universal_allocator = mr::stateless_resource_allocator<T, universal_memory_resource>;
/// The same for its pinned memory.
template <class T>
using universal_host_pinned_allocator = mr::stateless_resource_allocator<T, universal_host_pinned_memory_resource>;

}  // namespace ramjet::omp
