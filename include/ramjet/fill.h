#pragma once

#include <ramjet/detail/algorithm/declare.h>
#include <ramjet/detail/functional/functors.h>
#include <ramjet/detail/primitive/by_for_each.h>
#include <ramjet/iterator/constant_iterator.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {

RAMJET_DETAIL_ALGORITHM(fill, 2, no_result)
RAMJET_DETAIL_ALGORITHM(fill_n, 1, none)

inline namespace RAMJET_DETAIL_ABI {

/// Assigns `value` to the `n` items from `first`. Returns their end.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Output, class Size, class T>
RAMJET_HOST_DEVICE Output fill_n(const detail::policy<D>& exec, Output first, Size n, const T& value) {
  const auto call = detail::enter<detail::need::writes<Output, detail::stored_t<T>>>(
      RAMJET_DETAIL_NAMED(fill_n, exec, first, n, value));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    const constant_iterator<detail::stored_t<T>> copies(detail::convert<detail::stored_t<T>>(value));
    return detail::assign_all(exec, copies, copies + detail::count_of<Output>(n), first);
  }
}

/// Assigns `value` to each item of [first, last).
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Output, class T>
RAMJET_HOST_DEVICE void fill(const detail::policy<D>& exec, Output first, Output last, const T& value) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(fill, exec, first, last, value));
  if constexpr (call.is_diverted) {
    call.divert();
  } else {
    ramjet::fill_n(exec, first, detail::length(first, last), value);
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
