// Vectors of the caller's that an algorithm resizes and fills.
#pragma once

#include <ramjet/detail/container/vector_storage.h>

#include <optional>

namespace ramjet::detail {

template <class Vector>
concept resizable_vector = requires(Vector& items) {
  items.resize(items.capacity());
  Vector(items.get_allocator()).swap(items);
  *items.data();
};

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
  index_t room() const { return static_cast<index_t>(keeps_bytes ? items_.capacity() : items_.size()); }

  /// The step that may throw. It leaves the vector as it is.
  void reserve(std::size_t n) {
    if (n > items_.capacity()) other_.emplace(items_.get_allocator()).reserve(n);
  }

  /// The old memory lasts as long as this object.
  auto* resize(std::size_t n) {
    if (other_) other_->swap(items_);
    if constexpr (keeps_bytes) {
      items_.resize(n, no_init);
    } else {
      items_.resize(n);
    }
    return data();
  }

 private:
  static constexpr bool keeps_bytes = requires(Vector& items) { items.resize(0, no_init); };

  Vector& items_;
  std::optional<Vector> other_;
};

}  // namespace ramjet::detail
