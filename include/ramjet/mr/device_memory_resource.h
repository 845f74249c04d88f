#pragma once

#include <ramjet/detail/container/system_memory.h>

namespace ramjet {

/// The device system's memory: for CUDA, from `cudaMalloc`.
using device_memory_resource = detail::native_resource<device_system_tag>;

/// Memory that both the host and the device can use: for CUDA, from `cudaMallocManaged`.
using universal_memory_resource = detail::managed_resource<device_system_tag>;

/// Host memory that the device can use: for CUDA, from `cudaMallocHost`.
using universal_host_pinned_memory_resource = detail::pinned_resource<device_system_tag>;

}  // namespace ramjet
