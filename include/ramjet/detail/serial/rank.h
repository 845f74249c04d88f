// Selection by sampling (Floyd and Rivest): a sample gives two pivots that very likely enclose the wanted ranks. One
// pass lists the positions of the items between them, and quickselect runs on that list.
#pragma once

#include <ramjet/detail/serial/elementwise.h>
#include <ramjet/detail/serial/nth_element.h>
#include <ramjet/iterator/permutation_iterator.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail::serial {

/// Orders positions by their items, and ties by position.
template <class Items, class Compare>
struct by_rank {
  Items items;
  Compare less;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE bool operator()(index_t i, index_t j) {
    return i < j ? !detail::comes_before(less, items, j, items, i) : detail::comes_before(less, items, i, items, j);
  }
};

/// Lists the positions of the items between two pivots, until the list is full. A negative pivot means no bound.
struct sieve {
  index_t low_pivot, high_pivot;
  index_t* list;
  index_t room;

  /// Returns how many of [begin, end) are below both pivots. `reserve(count)` claims `count` places in the list, and
  /// returns the first.
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class Order, class Reserve>
  RAMJET_HOST_DEVICE index_t sift(Order ahead, index_t begin, index_t end, Reserve reserve) const {
    constexpr int most_held = device_pass ? 8 : 256;
    index_t below = 0, held[most_held];
    while (begin < end) {
      int count = 0;
      for (; begin < end && count < most_held; ++begin) {
        const bool under_high = high_pivot < 0 || ahead(begin, high_pivot);
        if (low_pivot < 0 && !under_high) continue;  // predictable, since few items pass without a low pivot
        const bool under_low = low_pivot >= 0 && ahead(begin, low_pivot);
        held[count] = begin;
        count += under_high > under_low;
        below += under_low;
      }
      const index_t at = reserve(count);
      for (int i = 0; i < count && at + i < room; ++i) list[at + i] = held[i];
    }
    return below;
  }
};

struct sifted {
  index_t below = 0, kept = 0;
};

/// Copies `source` at those of the `count` positions in `list` that have the `wanted` ranks among them.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Order, class Source, class Output>
RAMJET_HOST_DEVICE Output pick(const policy<D>& exec, index_t* list, index_t count, window wanted, Order ahead,
                               Source source, Output out) {
  if (wanted.low > 0) serial::nth_element(exec, list, count, wanted.low, ahead);
  index_t* const first = list + wanted.low;
  serial::nth_element(exec, first, count - wanted.low, wanted.size() - 1, ahead);
  serial::sort(exec, first, first + wanted.size(), no_values{}, ahead);
  const auto picked = ramjet::make_permutation_iterator(source, first);
  return serial::copy(exec, picked, picked + wanted.size(), out);
}

/// `sift_all(sieve)` makes the pass over all items. If the range is short, or the pivots miss the wanted ranks,
/// quickselect runs on all positions.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Order, class Source, class Output, class SiftAll>
RAMJET_HOST_DEVICE Output rank_with(const policy<D>& exec, index_t n, window wanted, Order ahead, Source source,
                                    Output out, SiftAll sift_all) {
  if (n > 1024) {
    sample drawn{n, 8, 0};
    while (drawn.bits < 16 && drawn.size() < n / 128) ++drawn.bits;
    const index_t room = drawn.room(wanted);
    const scratch<index_t, D> memory(exec, detail::max(room, drawn.size()));
    index_t* const list = memory.data();
    for (index_t i = 0; i < drawn.size(); ++i) list[i] = drawn(i);
    const auto pivot_at = [&](index_t rank) -> index_t {
      if (rank < 0 || rank >= drawn.size()) return -1;
      serial::nth_element(exec, list, drawn.size(), rank, ahead);
      return list[rank];
    };
    const window ranks = drawn.pivots(wanted);
    const sifted found = sift_all(sieve{pivot_at(ranks.low), pivot_at(ranks.high), list, room});
    const window left{wanted.low - found.below, wanted.high - found.below};
    if (left.low >= 0 && left.high <= found.kept && found.kept <= room)
      return serial::pick(exec, list, found.kept, left, ahead, source, out);
  }
  const scratch<index_t, D> all(exec, n);
  for (index_t i = 0; i < n; ++i) all.data()[i] = i;
  return serial::pick(exec, all.data(), n, wanted, ahead, source, out);
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Keys, class Source, class Output, class Compare>
RAMJET_HOST_DEVICE Output rank(const policy<D>& exec, Keys keys, index_t n, window wanted, Source source, Output out,
                               Compare less) {
  const by_rank<Keys, Compare> ahead{keys, less};
  return serial::rank_with(exec, n, wanted, ahead, source, out, [&](const sieve& between) {
    sifted found;
    found.below = between.sift(ahead, 0, n, [&](int count) { return (found.kept += count) - count; });
    return found;
  });
}

}  // namespace ramjet::detail::serial
RAMJET_DETAIL_END
