#pragma once

#include <ramjet/system/cpp/pointer.h>

namespace ramjet::cpp {

/// Heap memory behind a `cpp::pointer`.
using memory_resource = detail::native_resource<tag>;

/// Heap memory behind a `cpp::universal_pointer`.
using universal_memory_resource = detail::managed_resource<tag>;

/// The same: only CUDA pins memory.
using universal_host_pinned_memory_resource = universal_memory_resource;

}  // namespace ramjet::cpp
