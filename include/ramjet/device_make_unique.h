#pragma once

#include <ramjet/device_allocator.h>
#include <ramjet/device_delete.h>
#include <ramjet/device_new.h>

namespace ramjet {

namespace detail {

template <class T>
struct device_deleter {
  using pointer = device_ptr<T>;

  void operator()(pointer p) const noexcept {
    detail::quietly([&] { ramjet::device_delete(p); });
  }
};

}  // namespace detail

/// Makes `T(arguments...)` on the host and returns the owner of its copy in device memory. Read it as `*owner.get()`.
template <class T, class... Arguments>
std::unique_ptr<T, detail::device_deleter<T>> device_make_unique(Arguments&&... arguments) {
  return {detail::new_copies(T(std::forward<Arguments>(arguments)...), 1), {}};
}

}  // namespace ramjet
