#pragma once

#include <ramjet/detail/common/segment_path.h>
#include <ramjet/detail/serial/reduce.h>
#include <ramjet/detail/serial/scan.h>
#include <ramjet/detail/serial/sort.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail::serial {

/// Where `segment` starts in the range at `first`, unless that is `no_values`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Iterator, class Offsets>
RAMJET_HOST_DEVICE Iterator start_of(Iterator first, [[maybe_unused]] const Offsets& offsets,
                                     [[maybe_unused]] index_t segment) {
  if constexpr (has_values<Iterator>) ramjet::advance(first, detail::offset_at(offsets, segment));
  return first;
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Offsets, class F>
RAMJET_HOST_DEVICE void for_each_in_segments(const policy<D>& /*exec*/, Offsets offsets, index_t segments, F f) {
  for (index_t s = 0; s < segments; ++s) {
    const index_t length = detail::offset_at(offsets, s + 1) - detail::offset_at(offsets, s);
    for (index_t rank = 0; rank < length; ++rank) detail::invoke(f, index_t{s}, index_t{rank});
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Counts, class Values, class Output>
RAMJET_HOST_DEVICE index_t expand(const policy<D>& /*exec*/, Counts counts, index_t n, Values values, Output out) {
  index_t written = 0;
  for (index_t i = 0; i < n; ++i) {
    const index_t end = detail::checked_total(add_lengths{}(written, detail::offset_at(counts, i)));
    for (; written < end; ++written) detail::assign(detail::deref(out, written), detail::deref(values, i));
  }
  return written;
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Offsets, class Output, class Init, class Op>
RAMJET_HOST_DEVICE void segmented_reduce(const policy<D>& exec, Input in, Offsets offsets, index_t segments, Output out,
                                         Init init, Op op) {
  const auto start = detail::init_value<accumulator_t<Init, Input>>(init);
  for (index_t s = 0; s < segments; ++s) {
    detail::assign(detail::deref(out, s), serial::reduce(exec, serial::start_of(in, offsets, s),
                                                         serial::start_of(in, offsets, s + 1), start, op));
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Kind, class Input, class Offsets, class Output, class Init, class Op>
RAMJET_HOST_DEVICE void segmented_scan(const policy<D>& exec, Kind kind, Input in, Offsets offsets, index_t segments,
                                       Output out, Init init, Op op) {
  for (index_t s = 0; s < segments; ++s) {
    serial::scan(exec, kind, serial::start_of(in, offsets, s), serial::start_of(in, offsets, s + 1),
                 serial::start_of(out, offsets, s), init, op);
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Keys, class Offsets, class Values, class Compare>
RAMJET_HOST_DEVICE void segmented_sort(const policy<D>& exec, Keys keys, Offsets offsets, index_t segments,
                                       Values values, Compare less) {
  for (index_t s = 0; s < segments; ++s) {
    serial::sort(exec, serial::start_of(keys, offsets, s), serial::start_of(keys, offsets, s + 1),
                 serial::start_of(values, offsets, s), less);
  }
}

}  // namespace ramjet::detail::serial
RAMJET_DETAIL_END
