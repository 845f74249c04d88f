#pragma once

#include <ramjet/detail/container/vector.h>
#include <ramjet/universal_allocator.h>

namespace ramjet {

/// A vector of the device system whose elements are plain `T&` on the host too.
template <class T, class Allocator = universal_allocator<T>>
using universal_vector = detail::vector_base<T, Allocator>;

/// A `universal_vector` in pinned host memory.
template <class T>
using universal_host_pinned_vector = universal_vector<T, universal_host_pinned_allocator<T>>;

}  // namespace ramjet
