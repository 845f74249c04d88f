#pragma once

#include <ramjet/system/omp/pointer.h>

namespace ramjet::omp {

/// Heap memory behind a `omp::pointer`.
using memory_resource = detail::native_resource<tag>;

/// Heap memory behind a `omp::universal_pointer`.
using universal_memory_resource = detail::managed_resource<tag>;

/// The same: only CUDA pins memory.
using universal_host_pinned_memory_resource = universal_memory_resource;

}  // namespace ramjet::omp
