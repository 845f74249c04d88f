#pragma once

#include <ramjet/system/tbb/pointer.h>

namespace ramjet::tbb {

/// Heap memory behind a `tbb::pointer`.
using memory_resource = detail::native_resource<tag>;

/// Heap memory behind a `tbb::universal_pointer`.
using universal_memory_resource = detail::managed_resource<tag>;

/// The same: only CUDA pins memory.
using universal_host_pinned_memory_resource = universal_memory_resource;

}  // namespace ramjet::tbb
