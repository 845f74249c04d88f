#pragma once

#include <ramjet/copy.h>
#include <ramjet/detail/algorithm/declare.h>
#include <ramjet/iterator/reverse_iterator.h>
#include <ramjet/swap.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {

RAMJET_DETAIL_ALGORITHM(reverse, 2, none)
RAMJET_DETAIL_ALGORITHM(reverse_copy, 3, none)

inline namespace RAMJET_DETAIL_ABI {

/// Reverses [first, last) in place.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator>
RAMJET_HOST_DEVICE void reverse(const detail::policy<D>& exec, Iterator first, Iterator last) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(reverse, exec, first, last));
  if constexpr (call.is_diverted) {
    call.divert();
  } else {
    ramjet::swap_ranges(exec, first, ramjet::next(first, detail::length(first, last) / 2),
                        ramjet::make_reverse_iterator(last));
  }
}

/// Copies [first, last) to `out` from back to front. Returns the output's end.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Output>
RAMJET_HOST_DEVICE Output reverse_copy(const detail::policy<D>& exec, Input first, Input last, Output out) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(reverse_copy, exec, first, last, out));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::copy(exec, ramjet::make_reverse_iterator(last), ramjet::make_reverse_iterator(first), out);
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
