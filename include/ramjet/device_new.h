#pragma once

#include <ramjet/device_free.h>
#include <ramjet/device_malloc.h>
#include <ramjet/uninitialized_fill.h>

namespace ramjet {

namespace detail {

template <class T>
device_ptr<T> new_copies(const T& value, std::size_t n) {
  const device_ptr<T> first = ramjet::device_malloc<T>(n);
  const auto undo = [&] {
    ramjet::device_free(first);
    detail::rethrow();
  };
  detail::attempt([&] { ramjet::uninitialized_fill_n(first, n, value); }, undo);
  return first;
}

}  // namespace detail

/// Constructs `n` copies of `value` in the device memory at `place`.
template <class T>
device_ptr<T> device_new(device_ptr<void> place, const T& value, std::size_t n = 1) {
  const device_ptr<T> first(place);
  ramjet::uninitialized_fill_n(first, n, value);
  return first;
}

/// Constructs `n` copies of `T()` in the device memory at `place`.
template <class T>
device_ptr<T> device_new(device_ptr<void> place, std::size_t n = 1) {
  return ramjet::device_new<T>(place, T(), n);
}

/// Allocates device memory and constructs `n` copies of `T()` in it. Undo it with `device_delete`.
template <class T>
device_ptr<T> device_new(std::size_t n = 1) {
  return detail::new_copies(T(), n);
}

}  // namespace ramjet
