// A stable merge sort: each block sorts a tile, and merges then go to and fro between the range and a spare array.
// A long range is limited by the memory bus, so its passes merge four runs at once.
#pragma once

#include <ramjet/backend/cuda/cuts.h>
#include <ramjet/backend/cuda/tile_sort.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

inline constexpr int most_ways = 4;
using pass_cut = wide_cut<most_ways>;

/// One pass, in which each group of `ways` runs of `width` rows becomes one run.
struct merge_pass {
  index_t n, width;
  int ways;
  merge_shape shape;
  pass_cut* cuts;  // the start of each tile; if null, the blocks search for themselves in two runs
  int group_tiles = static_cast<int>(detail::ceil_div<index_t>(ways * width, shape.tile()));

  index_t blocks() const {
    return n / (ways * width) * group_tiles + detail::ceil_div<index_t>(n % (ways * width), shape.tile());
  }

  /// The bounds of the runs in a block's group, and how many of the group's rows come before the block's.
  struct place {
    pass_cut from, to;
    index_t skipped;
  };

  __device__ place place_of(int block) const {
    place own;
    const index_t start = block / group_tiles * (ways * width), end = detail::least(start + ways * width, n);
#pragma unroll
    for (int k = 0; k < most_ways; ++k) {
      own.from.at[k] = detail::least(start + k * width, end);
      own.to.at[k] = detail::least(start + (k + 1) * width, end);
    }
    own.skipped = index_t{block % group_tiles} * shape.tile();
    return own;
  }
};

template <class Rows, class Compare>
__global__ void __launch_bounds__(block_size) pass_cuts_kernel(Rows rows, Compare less, merge_pass pass, int blocks) {
  const int block = block_index() * block_size + thread_index();
  if (block >= blocks) return;
  const auto own = pass.place_of(block);
  pass.cuts[block] = gpu::cut_runs(rows, own.from, own.to, own.skipped, less);
}

template <class Rows, class Output, class Compare>
__global__ void __launch_bounds__(block_size) merge_pass_kernel(Rows rows, Output out, Compare less, merge_pass pass) {
  using T = value_t<Rows>;
  __shared__ pass_cut bounds[2];
  __shared__ index_t first;
  stretch_loads loads;
  if (warp_index() < 2) {
    const auto [from, to, skipped] = pass.place_of(block_index());
    const index_t count = skipped + warp_index() * pass.shape.tile();
    pass_cut at = to;
    if (from.at[0] + count < to.at[most_ways - 1]) {
      if (pass.cuts) {
        at = pass.cuts[block_index() + warp_index()];
      } else {
        const cut<index_t> found = gpu::warp_cut(ramjet::next(rows, from.at[0]), ramjet::next(rows, from.at[1]),
                                                 {to.at[0] - from.at[0], to.at[1] - from.at[1]}, count, less);
        at.at[0] = from.at[0] + found.a;
        at.at[1] = from.at[1] + found.b;
      }
    }
    if (lane_index() == 0) bounds[warp_index()] = at;
    if (thread_index() == 0) first = from.at[0] + skipped;
  }
  __syncthreads();

  stretch<T> parts[most_ways];
  int count = 0;
#pragma unroll
  for (int k = 0; k < most_ways; ++k) {  // a comparison that is no order must not overrun the tile
    const int length =
        detail::clamped(static_cast<int>(bounds[1].at[k] - bounds[0].at[k]), 0, pass.shape.tile() - count);
    parts[k] = loads.start(rows, bounds[0].at[k], length);
    count += length;
  }
  if (const int later = block_index() + prefetch_blocks; pass.cuts && later + 1 < block_count()) {
    const pass_cut next = pass.cuts[later], after = pass.cuts[later + 1];
#pragma unroll
    for (int k = 0; k < most_ways; ++k)  // the two may be in different groups
      gpu::prefetch(rows, next.at[k], detail::least(after.at[k], next.at[k] + pass.shape.tile()));
  }
  loads.finish();

  merged_run<T> mine(pass.shape.run);
  const int begin = thread_index() * mine.run;
#pragma unroll 1
  for (bool last = parts[2].count() + parts[3].count() == 0;; last = true) {
    // The threads after those that merge the first two stretches merge the other two.
    const int lower = parts[0].count() + parts[1].count(), split = detail::round_up(lower, mine.run);
    const bool upper = begin >= split;
    const int skipped = upper ? begin - split : begin;
    const bool busy = skipped < (upper ? count - lower : lower);
    if (busy) mine.merge(upper ? parts[2] : parts[0], upper ? parts[3] : parts[1], skipped, less);
    __syncthreads();
    if (last) break;
    if (busy) mine.lay_down({});
    parts[0] = {0, lower * stretch<T>::size};
    parts[1] = {split * stretch<T>::size, (split + count - lower) * stretch<T>::size};
    __syncthreads();
  }
  gpu::store_stretch<true, T>(out, first, count, [&](const stretch<T>& to) {
    if (begin < count) mine.lay_down(to);
  });
}

template <class Rows, class Output, class Compare>
void enqueue_merge_pass(const context& call, const Rows& rows, const Output& out, const Compare& less,
                        const merge_pass& pass) {
  const index_t blocks = pass.blocks();
  if (pass.cuts)
    gpu::launch(&pass_cuts_kernel<Rows, Compare>, call, detail::ceil_div<index_t>(blocks, block_size), 0, rows, less,
                pass, static_cast<int>(blocks));
  gpu::launch(&merge_pass_kernel<Rows, Output, Compare>, call, blocks, pass.shape.bytes(), rows, out, less, pass);
}

/// Needs at least one row.
template <class D, class Rows, class Compare>
void enqueue_merge_sort(const policy<D>& exec, const context& call, const Rows& rows, index_t n, const Compare& less) {
  using T = value_t<Rows>;
  if (n <= tile_sort_limit<T>) return gpu::enqueue_tile_sort(call, rows, static_cast<int>(n), less);
  const merge_shape largest(sizeof(T)), shape = largest.spread_over(n);
  const index_t tile = largest.capacity();
  const int ways = n > most_searching_blocks * tile ? most_ways : 2;
  const scratch<T, D> memory(exec, n);
  // No later pass has more blocks than the first.
  const scratch<pass_cut, D> cuts(exec, ways > 2 ? merge_pass{n, tile, ways, shape, nullptr}.blocks() : 0);
  T* const spare = memory.data();

  bool home = true;  // start on the side from which the last pass ends in the range
  for (index_t width = tile; width < n; width *= ways) home = !home;
  gpu::launch(&sort_tiles_kernel<Rows, Compare>, call, detail::ceil_div(n, tile), largest.bytes(), rows,
              home ? nullptr : spare, less, n, largest);
  for (index_t width = tile; width < n; width *= ways, home = !home) {
    const merge_pass pass{n, width, ways, shape, cuts.data()};
    if (home) {
      gpu::enqueue_merge_pass(call, rows, spare, less, pass);
    } else {
      gpu::enqueue_merge_pass(call, spare, rows, less, pass);
    }
  }
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
