#pragma once

#include <ramjet/device_ptr.h>

namespace ramjet {

template <class T>
struct device_allocator {
  using value_type = T;
  using pointer = device_ptr<T>;

  device_allocator() = default;
  template <class U>
  RAMJET_HOST_DEVICE device_allocator(const device_allocator<U>&) {}

  pointer allocate(std::size_t n) {
    void* block = nullptr;
#if RAMJET_DEVICE_SYSTEM == RAMJET_DEVICE_SYSTEM_CUDA
    detail::gpu::check(cudaMalloc(&block, detail::checked_bytes<T>(n)), "cudaMalloc");
#else
    block = ::operator new(detail::checked_bytes<T>(n), std::align_val_t{256});
#endif
    return pointer(static_cast<T*>(block));
  }
  void deallocate(pointer p, std::size_t) noexcept {
#if RAMJET_DEVICE_SYSTEM == RAMJET_DEVICE_SYSTEM_CUDA
    detail::gpu::succeeded(cudaFree(p.get()));
#else
    ::operator delete(p.get(), std::align_val_t{256});
#endif
  }
  friend bool operator==(device_allocator, device_allocator) { return true; }
};

}  // namespace ramjet
