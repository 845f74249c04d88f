// Algorithms that move a range's items along it.
#pragma once

#include <ramjet/detail/ranges/algorithm.h>
#include <ramjet/merge.h>
#include <ramjet/ranges/subrange.h>
#include <ramjet/rotate.h>
#include <ramjet/shift.h>

namespace ramjet::ranges::inline RAMJET_DETAIL_ABI {

/// Makes `middle` the first item. Returns the items that came before it, in their new place.
template <class D, detail::range R>
auto rotate(const detail::policy<D>& exec, R&& range, detail::iterator_t<R> middle) {
  RAMJET_DETAIL_RANGES_CALL(rotate, exec, range);
  const auto [first, last] = detail::ends_of(range);
  return detail::lend<R>(subrange(ramjet::rotate(exec, first, middle, last), last));
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(rotate, 1)

/// Moves each item `n` places towards the front. Returns the items that are left.
template <class D, detail::range R>
auto shift_left(const detail::policy<D>& exec, R&& range, detail::index_t n) {
  RAMJET_DETAIL_RANGES_CALL(shift_left, exec, range);
  const auto [first, last] = detail::ends_of(range);
  return detail::lend<R>(subrange(first, ramjet::shift_left(exec, first, last, n)));
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(shift_left, 1)

/// Moves each item `n` places towards the end. Returns the items that are left.
template <class D, detail::range R>
auto shift_right(const detail::policy<D>& exec, R&& range, detail::index_t n) {
  RAMJET_DETAIL_RANGES_CALL(shift_right, exec, range);
  const auto [first, last] = detail::ends_of(range);
  return detail::lend<R>(subrange(ramjet::shift_right(exec, first, last, n), last));
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(shift_right, 1)

/// Merges the sorted parts before and after `middle`. Returns the range's end.
template <class D, detail::range R, class Compare = use_default, class Projection = use_default>
auto inplace_merge(const detail::policy<D>& exec, R&& range, detail::iterator_t<R> middle, Compare comp = {},
                   Projection proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(inplace_merge, exec, range);
  const auto [first, last] = detail::ends_of(range);
  ramjet::inplace_merge(exec, first, middle, last, detail::item_order<R>(comp, proj));
  return detail::lend<R>(last);
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(inplace_merge, 1)

}  // namespace ramjet::ranges::inline RAMJET_DETAIL_ABI
