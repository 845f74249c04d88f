// The async joins and `is_in` on ranges.
#pragma once

#include <ramjet/detail/async/ranges.h>
#include <ramjet/join.h>

namespace ramjet::detail::inline RAMJET_DETAIL_ABI {

template <class D, class Left, class Right, class LeftRows, class RightRows, class Count>
void join_ranges_async(const policy<D>& exec, join_kind kind, Left& left, Right& right, LeftRows& left_rows,
                       RightRows& right_rows, Count count) {
  const auto [left_first, left_last] = detail::async_ends(left);
  const auto [right_first, right_last] = detail::async_ends(right);
  const pair_outputs<decltype(left_rows.begin()), decltype(right_rows.begin())> outputs{
      left_rows.begin(), right_rows.begin(),
      detail::min(detail::most_items(left_rows), detail::most_items(right_rows))};
  detail::join_async(exec, kind, left_first, left_last, right_first, right_last, outputs, count);
}

}  // namespace ramjet::detail::inline RAMJET_DETAIL_ABI

namespace ramjet::detail::async_forms::inline RAMJET_DETAIL_ABI {

/// The capacity is the size of the shorter output.
template <class D, has_ends Left, has_ends Right, has_ends LeftRows, has_ends RightRows, class Count>
void inner_join(const policy<D>& exec, Left&& left, Right&& right, LeftRows&& left_rows, RightRows&& right_rows,
                Count count) {
  const named_call named("async::inner_join");
  detail::join_ranges_async(exec, join_kind::inner, left, right, left_rows, right_rows, count);
}

template <class D, has_ends Left, has_ends Right, has_ends LeftRows, has_ends RightRows, class Count>
void left_join(const policy<D>& exec, Left&& left, Right&& right, LeftRows&& left_rows, RightRows&& right_rows,
               Count count) {
  const named_call named("async::left_join");
  detail::join_ranges_async(exec, join_kind::left, left, right, left_rows, right_rows, count);
}

template <class D, has_ends R, has_ends Set, class Output>
auto is_in(const policy<D>& exec, R&& items, Set&& set, Output&& out) {
  const named_call named("async::is_in");
  const auto [first, last] = detail::async_ends(items);
  const auto [set_first, set_last] = detail::async_ends(set);
  const auto to = std::get<0>(detail::unfolded<true, false>(out, detail::most_items(items)));
#ifdef __CUDACC__
  if constexpr (on_cuda<D>) return ramjet::is_in(gpu::stock_copy(exec, false), first, last, set_first, set_last, to);
#endif
  if constexpr (!on_cuda<D> || !need::can_launch) return ramjet::is_in(exec, first, last, set_first, set_last, to);
}

}  // namespace ramjet::detail::async_forms::inline RAMJET_DETAIL_ABI
