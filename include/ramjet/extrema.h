#pragma once

#include <ramjet/detail/algorithm/declare.h>
#include <ramjet/detail/functional/functors.h>
#include <ramjet/detail/primitive/extrema.h>
#include <ramjet/pair.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {

/// The smaller of two values; `a` if they are equivalent.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class T, class Compare = ::cuda::std::less<>>
RAMJET_HOST_DEVICE constexpr T min(const T& a, const T& b, Compare less = {}) {
  return less(b, a) ? b : a;
}

/// The larger of two values; `a` if they are equivalent.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class T, class Compare = ::cuda::std::less<>>
RAMJET_HOST_DEVICE constexpr T max(const T& a, const T& b, Compare less = {}) {
  return less(a, b) ? b : a;
}

RAMJET_DETAIL_ALGORITHM(min_element, 2)
RAMJET_DETAIL_ALGORITHM(max_element, 2)
RAMJET_DETAIL_ALGORITHM(minmax_element, 2)

inline namespace RAMJET_DETAIL_ABI {

/// The first of the smallest items of [first, last), or `last` if there are none.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Compare>
RAMJET_HOST_DEVICE Input min_element(const detail::policy<D>& exec, Input first, Input last, Compare less) {
  RAMJET_DETAIL_OVERRIDABLE(min_element, exec, first, last, less)
  RAMJET_DETAIL_NEEDS(need::compares<Compare, Input>)
  return detail::primitive::extrema(exec, detail::seek<detail::goal::smallest>{}, first, last, less).smallest;
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input>
RAMJET_HOST_DEVICE Input min_element(const detail::policy<D>& exec, Input first, Input last) {
  RAMJET_DETAIL_OVERRIDABLE(min_element, exec, first, last)
  return ramjet::min_element(exec, first, last, detail::default_for<::cuda::std::less, Input>{});
}

/// The first of the largest items of [first, last), or `last` if there are none.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Compare>
RAMJET_HOST_DEVICE Input max_element(const detail::policy<D>& exec, Input first, Input last, Compare less) {
  RAMJET_DETAIL_OVERRIDABLE(max_element, exec, first, last, less)
  RAMJET_DETAIL_NEEDS(need::compares<Compare, Input>)
  return detail::primitive::extrema(exec, detail::seek<detail::goal::largest>{}, first, last, less).largest;
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input>
RAMJET_HOST_DEVICE Input max_element(const detail::policy<D>& exec, Input first, Input last) {
  RAMJET_DETAIL_OVERRIDABLE(max_element, exec, first, last)
  return ramjet::max_element(exec, first, last, detail::default_for<::cuda::std::less, Input>{});
}

/// `min_element` and `max_element` in one pass. Unlike the standard's, it finds the first of the largest.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Compare>
RAMJET_HOST_DEVICE pair<Input, Input> minmax_element(const detail::policy<D>& exec, Input first, Input last,
                                                     Compare less) {
  RAMJET_DETAIL_OVERRIDABLE(minmax_element, exec, first, last, less)
  RAMJET_DETAIL_NEEDS(need::compares<Compare, Input>)
  {
    const auto found = detail::primitive::extrema(exec, detail::seek<detail::goal::both>{}, first, last, less);
    return {found.smallest, found.largest};
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input>
RAMJET_HOST_DEVICE pair<Input, Input> minmax_element(const detail::policy<D>& exec, Input first, Input last) {
  RAMJET_DETAIL_OVERRIDABLE(minmax_element, exec, first, last)
  return ramjet::minmax_element(exec, first, last, detail::default_for<::cuda::std::less, Input>{});
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
