#pragma once

#include <ramjet/copy.h>
#include <ramjet/detail/algorithm/declare.h>
#include <ramjet/iterator/reverse_iterator.h>
#include <ramjet/swap.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {

RAMJET_DETAIL_ALGORITHM(reverse, 2)
RAMJET_DETAIL_ALGORITHM(reverse_copy, 3)

inline namespace RAMJET_DETAIL_ABI {

/// Reverses [first, last) in place.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator>
RAMJET_HOST_DEVICE void reverse(const detail::policy<D>& exec, Iterator first, Iterator last) {
  RAMJET_DETAIL_OVERRIDABLE(reverse, exec, first, last)
  ramjet::swap_ranges(exec, first, ramjet::next(first, detail::length(first, last) / 2),
                      ramjet::make_reverse_iterator(last));
}

/// Copies [first, last) to `out` from back to front. Returns the output's end.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Output>
RAMJET_HOST_DEVICE Output reverse_copy(const detail::policy<D>& exec, Input first, Input last, Output out) {
  RAMJET_DETAIL_OVERRIDABLE(reverse_copy, exec, first, last, out)
  return ramjet::copy(exec, ramjet::make_reverse_iterator(last), ramjet::make_reverse_iterator(first), out);
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
