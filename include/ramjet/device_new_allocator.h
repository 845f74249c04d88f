#pragma once

#include <ramjet/device_delete.h>
#include <ramjet/device_malloc_allocator.h>
#include <ramjet/device_new.h>

namespace ramjet {

/// The same as `device_malloc_allocator`: the container, not the allocator, constructs the elements.
template <class T>
class device_new_allocator : public device_malloc_allocator<T> {
 public:
  using device_malloc_allocator<T>::device_malloc_allocator;
  template <class U>
  struct rebind {
    using other = device_new_allocator<U>;
  };
};

}  // namespace ramjet
