#pragma once

#include <ramjet/device_free.h>
#include <ramjet/device_malloc.h>

namespace ramjet {

/// Allocates from Ramjet's pool on the current device, in order on a stream that must outlive the memory. Freeing does
/// not wait, so work on any other stream must be over by then. With a CPU device system its memory is ordinary.
template <class T>
class pool_allocator {
 public:
  using value_type = T;
  using pointer = device_ptr<T>;
  using propagate_on_container_move_assignment = std::true_type;
  using propagate_on_container_swap = std::true_type;

  pool_allocator() = default;
  explicit pool_allocator(CUstream_st* on) noexcept : stream_(on) {}
  template <class U>
  pool_allocator(const pool_allocator<U>& other) noexcept : stream_(other.stream()) {}

  CUstream_st* stream() const noexcept { return stream_; }
  bool operator==(const pool_allocator&) const = default;

#if RAMJET_DEVICE_SYSTEM == RAMJET_DEVICE_SYSTEM_CUDA
  /// The policy with which a vector makes, copies and destroys its elements.
  cuda::par_t system() const { return cuda::par_t(stream_); }

  [[nodiscard]] pointer allocate(std::size_t n) {
    const auto from_pool = [&](std::size_t bytes) { return detail::gpu::pool_allocate(bytes, stream_); };
    return pointer(static_cast<T*>(detail::gpu::allocate_aligned(detail::checked_bytes<T>(n), alignof(T), from_pool)));
  }
  void deallocate(pointer p, std::size_t /*n*/) noexcept {
    detail::gpu::free_aligned(p.get(), [&](void* start) { detail::gpu::pool_free(start, stream_); });
  }
#else
  auto system() const { return device; }

  [[nodiscard]] pointer allocate(std::size_t n) { return ramjet::device_malloc<T>(n); }
  void deallocate(pointer p, std::size_t /*n*/) noexcept { ramjet::device_free(p); }
#endif

 private:
  CUstream_st* stream_ = nullptr;
};

}  // namespace ramjet
