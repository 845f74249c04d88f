// What merges, the merge sort and the set operations share: how two sorted ranges are cut into tiles, a tile in shared
// memory, and a thread's walk through its run of it.
#pragma once

#include <ramjet/backend/cuda/fetch.h>
#include <ramjet/core/merge_path.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// A tile's size, from those of the two ranges' items. It has a slot and a 2-byte position for each item.
struct merge_shape {
  static constexpr int budget = 40 << 10;
  int slot_bytes, run, tile;

  RAMJET_HOST_DEVICE constexpr merge_shape(std::size_t a, std::size_t b)
      : slot_bytes(static_cast<int>(detail::round_up(detail::greatest(a, b), detail::greatest(a & -a, b & -b)))),
        run((detail::clamped(budget / (slot_bytes + 2) / block_size, 1, 15) - 1) | 1),  // odd, against bank conflicts
        tile(detail::least(run * block_size, budget / (slot_bytes + 2))) {}

  /// A walk reads, and never uses, the slot after the last.
  RAMJET_HOST_DEVICE constexpr int items_bytes() const { return detail::round_up((tile + 1) * slot_bytes, 4); }
  std::size_t bytes() const { return static_cast<std::size_t>(items_bytes()) + 2 * static_cast<std::size_t>(tile); }
};

/// The `n` items form groups, each to be merged on its own: `width` from the first range, and the rest from the second.
/// Both ranges have a group's items at the group's own position. If there are several, they hold whole tiles.
struct merge_plan {
  index_t n, width, group;
  int tile;
  cut<index_t>* cuts = nullptr;  // the start of each tile, unless the blocks search for themselves

  RAMJET_HOST_DEVICE index_t blocks() const { return detail::ceil_div<index_t>(n, tile); }
  /// Blocks that all run at once lose no time by searching, and save a launch.
  index_t stored_cuts() const { return blocks() > 512 ? blocks() : 0; }

  /// The positions in both ranges at which `block`'s tile starts (`side` 0) or ends (1).
  template <bool Matching, class A, class B, class Compare>
  __device__ cut<index_t> bound(const A& a, const B& b, Compare& less, index_t block, int side, bool stored) const {
    const index_t start = group >= n ? 0 : block * tile / group * group, size = detail::least(group, n - start);
    const index_t count = (block + side) * tile - start, in_a = detail::least(width, size);
    cut<index_t> at{in_a, size - in_a};
    if (count < size) {
      if (stored) return cuts[block + side];
      if constexpr (Matching) {
        at = detail::set_cut(a, b, at, count, less);
      } else {
        at = detail::merge_cut(ramjet::next(a, start), ramjet::next(b, start), at, count, less);
      }
    }
    return {start + at.a, start + at.b};
  }
};

template <bool Matching, class A, class B, class Compare>
__global__ void __launch_bounds__(block_size) cuts_kernel(A a, B b, Compare less, merge_plan plan) {
  const index_t block = index_t{block_index()} * block_size + thread_index();
  if (block < plan.blocks()) plan.cuts[block] = plan.bound<Matching>(a, b, less, block, 0, false);
}

template <bool Matching, class A, class B, class Compare>
void enqueue_cuts(const context& call, const A& a, const B& b, const Compare& less, const merge_plan& plan) {
  if (!plan.cuts) return;
  gpu::launch(&cuts_kernel<Matching, A, B, Compare>, call, detail::ceil_div<index_t>(plan.blocks(), block_size), 0, a,
              b, less, plan);
}

/// `write`, as bytes where that is the same thing or where the item `Moves` for good.
template <bool Moves, class Output, class T>
__device__ void put(const Output& out, index_t i, cell<T>& item) {
  if constexpr (!std::is_same_v<Output, T*> || !(Moves || plain<T>)) {
    gpu::write(out, i, item.value);
  } else if constexpr (!copied_as_bytes<T>) {
    memcpy(static_cast<void*>(out + i), &item, sizeof(T));
  } else {
    if constexpr (fits_word<T> && alignof(T) < sizeof(T)) {
      if (is_aligned(out, sizeof(T))) {
        reinterpret_cast<word<sizeof(T)>*>(out)[i] = reinterpret_cast<const word<sizeof(T)>&>(item);
        return;
      }
    }
    ::new (static_cast<void*>(out + i)) T(item.value);
  }
}

/// How one step of a walk goes: past an item of one range, or past a match, which has one of each.
enum class passed { first, second, match };

/// A stretch of the first range followed by one of the second, in shared memory.
template <class TA, class TB>
class merge_tile {
 public:
  static_assert(sizeof(TA) <= largest_value && sizeof(TB) <= largest_value,
                "ramjet: CUDA algorithms take value types of up to 1 KiB");
  static constexpr int run = merge_shape(sizeof(TA), sizeof(TB)).run;

  union slot {
    cell<TA> a;
    cell<TB> b;
    __device__ slot() {}
    __device__ ~slot() {}
  };

  slot* items;
  std::uint16_t* order;  // the slots to write out
  int in_a = 0, count = 0;

