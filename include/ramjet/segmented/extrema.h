// The smallest and the largest item of each segment. segmented.h says what segments and offsets are.
#pragma once

#include <ramjet/detail/algorithm/segment_offsets.h>
#include <ramjet/detail/algorithm/segment_order.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {
namespace detail {

/// `less` with its arguments exchanged.
template <class Compare>
struct reversed_order {
  using wraps_functors = reversed_order;
  using visible_result = void;
  mutable Compare less;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class A, class B>
  RAMJET_HOST_DEVICE bool operator()(A&& a, B&& b) const {
    return detail::holds_for(less, b, a);
  }
};

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Compare>
RAMJET_HOST_DEVICE auto reverse_order([[maybe_unused]] const Compare& less) {
  if constexpr (ranks_keys<Compare>) {
    return number_order<typename Compare::key, !Compare::descending>{};
  } else {
    return reversed_order<Compare>{less};
  }
}

inline namespace RAMJET_DETAIL_ABI {

/// Writes the position of the first item of a stable sort of each segment. Returns the output's end.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Offsets, class Output, class Compare>
RAMJET_HOST_DEVICE Output first_of_segments(const policy<D>& exec, Input in, Offsets first, Offsets last, Output out,
                                            Compare less) {
  detail::require_visible_values<Input>();
  const index_t segments = detail::checked_segments<Input, Output>(exec, first, last);
  if (segments == 0) return out;
  RAMJET_DETAIL_CHECK(segments_within(exec, first, segments, in));
  RAMJET_DETAIL_CHECK(within(exec, segments, out));
  RAMJET_DETAIL_CHECK(overlap(false, segments, out, segments + 1, first));
  primitive::segmented_top_k(exec, in, first, segments, detail::checked_sizes<Output>(exec, first, segments), 1, less,
                             top_k_output<no_values, no_values, Output>{{}, {}, out});
  return ramjet::next(out, segments);
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace detail

RAMJET_DETAIL_ALGORITHM(segmented_min_element, 4, none)
RAMJET_DETAIL_ALGORITHM(segmented_max_element, 4, none)
RAMJET_DETAIL_ALGORITHM(segmented_minmax_element, 5, none)

inline namespace RAMJET_DETAIL_ABI {

/// Writes, for each segment, the position within it of the first of its smallest items, or -1 if it is empty. Returns
/// the output's end.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Offsets, class Output, class Compare>
RAMJET_HOST_DEVICE Output segmented_min_element(const detail::policy<D>& exec, Input first, Offsets offsets_first,
                                                Offsets offsets_last, Output out, Compare comp) {
  const auto call = detail::enter<detail::need::orders<Compare, Input>, detail::need::writes<Output, detail::index_t>>(
      RAMJET_DETAIL_NAMED(segmented_min_element, exec, first, offsets_first, offsets_last, out, comp));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return detail::first_of_segments(exec, first, offsets_first, offsets_last, out, detail::order_for<Input>(comp));
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Offsets, class Output>
RAMJET_HOST_DEVICE Output segmented_min_element(const detail::policy<D>& exec, Input first, Offsets offsets_first,
                                                Offsets offsets_last, Output out) {
  const auto call =
      detail::enter(RAMJET_DETAIL_NAMED(segmented_min_element, exec, first, offsets_first, offsets_last, out));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::segmented_min_element(exec, first, offsets_first, offsets_last, out,
                                         detail::default_for<less, Input>{});
  }
}

/// `segmented_min_element` for the first of the largest items.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Offsets, class Output, class Compare>
RAMJET_HOST_DEVICE Output segmented_max_element(const detail::policy<D>& exec, Input first, Offsets offsets_first,
                                                Offsets offsets_last, Output out, Compare comp) {
  const auto call = detail::enter<detail::need::orders<Compare, Input>, detail::need::writes<Output, detail::index_t>>(
      RAMJET_DETAIL_NAMED(segmented_max_element, exec, first, offsets_first, offsets_last, out, comp));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return detail::first_of_segments(exec, first, offsets_first, offsets_last, out,
                                     detail::reverse_order(detail::order_for<Input>(comp)));
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Offsets, class Output>
RAMJET_HOST_DEVICE Output segmented_max_element(const detail::policy<D>& exec, Input first, Offsets offsets_first,
                                                Offsets offsets_last, Output out) {
  const auto call =
      detail::enter(RAMJET_DETAIL_NAMED(segmented_max_element, exec, first, offsets_first, offsets_last, out));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::segmented_max_element(exec, first, offsets_first, offsets_last, out,
                                         detail::default_for<less, Input>{});
  }
}

/// `segmented_min_element` and `segmented_max_element`. Returns the ends of both outputs.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Offsets, class MinOut, class MaxOut, class Compare>
RAMJET_HOST_DEVICE pair<MinOut, MaxOut> segmented_minmax_element(const detail::policy<D>& exec, Input first,
                                                                 Offsets offsets_first, Offsets offsets_last,
                                                                 MinOut min_out, MaxOut max_out, Compare comp) {
  const auto call = detail::enter<detail::need::orders<Compare, Input>, detail::need::writes<MinOut, detail::index_t>,
                                  detail::need::writes<MaxOut, detail::index_t>>(
      RAMJET_DETAIL_NAMED(segmented_minmax_element, exec, first, offsets_first, offsets_last, min_out, max_out, comp));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    const auto order = detail::order_for<Input>(comp);
    return {detail::first_of_segments(exec, first, offsets_first, offsets_last, min_out, order),
            detail::first_of_segments(exec, first, offsets_first, offsets_last, max_out, detail::reverse_order(order))};
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Offsets, class MinOut, class MaxOut>
RAMJET_HOST_DEVICE pair<MinOut, MaxOut> segmented_minmax_element(const detail::policy<D>& exec, Input first,
                                                                 Offsets offsets_first, Offsets offsets_last,
                                                                 MinOut min_out, MaxOut max_out) {
  const auto call = detail::enter(
      RAMJET_DETAIL_NAMED(segmented_minmax_element, exec, first, offsets_first, offsets_last, min_out, max_out));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::segmented_minmax_element(exec, first, offsets_first, offsets_last, min_out, max_out,
                                            detail::default_for<less, Input>{});
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
