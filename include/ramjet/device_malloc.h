#pragma once

#include <ramjet/device_ptr.h>

namespace ramjet {

/// Uninitialised device memory for `n` objects, or `n` bytes if no type is given. Throws `std::bad_alloc`.
template <class T = void>
device_ptr<T> device_malloc(std::size_t n) {
  using unit = detail::unit_t<T>;
  const detail::named_call named("device_malloc");
  return device_ptr<T>(
      static_cast<T*>(detail::allocate_or_throw<device_system_tag>(detail::checked_bytes<unit>(n), alignof(unit))));
}

}  // namespace ramjet
