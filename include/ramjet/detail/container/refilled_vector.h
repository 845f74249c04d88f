// Vectors of the caller's that an algorithm resizes and fills.
#pragma once

#include <ramjet/detail/container/resizable.h>

#include <optional>

namespace ramjet::detail {

/// Whether a policy may be able to write a vector's items. A kernel can write pinned memory, and the host managed.
template <class D, class Vector>
inline constexpr bool writes_to =
    on_cuda<D> ? !std::is_same_v<typename Vector::allocator_type, std::allocator<typename Vector::value_type>>
               : !on_cuda<iterator_system_t<typename Vector::pointer>> ||
                     std::is_reference_v<reference_t<typename Vector::pointer>>;

/// A vector whose items are all about to be overwritten, so none is copied, nor cleared where the vector allows that.
template <class Vector>
class refilled_vector {
 public:
  explicit refilled_vector(Vector& items) : items_(items) {}

  auto* data() const { return ramjet::raw_pointer_cast(items_.data()); }
  /// How many items may be written ahead of `resize`.
  index_t room() const {
    return static_cast<index_t>(resizes_without_init<Vector> ? items_.capacity() : items_.size());
  }

  /// The step of `resize` that may throw. It leaves the vector as it is.
  void reserve(index_t n) {
    const auto size = static_cast<std::size_t>(n);
    if (!other_ && size > items_.capacity()) other_.emplace(items_.get_allocator()).reserve(size);
  }

  /// The old memory lasts as long as this object.
  auto* resize(index_t n) {
    reserve(n);
    if (other_) other_->swap(items_);
    detail::set_size(items_, n);
    return data();
  }

 private:
  Vector& items_;
  std::optional<Vector> other_;
};

}  // namespace ramjet::detail
