#pragma once

#include <ramjet/detail/base/rebuild.h>
#include <ramjet/iterator/iterator_adaptor.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {

/// Stands `offset` items past `it`. The offset may be a number, or an iterator to one that is read on each access,
/// such as a count that an earlier kernel left in device memory.
template <class Iterator, class Offset = detail::difference_t<Iterator>>
class offset_iterator : public iterator_adaptor<offset_iterator<Iterator, Offset>, Iterator> {
  using adaptor = typename offset_iterator::iterator_adaptor;
  static constexpr bool indirect = std::indirectly_readable<Offset>;

 public:
  using typename adaptor::difference_type;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE offset_iterator(Iterator it = Iterator(), Offset offset = Offset())
      : adaptor(it), offset_(offset) {}

  /// The offset, or the iterator from which it is read.
  RAMJET_HOST_DEVICE const Offset& offset() const { return offset_; }
  RAMJET_HOST_DEVICE Offset& offset() { return offset_; }

 private:
  friend class iterator_core_access;
  friend struct detail::rebuilder;
  using rebuilt_self = offset_iterator;

  template <class Lower>
  auto rebuilt(Lower lower) const {
    auto it = lower.iterator(this->base());
    auto offset = lower.iterator(offset_);
    return offset_iterator<decltype(it), decltype(offset)>(it, offset);
  }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE Iterator position() const {
    if constexpr (indirect) {
      const detail::value_t<Offset> offset = *offset_;
      return this->base() + static_cast<difference_type>(offset);
    } else {
      return this->base() + static_cast<difference_type>(offset_);
    }
  }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE typename adaptor::reference dereference() const { return *position(); }
  RAMJET_HOST_DEVICE bool equal(const offset_iterator& other) const { return position() == other.position(); }
  RAMJET_HOST_DEVICE difference_type distance_to(const offset_iterator& other) const {
    return other.position() - position();
  }
  RAMJET_HOST_DEVICE void increment() { advance(1); }
  RAMJET_HOST_DEVICE void decrement() { advance(-1); }
  RAMJET_HOST_DEVICE void advance(difference_type n) {
    if constexpr (indirect) {
      this->base_reference() += n;
    } else {
      offset_ += static_cast<Offset>(n);
    }
  }

  Offset offset_;
};

}  // namespace ramjet
RAMJET_DETAIL_END
