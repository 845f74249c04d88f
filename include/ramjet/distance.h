#pragma once

#include <ramjet/detail/base/error.h>
#include <ramjet/iterator/iterator_traits.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {

/// The number of items in [first, last).
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Iterator>
RAMJET_HOST_DEVICE detail::difference_t<Iterator> distance(Iterator first, Iterator last) {
  if constexpr (detail::random_access<Iterator>) {
    return static_cast<detail::difference_t<Iterator>>(last - first);
  } else {
    detail::difference_t<Iterator> count = 0;
    for (; first != last; ++first) ++count;
    return count;
  }
}

namespace detail {

/// `distance`, for a range that must not run backwards.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Iterator>
RAMJET_HOST_DEVICE index_t length(const Iterator& first, const Iterator& last) {
  return detail::checked_count(ramjet::distance(first, last));
}

/// The `n` of an algorithm such as `fill_n`, whose items must fit in the address space.
template <class Iterator, class Size>
RAMJET_HOST_DEVICE index_t count_of(Size n) {
  const index_t count = detail::checked_count(n);
  if constexpr (std::is_object_v<value_t<Iterator>>) {
    if (static_cast<std::size_t>(count) > PTRDIFF_MAX / sizeof(value_t<Iterator>))
      detail::fail<std::length_error>("the size in bytes overflows");
  }
  return count;
}

}  // namespace detail
}  // namespace ramjet
RAMJET_DETAIL_END
