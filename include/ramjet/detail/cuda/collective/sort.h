// A stable sort in place, by a warp or a block. CUB sorts a tile, and sorted tiles are merged by rotations.
#pragma once

#include <ramjet/detail/common/key_order.h>
#include <ramjet/detail/common/merge_path.h>
#include <ramjet/detail/cuda/collective/group.h>
#include <ramjet/detail/cuda/thread/fetch.h>
#include <ramjet/detail/iterator/keyed_rows.h>

#include <cub/block/block_radix_sort.cuh>

namespace ramjet::detail::collective::inline RAMJET_DETAIL_ABI {

template <class Values>
inline constexpr std::size_t item_bytes = sizeof(value_t<Values>);
template <>
inline constexpr std::size_t item_bytes<no_values> = 0;

template <class Group, class Keys, class Values, class Order>
class sorter {
  using K = value_t<Keys>;
  using position = std::uint16_t;

  /// Larger keys stay where they are, and CUB sorts their positions.
  static constexpr bool moves_keys = sizeof(K) <= 16;
  /// Values follow their keys' positions. Those also show if a comparison that is no order has made CUB lose a key.
  static constexpr bool tracks = has_values<Values> || !moves_keys || !is_known_order<Order>;
  using key = std::conditional_t<moves_keys, carried<K>, position>;
  using payload = std::conditional_t<tracks, position, CUB_NS_QUALIFIER::NullType>;

  static constexpr int row_bytes = detail::max(detail::max(sizeof(K), item_bytes<Values>), sizeof(int));
  static constexpr int threads = static_cast<int>(std::bit_ceil(unsigned{Group::size})) * Group::in_block;
  static constexpr int most_items = static_cast<int>(std::bit_floor(static_cast<unsigned>(detail::clamp(
      gpu::tuning::collective_sort_bytes / (threads * row_bytes), 1, gpu::tuning::collective_sort_items))));
  static constexpr int tile = most_items * Group::size;

  /// With many small integers for each thread, the radix sort is quicker.
  template <int Items>
  static constexpr bool by_radix = Group::in_block == 1 && Items >= 8 && ranks_keys<Order> && std::is_integral_v<K> &&
                                   !std::is_same_v<K, bool> && sizeof(K) <= 4;
  /// In a merge sort, a thread with many items has an odd number, against bank conflicts.
  template <int Items>
  static constexpr int merged_items = Items >= 8 ? Items + 1 : Items;

  template <int Items>
  using merge_sort = typename Group::template merge_sort<key, Items, payload>;
  template <int Items>
  using radix_sort = CUB_NS_QUALIFIER::BlockRadixSort<K, Group::size, Items, payload>;
  using largest_sort =
      std::conditional_t<by_radix<most_items>, radix_sort<most_items>, merge_sort<merged_items<most_items>>>;

  /// One variable serves all steps: with -rdc, the linker lays out several poorly.
  union storage {
    typename largest_sort::TempStorage largest;
    typename merge_sort<detail::min(most_items, 4)>::TempStorage shorter;
    position slots[tracks ? merged_items<most_items> * Group::size : 1];
    index_t taken;
  };

  template <class Sort>
  __device__ static Sort on_storage() {
    static_assert(sizeof(typename Sort::TempStorage) <= sizeof(storage));
    return Sort(reinterpret_cast<typename Sort::TempStorage&>(Group::template storage<storage>()));
  }

 public:
  Keys keys;
  Values values;
  Order less;

  __device__ __forceinline__ void sort(index_t n) {
    Group::enter();
    if (n > tile) return sort_long(*this, n);
    if (n > 1) sort_short<1>(static_cast<int>(n));
  }

 private:
  /// With as few items for each thread as will do.
  template <int Items>
  __device__ __forceinline__ void sort_short(int n) {
    if constexpr (Items < most_items) {
      if (n > Items * Group::size) return sort_short<2 * Items>(n);
    }
    sort_tile<Items>(0, n);
  }

