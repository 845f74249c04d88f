#pragma once

#include <ramjet/detail/container/system_memory.h>
#include <ramjet/system/cuda/execution_policy.h>

namespace ramjet::cuda {

/// A pointer into the CUDA system's memory.
template <class T>
using pointer = detail::system_pointer<T, tag>;

/// What a `cuda::pointer` yields.
template <class T>
using reference = tagged_reference<T, tag>;

/// A pointer of the CUDA system that yields a plain `T&`.
template <class T>
using universal_pointer = detail::universal_pointer<T, tag>;

}  // namespace ramjet::cuda
