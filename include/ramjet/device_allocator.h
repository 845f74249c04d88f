#pragma once

#include <ramjet/device_ptr.h>
#include <ramjet/mr/device_memory_resource.h>
#include <ramjet/mr/fancy_pointer_resource.h>

#ifdef RAMJET_DETAIL_HAS_CUDA
#include <ramjet/detail/cuda/resources/recycle.h>
#endif

namespace ramjet {

/// The memory of `Upstream`, handed out as `device_ptr`.
template <class Upstream>
using device_ptr_memory_resource = mr::fancy_pointer_resource<Upstream, device_ptr<void>>;

/// The default allocator of `device_vector`: for CUDA, `cudaMalloc` on the current device. Freeing waits for the
/// device, and leaves the block in a cache for later vectors, except in a checked build.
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

#if RAMJET_DEVICE_SYSTEM == RAMJET_DEVICE_SYSTEM_CUDA && defined(RAMJET_DETAIL_HAS_CUDA) && !defined(RAMJET_CHECKED)
  /// Uninitialised memory for `n` items.
  [[nodiscard]] device_ptr<T> allocate(std::size_t n) {
    if constexpr (alignof(T) > detail::gpu::allocation_alignment) {
      return device_allocator::stateless_resource_allocator::allocate(n);
    } else {
      return device_ptr<T>(static_cast<T*>(detail::gpu::recycled_allocate(detail::checked_bytes<T>(n))));
    }
  }
  /// Gives back what `allocate(n)` returned.
  void deallocate(device_ptr<T> p, [[maybe_unused]] std::size_t n) noexcept {
    if constexpr (alignof(T) > detail::gpu::allocation_alignment) {
      device_allocator::stateless_resource_allocator::deallocate(p, n);
    } else {
      detail::gpu::recycled_free(p.get());
    }
  }
#endif
};

}  // namespace ramjet
