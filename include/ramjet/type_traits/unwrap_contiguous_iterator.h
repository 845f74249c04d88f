#pragma once

#include <ramjet/detail/base/foreign.h>
#include <ramjet/type_traits/is_contiguous_iterator.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {

/// The plain pointer to the item that a contiguous iterator stands at.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Iterator>
RAMJET_HOST_DEVICE auto unwrap_contiguous_iterator(Iterator it, detail::yields_to_thrust auto...) {
  static_assert(is_contiguous_iterator_v<Iterator>, "ramjet: this iterator is not contiguous");
  if constexpr (std::is_pointer_v<Iterator>) {
    return it;
  } else if constexpr (detail::wraps_address<Iterator>) {
    return ramjet::unwrap_contiguous_iterator(it.base());
  } else if constexpr (detail::known_foreign<Iterator>) {
    return ramjet::unwrap_contiguous_iterator(detail::native(it));
  } else if constexpr (std::contiguous_iterator<Iterator>) {
    return ramjet::unwrap_contiguous_iterator(it.operator->());
  } else {
    return ramjet::unwrap_contiguous_iterator(&*it);
  }
}

/// The plain pointer if the iterator is contiguous, and otherwise the iterator.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Iterator>
RAMJET_HOST_DEVICE auto try_unwrap_contiguous_iterator(Iterator it, detail::yields_to_thrust auto...) {
  if constexpr (is_contiguous_iterator_v<Iterator>) {
    return ramjet::unwrap_contiguous_iterator(it);
  } else {
    return it;
  }
}

/// What `unwrap_contiguous_iterator` returns.
template <class Iterator>
using unwrap_contiguous_iterator_t = decltype(ramjet::unwrap_contiguous_iterator(std::declval<Iterator>()));

/// What `try_unwrap_contiguous_iterator` returns.
template <class Iterator>
using try_unwrap_contiguous_iterator_t = decltype(ramjet::try_unwrap_contiguous_iterator(std::declval<Iterator>()));

}  // namespace ramjet
RAMJET_DETAIL_END