  /// Sorts the `count` rows from `first` on, and ends with a `sync`.
  template <int Items>
  __device__ __forceinline__ void sort_tile(index_t first, int count) {
    if constexpr (by_radix<Items>) {
      radix_sort_tile<Items>(first, count);
    } else {
      merge_sort_tile<merged_items<Items>>(first, count);
    }
  }

  /// The tile is padded with the last key of all, which a stable sort leaves at its end.
  template <int Items>
  __device__ __forceinline__ void radix_sort_tile(index_t first, int count) {
    using limits = ::cuda::std::numeric_limits<K>;
    const auto striped = [](int k) { return k * Group::size + Group::index(); };
    K mine[Items];
    payload from[Items];
#pragma unroll
    for (int k = 0; k < Items; ++k) {
      const int i = tracks ? Group::index() * Items + k : striped(k);  // the order of equal bare keys cannot be seen
      mine[k] = i < count           ? collective::carry<K>(detail::deref(keys, first + i))
                : Order::descending ? limits::min()
                                    : limits::max();
      if constexpr (tracks) from[k] = static_cast<position>(i);
    }
    auto sort = on_storage<radix_sort<Items>>();
    Order::descending ? sort.SortDescendingBlockedToStriped(mine, from) : sort.SortBlockedToStriped(mine, from);
    if constexpr (has_values<Values>) gather(values, first, count, from, striped);
    store(keys, first, count, mine, striped);
    Group::sync();
  }

  /// If CUB has lost a row, they all stay as they are.
  template <int Items>
  __device__ __forceinline__ void merge_sort_tile(index_t first, int count) {
    const auto blocked = [](int k) { return Group::index() * Items + k; };
    const int begin = Group::index() * Items;
    key mine[Items];
    payload from[Items];
#pragma unroll
    for (int k = 0; k < Items; ++k) {
      const int i = detail::min(begin + k, count - 1);
      if constexpr (moves_keys) {
        mine[k] = collective::carry<K>(detail::deref(keys, first + i));
      } else {
        mine[k] = static_cast<position>(i);
      }
      if constexpr (tracks) from[k] = static_cast<position>(begin + k);
    }
    const auto before = [&](key a, key b) -> bool {
      if constexpr (moves_keys) {
        return less(collective::value_of(a), collective::value_of(b));
      } else {
        return detail::comes_before(less, keys, first + a, keys, first + b);
      }
    };
    on_storage<merge_sort<Items>>().StableSort(mine, from, before, count, mine[0]);

    if constexpr (!is_known_order<Order>) {
      if (lost_any(from, count, Group::template storage<storage>().slots)) return;
    }
    if constexpr (has_values<Values>) gather(values, first, count, from, blocked);
    if constexpr (moves_keys) {
      store(keys, first, count, mine, blocked);
    } else {
      gather(keys, first, count, from, blocked);
    }
    Group::sync();
  }

  /// Whether the threads' positions are no permutation. Each writes its place at its positions, and reads them back.
  template <int Items>
  __device__ static bool lost_any(const position (&from)[Items], int count, position* slots) {
    const int begin = Group::index() * Items;
    Group::sync();
#pragma unroll
    for (int k = 0; k < Items; ++k) {
      if (begin + k < count) slots[from[k]] = static_cast<position>(begin + k);
    }
    Group::sync();
    bool lost = false;
#pragma unroll
    for (int k = 0; k < Items; ++k) lost |= begin + k < count && (from[k] >= count || slots[from[k]] != begin + k);
    return Group::any(lost);
  }

  /// `place(k)` says where in the tile the thread's k-th item belongs.
  template <class Range, class T, int Items, class Place>
  __device__ static void store(const Range& range, index_t first, int count, T (&items)[Items], Place place) {
#pragma unroll
    for (int k = 0; k < Items; ++k) {
      if (const int i = place(k); i < count)
        gpu::store(detail::deref(range, first + i), collective::value_of(items[k]));
    }
  }

