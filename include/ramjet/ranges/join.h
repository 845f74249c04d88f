// Algorithms that match the keys of two ranges.
#pragma once

#include <ramjet/detail/ranges/algorithm.h>
#include <ramjet/join.h>

namespace ramjet::ranges::inline RAMJET_DETAIL_ABI {

/// Fills two vectors with the positions of every left and right item whose keys are equal.
template <class D, detail::range Left, detail::range Right, class LeftRows, class RightRows,
          class LeftProjection = use_default, class RightProjection = use_default>
void inner_join(const detail::policy<D>& exec, Left&& left, Right&& right, LeftRows& left_rows, RightRows& right_rows,
                LeftProjection left_proj = {}, RightProjection right_proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(inner_join, exec, left, right);
  const auto a = detail::keys_of(left, left_proj);
  const auto b = detail::keys_of(right, right_proj);
  ramjet::inner_join(exec, a.first, a.last, b.first, b.last, left_rows, right_rows);
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(inner_join, 2)

/// `inner_join` that also pairs each left item without a match with -1.
template <class D, detail::range Left, detail::range Right, class LeftRows, class RightRows,
          class LeftProjection = use_default, class RightProjection = use_default>
void left_join(const detail::policy<D>& exec, Left&& left, Right&& right, LeftRows& left_rows, RightRows& right_rows,
               LeftProjection left_proj = {}, RightProjection right_proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(left_join, exec, left, right);
  const auto a = detail::keys_of(left, left_proj);
  const auto b = detail::keys_of(right, right_proj);
  ramjet::left_join(exec, a.first, a.last, b.first, b.last, left_rows, right_rows);
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(left_join, 2)

/// Writes for each item whether `set` has one with an equal key. Returns the output's end.
template <class D, detail::range R, detail::range Set, class Output, class Projection = use_default,
          class SetProjection = use_default>
detail::output_t<Output> is_in(const detail::policy<D>& exec, R&& range, Set&& set, Output&& out, Projection proj = {},
                               SetProjection set_proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(is_in, exec, range, set, out);
  const auto items = detail::keys_of(range, proj);
  const auto keys = detail::keys_of(set, set_proj);
  return ramjet::is_in(exec, items.first, items.last, keys.first, keys.last, detail::room_in(out, range));
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(is_in, 3)

}  // namespace ramjet::ranges::inline RAMJET_DETAIL_ABI
