#pragma once

#include <ramjet/device_free.h>
#include <ramjet/device_malloc.h>

#include <memory>

namespace ramjet {
namespace detail {

/// A resource of device memory, with its type erased.
struct any_resource {
  virtual ~any_resource() = default;
  virtual void* allocate(std::size_t bytes, std::size_t alignment, CUstream_st* stream) = 0;
  virtual void deallocate(void* block, std::size_t bytes, std::size_t alignment, CUstream_st* stream) = 0;
};

/// `Held` is a resource or a pointer to one.
template <class Held, class Calls = resource_calls<on_cuda<device_system_tag>>>
class kept_resource final : public any_resource {
 public:
  explicit kept_resource(Held held) : held_(std::move(held)) {
    if constexpr (std::is_pointer_v<Held>) {
      if (!held_) detail::fail<std::invalid_argument>("the pointer to the memory resource is null");
    }
  }

  void* allocate(std::size_t bytes, std::size_t alignment, CUstream_st* stream) override {
    void* block = ramjet::raw_pointer_cast(Calls::allocate(resource(), bytes, stream, alignment));
    if (!block && bytes > 0) detail::fail<out_of_memory>("the memory resource gave no memory");
    return block;
  }
  void deallocate(void* block, std::size_t bytes, std::size_t alignment, CUstream_st* stream) override {
    if (block) Calls::deallocate(resource(), block, bytes, stream, alignment);
  }

 private:
  auto& resource() {
    if constexpr (std::is_pointer_v<Held>) {
      return *held_;
    } else {
      return held_;
    }
  }

  Held held_;
};

}  // namespace detail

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
  /// The same for a `cuda::stream_ref`.
  explicit pool_allocator(const detail::stream_holder auto& on) noexcept : stream_(on.get()) {}
  /// Allocates from a resource of device memory instead, such as a `cuda::mr::resource_ref`. The allocator and its
  /// copies share a copy of it; to use one in place, pass its address.
  template <class Stream, class Resource>
  pool_allocator(const Stream& on, Resource resource)
      : stream_(detail::stream_handle(on)),
        resource_(std::make_shared<detail::kept_resource<Resource>>(std::move(resource))) {}
  // No move constructor: a vector that was moved from keeps its resource.
  pool_allocator(const pool_allocator&) = default;
  pool_allocator& operator=(const pool_allocator&) = default;
  template <class U>
  pool_allocator(const pool_allocator<U>& other) noexcept : stream_(other.stream_), resource_(other.resource_) {}

  /// The stream on which memory is allocated and freed.
  CUstream_st* stream() const noexcept { return stream_; }
  bool operator==(const pool_allocator&) const = default;

  /// Uninitialised memory for `n` items, for use on the stream.
  [[nodiscard]] pointer allocate(std::size_t n) {
    if (!resource_) return allocate_own(n);
    [[maybe_unused]] const auto order = in_order();
    return pointer(static_cast<T*>(resource_->allocate(detail::checked_bytes<T>(n), alignment(), stream_)));
  }
  /// Frees what `allocate` returned.
  void deallocate(pointer p, std::size_t n) noexcept {
    if (!resource_) return free_own(p);
    detail::quietly([&] {
      [[maybe_unused]] const auto order = in_order();
      resource_->deallocate(p.get(), n * sizeof(T), alignment(), stream_);
    });
  }

#if RAMJET_DEVICE_SYSTEM == RAMJET_DEVICE_SYSTEM_CUDA
  /// The policy with which a vector makes, copies and destroys its elements.
  cuda::par_t system() const { return cuda::par_t(stream_); }

 private:
  detail::gpu::on_stream in_order() const { return detail::gpu::on_stream(stream_); }
  pointer allocate_own(std::size_t n) {
    const auto from_pool = [&](std::size_t bytes) { return detail::gpu::pool_allocate(bytes, stream_); };
    return pointer(static_cast<T*>(detail::gpu::allocate_aligned(detail::checked_bytes<T>(n), alignof(T), from_pool)));
  }
  void free_own(pointer p) noexcept {
    detail::gpu::free_aligned(p.get(), [&](void* start) { detail::gpu::pool_free(start, stream_); });
  }
#else
  auto system() const { return device; }

 private:
  static std::nullptr_t in_order() { return nullptr; }
  pointer allocate_own(std::size_t n) { return ramjet::device_malloc<T>(n); }
  void free_own(pointer p) noexcept { ramjet::device_free(p); }
#endif

  template <class>
  friend class pool_allocator;

  static constexpr std::size_t alignment() { return detail::max(alignof(T), alignof(std::max_align_t)); }

  CUstream_st* stream_ = nullptr;
  std::shared_ptr<detail::any_resource> resource_;
};

}  // namespace ramjet