  template <class Range, int Items, class Place>
  __device__ static void gather(const Range& range, index_t first, int count, const position (&from)[Items],
                                Place place) {
    carried<value_t<Range>> items[Items];
#pragma unroll
    for (int k = 0; k < Items; ++k) {
      if (place(k) < count) items[k] = collective::carry<value_t<Range>>(detail::deref(range, first + from[k]));
    }
    Group::sync();
    store(range, first, count, items, place);
  }

  /// Not inlined, so that a kernel that sorts only short ranges does not pay for it in registers.
  __device__ __noinline__ static void sort_long(sorter self, index_t n) {
    for (index_t width = 0; width < n; width = detail::max<index_t>(2 * width, tile)) {
      const index_t both = detail::max<index_t>(2 * width, tile);
      for (index_t first = 0; first + width < n; first += both) self.merge(first, width, both, n);
    }
  }

  /// Merges the first `width` of the `size` rows from `origin` on with the others; for a `width` of 0, sorts that tile.
  /// A rotation at the merge-path partition leaves two such merges of half the size, down to single tiles:
  ///
  ///   a1 a2 | b1 b2   becomes   a1 | b1   a2 | b2
  __device__ void merge(index_t origin, index_t width, index_t size, index_t n) {
    index_t later_middles[40];
    int depth = 0;
    for (index_t begin = origin, middle = origin + width;;) {
      const index_t end = detail::min(begin + size, n);
      const bool has_both = begin < middle && middle < end;
      if (has_both && size > tile) {
        size /= 2;
        if (begin + size >= end) continue;
        const index_t in_first = taken_from_first(begin, middle, end, size);
        rotate(begin + in_first, middle, middle + size - in_first);
        later_middles[depth++] = middle + size - in_first;
        middle = begin + in_first;
        continue;
      }
      if (has_both || width == 0) sort_tile<most_items>(begin, static_cast<int>(end - begin));
      if (depth == 0) return;
      begin += size;
      middle = later_middles[--depth];
      const index_t tiles_done = (begin - origin) / tile;
      size = (tiles_done & -tiles_done) * tile;
    }
  }

  /// One thread searches, since a comparison that is no order might send several different ways.
  __device__ index_t taken_from_first(index_t begin, index_t middle, index_t end, index_t count) {
    index_t taken = 0;
    if (Group::index() == 0) {
      const merge_partition<index_t> sizes{middle - begin, end - middle};
      taken = detail::merge_path(ramjet::next(keys, begin), ramjet::next(keys, middle), sizes, count, less).a;
    }
    return Group::broadcast(taken, Group::template storage<storage>().taken);
  }

  /// `std::rotate` by three reversals. It ends with a `sync`.
  __device__ void rotate(index_t begin, index_t middle, index_t end) {
    if (begin < middle && middle < end) {
      reverse(begin, middle);
      reverse(middle, end);
      Group::sync();
      reverse(begin, end);
    }
    Group::sync();
  }

  __device__ void reverse(index_t begin, index_t end) {
    const auto swap_in = [&]<class Range>(const Range& range, index_t i) {
      auto low = collective::carry<value_t<Range>>(detail::deref(range, begin + i));
      auto high = collective::carry<value_t<Range>>(detail::deref(range, end - 1 - i));
      gpu::store(detail::deref(range, begin + i), collective::value_of(high));
      gpu::store(detail::deref(range, end - 1 - i), collective::value_of(low));
    };
    collective::for_each_index<Group, index_t>(0, (end - begin) / 2, [&](index_t i) {
      swap_in(keys, i);
      if constexpr (has_values<Values>) swap_in(values, i);
    });
  }
};

template <class Group, class Keys, class Values, class Compare>
__device__ __forceinline__ void sort(Keys keys, index_t n, Values values, Compare comp) {
  auto less = detail::sort_order<value_t<Keys>>(comp);
  sorter<Group, Keys, Values, decltype(less)>{keys, values, less}.sort(n);
}

}  // namespace ramjet::detail::collective::inline RAMJET_DETAIL_ABI
