#pragma once

#include <ramjet/device_ptr.h>

namespace ramjet {

/// Frees what `device_malloc` returned.
inline void device_free(device_ptr<void> p) noexcept { detail::free_bytes<device_system_tag>(p.get()); }

}  // namespace ramjet
