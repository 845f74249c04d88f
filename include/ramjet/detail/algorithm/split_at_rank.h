// Partitions a range around the item of a given rank. The counts and positions stay on the policy's system, so nothing
// here waits for the GPU. Items are only swapped, so none is lost even if the comparison is not a strict weak order.
#pragma once

#include <ramjet/detail/algorithm/early_steps.h>
#include <ramjet/detail/common/pivot.h>
#include <ramjet/detail/cuda/tuning.h>
#include <ramjet/detail/primitive/elementwise.h>
#include <ramjet/detail/primitive/find_all.h>
#include <ramjet/detail/primitive/rank.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

/// Swaps the item at `*pivot` to `nth`, and sets `*ties_end` so that the displaced item keeps its side on a tie.
template <class Items>
struct seat_pivot {
  using rebuilt_self = seat_pivot;
  Items items;
  index_t *pivot, *ties_end;

  template <class Lower>
  auto rebuilt(Lower lower) const {
    return seat_pivot<decltype(lower.iterator(items))>{lower.iterator(items), pivot, ties_end};
  }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE void operator()(index_t nth) const {
    const index_t from = *pivot;
    serial::exchange(items, from, nth);
    *pivot = nth;
    *ties_end = from + (nth < from);
  }
};

/// Stores `first + offset` as the i-th entry of a list, and drops entries beyond `room`.
struct list_position {
  using rebuilt_self = list_position;
  index_t* list;
  index_t room, first;

  template <class Lower>
  list_position rebuilt(Lower /*lower*/) const {
    return *this;
  }

  RAMJET_HOST_DEVICE bool load(index_t /*i*/, index_t /*offset*/) const { return true; }
  RAMJET_HOST_DEVICE void operator()(index_t i, index_t offset, bool /*loaded*/) const {
    if (i < room) list[i] = first + offset;
  }
};

/// Entry `i` of an ascending list of positions. A comparison that is not a strict weak order may leave only `*count`
/// entries. The list is then padded with the smallest positions that are not in it, so that none repeats.
struct listed_position {
  const index_t *list, *count;

  RAMJET_HOST_DEVICE index_t operator()(index_t i) const {
    if (i < *count) return list[i];
    const index_t lacking = i - *count;
    return lacking + detail::bisect<index_t>(0, *count, [&](index_t k) { return list[k] - k <= lacking; });
  }
};

/// Swaps the i-th misplaced item of one side with the i-th of the other, whose positions are listed.
template <class Items>
struct swap_misplaced {
  using rebuilt_self = swap_misplaced;
  Items items;
  const index_t *list, *listed;
  index_t first;

  struct loaded_pair {
    index_t partner;
    value_t<Items> mine, theirs;
  };

  template <class Lower>
  auto rebuilt(Lower lower) const {
    return swap_misplaced<decltype(lower.iterator(items))>{lower.iterator(items), list, listed, first};
  }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE auto load(index_t i, index_t offset) const {
    const index_t partner = i < *listed ? list[i] : first + offset;
    if constexpr (plain<value_t<Items>> && std::is_copy_assignable_v<value_t<Items>>) {
      return loaded_pair{partner, serial::take(items, first + offset), serial::take(items, partner)};
    } else {
      return partner;
    }
  }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE void operator()(index_t /*i*/, index_t offset, const loaded_pair& loaded) const {
    detail::deref(items, first + offset) = loaded.theirs;
    detail::deref(items, loaded.partner) = loaded.mine;
  }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE void operator()(index_t /*i*/, index_t offset, index_t partner) const {
    serial::exchange(items, first + offset, partner);
  }
};

/// Up to this many items, a CPU selects on one thread, and the GPU sorts the range instead of selecting.
template <class D>
inline constexpr index_t short_selection = on_cuda<D> ? gpu::tuning::sorted_for_selection : 65536;

/// Whether sorting all `n` items is as quick as selecting the `front` of a `partial_sort` and sorting that.
template <class D, class Order>
RAMJET_HOST_DEVICE bool sorts_all_for_front(index_t front, index_t n) {
  const bool by_radix = on_cuda<D> && ranks_keys<Order> && front > short_selection<D>;
  return front > n / 2 - (by_radix ? gpu::tuning::selection_cost : 0);
}

/// Whether `top_k` should rank its `k` of `n` items directly, and whether it should sort all of them.
template <class D>
RAMJET_HOST_DEVICE bool ranks_top_k(index_t k, index_t n) {
  return k <= widest_window && (on_cuda<D> || k <= n / 8);
}
template <class D>
RAMJET_HOST_DEVICE bool sorts_all_for_top_k(index_t k, index_t n) {
  return k > n / (on_cuda<D> ? gpu::tuning::top_k_sorts_beyond : 8);
}

inline namespace RAMJET_DETAIL_ABI {

/// `nth_element` on any number of threads: finds the item, and then swaps those that are on the wrong side of it.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Items, class Compare>
RAMJET_HOST_DEVICE void partition_at_rank(const policy<D>& exec, Items items, index_t n, index_t nth, Compare less) {
  const auto& early = detail::for_early_steps(exec);
  const window front{0, nth}, back{nth + 1, n};
  const bool front_is_shorter = front.size() < back.size();
  const window shorter = front_is_shorter ? front : back, longer = front_is_shorter ? back : front;
  const scratch<index_t, D> memory(exec, 4 + shorter.size());
  index_t *const pivot = memory.data(), *const ties_end = pivot + 1, *const counts = pivot + 2, *const list = pivot + 4;

  primitive::rank(early, items, n, window{nth, nth + 1}, index_iterator(0), pivot, less);
  const auto seat = detail::map(seat_pivot<Items>{items, pivot, ties_end}, index_iterator(nth));
  if (shorter.size() == 0) {
    primitive::evaluate(exec, seat, seat + 1);
    return;
  }
  primitive::evaluate(early, seat, seat + 1);
  const auto misplaced = [&](window side) {
    const ahead_of_pivot<Items, Compare> test{items, less, pivot, ties_end, side.low > nth};
    return detail::map(test, ramjet::next(items, side.low), index_iterator(side.low));
  };
  primitive::find_all(early, misplaced(shorter), shorter.size(), list_position{list, shorter.size(), shorter.low},
                      counts);
  primitive::find_all(exec, misplaced(longer), longer.size(), swap_misplaced<Items>{items, list, counts, longer.low},
                      counts + 1);
}

/// `nth_element`, unless a sort of this short range on the GPU is quicker: then it does nothing and returns false.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Items, class Compare>
RAMJET_HOST_DEVICE bool try_nth_element(const policy<D>& exec, Items items, index_t n, index_t nth, Compare less) {
  if constexpr (backend_of<D> != backend::serial) {
    if (!device_pass && n > short_selection<D>) {
      detail::partition_at_rank(exec, items, n, nth, less);
      return true;
    }
  }
  constexpr bool on_one_thread = device_pass || !on_cuda<D>;
  if constexpr (on_one_thread) serial::nth_element(exec, items, n, nth, less);
  return on_one_thread;
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet::detail
RAMJET_DETAIL_END
