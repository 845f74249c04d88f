#pragma once

#include <ramjet/backend/serial/reduce.h>
#include <ramjet/backend/serial/scan.h>
#include <ramjet/backend/serial/sort.h>
#include <ramjet/core/segment_path.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail::serial {

/// Calls `f(segment, begin, end)` for each of the segments [first, last).
RAMJET_DETAIL_COPIES
template <class Offsets, class F>
RAMJET_HOST_DEVICE void for_each_segment(const Offsets& offsets, index_t first, index_t last, F f) {
  index_t begin = detail::offset_at(offsets, first);
  for (index_t segment = first; segment < last; ++segment) {
    const index_t end = detail::offset_at(offsets, segment + 1);
    f(segment, begin, end);
    begin = end;
  }
}

RAMJET_DETAIL_COPIES
template <class Values>
RAMJET_HOST_DEVICE Values values_from(Values values, [[maybe_unused]] index_t first) {
  if constexpr (has_values<Values>) ramjet::advance(values, first);
  return values;
}

RAMJET_DETAIL_COPIES
template <class D, class Offsets, class F>
RAMJET_HOST_DEVICE void for_each_in_segments(const policy<D>& /*exec*/, Offsets offsets, index_t segments, F f) {
  serial::for_each_segment(offsets, 0, segments, [&](index_t segment, index_t begin, index_t end) {
    for (index_t i = begin; i < end; ++i) f(index_t{segment}, i - begin);
  });
}

RAMJET_DETAIL_COPIES
template <class D, class Counts, class Values, class Output>
RAMJET_HOST_DEVICE index_t expand(const policy<D>& /*exec*/, Counts counts, index_t n, Values values, Output out) {
  index_t written = 0;
  for (index_t i = 0; i < n; ++i) {
    for (const index_t end = written + detail::offset_at(counts, i); written < end; ++written)
      detail::assign(detail::deref(out, written), detail::deref(values, i));
  }
  return written;
}

RAMJET_DETAIL_COPIES
template <class D, class Input, class Offsets, class Output, class T, class Op>
RAMJET_HOST_DEVICE void segmented_reduce(const policy<D>& exec, Input in, Offsets offsets, index_t segments, Output out,
                                         T init, Op op) {
  serial::for_each_segment(offsets, 0, segments, [&](index_t /*segment*/, index_t begin, index_t end) {
    detail::assign(detail::deref(out), serial::reduce(exec, ramjet::next(in, begin), ramjet::next(in, end), init, op));
    ++out;
  });
}

RAMJET_DETAIL_COPIES
template <class D, class Kind, class Input, class Offsets, class Output, class Seed, class Op>
RAMJET_HOST_DEVICE void segmented_scan(const policy<D>& exec, Kind kind, Input in, Offsets offsets, index_t segments,
                                       Output out, Seed seed, Op op) {
  serial::for_each_segment(offsets, 0, segments, [&](index_t /*segment*/, index_t begin, index_t end) {
    serial::scan(exec, kind, ramjet::next(in, begin), ramjet::next(in, end), ramjet::next(out, begin), seed, op);
  });
}

RAMJET_DETAIL_COPIES
template <class D, class Keys, class Offsets, class Values, class Compare>
RAMJET_HOST_DEVICE void segmented_sort(const policy<D>& exec, Keys keys, Offsets offsets, index_t segments,
                                       Values values, Compare less) {
  serial::for_each_segment(offsets, 0, segments, [&](index_t /*segment*/, index_t begin, index_t end) {
    serial::sort(exec, ramjet::next(keys, begin), ramjet::next(keys, end), serial::values_from(values, begin), less);
  });
}

}  // namespace ramjet::detail::serial
RAMJET_DETAIL_END
