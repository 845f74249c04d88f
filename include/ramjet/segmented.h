// Algorithms on many ranges that lie end to end. Segment s has the items [first + offsets[s], first + offsets[s + 1]),
// so there is one offset more than there are segments. Offsets are integers that never decrease; the first need not be
// 0.
#pragma once

#include <ramjet/detail/algorithm/declare.h>
#include <ramjet/detail/algorithm/segment_order.h>
#include <ramjet/detail/primitive/segmented.h>
#include <ramjet/iterator/equal_offsets_iterator.h>
#include <ramjet/sort.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {
namespace detail {

template <class Iterator>
concept yields_integers = !visible_values<Iterator> || std::is_integral_v<value_t<Iterator>>;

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

/// How many segments the offsets describe. `Ranges` are the iterators into which they point.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class... Ranges, class D, class Offsets>
RAMJET_HOST_DEVICE index_t checked_segments([[maybe_unused]] const policy<D>& exec, Offsets first, Offsets last) {
  static_assert(random_access<Offsets> && (random_access<Ranges> && ...),
                "ramjet: segmented algorithms need random-access iterators");
  static_assert(yields_integers<Offsets>, "ramjet: offsets must be integers. Check the order of the arguments.");
  const index_t segments = detail::length(first, last) - 1;
  if (segments <= 0) return 0;
  RAMJET_DETAIL_CHECK(offsets(exec, first, segments));
  return segments;
}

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

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Kind, class Input, class Offsets, class Output, class Init, class Op>
RAMJET_HOST_DEVICE void scan_segments(const policy<D>& exec, Kind kind, Input in, Offsets first, Offsets last,
                                      Output out, Init init, Op op) {
  if (const index_t segments = detail::checked_segments<Input, Output>(exec, first, last))
    primitive::segmented_scan(exec, kind, in, first, segments, out, init, op);
}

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

RAMJET_DETAIL_ALGORITHM(segmented_reduce, 4, none)
RAMJET_DETAIL_ALGORITHM(segmented_inclusive_scan, 4, none)
RAMJET_DETAIL_ALGORITHM(segmented_exclusive_scan, 4, none)
RAMJET_DETAIL_ALGORITHM(segmented_sort, 3, none)
RAMJET_DETAIL_ALGORITHM(segmented_sort_by_key, 4, none)
RAMJET_DETAIL_ALGORITHM(segmented_argsort, 4, none)
RAMJET_DETAIL_ALGORITHM(segmented_min_element, 4, none)
RAMJET_DETAIL_ALGORITHM(segmented_max_element, 4, none)
RAMJET_DETAIL_ALGORITHM(segmented_minmax_element, 5, none)
RAMJET_DETAIL_ALGORITHM(for_each_in_segments, 2, none)
RAMJET_DETAIL_ALGORITHM(expand, 4, count)

inline namespace RAMJET_DETAIL_ABI {

/// Writes, for each segment, `init` combined with its items. `op` must be associative but need not commute. Totals have
/// the type that they have in `exclusive_scan`. Returns the output's end.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Offsets, class Output, class T, class Op>
RAMJET_HOST_DEVICE Output segmented_reduce(const detail::policy<D>& exec, Input first, Offsets offsets_first,
                                           Offsets offsets_last, Output out, T init, Op op) {
  const auto call = detail::enter<detail::need::sums<D, Op, Input, Output, T>>(
      RAMJET_DETAIL_NAMED(segmented_reduce, exec, first, offsets_first, offsets_last, out, init, op));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    const detail::index_t segments = detail::checked_segments<Input, Output>(exec, offsets_first, offsets_last);
    if (segments > 0) detail::primitive::segmented_reduce(exec, first, offsets_first, segments, out, init, op);
    return ramjet::next(out, segments);
  }
}

/// `segmented_reduce` with sums.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Offsets, class Output, class T>
RAMJET_HOST_DEVICE Output segmented_reduce(const detail::policy<D>& exec, Input first, Offsets offsets_first,
                                           Offsets offsets_last, Output out, T init) {
  const auto call =
      detail::enter(RAMJET_DETAIL_NAMED(segmented_reduce, exec, first, offsets_first, offsets_last, out, init));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::segmented_reduce(exec, first, offsets_first, offsets_last, out, init,
                                    detail::default_to<plus, T, Input>{});
  }
}

/// `segmented_reduce` with sums from zero.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Offsets, class Output>
RAMJET_HOST_DEVICE Output segmented_reduce(const detail::policy<D>& exec, Input first, Offsets offsets_first,
                                           Offsets offsets_last, Output out) {
  const auto call = detail::enter<detail::need::output<Output>>(
      RAMJET_DETAIL_NAMED(segmented_reduce, exec, first, offsets_first, offsets_last, out));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    detail::require_visible_values<Input>();
    return ramjet::segmented_reduce(exec, first, offsets_first, offsets_last, out, detail::value_t<Input>{});
  }
}

