#pragma once

#include <ramjet/detail/container/system_memory.h>
#include <ramjet/system/omp/execution_policy.h>

namespace ramjet::omp {

/// A pointer into the OpenMP system's memory.
template <class T>
using pointer = detail::system_pointer<T, tag>;

/// What a `omp::pointer` yields.
template <class T>
using reference = tagged_reference<T, tag>;

/// A pointer of the OpenMP system that yields a plain `T&`.
template <class T>
using universal_pointer = detail::universal_pointer<T, tag>;

}  // namespace ramjet::omp
