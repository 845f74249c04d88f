// The best items of each segment. segmented.h says what segments and offsets are.
#pragma once

#include <ramjet/segmented.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {
namespace detail {

/// Fills one place of a `top_k_output` from the positions of sorted segments.
template <class Offsets, class Position, class Output>
struct take_sorted {
  using rebuilt_self = take_sorted;
  Offsets offsets;
  const Position* sorted;
  index_t k;
  Output out;

  template <class Lower>
  auto rebuilt(Lower lower) const {
    return take_sorted<decltype(lower.iterator(offsets)), Position, decltype(lower.function(out))>{
        lower.iterator(offsets), sorted, k, lower.function(out)};
  }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE void operator()(index_t place) const {
    const index_t segment = place / k, begin = detail::offset_at(offsets, segment), item = begin + place % k;
    const bool exists = item < detail::offset_at(offsets, segment + 1);
    out(place, begin, exists ? static_cast<index_t>(sorted[item]) : Output::spare);
  }
};

inline namespace RAMJET_DETAIL_ABI {

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Keys, class Offsets, class Compare, class Output>
RAMJET_HOST_DEVICE void first_k_of_segments(const policy<D>& exec, Keys keys, Offsets offsets, index_t segments,
                                            index_t k, Compare less, Output out) {
  using positions = decltype(out.positions);
  const segment_sizes sizes = detail::checked_sizes<positions>(exec, offsets, segments);
  if constexpr (on_cuda<D>) {  // the other systems choose for each segment
    if (sizes.known() && gpu::tuning::segmented_top_k_sorts(sizes.items(), segments, detail::min(k, sizes.longest))) {
      using position = position_t<positions>;
      const scratch<position, D> memory(exec, sizes.items());
      position* const sorted = memory.data() - sizes.begin;
      detail::argsort_copied_segments(exec, keys, offsets, segments, sizes, sorted, less);
      const auto places =
          detail::map(take_sorted<Offsets, position, Output>{offsets, sorted, k, out}, index_iterator(0));
      primitive::evaluate(exec, places, places + segments * k);
      return;
    }
  }
  primitive::segmented_top_k(exec, keys, offsets, segments, sizes, k, less, out);
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace detail

RAMJET_DETAIL_ALGORITHM(segmented_top_k, 6, none)

inline namespace RAMJET_DETAIL_ABI {

/// Writes the first `k` items of a stable sort of each segment by `comp`, and their positions within it. Segment `s`
/// has the `k` places from `s * k` on in both outputs. If it has fewer items, its spare positions are -1 and its spare
/// values are not written. Returns the ends of both outputs, which may not overlap the input.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Offsets, class ValuesOut, class PositionsOut, class Compare>
RAMJET_HOST_DEVICE pair<ValuesOut, PositionsOut> segmented_top_k(const detail::policy<D>& exec, Input first,
                                                                 Offsets offsets_first, Offsets offsets_last,
                                                                 std::int64_t k, ValuesOut values_out,
                                                                 PositionsOut positions_out, Compare comp) {
  const auto call = detail::enter<detail::need::orders<Compare, Input>, detail::need::copies<Input, ValuesOut>,
                                  detail::need::writes<PositionsOut, detail::index_t>>(RAMJET_DETAIL_NAMED(
      segmented_top_k, exec, first, offsets_first, offsets_last, k, values_out, positions_out, comp));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    detail::require_visible_values<Input>();
    if (k < 0) detail::fail<std::invalid_argument>("k is negative");
    const detail::index_t segments =
        detail::checked_segments<Input, ValuesOut, PositionsOut>(exec, offsets_first, offsets_last);
    if (segments == 0 || k == 0) return {values_out, positions_out};
    if (k > INT64_MAX / segments) detail::fail<std::length_error>("k places for each segment are too many");
    RAMJET_DETAIL_CHECK(segments_within(exec, offsets_first, segments, first));
    RAMJET_DETAIL_CHECK(within(exec, segments * k, values_out, positions_out));
    RAMJET_DETAIL_CHECK(overlap(false, segments * k, positions_out, segments + 1, offsets_first));
    detail::first_k_of_segments(exec, first, offsets_first, segments, k,
                                detail::sort_order<detail::value_t<Input>>(comp),
                                detail::top_k_output<Input, ValuesOut, PositionsOut>{first, values_out, positions_out});
    return {ramjet::next(values_out, segments * k), ramjet::next(positions_out, segments * k)};
  }
}

/// The `k` greatest items of each segment, greatest first.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Offsets, class ValuesOut, class PositionsOut>
RAMJET_HOST_DEVICE pair<ValuesOut, PositionsOut> segmented_top_k(const detail::policy<D>& exec, Input first,
                                                                 Offsets offsets_first, Offsets offsets_last,
                                                                 std::int64_t k, ValuesOut values_out,
                                                                 PositionsOut positions_out) {
  const auto call = detail::enter(
      RAMJET_DETAIL_NAMED(segmented_top_k, exec, first, offsets_first, offsets_last, k, values_out, positions_out));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::segmented_top_k(exec, first, offsets_first, offsets_last, k, values_out, positions_out,
                                   detail::default_for<greater, Input>{});
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