/// `inclusive_scan` of each segment. The result for `first[i]` goes to `out[i]`, and `out` may be `first`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Offsets, class Output, class Op>
RAMJET_HOST_DEVICE void segmented_inclusive_scan(const detail::policy<D>& exec, Input first, Offsets offsets_first,
                                                 Offsets offsets_last, Output out, Op op) {
  const auto call = detail::enter<detail::need::sums<D, Op, Input, Output>>(
      RAMJET_DETAIL_NAMED(segmented_inclusive_scan, exec, first, offsets_first, offsets_last, out, op));
  if constexpr (call.is_diverted) {
    call.divert();
  } else {
    detail::scan_segments(exec, detail::inclusive{}, first, offsets_first, offsets_last, out, detail::without_init{},
                          op);
  }
}

/// `segmented_inclusive_scan` with sums.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Offsets, class Output>
RAMJET_HOST_DEVICE void segmented_inclusive_scan(const detail::policy<D>& exec, Input first, Offsets offsets_first,
                                                 Offsets offsets_last, Output out) {
  const auto call =
      detail::enter(RAMJET_DETAIL_NAMED(segmented_inclusive_scan, exec, first, offsets_first, offsets_last, out));
  if constexpr (call.is_diverted) {
    call.divert();
  } else {
    ramjet::segmented_inclusive_scan(exec, first, offsets_first, offsets_last, out, detail::default_sum<Input>{});
  }
}

/// `exclusive_scan` of each segment, each from `init`. The result for `first[i]` goes to `out[i]`, and `out` may be
/// `first`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Offsets, class Output, class T, class Op>
RAMJET_HOST_DEVICE void segmented_exclusive_scan(const detail::policy<D>& exec, Input first, Offsets offsets_first,
                                                 Offsets offsets_last, Output out, T init, Op op) {
  const auto call = detail::enter<detail::need::sums<D, Op, Input, Output, T>>(
      RAMJET_DETAIL_NAMED(segmented_exclusive_scan, exec, first, offsets_first, offsets_last, out, init, op));
  if constexpr (call.is_diverted) {
    call.divert();
  } else {
    detail::scan_segments(exec, detail::exclusive{}, first, offsets_first, offsets_last, out, init, op);
  }
}

/// `segmented_exclusive_scan` with sums.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Offsets, class Output, class T>
RAMJET_HOST_DEVICE void segmented_exclusive_scan(const detail::policy<D>& exec, Input first, Offsets offsets_first,
                                                 Offsets offsets_last, Output out, T init) {
  const auto call =
      detail::enter(RAMJET_DETAIL_NAMED(segmented_exclusive_scan, exec, first, offsets_first, offsets_last, out, init));
  if constexpr (call.is_diverted) {
    call.divert();
  } else {
    ramjet::segmented_exclusive_scan(exec, first, offsets_first, offsets_last, out, init,
                                     detail::default_sum<Input, T>{});
  }
}

/// `segmented_exclusive_scan` with sums from zero.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Offsets, class Output>
RAMJET_HOST_DEVICE void segmented_exclusive_scan(const detail::policy<D>& exec, Input first, Offsets offsets_first,
                                                 Offsets offsets_last, Output out) {
  const auto call = detail::enter<detail::need::sums<D, detail::default_sum<Input>, Input, Output>>(
      RAMJET_DETAIL_NAMED(segmented_exclusive_scan, exec, first, offsets_first, offsets_last, out));
  if constexpr (call.is_diverted) {
    call.divert();
  } else {
    detail::scan_segments(exec, detail::exclusive{}, first, offsets_first, offsets_last, out, detail::zero_of<Input>(),
                          detail::default_sum<Input>{});
  }
}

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

/// Calls `f(segment, rank)` once for each item, in no fixed order. `rank` counts from 0 in each segment; both are
/// `std::int64_t`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Offsets, class F>
RAMJET_HOST_DEVICE void for_each_in_segments(const detail::policy<D>& exec, Offsets offsets_first, Offsets offsets_last,
                                             F f) {
  const auto call = detail::enter<detail::need::calls<F, detail::index_iterator, detail::index_iterator>>(
      RAMJET_DETAIL_NAMED(for_each_in_segments, exec, offsets_first, offsets_last, f));
  if constexpr (call.is_diverted) {
    call.divert();
  } else {
    if (const detail::index_t segments = detail::checked_segments(exec, offsets_first, offsets_last))
      detail::primitive::for_each_in_segments(exec, offsets_first, segments, f);
  }
}

/// Writes each `values[i]`, in order, `counts[i]` times. Returns the output's end.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Counts, class Values, class Output>
RAMJET_HOST_DEVICE detail::result_t<D, Output> expand(const detail::policy<D>& exec, Counts counts_first,
                                                      Counts counts_last, Values values, Output out) {
  const auto call = detail::enter<detail::need::copies<Values, Output>>(
      RAMJET_DETAIL_NAMED(expand, exec, counts_first, counts_last, values, out));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    static_assert(detail::random_access<Counts> && detail::random_access<Values> && detail::random_access<Output>,
                  "ramjet: segmented algorithms need random-access iterators");
    static_assert(detail::yields_integers<Counts>,
                  "ramjet: counts must be integers. Check the order of the arguments.");
    const detail::index_t n = detail::length(counts_first, counts_last);
    if constexpr (!detail::is_deferred<D>) {
      if (n == 0) return out;
    }
    return detail::iterator_at(out, detail::primitive::expand(exec, counts_first, n, values, out));
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
