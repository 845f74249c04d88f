// How a warp finds its stretch of the segments' path, and the segments that end within a tile. Only the device knows
// how many items there are, so these kernels have as many blocks as run at once, and those that are not needed leave.
#pragma once

#include <ramjet/detail/common/segment_path.h>
#include <ramjet/detail/cuda/runtime/launch.h>
#include <ramjet/detail/cuda/thread/fetch.h>
#include <ramjet/detail/cuda/warp/collectives.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

inline constexpr int half_warp = warp_size / 2;

/// The block's one `T` in shared memory, never constructed.
template <class T>
__device__ T& block_shared() {
  __shared__ uninitialized<T> room;
  return room.value;
}

/// Zeroes an array that only some threads will fill. Left undefined, its registers would count as live through the
/// whole of an enclosing loop.
template <class T, int Count>
__device__ void blank(uninitialized<T> (&values)[Count]) {
  if constexpr (Count > 1) memset(static_cast<void*>(values), 0, sizeof values);
}

/// `bisect`, 16 probes at a time. Each half of a warp makes a search of its own.
struct half_warp_search {
  template <class Test>
  __device__ index_t operator()(index_t low, index_t high, Test holds) const {
    while (__any_sync(all_lanes, low < high)) {
      const index_t gap = (high - low + (half_warp - 1)) >> 4;
      const index_t probe = low + (lane_index() % half_warp + 1) * gap - 1;
      const unsigned votes = __ballot_sync(all_lanes, gap > 0 && probe < high && holds(probe));
      low += __popc(votes >> (lane_index() & half_warp) & 0xffffU) * gap;
      high = detail::clamp(low + gap - 1, low, high);
    }
    return low;
  }
};

/// The stretch of `steps` steps from step `first` on, or as many as there are. A whole warp calls it.
template <class Offsets>
__device__ path_part stretch_of(const segment_path<Offsets>& path, index_t first, index_t steps) {
  const index_t step = detail::min(lane_index() < half_warp ? first : first + steps, path.steps);
  const auto found = uninitialized<place>::of(path.after(step, half_warp_search{}));
  return {gpu::shuffle_index(found, 0).value, gpu::shuffle_index(found, half_warp).value};
}

/// The path, cut into a stretch for each warp of the launch.
template <class Offsets>
struct warp_path : segment_path<Offsets> {
  index_t each;

  /// A short path fills one block with stretches of up to `tile` steps before it takes another.
  __device__ warp_path(const Offsets& all, index_t count, int tile)
      : segment_path<Offsets>(all, count),
        each(detail::max(detail::ceil_div<index_t>(this->steps, block_count() * block_warps),
                         detail::min<index_t>(detail::ceil_div<index_t>(this->steps, block_warps), tile))) {}

  __device__ bool needs_block() const { return block_index() * block_warps * each < this->steps; }
  __device__ path_part mine() const {
    return gpu::stretch_of(*this, (block_index() * block_warps + warp_index()) * each, each);
  }
  /// The warp, counted through the launch, in whose stretch `segment` starts.
  __device__ int first_warp(index_t segment) const { return static_cast<int>(this->first_step(segment) / each); }
};

/// How many of the items before `end` go in a warp's tile that starts at `first`. It ends on a multiple of 32, which
/// aligns the later ones.
template <int Tile>
__device__ int tile_count(index_t first, index_t end) {
  constexpr int row = detail::min(Tile, warp_size);
  return end - first <= Tile ? static_cast<int>(end - first) : Tile - static_cast<int>(first & (row - 1));
}

/// A warp calls `visit(segment, begin, end)` for each segment from `at.segment` to `last` that ends within `count`
/// items of `at.item`. Positions count from there, and the first `begin` is 0. Returns the first segment left out.
template <class Offsets, class Visit>
__device__ index_t visit_ended(const Offsets& offsets, place at, index_t last, int count, Visit visit) {
  constexpr int rows = 4;
  int reached = 0;
  for (index_t first = at.segment;; first += rows * warp_size) {
    const index_t mine = first + lane_index();
    const int left = static_cast<int>(detail::min<index_t>(last - first, rows * warp_size)) - lane_index();
    value_t<Offsets> ends[rows] = {};
#pragma unroll
    for (int row = 0; row < rows; ++row) {
      if (row * warp_size < left) ends[row] = gpu::read(offsets, mine + (row * warp_size + 1));
    }
#pragma unroll
    for (int row = 0; row < rows; ++row) {
      const bool ended = row * warp_size < left && static_cast<index_t>(ends[row]) <= at.item + count;
      const int end = static_cast<int>(static_cast<index_t>(ends[row]) - at.item);
      const int previous = __shfl_sync(all_lanes, end, lane_index() + (warp_size - 1));
      const unsigned votes = __ballot_sync(all_lanes, ended);
      if (ended) visit(mine + row * warp_size, lane_index() == 0 ? reached : previous, end);
      if (votes != all_lanes) return first + (row * warp_size + __popc(votes));
      reached = previous;
    }
  }
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
