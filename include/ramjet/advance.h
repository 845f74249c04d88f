#pragma once

#include <ramjet/iterator/iterator_traits.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {

/// Moves `it` by `n` items.
template <class Iterator, class Distance>
RAMJET_HOST_DEVICE void advance(Iterator& it, Distance n) {
  if constexpr (!detail::random_access<Iterator>) {
    for (; n > 0; --n) ++it;
    if constexpr (std::is_signed_v<Distance> && requires { --it; }) {
      for (; n < 0; ++n) --it;
    }
  } else if constexpr (requires { it += 1; }) {
    it += static_cast<detail::difference_t<Iterator>>(n);
  } else {
    it = it + static_cast<detail::difference_t<Iterator>>(n);
  }
}

/// The iterator `n` items after `it`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Iterator>
RAMJET_HOST_DEVICE Iterator next(Iterator it, detail::index_t n = 1) {
  ramjet::advance(it, n);
  return it;
}

/// The iterator `n` items before `it`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Iterator>
RAMJET_HOST_DEVICE Iterator prev(Iterator it, detail::index_t n = 1) {
  return ramjet::next(it, -n);
}

}  // namespace ramjet
RAMJET_DETAIL_END
