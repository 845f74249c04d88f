#pragma once

#include <ramjet/detail/base/error.h>
#include <ramjet/iterator/counting_iterator.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {

/// Yields 0, `length`, 2 `length` and so on: the offsets of segments that all have one length. A segmented algorithm
/// that is given this iterator knows every size without reading memory.
class equal_offsets_iterator : public iterator_adaptor<equal_offsets_iterator, counting_iterator<std::int64_t>,
                                                       std::int64_t, use_default, use_default, std::int64_t> {
 public:
  equal_offsets_iterator() = default;
  /// No offset passes `end`, so the last segment may be shorter. No segment may follow that one.
  RAMJET_HOST_DEVICE explicit equal_offsets_iterator(std::int64_t length, std::int64_t end = INT64_MAX)
      : iterator_adaptor(counting_iterator<std::int64_t>(0)), length_(length), end_(end) {
    if (length < 0) detail::fail<std::invalid_argument>("the length of a segment is negative");
  }

  /// The length of every segment.
  RAMJET_HOST_DEVICE std::int64_t length() const { return length_; }

 private:
  friend class iterator_core_access;

  RAMJET_HOST_DEVICE std::int64_t dereference() const { return detail::min(*base() * length_, end_); }

  std::int64_t length_ = 0, end_ = 0;
};

/// The first offset of segments of `length` items. For `n` segments, the offsets end `n + 1` places later.
RAMJET_HOST_DEVICE inline equal_offsets_iterator equal_offsets(std::int64_t length) {
  return equal_offsets_iterator(length);
}

}  // namespace ramjet
RAMJET_DETAIL_END