  __device__ merge_tile() {
    extern __shared__ __align__(128) unsigned char ramjet_merge_bytes[];
    constexpr int offset = merge_shape(sizeof(TA), sizeof(TB)).items_bytes();
    items = reinterpret_cast<slot*>(ramjet_merge_bytes);
    order = reinterpret_cast<std::uint16_t*>(ramjet_merge_bytes + offset);
  }

  /// Fills the tile from between two cuts, and ends with a barrier. All of a thread's loads go before its stores.
  template <class A, class B>
  __device__ void load(const A& a, const B& b, cut<index_t> from, cut<index_t> to) {
    in_a = static_cast<int>(to.a - from.a);
    count = in_a + static_cast<int>(to.b - from.b);
    const index_t a_mine = from.a + thread_index(), b_mine = from.b + (thread_index() - in_a);
    slot held[run];
#pragma unroll
    for (int row = 0; row < run; ++row) {
      if (const int i = row * block_size + thread_index(); i < in_a) {
        held[row].a = cell<TA>::of(gpu::read(a, a_mine + row * block_size));
      } else if (i < count) {
        held[row].b = cell<TB>::of(gpu::read(b, b_mine + row * block_size));
      }
    }
#pragma unroll
    for (int row = 0; row < run; ++row) {
      if (const int i = row * block_size + thread_index(); i < (alike ? count : in_a)) {
        items[i].a = held[row].a;
      } else if (i < count) {
        items[i].b = held[row].b;
      }
    }
    __syncthreads();
  }

  /// Fills the tile with the block's part of `plan`.
  template <bool Matching, class A, class B, class Compare>
  __device__ void load(const A& a, const B& b, Compare& less, const merge_plan& plan) {
    __shared__ cut<index_t> bounds[2];
    if (thread_index() < 2)
      bounds[thread_index()] = plan.bound<Matching>(a, b, less, block_index(), thread_index(), plan.cuts != nullptr);
    __syncthreads();
    load(a, b, bounds[0], bounds[1]);
  }

  /// Takes the calling thread through its run of the merge of the slots [begin, middle) and [middle, end). At each
  /// step it calls `visit(step, how, position, item of the first range, item of the second)`; `position` is the slot
  /// passed, and only a passed item is sure to exist. With `Matching`, equal items are passed in pairs.
  /// Without, the last run is walked in full, which saves a test: its surplus steps compare nothing and mean nothing.
  template <bool Matching, class Compare, class Visit>
  __device__ void walk(int begin, int middle, int end, Compare& less, Visit visit) const {
    const int skipped = thread_index() * run - begin;
    if (skipped >= end - begin) return;
    const side<false> first{items + begin};
    const side<true> second{items + middle};
    cut<int> at{middle - begin, end - middle};
    if constexpr (Matching) {
      at = detail::set_cut(first, second, at, skipped, less);
    } else {
      at = detail::merge_cut(first, second, at, skipped, less);
    }
    int i = begin + at.a, j = middle + at.b;
    const int stop = middle + detail::least(begin + skipped + run, end);
    cell<TA> x = items[i].a;
    cell<TB> y = items[j].b;
#pragma unroll
    for (int step = 0; step < run; ++step) {
      if (Matching && i + j >= stop) break;
      const bool takes_second = j < end && (i >= middle || less(y.value, x.value));
      passed how = takes_second ? passed::second : passed::first;
      if constexpr (Matching) {
        if (!takes_second && j < end && !less(x.value, y.value)) how = passed::match;
      }
      const int position = takes_second ? j : i;
      visit(step, how, position, x, y);
      if constexpr (alike && !Matching) {  // one load for the whole warp
        const cell<TA> next = items[position + 1].a;
        if (takes_second) {
          y = next;
          ++j;
        } else {
          x = next;
          ++i;
        }
      } else {
        if (how != passed::second) x = items[++i].a;
        if (how != passed::first) y = items[++j].b;
      }
    }
  }

  /// Writes the first `kept` items of `order`, some of which may be `FromSecond` range, to `out` from `first` on.
  template <bool FromSecond, bool Moves, class Output>
  __device__ void store(int kept, const Output& out, index_t first) const {
    const auto store_row = [&, mine = first + thread_index()](int row) {
      const int position = order[row * block_size + thread_index()];
      if constexpr (FromSecond && !alike) {
        if (position >= in_a) return gpu::put<Moves>(out, mine + row * block_size, items[position].b);
      }
      gpu::put<Moves>(out, mine + row * block_size, items[position].a);
    };
    if (kept == run * block_size) {  // with no tests between them, the rows' loads overlap
#pragma unroll
      for (int row = 0; row < run; ++row) store_row(row);
    } else {
#pragma unroll 2
      for (int row = 0; row * block_size + thread_index() < kept; ++row) store_row(row);
    }
  }

 private:
  static constexpr bool alike = std::is_same_v<TA, TB>;

  template <bool Second>
  struct side {
    slot* slots;

    __device__ std::conditional_t<Second, TB, TA>& operator[](index_t i) const {
      if constexpr (Second) {
        return slots[static_cast<int>(i)].b.value;
      } else {
        return slots[static_cast<int>(i)].a.value;
      }
    }
  };
};

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
