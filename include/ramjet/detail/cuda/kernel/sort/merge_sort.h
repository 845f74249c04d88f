// A stable merge sort: each block sorts a tile, and passes of merges then alternate between the range and a spare
// array. A long range is limited by the memory bus, so its passes merge four runs at once.
#pragma once

#include <ramjet/detail/cuda/kernel/merge/partitions.h>
#include <ramjet/detail/cuda/kernel/sort/sort_length.h>
#include <ramjet/detail/cuda/kernel/sort/tile_sort.h>

#include <bit>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

inline constexpr int most_ways = 4;
using pass_partition = multiway_partition<most_ways>;

/// How many passes make one run of `n` rows that are sorted in tiles.
RAMJET_HOST_DEVICE inline int merge_passes(index_t n, index_t tile, int ways) {
  int passes = 0;
  for (index_t width = tile; width < n; width *= ways) ++passes;
  return passes;
}

/// One pass, in which each group of `ways` runs of `width` rows becomes one run.
struct merge_pass {
  index_t n, width;
  int ways;
  merge_shape shape;
  partition_source<pass_partition> partitions;  // always stored for four ways
  int group_tiles = static_cast<int>(detail::ceil_div<index_t>(ways * width, shape.tile()));

  RAMJET_HOST_DEVICE index_t blocks() const {
    return n / (ways * width) * group_tiles + detail::ceil_div<index_t>(n % (ways * width), shape.tile());
  }

  /// The bounds of the runs in a block's group, and how many of the group's rows come before the block's.
  struct place {
    pass_partition from, to;
    index_t skipped;
  };

  __device__ place place_of(int block) const {
    place own;
    const index_t start = block / group_tiles * (ways * width), end = detail::min(start + ways * width, n);
#pragma unroll
    for (int k = 0; k < most_ways; ++k) {
      own.from.at[k] = detail::min(start + k * width, end);
      own.to.at[k] = detail::min(start + (k + 1) * width, end);
    }
    own.skipped = index_t{block % group_tiles} * shape.tile();
    return own;
  }

  template <class Rows, class Compare>
  __device__ void store_partition(const Rows& rows, Compare& less, int block) const {
    const place own = place_of(block);
    partitions.stored[block] = {gpu::multiway_merge_path(rows, own.from, own.to, own.skipped, less),
                                block % group_tiles};
  }
};

template <class Rows, class Compare>
__global__ void __launch_bounds__(block_size)
    pass_partitions_kernel(Rows rows, Compare less, merge_pass pass, int blocks) {
  const int block = block_index() * block_size + thread_index();
  if (block < blocks) pass.store_partition(rows, less, block);
}

/// What a block does if its rows cannot be merged: it moves the spans between two partitions to `out` as they stand.
template <class Rows, class Output>
__device__ void copy_unmerged(const Rows& rows, const pass_partition& from, const pass_partition& to, const Output& out,
                              index_t first) {
#pragma unroll 1
  for (int k = 0; k < most_ways; first += to.at[k] - from.at[k], ++k) {
#pragma unroll 1
    for (index_t i = thread_index(); i < to.at[k] - from.at[k]; i += block_size) {
      auto row = gpu::copy_of(rows, from.at[k] + i);
      gpu::put<true>(out, first + i, row);
    }
  }
}

/// Merges the tile of number `block`, among the pass's `blocks`.
template <class Loads, class Rows, class Output, class Compare>
__device__ void merge_tile_of_pass(const Rows& rows, const Output& out, Compare& less, const merge_pass& pass,
                                   int block, int blocks) {
  using T = value_t<Rows>;
  __shared__ pass_partition bounds[2];
  __shared__ index_t first;
  Loads loads;
  const int in_group = block % pass.group_tiles;
  if (!pass.partitions.stored) {
    const auto own = pass.place_of(block);
    const index_t a = own.from.at[0], b = own.from.at[1];
    const merge_partition<index_t> sizes{b - a, own.to.at[1] - b};
    const auto found =
        published_partitions(pass.partitions.states, in_group, pass.shape.tile(), sizes).agree([&](index_t count) {
          return gpu::warp_merge_path(ramjet::next(rows, a), ramjet::next(rows, b), sizes, count, less);
        });
    if (thread_index() == 0) {
      bounds[0] = {a + found.from.a, b + found.from.b};
      bounds[1] = {a + found.to.a, b + found.to.b};
      first = a + own.skipped;
    }
  } else if (thread_index() < 2) {
    const auto [from, to, skipped] = pass.place_of(block);
    const stored_partition<pass_partition>* own = pass.partitions.stored + block;
    const index_t count = skipped + thread_index() * pass.shape.tile();
    pass_partition at = to;
    if (from.at[0] + count < to.at[most_ways - 1]) at = own[thread_index()].at;
    if (own[-in_group].crossed) at = gpu::concatenated(from, to, count);
    bounds[thread_index()] = at;
    if (thread_index() == 0) first = from.at[0] + skipped;
  }
  __syncthreads();

  shared_span<T> parts[most_ways];
  int count = 0;
#pragma unroll
  for (int k = 0; k < most_ways; ++k) {
    const auto length = static_cast<int>(bounds[1].at[k] - bounds[0].at[k]);
    parts[k] = loads.start(rows, bounds[0].at[k], length);
    count += length;
  }
  if (const int later = block + tuning::prefetch_blocks; pass.partitions.stored && later + 1 < blocks) {
    const pass_partition next = pass.partitions.stored[later].at, after = pass.partitions.stored[later + 1].at;
#pragma unroll
    for (int k = 0; k < most_ways; ++k)  // the two may be in different groups
      gpu::prefetch(rows, next.at[k], detail::min(after.at[k], next.at[k] + pass.shape.tile()));
  }
  loads.finish();

  thread_merge<T> mine(pass.shape.thread_items);
  const int begin = thread_index() * mine.thread_items;
#pragma unroll 1
  for (bool last = parts[2].count() + parts[3].count() == 0;; last = true) {
    // Four spans take two rounds. In the first, the lower threads merge spans 0 and 1, and the upper ones 2 and 3.
    const int lower = parts[0].count() + parts[1].count(), split = detail::round_up(lower, mine.thread_items);
    const bool upper = begin >= split;
    const int skipped = upper ? begin - split : begin;
    const bool busy = skipped < (upper ? count - lower : lower);
    const shared_span<T> a = upper ? parts[2] : parts[0], b = upper ? parts[3] : parts[1];
    if (!mine.template merge<is_known_order<Compare>>(busy, a, b, skipped, less))
      return gpu::copy_unmerged(rows, bounds[0], bounds[1], out, first);
    if (last) break;
    const auto both = shared_span<T>::after(0, split + count - lower);
    if (busy) mine.store_blocked(both);
    parts[0] = {both.begin, both.begin + lower * both.size};
    parts[1] = {both.begin + split * both.size, both.end};
    __syncthreads();
  }
  gpu::store_span<true, T>(out, first, count, [&](const shared_span<T>& to) {
    if (begin < count) mine.store_blocked(to);
  });
}

