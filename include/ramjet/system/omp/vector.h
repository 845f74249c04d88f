#pragma once

#include <ramjet/detail/container/vector.h>
#include <ramjet/system/omp/memory.h>

namespace ramjet::omp {

/// A vector in the OpenMP system's ordinary memory.
template <class T, class Allocator = allocator<T>>
using vector = detail::vector_base<T, Allocator>;
/// The same in its universal memory.
template <class T, class Allocator = universal_allocator<T>>
using universal_vector = detail::vector_base<T, Allocator>;
/// The same in its pinned memory.
template <class T>
using universal_host_pinned_vector = universal_vector<T, universal_host_pinned_allocator<T>>;

}  // namespace ramjet::omp
