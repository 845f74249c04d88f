// Stable sorts of each segment. segmented.h says what segments and offsets are.
#pragma once

#include <ramjet/detail/algorithm/segment_offsets.h>
#include <ramjet/detail/algorithm/segment_order.h>
#include <ramjet/sort.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {
namespace detail::inline RAMJET_DETAIL_ABI {

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Keys, class Offsets, class Values, class Compare>
RAMJET_HOST_DEVICE void sort_segments(const policy<D>& exec, Keys keys, Offsets first, Offsets last, Values values,
                                      Compare less) {
  static_assert(rearrangeable<Keys>, "ramjet: these keys are read-only. Copy them to a vector, and sort that.");
  static_assert(rearrangeable<Values>, "ramjet: these values are read-only. Copy them to a vector, and sort that.");
  if constexpr (rearrangeable<Keys> && rearrangeable<Values>) {
    if (const index_t segments = detail::checked_segments<Keys>(exec, first, last))
      primitive::segmented_sort(exec, keys, first, segments, values, detail::sort_order<value_t<Keys>>(less));
  }
}

}  // namespace detail::inline RAMJET_DETAIL_ABI

RAMJET_DETAIL_ALGORITHM(segmented_sort, 3, none)
RAMJET_DETAIL_ALGORITHM(segmented_sort_by_key, 4, none)
RAMJET_DETAIL_ALGORITHM(segmented_argsort, 4, none)

inline namespace RAMJET_DETAIL_ABI {

/// `stable_sort` of each segment.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator, class Offsets, class Compare>
RAMJET_HOST_DEVICE void segmented_sort(const detail::policy<D>& exec, Iterator first, Offsets offsets_first,
                                       Offsets offsets_last, Compare comp) {
  const auto call = detail::enter<detail::need::orders<Compare, Iterator>>(
      RAMJET_DETAIL_NAMED(segmented_sort, exec, first, offsets_first, offsets_last, comp));
  if constexpr (call.is_diverted) {
    call.divert();
  } else {
    detail::sort_segments(exec, first, offsets_first, offsets_last, detail::no_values{}, comp);
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator, class Offsets>
RAMJET_HOST_DEVICE void segmented_sort(const detail::policy<D>& exec, Iterator first, Offsets offsets_first,
                                       Offsets offsets_last) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(segmented_sort, exec, first, offsets_first, offsets_last));
  if constexpr (call.is_diverted) {
    call.divert();
  } else {
    ramjet::segmented_sort(exec, first, offsets_first, offsets_last, detail::default_for<less, Iterator>{});
  }
}

/// `stable_sort_by_key` of each segment. `values[i]` belongs to `keys[i]`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Keys, class Offsets, class Values, class Compare>
RAMJET_HOST_DEVICE void segmented_sort_by_key(const detail::policy<D>& exec, Keys keys, Offsets offsets_first,
                                              Offsets offsets_last, Values values, Compare comp) {
  const auto call = detail::enter<detail::need::orders<Compare, Keys>, detail::need::iterator<Values>>(
      RAMJET_DETAIL_NAMED(segmented_sort_by_key, exec, keys, offsets_first, offsets_last, values, comp));
  if constexpr (call.is_diverted) {
    call.divert();
  } else {
    detail::sort_segments(exec, keys, offsets_first, offsets_last, values, comp);
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Keys, class Offsets, class Values>
RAMJET_HOST_DEVICE void segmented_sort_by_key(const detail::policy<D>& exec, Keys keys, Offsets offsets_first,
                                              Offsets offsets_last, Values values) {
  const auto call =
      detail::enter(RAMJET_DETAIL_NAMED(segmented_sort_by_key, exec, keys, offsets_first, offsets_last, values));
  if constexpr (call.is_diverted) {
    call.divert();
  } else {
    ramjet::segmented_sort_by_key(exec, keys, offsets_first, offsets_last, values, detail::default_for<less, Keys>{});
  }
}

/// `argsort` of each segment, which stays as it is. A segment's positions count from its start, and go to the same
/// places of `positions` as its items have in the input.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Offsets, class Positions, class Compare>
RAMJET_HOST_DEVICE void segmented_argsort(const detail::policy<D>& exec, Input first, Offsets offsets_first,
                                          Offsets offsets_last, Positions positions, Compare comp) {
  const auto call =
      detail::enter<detail::need::orders<Compare, Input>, detail::need::writes<Positions, detail::index_t>>(
          RAMJET_DETAIL_NAMED(segmented_argsort, exec, first, offsets_first, offsets_last, positions, comp));
  if constexpr (call.is_diverted) {
    call.divert();
  } else {
    detail::require_visible_values<Input>();
    const detail::index_t segments = detail::checked_segments<Input, Positions>(exec, offsets_first, offsets_last);
    if (segments == 0) return;
    RAMJET_DETAIL_CHECK(segments_within(exec, offsets_first, segments, first, positions));
    detail::argsort_segments(exec, first, offsets_first, segments, positions, detail::order_for<Input>(comp));
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Offsets, class Positions>
RAMJET_HOST_DEVICE void segmented_argsort(const detail::policy<D>& exec, Input first, Offsets offsets_first,
                                          Offsets offsets_last, Positions positions) {
  const auto call =
      detail::enter(RAMJET_DETAIL_NAMED(segmented_argsort, exec, first, offsets_first, offsets_last, positions));
  if constexpr (call.is_diverted) {
    call.divert();
  } else {
    ramjet::segmented_argsort(exec, first, offsets_first, offsets_last, positions, detail::default_for<less, Input>{});
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
