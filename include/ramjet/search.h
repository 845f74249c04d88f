#pragma once

#include <ramjet/detail/algorithm/declare.h>
#include <ramjet/detail/algorithm/substring.h>
#include <ramjet/detail/functional/default_order.h>
#include <ramjet/detail/primitive/check_bounds.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {

RAMJET_DETAIL_ALGORITHM(search, 4, none)

inline namespace RAMJET_DETAIL_ABI {

/// The start of the first place in [first1, last1) that matches all of [first2, last2), or `last1`. An empty pattern
/// matches at `first1`. With `==` or `equal_to`, on two ranges of one type or of integers, it takes linear time. With
/// any other predicate it may compare the whole pattern at each position.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class A, class B, class Equal>
RAMJET_HOST_DEVICE A search(const detail::policy<D>& exec, A first1, A last1, B first2, B last2, Equal equal) {
  const auto call = detail::enter<detail::need::compares<Equal, A, B>>(
      RAMJET_DETAIL_NAMED(search, exec, first1, last1, first2, last2, equal));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    static_assert(detail::random_access<A> && detail::random_access<B>, "ramjet: search needs random-access iterators");
    RAMJET_DETAIL_CHECK(as_long(exec, first1, last1));
    RAMJET_DETAIL_CHECK(as_long(exec, first2, last2));
    const detail::index_t n = detail::length(first1, last1), size = detail::length(first2, last2);
    if (size == 0) return first1;
    if (size > n) return last1;
    return ramjet::next(first1, detail::find_substring(exec, first1, n, first2, size, equal));
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class A, class B>
RAMJET_HOST_DEVICE A search(const detail::policy<D>& exec, A first1, A last1, B first2, B last2) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(search, exec, first1, last1, first2, last2));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::search(exec, first1, last1, first2, last2, detail::default_between<equal_to, A, B>{});
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
