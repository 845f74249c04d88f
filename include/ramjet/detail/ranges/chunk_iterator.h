// The iterator of `views::chunk`.
#pragma once

#include <ramjet/iterator/equal_offsets_iterator.h>
#include <ramjet/ranges/subrange.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {
namespace exposed {

/// Yields the items between each offset and the next.
template <class Iterator>
class chunk_iterator
    : public iterator_adaptor<chunk_iterator<Iterator>, equal_offsets_iterator, ranges::subrange<Iterator>,
                              iterator_system_t<Iterator>, use_default, ranges::subrange<Iterator>> {
 public:
  chunk_iterator() = default;
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE chunk_iterator(Iterator first, equal_offsets_iterator offsets)
      : chunk_iterator::iterator_adaptor(offsets), first_(first) {}

  /// The first item of this chunk.
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE Iterator start() const { return ramjet::next(first_, *this->base()); }

 private:
  friend class ramjet::iterator_core_access;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE ranges::subrange<Iterator> dereference() const {
    return {start(), ramjet::next(first_, this->base()[1])};
  }

  Iterator first_;
};

}  // namespace exposed

template <class Iterator>
inline constexpr bool is_chunk_iterator = false;
template <class Iterator>
inline constexpr bool is_chunk_iterator<chunk_iterator<Iterator>> = true;

template <class R>
concept chunked = range<R> && is_chunk_iterator<iterator_t<R>>;

}  // namespace ramjet::detail
RAMJET_DETAIL_END
