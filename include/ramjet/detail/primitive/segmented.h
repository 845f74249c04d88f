// Segment s has the items [offsets[s], offsets[s + 1]). The primitives that take offsets need at least one segment.
#pragma once

#include <ramjet/detail/common/widening.h>
#include <ramjet/detail/primitive/check_lengths.h>
#include <ramjet/detail/primitive/dispatch.h>
#include <ramjet/detail/primitive/reduce.h>
#include <ramjet/detail/primitive/sort.h>
#include <ramjet/detail/serial/segmented.h>
#include <ramjet/detail/threads/segmented.h>

#ifdef __CUDACC__
#include <ramjet/detail/cuda/kernel/segmented/expand.h>
#include <ramjet/detail/cuda/kernel/segmented/for_each.h>
#include <ramjet/detail/cuda/kernel/segmented/reduce.h>
#include <ramjet/detail/cuda/kernel/segmented/scan.h>
#include <ramjet/detail/cuda/kernel/segmented/sort.h>
#endif
#ifdef RAMJET_DETAIL_ALL_ON_CUB
#include <ramjet/detail/cuda/cub/segmented.h>
#endif

RAMJET_DETAIL_BEGIN
namespace ramjet::detail::primitive::inline RAMJET_DETAIL_ABI {

/// Calls `f(segment, rank)` once for each item, in no fixed order.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Offsets, class F>
RAMJET_HOST_DEVICE void for_each_in_segments(const policy<D>& exec, Offsets offsets, index_t segments, F f) {
  RAMJET_DETAIL_DISPATCH(for_each_in_segments, exec, offsets, segments, f);
}

/// Writes each of `n` values as many times as its count says, and returns how many that makes.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Counts, class Values, class Output>
RAMJET_HOST_DEVICE result_t<D, index_t> expand(const policy<D>& exec, Counts counts, index_t n, Values values,
                                               Output out) {
  RAMJET_DETAIL_CHECK(overlap(false, 1, out, n, counts, values));
  RAMJET_DETAIL_CHECK(expansion(exec, counts, n, values, out));
  RAMJET_DETAIL_DISPATCH(expand, exec, counts, n, values, out);
}

/// `reduce` of each segment, to `out[segment]`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Offsets, class Output, class T, class Op>
RAMJET_HOST_DEVICE void segmented_reduce(const policy<D>& exec, Input in, Offsets offsets, index_t segments, Output out,
                                         T init, Op op) {
  RAMJET_DETAIL_CHECK(overlap(false, segments, out, segments + 1, offsets));
  RAMJET_DETAIL_CHECK(within(exec, segments, out));
  RAMJET_DETAIL_CHECK(segments_within(exec, offsets, segments, in));
  using wide = widening_to<Op, Input, T, Output>;
  RAMJET_DETAIL_CHECK(init<decltype(wide::init(init)), Input>(exec));
  RAMJET_DETAIL_DISPATCH(segmented_reduce, exec, wide::items(in), offsets, segments, out, wide::init(init), op);
}

/// `scan` of each segment, to the same positions of `out`, which may be `in`. An item may be read twice.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Kind, class Input, class Offsets, class Output, class Init, class Op>
RAMJET_HOST_DEVICE void segmented_scan(const policy<D>& exec, Kind kind, Input in, Offsets offsets, index_t segments,
                                       Output out, Init init, Op op) {
  RAMJET_DETAIL_CHECK(segments_within(exec, offsets, segments, in, out));
  using wide = widening_to<Op, Input, Init, Output>;
  RAMJET_DETAIL_CHECK(init<decltype(wide::init(init)), Input>(exec));
  RAMJET_DETAIL_DISPATCH(segmented_scan, exec, kind, wide::items(in), offsets, segments, out, wide::init(init), op);
}

/// `sort` of each segment.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Keys, class Offsets, class Values, class Compare>
RAMJET_HOST_DEVICE void segmented_sort(const policy<D>& exec, Keys keys, Offsets offsets, index_t segments,
                                       Values values, Compare less) {
  RAMJET_DETAIL_CHECK(segments_within(exec, offsets, segments, keys, values));
  if constexpr (sorts_by_position<D, Keys, Values>) {
    // The host needs the last offset, and a one-item reduction can fetch it from any kind of iterator.
    const Offsets end = ramjet::next(offsets, segments);
    index_t n = 0;
    if constexpr (equally_spaced<Offsets>) {
      n = *end;
    } else {
      n = primitive::reduce(exec, end, ramjet::next(end, 1), index_t{0}, ::cuda::std::plus<index_t>{});
    }
    primitive::sort_positions(exec, keys, n, values, less, [&](auto sorted, auto along, auto order) {
      primitive::segmented_sort(exec, sorted, offsets, segments, along, order);
    });
  } else {
    RAMJET_DETAIL_DISPATCH(segmented_sort, exec, keys, offsets, segments, values, less);
  }
}

}  // namespace ramjet::detail::primitive::inline RAMJET_DETAIL_ABI
RAMJET_DETAIL_END
