#pragma once

#include <ramjet/detail/container/system_memory.h>
#include <ramjet/host_vector.h>

namespace ramjet {

/// A `host_vector` in pinned memory, which the GPU copies from and to at the full speed of the bus. Algorithms on it
/// run on the host. With a CPU device system its memory is ordinary.
template <class T>
using pinned_vector =
    host_vector<T, mr::stateless_resource_allocator<
                       T, detail::system_resource<device_system_tag, detail::memory_kind::pinned, void*>>>;

}  // namespace ramjet
