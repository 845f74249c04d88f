#pragma once

#include <ramjet/detail/container/system_memory.h>

namespace ramjet {

/// The host system's memory.
using host_memory_resource = detail::native_resource<host_system_tag>;

}  // namespace ramjet
