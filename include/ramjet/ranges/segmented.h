// Algorithms on segments. Each takes a range of items and a range of offsets, or one `views::chunk` in place of both.
#pragma once

#include <ramjet/detail/ranges/algorithm.h>
#include <ramjet/detail/ranges/chunk_iterator.h>
#include <ramjet/segmented_top_k.h>
#include <ramjet/transform_reduce.h>

namespace ramjet {
namespace detail {

template <class R>
concept unchunked = range<R> && !chunked<R>;

template <class Chunks>
auto items_in_chunks(Chunks& chunks) {
  return ranges::subrange(chunks.begin().start(), chunks.end().start());
}

/// They count from the first of the chunks.
template <class Chunks>
auto offsets_of_chunks(Chunks& chunks) {
  const equal_offsets_iterator first = chunks.begin().base(), last = chunks.end().base();
  return detail::counted_range(equal_offsets_iterator(first.length(), *last - *first), last - first + 1);
}

/// The ends of `offsets`, which must not pass the end of `items`. That is checked where it takes no read of memory.
template <class R, class Offsets>
auto offsets_into([[maybe_unused]] R& items, Offsets& offsets) {
  const auto ends = detail::ends_of(offsets);
  if constexpr (equally_spaced<iterator_t<Offsets>>) {
    if (!ends.empty() && ends.last[-1] > detail::size_of(items))
      detail::fail<std::invalid_argument>("the last offset is past the end of the range");
  }
  return ends;
}

/// The start of an output that gets `each` items for every segment.
template <class Output, class Offsets>
output_t<Output> room_for_segments(Output& out, Offsets& offsets, index_t each = 1) {
  return detail::room_in(out, [&] {
    const index_t segments = detail::max<index_t>(detail::size_of(offsets) - 1, 0);
    return each > 0 && segments > INT64_MAX / each ? INT64_MAX : segments * detail::max<index_t>(each, 0);
  });
}

struct at_least_zero {
  RAMJET_HOST_DEVICE index_t operator()(index_t count) const { return detail::max<index_t>(count, 0); }
};

}  // namespace detail

// Follows an algorithm's overloads, and gives it its forms for chunks and without a policy.
#define RAMJET_DETAIL_SEGMENTED_FORMS(name, located)                                                        \
  template <class D, detail::chunked Chunks, class... Rest>                                                 \
  auto name(const detail::policy<D>& exec, Chunks&& chunks, Rest&&... rest) {                               \
    return ranges::name(exec, detail::items_in_chunks(chunks), detail::offsets_of_chunks(chunks), rest...); \
  }                                                                                                         \
  RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(name, located)

namespace ranges::inline RAMJET_DETAIL_ABI {

/// Writes `init` combined with each segment's items. Returns the output's end.
template <class D, detail::unchunked R, detail::range Offsets, class Output, class T = use_default,
          class Op = use_default>
detail::output_t<Output> segmented_reduce(const detail::policy<D>& exec, R&& range, Offsets&& offsets, Output&& out,
                                          [[maybe_unused]] T init = {}, [[maybe_unused]] Op op = {}) {
  RAMJET_DETAIL_RANGES_CALL(segmented_reduce, exec, range, offsets, out);
  const auto [first, last] = detail::offsets_into(range, offsets);
  const auto items = detail::begin_of(range);
  const auto to = detail::room_for_segments(out, offsets);
  if constexpr (!detail::omitted<Op>) {
    return ramjet::segmented_reduce(exec, items, first, last, to,
                                    detail::given_or_else(init, detail::zero_of<detail::iterator_t<R>>()), op);
  } else if constexpr (!detail::omitted<T>) {
    return ramjet::segmented_reduce(exec, items, first, last, to, init);
  } else {
    return ramjet::segmented_reduce(exec, items, first, last, to);
  }
}
RAMJET_DETAIL_SEGMENTED_FORMS(segmented_reduce, 3)

/// `inclusive_scan` of each segment, to the same places of `out`.
template <class D, detail::unchunked R, detail::range Offsets, class Output, class Op = use_default>
void segmented_inclusive_scan(const detail::policy<D>& exec, R&& range, Offsets&& offsets, Output&& out, Op op = {}) {
  RAMJET_DETAIL_RANGES_CALL(segmented_inclusive_scan, exec, range, offsets, out);
  const auto [first, last] = detail::offsets_into(range, offsets);
  const auto items = detail::begin_of(range);
  const auto to = detail::room_in(out, range);
  ramjet::segmented_inclusive_scan(exec, items, first, last, to,
                                   detail::given_or_else(op, detail::default_sum<detail::iterator_t<R>>{}));
}
RAMJET_DETAIL_SEGMENTED_FORMS(segmented_inclusive_scan, 3)

/// `exclusive_scan` of each segment, each from `init`, to the same places of `out`.
template <class D, detail::unchunked R, detail::range Offsets, class Output, class T = use_default,
          class Op = use_default>
void segmented_exclusive_scan(const detail::policy<D>& exec, R&& range, Offsets&& offsets, Output&& out,
                              [[maybe_unused]] T init = {}, [[maybe_unused]] Op op = {}) {
  RAMJET_DETAIL_RANGES_CALL(segmented_exclusive_scan, exec, range, offsets, out);
  const auto [first, last] = detail::offsets_into(range, offsets);
  const auto items = detail::begin_of(range);
  const auto to = detail::room_in(out, range);
  if constexpr (!detail::omitted<Op>) {
    ramjet::segmented_exclusive_scan(exec, items, first, last, to,
                                     detail::given_or_else(init, detail::zero_of<detail::iterator_t<R>>()), op);
  } else if constexpr (!detail::omitted<T>) {
    ramjet::segmented_exclusive_scan(exec, items, first, last, to, init);
  } else {
    ramjet::segmented_exclusive_scan(exec, items, first, last, to);
  }
}
RAMJET_DETAIL_SEGMENTED_FORMS(segmented_exclusive_scan, 3)

/// `stable_sort` of each segment.
template <class D, detail::unchunked R, detail::range Offsets, class Compare = use_default>
void segmented_sort(const detail::policy<D>& exec, R&& range, Offsets&& offsets, Compare comp = {}) {
  RAMJET_DETAIL_RANGES_CALL(segmented_sort, exec, range, offsets);
  const auto [first, last] = detail::offsets_into(range, offsets);
  const auto items = detail::begin_of(range);
  ramjet::segmented_sort(exec, items, first, last, detail::operator_for<less>(items, comp));
}
RAMJET_DETAIL_SEGMENTED_FORMS(segmented_sort, 2)

/// `stable_sort_by_key` of each segment. `values` has an item for each key.
template <class D, detail::unchunked R, detail::range Offsets, detail::range Values, class Compare = use_default>
void segmented_sort_by_key(const detail::policy<D>& exec, R&& range, Offsets&& offsets, Values&& values,
                           Compare comp = {}) {
  RAMJET_DETAIL_RANGES_CALL(segmented_sort_by_key, exec, range, offsets, values);
  const auto [first, last] = detail::offsets_into(range, offsets);
  const auto items = detail::begin_of(range);
  ramjet::segmented_sort_by_key(exec, items, first, last, detail::values_for(range, values),
                                detail::operator_for<less>(items, comp));
}
RAMJET_DETAIL_SEGMENTED_FORMS(segmented_sort_by_key, 3)

/// `argsort` of each segment, to the same places of `positions`.
template <class D, detail::unchunked R, detail::range Offsets, class Positions, class Compare = use_default>
void segmented_argsort(const detail::policy<D>& exec, R&& range, Offsets&& offsets, Positions&& positions,
                       Compare comp = {}) {
  RAMJET_DETAIL_RANGES_CALL(segmented_argsort, exec, range, offsets, positions);
  const auto [first, last] = detail::offsets_into(range, offsets);
  const auto items = detail::begin_of(range);
  ramjet::segmented_argsort(exec, items, first, last, detail::room_in(positions, range),
                            detail::operator_for<less>(items, comp));
}
RAMJET_DETAIL_SEGMENTED_FORMS(segmented_argsort, 3)

/// Writes the position of each segment's first smallest item, or -1. Returns the output's end.
template <class D, detail::unchunked R, detail::range Offsets, class Output, class Compare = use_default>
detail::output_t<Output> segmented_min_element(const detail::policy<D>& exec, R&& range, Offsets&& offsets,
                                               Output&& out, Compare comp = {}) {
  RAMJET_DETAIL_RANGES_CALL(segmented_min_element, exec, range, offsets, out);
  const auto [first, last] = detail::offsets_into(range, offsets);
  const auto items = detail::begin_of(range);
  const auto to = detail::room_for_segments(out, offsets);
  return ramjet::segmented_min_element(exec, items, first, last, to, detail::operator_for<less>(items, comp));
}
RAMJET_DETAIL_SEGMENTED_FORMS(segmented_min_element, 3)

/// Writes the position of each segment's first largest item, or -1. Returns the output's end.
template <class D, detail::unchunked R, detail::range Offsets, class Output, class Compare = use_default>
detail::output_t<Output> segmented_max_element(const detail::policy<D>& exec, R&& range, Offsets&& offsets,
                                               Output&& out, Compare comp = {}) {
  RAMJET_DETAIL_RANGES_CALL(segmented_max_element, exec, range, offsets, out);
  const auto [first, last] = detail::offsets_into(range, offsets);
  const auto items = detail::begin_of(range);
  const auto to = detail::room_for_segments(out, offsets);
  return ramjet::segmented_max_element(exec, items, first, last, to, detail::operator_for<less>(items, comp));
}
RAMJET_DETAIL_SEGMENTED_FORMS(segmented_max_element, 3)

/// Both of those. Returns the ends of both outputs.
template <class D, detail::unchunked R, detail::range Offsets, class MinOut, class MaxOut, class Compare = use_default>
pair<detail::output_t<MinOut>, detail::output_t<MaxOut>> segmented_minmax_element(const detail::policy<D>& exec,
                                                                                  R&& range, Offsets&& offsets,
                                                                                  MinOut&& min_out, MaxOut&& max_out,
                                                                                  Compare comp = {}) {
  RAMJET_DETAIL_RANGES_CALL(segmented_minmax_element, exec, range, offsets, min_out, max_out);
  const auto [first, last] = detail::offsets_into(range, offsets);
  const auto items = detail::begin_of(range);
  return ramjet::segmented_minmax_element(exec, items, first, last, detail::room_for_segments(min_out, offsets),
                                          detail::room_for_segments(max_out, offsets),
                                          detail::operator_for<less>(items, comp));
}
RAMJET_DETAIL_SEGMENTED_FORMS(segmented_minmax_element, 4)

/// Writes each segment's first `k` items by `comp`, by default `greater`, and their positions. Returns both ends.
template <class D, detail::unchunked R, detail::range Offsets, class ValuesOut, class PositionsOut,
          class Compare = use_default>
pair<detail::output_t<ValuesOut>, detail::output_t<PositionsOut>> segmented_top_k(
    const detail::policy<D>& exec, R&& range, Offsets&& offsets, std::int64_t k, ValuesOut&& values_out,
    PositionsOut&& positions_out, Compare comp = {}) {
  RAMJET_DETAIL_RANGES_CALL(segmented_top_k, exec, range, offsets, values_out, positions_out);
  const auto [first, last] = detail::offsets_into(range, offsets);
  const auto items = detail::begin_of(range);
  return ramjet::segmented_top_k(exec, items, first, last, k, detail::room_for_segments(values_out, offsets, k),
                                 detail::room_for_segments(positions_out, offsets, k),
                                 detail::operator_for<greater>(items, comp));
}
RAMJET_DETAIL_SEGMENTED_FORMS(segmented_top_k, 5)

/// Calls `f(segment, position)` once for each item of the segments that `offsets` describes. Those may be chunks.
template <class D, detail::range Offsets, class F>
void for_each_in_segments(const detail::policy<D>& exec, Offsets&& offsets, F f) {
  RAMJET_DETAIL_RANGES_CALL(for_each_in_segments, exec, offsets);
  if constexpr (detail::chunked<Offsets>) {
    const auto [first, last] = detail::offsets_of_chunks(offsets);
    ramjet::for_each_in_segments(exec, first, last, f);
  } else {
    const auto [first, last] = detail::ends_of(offsets);
    ramjet::for_each_in_segments(exec, first, last, f);
  }
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(for_each_in_segments, 1)

/// Writes each value as many times as its count says. Returns the output's end.
template <class D, detail::range Counts, detail::range Values, class Output>
detail::output_t<Output> expand(const detail::policy<D>& exec, Counts&& counts, Values&& values, Output&& out) {
  RAMJET_DETAIL_RANGES_CALL(expand, exec, counts, values, out);
  const auto [first, last] = detail::ends_of(counts);
  const auto items = detail::values_for(counts, values);
  detail::index_t total = 0;
  if constexpr (detail::output_range<Output>)
    total = ramjet::transform_reduce(exec, first, last, detail::at_least_zero{}, total, plus<>{});
  return ramjet::expand(exec, first, last, items, detail::room_in(out, total));
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(expand, 3)

}  // namespace ranges::inline RAMJET_DETAIL_ABI
}  // namespace ramjet
