#pragma once

#include <ramjet/system/tbb/memory_resource.h>

namespace ramjet::tbb {

/// `ramjet::malloc` on the oneTBB system.
template <class T = void>
pointer<T> malloc(std::size_t n) {
  return ramjet::malloc<T>(tag{}, n);
}

/// Frees what `tbb::malloc` returned.
inline void free(pointer<void> p) { ramjet::free(tag{}, p); }

/// An allocator of the oneTBB system's ordinary memory.
template <class T>
using allocator = mr::stateless_resource_allocator<T, memory_resource>;
/// The same for its universal memory.
template <class T>
using universal_allocator = mr::stateless_resource_allocator<T, universal_memory_resource>;
/// The same for its pinned memory.
template <class T>
using universal_host_pinned_allocator = mr::stateless_resource_allocator<T, universal_host_pinned_memory_resource>;

}  // namespace ramjet::tbb
