#pragma once

#include <ramjet/detail/container/system_memory.h>
#include <ramjet/system/tbb/execution_policy.h>

namespace ramjet::tbb {

/// A pointer into the oneTBB system's memory.
template <class T>
using pointer = detail::system_pointer<T, tag>;

/// What a `tbb::pointer` yields.
template <class T>
using reference = tagged_reference<T, tag>;

/// A pointer of the oneTBB system that yields a plain `T&`.
template <class T>
using universal_pointer = detail::universal_pointer<T, tag>;

}  // namespace ramjet::tbb
