#pragma once

#include <ramjet/detail/algorithm/declare.h>
#include <ramjet/detail/common/key_order.h>
#include <ramjet/mismatch.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {
namespace detail {

/// Whether neither of two items belongs before the other.
template <class Compare>
struct ties {
  using wraps_functors = ties;
  using visible_result = void;
  Compare less;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class A, class B>
  RAMJET_HOST_DEVICE bool operator()(A&& a, B&& b) {
    return !detail::invoke(less, a, b) && !detail::invoke(less, b, a);
  }
};

}  // namespace detail

RAMJET_DETAIL_ALGORITHM(lexicographical_compare, 4, none)

inline namespace RAMJET_DETAIL_ABI {

/// Whether the first range belongs before the second. The first pair of items that do not tie decides, and if there is
/// none, the shorter range comes first.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class A, class B, class Compare>
RAMJET_HOST_DEVICE bool lexicographical_compare(const detail::policy<D>& exec, A first1, A last1, B first2, B last2,
                                                Compare comp) {
  const auto call = detail::enter<detail::need::compares<Compare, A, B>, detail::need::compares<Compare, B, A>>(
      RAMJET_DETAIL_NAMED(lexicographical_compare, exec, first1, last1, first2, last2, comp));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    auto less = detail::order_for<A, B>(comp);
    if constexpr (detail::random_access<A> && detail::random_access<B>) {
      const detail::index_t n1 = detail::length(first1, last1), n2 = detail::length(first2, last2);
      const A end = ramjet::next(first1, detail::min(n1, n2));
      const auto [a, b] = ramjet::mismatch(exec, first1, end, first2, detail::ties<decltype(less)>{less});
      if (a == end) return n1 < n2;
      return ramjet::mismatch(exec, a, ramjet::next(a), b, less).first !=
             a;  // the items may be out of the host's reach
    } else {
      for (; first1 != last1 && first2 != last2; ++first1, ++first2) {
        if (detail::serial::precedes(less, first1, first2)) return true;
        if (detail::serial::precedes(less, first2, first1)) return false;
      }
      return first2 != last2;
    }
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class A, class B>
RAMJET_HOST_DEVICE bool lexicographical_compare(const detail::policy<D>& exec, A first1, A last1, B first2, B last2) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(lexicographical_compare, exec, first1, last1, first2, last2));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::lexicographical_compare(exec, first1, last1, first2, last2, detail::default_order<A, B>{});
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
