#pragma once

#include <ramjet/device_ptr.h>
#include <ramjet/mr/device_memory_resource.h>
#include <ramjet/mr/fancy_pointer_resource.h>

namespace ramjet {

/// The memory of `Upstream`, handed out as `device_ptr`.
template <class Upstream>
using device_ptr_memory_resource = mr::fancy_pointer_resource<Upstream, device_ptr<void>>;

/// The default allocator of `device_vector`: for CUDA, `cudaMalloc` on the current device.
template <class T>
class device_allocator
    : public mr::stateless_resource_allocator<T, device_ptr_memory_resource<device_memory_resource>> {
 public:
  template <class U>
  struct rebind {
    using other = device_allocator<U>;
  };

  device_allocator() = default;
  template <class U>
  RAMJET_HOST_DEVICE device_allocator(const device_allocator<U>& other)
      : device_allocator::stateless_resource_allocator(other) {}
};

}  // namespace ramjet
