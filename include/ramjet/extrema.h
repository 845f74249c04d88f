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

RAMJET_DETAIL_ALGORITHM(min_element, 2, count)
RAMJET_DETAIL_ALGORITHM(max_element, 2, count)
RAMJET_DETAIL_ALGORITHM(minmax_element, 2, positions)

inline namespace RAMJET_DETAIL_ABI {

/// The first of the smallest items of [first, last), or `last` if there are none.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Compare>
RAMJET_HOST_DEVICE detail::result_t<D, Input> min_element(const detail::policy<D>& exec, Input first, Input last,
                                                          Compare less) {
  const auto call =
      detail::enter<detail::need::compares<Compare, Input>>(RAMJET_DETAIL_NAMED(min_element, exec, first, last, less));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return detail::primitive::extrema(exec, detail::seek<detail::goal::smallest>{}, first, last, less).smallest;
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input>
RAMJET_HOST_DEVICE detail::result_t<D, Input> min_element(const detail::policy<D>& exec, Input first, Input last) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(min_element, exec, first, last));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::min_element(exec, first, last, detail::default_for<::cuda::std::less, Input>{});
  }
}

/// The first of the largest items of [first, last), or `last` if there are none.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Compare>
RAMJET_HOST_DEVICE detail::result_t<D, Input> max_element(const detail::policy<D>& exec, Input first, Input last,
                                                          Compare less) {
  const auto call =
      detail::enter<detail::need::compares<Compare, Input>>(RAMJET_DETAIL_NAMED(max_element, exec, first, last, less));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return detail::primitive::extrema(exec, detail::seek<detail::goal::largest>{}, first, last, less).largest;
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input>
RAMJET_HOST_DEVICE detail::result_t<D, Input> max_element(const detail::policy<D>& exec, Input first, Input last) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(max_element, exec, first, last));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::max_element(exec, first, last, detail::default_for<::cuda::std::less, Input>{});
  }
}

/// `min_element` and `max_element` in one pass. Unlike the standard's, it finds the first of the largest.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Compare>
RAMJET_HOST_DEVICE detail::result_t<D, pair<Input, Input>> minmax_element(const detail::policy<D>& exec, Input first,
                                                                          Input last, Compare less) {
  const auto call = detail::enter<detail::need::compares<Compare, Input>>(
      RAMJET_DETAIL_NAMED(minmax_element, exec, first, last, less));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    const auto found = detail::primitive::extrema(exec, detail::seek<detail::goal::both>{}, first, last, less);
    return {found.smallest, found.largest};
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input>
RAMJET_HOST_DEVICE detail::result_t<D, pair<Input, Input>> minmax_element(const detail::policy<D>& exec, Input first,
                                                                          Input last) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(minmax_element, exec, first, last));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::minmax_element(exec, first, last, detail::default_for<::cuda::std::less, Input>{});
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
