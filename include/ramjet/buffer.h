#pragma once

#include <ramjet/detail/container/claim.h>
#include <ramjet/detail/container/spannable.h>
#include <ramjet/detail/diagnostics/check_allocations.h>
#include <ramjet/detail/diagnostics/check_arguments.h>
#include <ramjet/pool_allocator.h>

namespace ramjet {

/// An uninitialised device array of fixed size, allocated and freed as by `pool_allocator`: in order on its stream,
/// with no wait. It can be moved but not copied, and one that was moved from is empty.
template <class T>
class buffer : public detail::spannable<buffer<T>, T, device_ptr<T>> {
 public:
  using value_type = T;
  /// A pointer to an item.
  using iterator = device_ptr<T>;
  /// A pointer to a read-only item.
  using const_iterator = device_ptr<const T>;

  buffer() = default;
  explicit buffer(std::size_t n, CUstream_st* on = nullptr) : buffer(pool_allocator<T>(on), n) {}
  /// The same for a `cuda::stream_ref`.
  buffer(std::size_t n, const detail::stream_holder auto& on) : buffer(pool_allocator<T>(on), n) {}
  /// Takes the memory from `resource`, as `pool_allocator` would.
  template <class Stream, class Resource>
  buffer(std::size_t n, const Stream& on, Resource resource) : buffer(pool_allocator<T>(on, std::move(resource)), n) {}
  buffer(buffer&& other) noexcept { swap(other); }
  buffer& operator=(buffer&& other) noexcept {
    buffer(std::move(other)).swap(*this);
    return *this;
  }
  ~buffer() {
    claim_.drop();
    RAMJET_DETAIL_CHECK(containers::forget(data_.get()));
    allocator_.deallocate(data_, size_);
  }

  /// The first item; null if there is none.
  device_ptr<T> data() noexcept { return data_; }
  device_ptr<const T> data() const noexcept { return data_; }
  /// The start of the items.
  iterator begin() noexcept { return data_; }
  const_iterator begin() const noexcept { return data_; }
  /// The end of the items.
  iterator end() noexcept { return data_ + static_cast<std::ptrdiff_t>(size_); }
  const_iterator end() const noexcept { return data_ + static_cast<std::ptrdiff_t>(size_); }
  /// The number of items.
  std::size_t size() const noexcept { return size_; }
  /// Whether there are no items.
  bool empty() const noexcept { return size_ == 0; }
  /// The stream on which the memory is allocated and freed.
  CUstream_st* stream() const noexcept { return allocator_.stream(); }

 private:
  buffer(const pool_allocator<T>& allocator, std::size_t n) : buffer() {
    static_assert(detail::plain<T>, "ramjet: a buffer needs a trivially copyable element type");
    const detail::named_call named("buffer");
    allocator_ = allocator;
    if (n == 0) return;
    data_ = allocator_.allocate(n);
    size_ = n;
    claim_.hold(allocator_, data_.get(), n);
    RAMJET_DETAIL_CHECK(containers::record(data_.get(), size_, size_));
  }

  void swap(buffer& other) noexcept {
    std::swap(allocator_, other.allocator_);
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    std::swap(claim_, other.claim_);
    RAMJET_DETAIL_CHECK(containers::record(data_.get(), size_, size_));
    RAMJET_DETAIL_CHECK(containers::record(other.data_.get(), other.size_, other.size_));
  }

  pool_allocator<T> allocator_;
  device_ptr<T> data_;
  std::size_t size_ = 0;
  [[no_unique_address]] detail::claim<pool_allocator<T>> claim_;
};

}  // namespace ramjet
