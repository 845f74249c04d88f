// Parts the items that come before some rank from the rest. The counts and positions stay on the policy's system, so
// nothing here waits for the GPU. A comparison that is no strict weak order makes them meaningless, but never unsafe.
#pragma once

#include <ramjet/detail/early_steps.h>
#include <ramjet/iterator/tabulate_output_iterator.h>
#include <ramjet/primitive/elementwise.h>
#include <ramjet/primitive/find_all.h>
#include <ramjet/primitive/rank.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

/// The nearest position that a range of `n` items has.
struct within {
  index_t n;

  RAMJET_HOST_DEVICE index_t operator()(index_t position) const { return detail::clamped<index_t>(position, 0, n - 1); }
};

/// Whether an item is ahead of the one at `*pivot`, or with `wanted` false whether it is not. One that ties with it is
/// ahead if it stands before `*ties_end`.
template <class Items, class Compare>
struct ahead_of_pivot {
  using rebuilt_self = ahead_of_pivot;
  Items items;
  Compare less;
  within range;
  const index_t *pivot, *ties_end;
  bool wanted;

  template <class Lower>
  auto rebuilt(Lower lower) const {
    return ahead_of_pivot<decltype(lower.iterator(items)), decltype(lower.function(less))>{
        lower.iterator(items), lower.function(less), range, pivot, ties_end, wanted};
  }

  RAMJET_DETAIL_COPIES
  template <class Item>
  RAMJET_HOST_DEVICE bool operator()(Item& item, index_t position) {
    auto&& bound = detail::deref(items, range(*pivot));
    const bool ahead =
        position < *ties_end ? !detail::holds_for(less, bound, item) : detail::holds_for(less, item, bound);
    return ahead == wanted;
  }
};

/// Moves the item at `*pivot` to `nth`. The item that it displaces is still ahead of it on a tie if it was before.
template <class Items>
struct seat_pivot {
  using rebuilt_self = seat_pivot;
  Items items;
  within range;
  index_t *pivot, *ties_end;

  template <class Lower>
  auto rebuilt(Lower lower) const {
    return seat_pivot<decltype(lower.iterator(items))>{lower.iterator(items), range, pivot, ties_end};
  }

  RAMJET_DETAIL_COPIES
  RAMJET_HOST_DEVICE void operator()(index_t nth) const {
    const index_t from = range(*pivot);
    serial::exchange(items, from, nth);
    *pivot = nth;
    *ties_end = from + (nth < from);
  }
};

/// Swaps the i-th misplaced item of one side with the i-th of the other, whose positions are listed.
template <class Items>
struct swap_misplaced {
  using rebuilt_self = swap_misplaced;
  Items items;
  const index_t *list, *listed;

  template <class Lower>
  auto rebuilt(Lower lower) const {
    return swap_misplaced<decltype(lower.iterator(items))>{lower.iterator(items), list, listed};
  }

  RAMJET_DETAIL_COPIES
  RAMJET_HOST_DEVICE void operator()(index_t i, index_t position) const {
    if (i < *listed) serial::exchange(items, position, list[i]);
  }
};

inline namespace RAMJET_DETAIL_ABI {

/// `nth_element` on any number of threads: finds the item, and then swaps those that are on the wrong side of it.
RAMJET_DETAIL_COPIES
template <class D, class Items, class Compare>
RAMJET_HOST_DEVICE void partition_at_rank(const policy<D>& exec, Items items, index_t n, index_t nth, Compare less) {
  const auto& early = detail::for_early_steps(exec);
  const window front{0, nth}, back{nth + 1, n};
  const bool front_is_shorter = front.size() < back.size();
  const window shorter = front_is_shorter ? front : back, longer = front_is_shorter ? back : front;
  const scratch<index_t, D> memory(exec, 4 + shorter.size());
  index_t *const pivot = memory.data(), *const ties_end = pivot + 1, *const counts = pivot + 2, *const list = pivot + 4;

  primitive::rank(early, items, n, window{nth, nth + 1}, index_iterator(0), pivot, less);
  const auto seat = detail::map(seat_pivot<Items>{items, {n}, pivot, ties_end}, index_iterator(nth));
  if (shorter.size() == 0) {
    primitive::evaluate(exec, seat, seat + 1);
    return;
  }
  primitive::evaluate(early, seat, seat + 1);
  ahead_of_pivot<Items, Compare> misplaced{items, less, {n}, pivot, ties_end, !front_is_shorter};
  primitive::find_all(early, items, shorter.low, shorter.high, misplaced, list, counts);
  misplaced.wanted = front_is_shorter;
  primitive::find_all(exec, items, longer.low, longer.high, misplaced,
                      ramjet::make_tabulate_output_iterator(swap_misplaced<Items>{items, list, counts}), counts + 1);
}

/// Whether `partition_at_rank` has enough to share out.
template <class D>
RAMJET_HOST_DEVICE bool worth_sharing(index_t n) {
  return !device_pass && n > (on_cuda<D> ? 8192 : 65536);
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet::detail
RAMJET_DETAIL_END
