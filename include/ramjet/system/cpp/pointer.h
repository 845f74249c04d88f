#pragma once

#include <ramjet/detail/container/system_memory.h>
#include <ramjet/system/cpp/execution_policy.h>

namespace ramjet::cpp {

/// A pointer into the serial system's memory.
template <class T>
using pointer = detail::system_pointer<T, tag>;

/// What a `cpp::pointer` yields.
template <class T>
using reference = tagged_reference<T, tag>;

/// A pointer of the serial system that yields a plain `T&`.
template <class T>
using universal_pointer = detail::universal_pointer<T, tag>;

}  // namespace ramjet::cpp
