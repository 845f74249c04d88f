#pragma once

#include <ramjet/async/end.h>
#include <ramjet/detail/algorithm/declare.h>
#include <ramjet/detail/async/join.h>
#include <ramjet/detail/container/row_vectors.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {
namespace detail::inline RAMJET_DETAIL_ABI {

template <class D, class Left, class LeftLast, class Right, class RightLast, class LeftRows, class RightRows>
void join_into_vectors(const policy<D>& exec, join_kind kind, Left left, LeftLast left_last, Right right,
                       RightLast right_last, LeftRows& left_rows, RightRows& right_rows) {
  static_assert(row_vector<LeftRows> && row_vector<RightRows>,
                "ramjet: a join resizes its outputs. Pass two vectors of integers that are not const.");
  if constexpr (row_vector<LeftRows> && row_vector<RightRows>) {
    static_assert(writes_to<D, LeftRows> && writes_to<D, RightRows>,
                  "ramjet: a join's vectors must be on the system of its keys. Use device_vectors for keys on the "
                  "device, and host_vectors or std::vectors for keys on the host.");
    detail::wait_for_owners(exec, left_rows.data());
    detail::wait_for_owners(exec, right_rows.data());
    row_vectors target(left_rows, right_rows);
    detail::join_ranges(exec, kind, left, left_last, right, right_last, target);
  }
}

}  // namespace detail::inline RAMJET_DETAIL_ABI

RAMJET_DETAIL_ALGORITHM(inner_join, 4, none)
RAMJET_DETAIL_ALGORITHM(left_join, 4, none)
RAMJET_DETAIL_ALGORITHM(is_in, 5, none)

inline namespace RAMJET_DETAIL_ABI {

/// Resizes the two vectors, and fills them with the positions of every left and right key that are equal, ascending by
/// left row and then by right row. Keys are equal if `sort` takes them for equal, and numbers of two types if they have
/// one value. If a vector's type cannot hold every position of its side, it throws `std::length_error`, and if memory
/// cannot hold the result, `std::bad_alloc`. The vectors are then as they were.
template <class D, class Left, detail::end_of<Left> LeftLast, class Right, detail::end_of<Right> RightLast,
          class LeftRows, class RightRows>
void inner_join(const detail::policy<D>& exec, Left left_first, LeftLast left_last, Right right_first,
                RightLast right_last, LeftRows& left_rows, RightRows& right_rows) {
  const auto call = detail::enter(
      RAMJET_DETAIL_NAMED(inner_join, exec, left_first, left_last, right_first, right_last, left_rows, right_rows));
  if constexpr (call.is_diverted) {
    call.divert();
  } else {
    detail::join_into_vectors(exec, detail::join_kind::inner, left_first, left_last, right_first, right_last, left_rows,
                              right_rows);
  }
}

/// `inner_join` that also has one pair for each left key without a match. Its right row is -1, or the greatest value of
/// an unsigned type.
template <class D, class Left, detail::end_of<Left> LeftLast, class Right, detail::end_of<Right> RightLast,
          class LeftRows, class RightRows>
void left_join(const detail::policy<D>& exec, Left left_first, LeftLast left_last, Right right_first,
               RightLast right_last, LeftRows& left_rows, RightRows& right_rows) {
  const auto call = detail::enter(
      RAMJET_DETAIL_NAMED(left_join, exec, left_first, left_last, right_first, right_last, left_rows, right_rows));
  if constexpr (call.is_diverted) {
    call.divert();
  } else {
    detail::join_into_vectors(exec, detail::join_kind::left, left_first, left_last, right_first, right_last, left_rows,
                              right_rows);
  }
}

/// Writes for each item whether some key of [set_first, set_last) equals it, as in `inner_join`. The keys may repeat,
/// and be in any order. Returns the output's end, which is an `async::end` if `last` is one.
template <class D, class Items, detail::end_of<Items> Last, class Keys, detail::end_of<Keys> KeysLast, class Output>
auto is_in(const detail::policy<D>& exec, Items first, Last last, Keys set_first, KeysLast set_last, Output out) {
  const auto call = detail::enter<detail::need::writes<Output, bool>>(
      RAMJET_DETAIL_NAMED(is_in, exec, first, last, set_first, set_last, out));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    const auto n = detail::length_to_pass(exec, first, last);
    if constexpr (detail::can_match<Items, Keys, Output>()) {
      const auto size = detail::length_to_pass(exec, set_first, set_last);
      RAMJET_DETAIL_CHECK(within(exec, detail::known_items(n), first, out));
      RAMJET_DETAIL_CHECK(within(exec, detail::known_items(size), set_first));
      RAMJET_DETAIL_CHECK(overlap(false, detail::known_items(n), out, detail::known_items(size), set_first));
      detail::primitive::look_up<detail::wanted::presence>(exec, first, n, set_first, size, out);
    }
    if constexpr (detail::is_device_end<Last>) {
      return detail::device_end<Output, decltype(last.count)>{ramjet::next(out, last.limit - first), last.count,
                                                              last.capacity};
    } else {
      return ramjet::next(out, n);
    }
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
