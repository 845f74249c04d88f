// Merge path (Odeh and others, 2012): partitions two sorted ranges so that the pieces can be merged separately. On a
// tie the first range's item goes first, which makes the merge stable:
//
//   a   1  3  3 | 7         the partition after 4 items is (3, 1):
//   b   2 | 3  8            b's 3 comes after both of a's
#pragma once

#include <ramjet/detail/base/proxy.h>
#include <ramjet/detail/base/uninitialized.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

/// Which items a set operation keeps: those without a match, by range, and the first range's item of each match.
template <bool OnlyInFirst, bool OnlyInSecond, bool InBoth>
struct set_rule {
  static constexpr bool only_in_first = OnlyInFirst, only_in_second = OnlyInSecond, in_both = InBoth;
};

using union_rule = set_rule<true, true, true>;
using intersection_rule = set_rule<false, false, true>;
using difference_rule = set_rule<true, false, false>;
using symmetric_difference_rule = set_rule<true, true, false>;

/// Whether `a[i]` comes before `b[j]`. The comparison sees lvalues.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Compare, class A, class B>
RAMJET_HOST_DEVICE bool comes_before(Compare& less, const A& a, index_t i, const B& b, index_t j) {
  auto&& x = detail::deref(a, i);
  auto&& y = detail::deref(b, j);
  return detail::holds_for(less, x, y);
}

/// The first position of [low, high) at which `holds` is false, or `high`. `holds` must be true on a prefix, and false
/// after it.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Index, class Test>
RAMJET_HOST_DEVICE Index bisect(Index low, Index high, Test holds) {
  while (low < high) {
    const Index middle = low + ((high - low) >> 1);
    if (holds(middle)) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

/// Exponential search: `bisect` from 0, for an answer that is likely to be small.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Index, class Test>
RAMJET_HOST_DEVICE Index gallop(Index limit, Test holds) {
  Index low = 0, probe = 0;
  for (; probe < limit && holds(probe); probe = 2 * probe + 1) low = probe + 1;
  return detail::bisect(low, detail::min(probe, limit), holds);
}

/// A number of items from the first range and one from the second.
template <class Index>
struct merge_partition {
  Index a, b;
};

/// Where the first `count` items of the stable merge come from.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class A, class B, class Index, class Compare>
RAMJET_HOST_DEVICE merge_partition<Index> merge_path(const A& a, const B& b, merge_partition<Index> sizes, Index count,
                                                     Compare& less) {
  const Index i = detail::bisect(detail::max<Index>(count - sizes.b, 0), detail::min(count, sizes.a),
                                 [&](Index k) { return !detail::comes_before(less, b, count - 1 - k, a, k); });
  return {i, count - i};
}

/// Adjusts a merge-path partition so that it splits no matched pair: the k-th of several equal items in one range
/// matches the k-th in the other. The number of items before the partition stays the same, or grows by one.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class A, class B, class Index, class Compare>
RAMJET_HOST_DEVICE merge_partition<Index> between_matches(const A& a, const B& b, merge_partition<Index> sizes,
                                                          merge_partition<Index> at, Compare& less) {
  if (at.b == sizes.b) return at;
  // Count the items equal to b[at.b] that each range has before the partition, and even the two counts out.
  const Index in_a =
      detail::gallop(at.a, [&](Index k) { return !detail::comes_before(less, a, at.a - 1 - k, b, at.b); });
  if (in_a == 0) return at;
  const Index in_b =
      detail::gallop(at.b, [&](Index k) { return !detail::comes_before(less, b, at.b - 1 - k, b, at.b); });
  if (in_a <= in_b) return at;
  const Index surplus = in_a - in_b;
  const Index more = 1 + detail::gallop(detail::min((surplus + 1) / 2, sizes.b - at.b) - 1,
                                        [&](Index k) { return !detail::comes_before(less, b, at.b, b, at.b + 1 + k); });
  return {at.a - detail::min(more, surplus / 2), at.b + more};
}

/// Balanced path (Baxter, 2013): a partition after `count` items, or one more, that splits no matched pair.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class A, class B, class Index, class Compare>
RAMJET_HOST_DEVICE merge_partition<Index> balanced_path(const A& a, const B& b, merge_partition<Index> sizes,
                                                        Index count, Compare& less) {
  return detail::between_matches(a, b, sizes, detail::merge_path(a, b, sizes, count, less), less);
}

}  // namespace ramjet::detail
RAMJET_DETAIL_END
