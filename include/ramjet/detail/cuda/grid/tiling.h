// How a single-pass kernel cuts its input into tiles. A tile lies in shared memory, where it can wait for the look-back
// without holding registers.
#pragma once

#include <ramjet/detail/cuda/block/length.h>
#include <ramjet/detail/cuda/block/shared_span.h>
#include <ramjet/detail/cuda/runtime/launch.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

struct tiling {
  index_t n;
  int tile;          // items in a block
  int thread_items;  // consecutive (blocked) items in a thread, its run

  /// `item_bytes` is all the shared memory that an item needs, of which threads walk through `walked_bytes`.
  /// So many tiles should be `resident` on a multiprocessor.
  tiling(index_t items, std::size_t item_bytes, std::size_t walked_bytes, int resident = tuning::scan_blocks)
      : n(items) {
    // The warps' totals are in static shared memory. Only those of wide items cut into the tile.
    const std::size_t warp_totals = block_warps * (item_bytes + span_gap);
    const std::size_t budget =
        detail::min(gpu::tile_budget(resident), tuning::tile_bytes + tuning::warp_totals_bytes - warp_totals);
    const int fitting = static_cast<int>(budget / item_bytes);
    const int unit = lane_items(walked_bytes) * warp_size;  // a batch
    tile = fitting < unit ? fitting : fitting / unit * unit;
    // A short input spreads over more blocks.
    const index_t spread =
        detail::max<index_t>(detail::ceil_div<index_t>(n, tuning::scan_spread), detail::min(2 * unit, 1024));
    if (spread < tile)
      tile = detail::min(tile, detail::round_up(static_cast<int>(spread), detail::min(unit, block_size)));
    // A run of an odd number of words puts the threads of a warp in different banks.
    const int per_word = walked_bytes <= 2 ? static_cast<int>(4 / walked_bytes) : 1;
    thread_items =
        (detail::ceil_div(static_cast<int>(detail::min<index_t>(tile, n)), block_size * per_word) | 1) * per_word;
  }

  index_t blocks() const { return detail::max<index_t>(detail::ceil_div<index_t>(n, tile), 1); }
  /// The shared memory for one array of the tile's items, and for aligning it.
  std::size_t bytes(std::size_t item_bytes) const { return static_cast<std::size_t>(tile) * item_bytes + span_gap; }

  /// Takes on the true length, and says whether the block has any items. Every thread calls it.
  template <class Length>
  __device__ bool shorten([[maybe_unused]] const Length& length) {
    if constexpr (!on_host<Length>) n = gpu::block_length(length);
    return on_host<Length> || first() < n;
  }

  __device__ bool is_last() const { return first() + tile >= n; }
  __device__ index_t first() const { return index_t{block_index()} * tile; }
  __device__ int count() const { return static_cast<int>(detail::min<index_t>(tile, n - first())); }
  __device__ int thread_begin() const { return thread_index() * thread_items; }
  __device__ int thread_count() const { return detail::clamp(count() - thread_begin(), 0, thread_items); }
  __device__ int threads() const { return detail::ceil_div(count(), thread_items); }
};

/// What a block without items does in a kernel that counts its outputs: the first one says that there are none.
template <class Count>
__device__ void count_nothing(const Count& count_out) {
  if (block_index() == 0 && thread_index() == 0) gpu::write(count_out, 0, index_t{0});
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
