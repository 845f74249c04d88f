#pragma once

#include <ramjet/mr/device_memory_resource.h>

namespace ramjet {

/// A pointer of the device system that the host can dereference directly.
template <class T>
using universal_ptr = detail::universal_pointer<T, device_system_tag>;

/// Allocates managed memory, which moves to whichever side uses it.
template <class T>
using universal_allocator = mr::stateless_resource_allocator<T, universal_memory_resource>;

/// Allocates pinned host memory, which the device reads over the bus.
template <class T>
using universal_host_pinned_allocator = mr::stateless_resource_allocator<T, universal_host_pinned_memory_resource>;

}  // namespace ramjet
