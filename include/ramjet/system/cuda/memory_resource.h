#pragma once

#include <ramjet/system/cuda/pointer.h>

namespace ramjet::cuda {

/// Memory from `cudaMalloc`.
using memory_resource = detail::native_resource<tag>;

/// Memory from `cudaMallocManaged`.
using universal_memory_resource = detail::managed_resource<tag>;

/// Memory from `cudaMallocHost`.
using universal_host_pinned_memory_resource = detail::pinned_resource<tag>;

}  // namespace ramjet::cuda
