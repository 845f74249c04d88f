// The size of a tile in merges, the merge sort and the set operations.
#pragma once

#include <ramjet/detail/cuda/block/shared_span.h>
#include <ramjet/detail/cuda/runtime/launch.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// The numbers of items that a thread may have: odd, against bank conflicts, and few, since each costs the unrolled
/// merge a test.
RAMJET_HOST_DEVICE constexpr bool is_thread_count(int items) {
  return items % (items < 8 ? 2 : 4) == (items < 8 ? 1 : 3);
}

/// How a tile is shared out: each of `threads` has `thread_items` consecutive items.
struct merge_shape {
  static constexpr int budget = tuning::tile_bytes;
  int item_bytes, threads, thread_items;

  /// The largest tile.
  RAMJET_HOST_DEVICE constexpr explicit merge_shape(std::size_t bytes)
      : item_bytes(static_cast<int>(bytes)),
        threads(detail::min(budget / item_bytes - 1, block_size)),
        thread_items(detail::clamp(budget / item_bytes / block_size, 1, tuning::merge_thread_items)) {
    while (!is_thread_count(thread_items)) --thread_items;
  }

  /// With the largest tile of which enough fit on a multiprocessor of the current card.
  merge_shape fitted(int most_thread_items = tuning::merge_thread_items) const {
    merge_shape shorter = *this;
    shorter.thread_items = detail::clamp(
        static_cast<int>(gpu::tile_budget(tuning::merge_blocks)) / item_bytes / block_size, 1, thread_items);
    shorter.thread_items = detail::min(shorter.thread_items, most_thread_items);
    while (!is_thread_count(shorter.thread_items)) --shorter.thread_items;
    return shorter;
  }

  /// With no more items for each thread than one block needs for `n`.
  merge_shape holding(index_t n) const {
    merge_shape shorter = *this;
    shorter.thread_items = static_cast<int>(detail::min<index_t>(detail::ceil_div<index_t>(n, threads), thread_items));
    while (!is_thread_count(shorter.thread_items)) ++shorter.thread_items;
    return shorter;
  }
  /// With tiles small enough for `n` items to keep a large card busy.
  merge_shape spread_over(index_t n, int fewest_thread_items = tuning::merge_fewest_items) const {
    return holding(detail::max<index_t>(n / tuning::merge_spread, fewest_thread_items * threads));
  }

  RAMJET_HOST_DEVICE constexpr int capacity() const { return threads * thread_items; }
  /// The items of a block that merges. A set operation's tile may grow by an item, and a four-way merge pads its first
  /// pair, so it needs a spare thread; eight keep the tiles aligned.
  RAMJET_HOST_DEVICE constexpr int tile() const { return (threads - 8) * thread_items; }
  /// Of dynamic shared memory. A merge reads, and never uses, up to `thread_items` items past the last.
  std::size_t bytes() const { return static_cast<unsigned>((capacity() + thread_items) * item_bytes + 4 * span_gap); }
};

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
