// From each segment to its items. segmented.h says what segments and offsets are.
#pragma once

#include <ramjet/detail/algorithm/segment_offsets.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {

RAMJET_DETAIL_ALGORITHM(for_each_in_segments, 2, none)
RAMJET_DETAIL_ALGORITHM(expand, 4, count)

inline namespace RAMJET_DETAIL_ABI {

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
