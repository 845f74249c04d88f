#pragma once

#include <ramjet/detail/mr/allocator_types.h>
#include <ramjet/device_free.h>
#include <ramjet/device_malloc.h>

namespace ramjet {

/// Allocates with `device_malloc`. It has no state, and is the usual base of a program's own device allocator.
template <class T>
class device_malloc_allocator : public detail::allocator_types<T, device_ptr<void>> {
 public:
  template <class U>
  struct rebind {
    using other = device_malloc_allocator<U>;
  };

  device_malloc_allocator() = default;
  template <class U>
  RAMJET_HOST_DEVICE device_malloc_allocator(const device_malloc_allocator<U>& /*other*/) {}

  /// A pointer to `item`.
  RAMJET_HOST_DEVICE device_ptr<T> address(device_reference<T> item) const { return &item; }
  RAMJET_HOST_DEVICE device_ptr<const T> address(device_reference<const T> item) const { return &item; }

  /// Uninitialised memory for `n` items, from `device_malloc`.
  device_ptr<T> allocate(std::size_t n, device_ptr<const T> /*hint*/ = nullptr) { return ramjet::device_malloc<T>(n); }
  /// Frees what `allocate` returned.
  void deallocate(device_ptr<T> p, std::size_t /*n*/) noexcept { ramjet::device_free(p); }

  RAMJET_HOST_DEVICE friend bool operator==(const device_malloc_allocator& /*a*/,
                                            const device_malloc_allocator& /*b*/) {
    return true;
  }
};

}  // namespace ramjet
