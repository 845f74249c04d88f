#pragma once

#include <ramjet/detail/container/lifetime.h>
#include <ramjet/device_free.h>

namespace ramjet {

/// Destroys the `n` objects at `p`, on the device, and frees their memory.
template <class T>
void device_delete(device_ptr<T> p, [[maybe_unused]] std::size_t n = 1) {
  if constexpr (!std::is_trivially_destructible_v<T>) {
    if (p) detail::destroy_with(device_system_tag{}, detail::destroy_item{}, p.get(), p.get() + n);
  }
  ramjet::device_free(p);
}

}  // namespace ramjet
