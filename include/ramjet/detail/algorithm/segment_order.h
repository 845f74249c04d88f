// The steps of the algorithms that give positions within segments: argsort, top-k and the extrema.
#pragma once

#include <ramjet/detail/algorithm/sorted_copy.h>
#include <ramjet/detail/primitive/elementwise.h>
#include <ramjet/detail/primitive/segmented.h>
#include <ramjet/detail/primitive/segmented_top_k.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

struct sizes_of_segment {
  using only_reads = void;

  template <class Offset>
  RAMJET_HOST_DEVICE segment_sizes operator()(const Offset& first, const Offset& last) const {
    const auto begin = static_cast<index_t>(first), end = static_cast<index_t>(last);
    return {begin, end, end - begin};
  }
};

/// Fails if a `Position` cannot hold each position in a segment, or as an unsigned type also the -1 that `MarksNone`.
template <class Position, bool MarksNone>
struct check_segment {
  using only_reads = void;
  using visible_result = void;

  template <class First, class Last>
  RAMJET_HOST_DEVICE void operator()(const First& first, const Last& last) const {
    const index_t length = static_cast<index_t>(last) - static_cast<index_t>(first);
    detail::require_positions<Position>(length + (MarksNone && std::is_unsigned_v<Position>));
  }
};

struct join_sizes {
  RAMJET_HOST_DEVICE segment_sizes operator()(const segment_sizes& a, const segment_sizes& b) const {
    return {a.known() ? a.begin : b.begin, b.end, detail::max(a.longest, b.longest)};
  }
};

/// Gives each item its position within its segment.
template <class Offsets, class Positions>
struct number_items {
  using wraps_iterators = number_items;
  Offsets offsets;
  Positions positions;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE void operator()(index_t segment, index_t position) const {
    detail::assign(detail::deref(positions, detail::offset_at(offsets, segment) + position), position);
  }
};

/// Shows a stored position within a segment as a position among all items, which is what a comparison needs.
template <class Offsets, class Positions>
struct among_all_items {
  using rebuilt_self = among_all_items;
  using mapped_value = index_t;
  Offsets offsets;
  index_t segments;
  Positions positions;

  struct proxy {
    Positions stored;
    index_t begin;

    RAMJET_DETAIL_EXEC_CHECK_DISABLE
    RAMJET_HOST_DEVICE operator index_t() const { return begin + detail::convert<index_t>(detail::deref(stored)); }
    RAMJET_DETAIL_EXEC_CHECK_DISABLE
    RAMJET_HOST_DEVICE void operator=(index_t position) const {
      detail::assign(detail::deref(stored), position - begin);
    }
    RAMJET_HOST_DEVICE void operator=(const proxy& other) const { *this = index_t{other}; }
  };

  template <class Lower>
  auto rebuilt(Lower lower) const {
    return among_all_items<decltype(lower.iterator(offsets)), decltype(lower.iterator(positions))>{
        lower.iterator(offsets), segments, lower.iterator(positions)};
  }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE proxy operator()(index_t item) const {
    const index_t segment =
        detail::bisect(index_t{0}, segments, [&](index_t s) { return detail::offset_at(offsets, s + 1) <= item; });
    return {ramjet::next(positions, item), detail::offset_at(offsets, segment)};
  }
};

inline namespace RAMJET_DETAIL_ABI {

/// The segments' sizes, unless that would take a wait which the policy forbids. A segment that fails `check_segment`
/// throws, or without that wait stops the kernel.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Positions, bool MarksNone = true, class D, class Offsets>
RAMJET_HOST_DEVICE segment_sizes checked_sizes([[maybe_unused]] const policy<D>& exec, Offsets offsets,
                                               index_t segments) {
  using position = position_t<Positions>;
  const check_segment<position, MarksNone> check{};
  segment_sizes sizes;
  if constexpr (equally_spaced<Offsets>) {
    sizes = segment_sizes::of(offsets, segments);
  } else if (!on_cuda<D> || device_pass || detail::policy_waits(exec)) {
    const auto each = detail::map(sizes_of_segment{}, offsets, ramjet::next(offsets));
    sizes = primitive::reduce(exec, each, each + segments, sizes, join_sizes{});
  } else if constexpr (std::numeric_limits<position>::digits < std::numeric_limits<value_t<Offsets>>::digits) {
    const auto checks = detail::map(check, offsets, ramjet::next(offsets));
    primitive::evaluate(exec, checks, checks + segments);
  }
  check(0, sizes.longest);
  return sizes;
}

/// Sorts a copy of the keys, and their positions with it. `positions[i]` belongs to `keys[i]`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Keys, class Offsets, class Position, class Compare>
RAMJET_HOST_DEVICE void argsort_copied_segments(const policy<D>& exec, Keys keys, Offsets offsets, index_t segments,
                                                const segment_sizes& sizes, Position* positions, Compare less) {
  sorting_space<value_t<Keys>, discard_iterator<>, D> copy(exec, sizes.items(), {}, 0);
  copy.fill(detail::for_early_steps(exec), ramjet::next(keys, sizes.begin), sizes.items());
  primitive::for_each_in_segments(detail::for_early_steps(exec), offsets, segments,
                                  number_items<Offsets, Position*>{offsets, positions});
  primitive::segmented_sort(exec, copy.begin() - sizes.begin, offsets, segments, positions, less);
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Keys, class Offsets, class Positions, class Compare>
RAMJET_HOST_DEVICE void argsort_segments(const policy<D>& exec, Keys keys, Offsets offsets, index_t segments,
                                         Positions out, Compare less) {
  using position = position_t<Positions>;
  const segment_sizes sizes = detail::checked_sizes<Positions, false>(exec, offsets, segments);
  if (sizes.known()) {
    if (sizes.items() == 0) return;
    if constexpr (is_contiguous_iterator_v<Positions> && std::is_same_v<value_t<Positions>, position>) {
      detail::argsort_copied_segments(exec, keys, offsets, segments, sizes, ramjet::unwrap_contiguous_iterator(out),
                                      less);
    } else {
      const scratch<position, D> sorted(exec, sizes.items());
      detail::argsort_copied_segments(exec, keys, offsets, segments, sizes, sorted.data() - sizes.begin, less);
      primitive::copy(exec, sorted.data(), sorted.data() + sizes.items(), ramjet::next(out, sizes.begin));
    }
  } else if constexpr (on_cuda<D> && !equally_spaced<Offsets>) {
    // The host cannot size a copy of the keys. So they stay where they are, and the positions are sorted in the output.
    if constexpr (std::is_arithmetic_v<value_t<Positions>> && std::is_convertible_v<item_t<Positions>, position>) {
      primitive::for_each_in_segments(exec, offsets, segments, number_items<Offsets, Positions>{offsets, out});
      const auto rows = detail::map(among_all_items<Offsets, Positions>{offsets, segments, out}, index_iterator(0));
      primitive::segmented_sort(exec, rows, offsets, segments, no_values{}, order_at<Keys, Compare>{{keys}, less});
    } else {
      detail::fail<std::invalid_argument>(
          "without a wait, the positions are sorted in the output, which must be readable. Use a policy that waits.");
    }
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet::detail
RAMJET_DETAIL_END