/// With small items and a comparison that has no state, a cap on registers lets one more block fit.
template <class Rows, class Compare>
inline constexpr int pass_blocks =
    has_tma && sizeof(value_t<Rows>) <= 4 && sizeof(Compare) == 1 ? tuning::merge_blocks : 0;

template <class Rows, class Output, class Compare>
__global__ void __launch_bounds__(block_size, (min_blocks<pass_blocks<Rows, Compare>>))
    merge_pass_kernel(Rows rows, Output out, Compare less, merge_pass pass) {
  gpu::merge_tile_of_pass<span_loads<>>(rows, out, less, pass, block_index(), block_count());
}

template <class Rows, class Output, class Compare>
void enqueue_merge_pass(const call_scope& call, const Rows& rows, const Output& out, const Compare& less,
                        const merge_pass& pass) {
  const index_t blocks = pass.blocks();
  pass.partitions.enqueue_search(&pass_partitions_kernel<Rows, Compare>, call, blocks, rows, less, pass,
                                 static_cast<int>(blocks));
  gpu::launch(&merge_pass_kernel<Rows, Output, Compare>, call, blocks, pass.shape.bytes(), rows, out, less, pass);
}

struct sort_plan {
  merge_shape tiles, passes;
};

/// A short range is cut into a power of two of tiles, each as small as that number of passes allows.
template <class T, class Compare>
sort_plan sort_shapes(index_t n) {
  const merge_shape largest = merge_shape(sizeof(T)).fitted();
  const int fewest = may_read_memory<Compare> ? tuning::slow_sort_items : tuning::sort_items(sizeof(T));
  const auto tiles =
      static_cast<unsigned>(detail::clamp<index_t>(n / (fewest * largest.threads), 1, tuning::sort_spread));
  return {largest.holding(detail::ceil_div<index_t>(n, std::bit_floor(tiles))),
          largest.spread_over(n, may_read_memory<Compare> ? tuning::slow_pass_items : tuning::pass_items)};
}

/// Needs at least one row.
template <class D, class Rows, class Compare>
void enqueue_merge_sort(const policy<D>& exec, const call_scope& call, const Rows& rows, index_t n,
                        const Compare& less) {
  using T = value_t<Rows>;
  if (n <= detail::min(rearrange_limit<T>, may_read_memory<Compare> ? tuning::slow_ranked_items : tuning::ranked_items))
    return gpu::enqueue_tile_sort(call, rows, static_cast<int>(n), less);
  const auto [largest, shape] = gpu::sort_shapes<T, Compare>(n);
  const index_t tile = largest.capacity();
  const int ways = n > tuning::self_partitioning_blocks * tile ? most_ways : 2;
  const scratch<T, D> memory(exec, n);
  const int passes = gpu::merge_passes(n, tile, ways);
  const index_t most_blocks = merge_pass{n, tile, ways, shape, {}}.blocks();  // no later pass has more than the first
  const partition_memory<pass_partition, D> partitions(exec, call, ways > 2, most_blocks, passes);
  T* const spare = memory.data();

  bool in_range = passes % 2 == 0;  // start on the side from which the last pass ends in the range
  gpu::launch(&sort_tiles_kernel<Rows, Compare>, call, detail::ceil_div(n, tile), largest.bytes(), rows,
              in_range ? nullptr : spare, less, n, largest);
  int done = 0;
  for (index_t width = tile; width < n; width *= ways, in_range = !in_range) {
    const merge_pass pass{n, width, ways, shape, partitions.source().for_launch(done++, most_blocks)};
    if (in_range) {
      gpu::enqueue_merge_pass(call, rows, spare, less, pass);
    } else {
      gpu::enqueue_merge_pass(call, spare, rows, less, pass);
    }
  }
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
