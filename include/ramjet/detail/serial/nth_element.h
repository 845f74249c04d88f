// Quickselect, in place.
#pragma once

#include <ramjet/detail/common/ranking.h>
#include <ramjet/detail/serial/sort.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail::serial {

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Iterator>
RAMJET_HOST_DEVICE void exchange(const Iterator& items, index_t i, index_t j) {
  if (!std::is_scalar_v<value_t<Iterator>> && i == j) return;
  value_t<Iterator> first = serial::take(items, i), second = serial::take(items, j);
  detail::deref(items, i) = static_cast<value_t<Iterator>&&>(second);
  detail::deref(items, j) = static_cast<value_t<Iterator>&&>(first);
}

/// Moves to the front of [begin, end) the items that come before item `pivot`, and `WithTies` its equals. Returns their
/// end.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <bool WithTies, class Iterator, class Compare>
RAMJET_HOST_DEVICE index_t split(const Iterator& items, index_t begin, index_t end, index_t pivot, Compare& less) {
  for (index_t i = begin; i < end; ++i) {
    const bool ahead = WithTies ? !detail::comes_before(less, items, pivot, items, i)
                                : detail::comes_before(less, items, i, items, pivot);
    if (std::is_scalar_v<value_t<Iterator>> || ahead) serial::exchange(items, begin, i);  // cheaper than a branch
    begin += ahead;
  }
  return begin;
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator, class Compare>
RAMJET_HOST_DEVICE void nth_element(const policy<D>& exec, Iterator items, index_t n, index_t nth, Compare less) {
  constexpr std::uint64_t most_rounds = 100;  // then a sort, which bounds the time on adversarial input
  index_t low = 0, high = n;
  for (std::uint64_t round = 0; high - low > 8 && round < most_rounds; ++round) {
    const sample drawn{high - low, 2, 4 * round};
    const index_t a = low + drawn(0), b = low + drawn.n / 2, c = low + drawn(3);
    const bool rises = detail::comes_before(less, items, a, items, b);
    const index_t median = rises == detail::comes_before(less, items, b, items, c)   ? b
                           : rises == detail::comes_before(less, items, a, items, c) ? c
                                                                                     : a;
    serial::exchange(items, low, median);
    const index_t pivot = serial::split<false>(items, low + 1, high, low, less) - 1;
    serial::exchange(items, low, pivot);
    if (nth < pivot) {
      high = pivot;
    } else {
      const bool suggests_ties = pivot - low < drawn.n / 8;
      low = suggests_ties ? serial::split<true>(items, pivot + 1, high, pivot, less) : pivot + 1;
      if (nth < low) return;
    }
  }
  serial::sort(exec, ramjet::next(items, low), ramjet::next(items, high), no_values{}, less);
}

}  // namespace ramjet::detail::serial
RAMJET_DETAIL_END
