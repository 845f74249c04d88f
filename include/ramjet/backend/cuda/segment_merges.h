// Finishes the sort of segments that are longer than a tile, once each of their tiles is sorted. The quick way needs
// spare memory, and so the host has to learn how much. The other way works in place, with one block for a segment.
#pragma once

#include <ramjet/backend/cuda/segment_tile.h>
#include <ramjet/backend/cuda/segment_walk.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// Two sorted runs, side by side.
struct run_pair {
  index_t begin, middle, end;
};

/// `merge_cut` of the runs [begin, middle) and [middle, end), for each half of a warp: the items from the first.
template <class From, class Compare>
__device__ index_t cut_runs(const From& from, run_pair runs, index_t count, Compare& less) {
  const index_t last = runs.middle + count - 1;
  return half_warp_search{}(
      detail::greatest<index_t>(count - (runs.end - runs.middle), 0), detail::least(count, runs.middle - runs.begin),
      [&](index_t k) { return !detail::comes_before(less, from, last - k, from, runs.begin + k); });
}

/// The tile from `first` on of the segment [begin, end).
struct long_tile {
  index_t begin, first, end;
};

/// What the sort of the tiles tells the host.
struct long_segments {
  index_t first_item, items;  // of all the segments, if any is long
  bool last_round[64];        // whether this round of merges finishes some segment

  int rounds() const {
    int count = 64;
    while (count > 0 && !last_round[count - 1]) --count;
    return count;
  }
};

template <class Offsets>
__global__ void __launch_bounds__(block_size)
    list_long_tiles_kernel(Offsets offsets, index_t segments, int tile, long_tile* tiles, unsigned* count) {
  for (index_t segment = block_index() * block_size + thread_index(); segment < segments;
       segment += block_count() * block_size) {
    const index_t begin = detail::offset_at(offsets, segment), end = detail::offset_at(offsets, segment + 1);
    if (end - begin <= tile) continue;
    long_tile* next = tiles + atomicAdd(count, static_cast<unsigned>(detail::ceil_div<index_t>(end - begin, tile)));
    for (index_t first = begin; first < end; first += tile) *next++ = {begin, first, end};
  }
}

/// One round merges the runs of `width` items in pairs, from the range to the spare array or back. A segment that is
/// sorted already just makes its way home. `spare[0]` stands for the row `first_item`.
template <class Rows, class Compare>
__global__ void __launch_bounds__(block_size)
    merge_long_tiles_kernel(Rows rows, value_t<Rows>* spare, index_t first_item, const long_tile* tiles,
                            const unsigned* listed, index_t width, bool from_home, Compare less) {
  auto& tile = gpu::block_shared<segment_tile<value_t<Rows>>>();
  __shared__ index_t cuts[2];
  if (blockIdx.x >= *listed) return;
  const long_tile mine = tiles[block_index()];
  if (mine.end - mine.begin <= (from_home ? width : width / 2)) return;
  const index_t skipped = (mine.first - mine.begin) % (2 * width), begin = mine.first - skipped;
  const index_t middle = detail::least(begin + width, mine.end), end = detail::least(middle + width, mine.end);
  const int count = static_cast<int>(detail::least<index_t>(end - mine.first, tile.size));
  const auto load = [&](const auto& from, index_t shift) {
    const run_pair runs{begin - shift, middle - shift, end - shift};
    if (warp_index() == 0) {
      const int side = lane_index() / half_warp;
      const index_t in_first = gpu::cut_runs(from, runs, skipped + side * count, less);
      if (lane_index() % half_warp == 0) cuts[side] = in_first;
    }
    __syncthreads();
    const int in_first = static_cast<int>(cuts[1] - cuts[0]);
    tile.load_two(from, {runs.begin + cuts[0], runs.middle + skipped - cuts[0]}, in_first, count);
    return in_first;
  };
  tile.merge(from_home ? load(rows, 0) : load(spare, first_item), count, less);
  if (from_home) {
    tile.template store<false>(count, spare, mine.first - first_item);
  } else {
    tile.template store<false>(count, rows, mine.first);
  }
}

template <class D, class Rows, class Offsets, class Compare>
void enqueue_long_merges(const policy<D>& exec, const context& call, const Rows& rows, const Offsets& offsets,
                         index_t segments, const long_segments& found, const Compare& less) {
  using T = value_t<Rows>;
  constexpr int tile = segment_tile<T>::size;
  const index_t most_tiles = found.items / tile + detail::least(found.items / tile, segments);
  const scratch<T, D> spare(exec, found.items);
  const scratch<long_tile, D> tiles(exec, most_tiles + 1);
  auto* const count = reinterpret_cast<unsigned*>(tiles.data() + most_tiles);
  call.clear(count, sizeof *count);
  gpu::launch(&list_long_tiles_kernel<Offsets>, call, detail::least<index_t>(segments / block_size + 1, 4096), 0,
              offsets, segments, tile, tiles.data(), count);

  for (int round = 0; round < detail::round_up(found.rounds(), 2); ++round) {
    gpu::launch(&merge_long_tiles_kernel<Rows, Compare>, call, most_tiles, 0, rows, spare.data(), found.first_item,
                tiles.data(), count, index_t{tile} << round, round % 2 == 0, less);
  }
}

/// A block reverses the rows [begin, end).
template <class Rows>
__device__ void reverse_rows(const Rows& rows, index_t begin, index_t end) {
  using T = value_t<Rows>;
  constexpr int together = detail::ceil_div(unrolled<T>, 2);
  const index_t half = (end - begin) / 2;
  for (index_t first = thread_index(); first < half; first += together * block_size) {
    cell<T> low[together], high[together];
    gpu::blank(low);
    gpu::blank(high);
#pragma unroll
    for (int k = 0; k < together; ++k) {
      if (const index_t i = first + k * block_size; i < half) {
        low[k] = cell<T>::of(gpu::read(rows, begin + i));
        high[k] = cell<T>::of(gpu::read(rows, end - 1 - i));
      }
    }
#pragma unroll
    for (int k = 0; k < together; ++k) {
      if (const index_t i = first + k * block_size; i < half) {
        gpu::put<true>(rows, begin + i, high[k]);
        gpu::put<true>(rows, end - 1 - i, low[k]);
      }
    }
  }
  __syncthreads();
}

/// Rotates the middle of the runs so that they form two pairs of half the size, until a pair fits in the tile.
template <class T, class Rows, class Compare>
__device__ void merge_in_place(segment_tile<T>& tile, const Rows& rows, run_pair runs, Compare& less) {
  __shared__ run_pair waiting[64];
  for (int count = 0;;) {
    const auto [begin, middle, end] = runs;
    const bool mixed = begin < middle && middle < end && detail::comes_before(less, rows, middle, rows, middle - 1);
    if (mixed && end - begin > tile.size) {
      const index_t half = detail::ceil_div<index_t>(end - begin, tile.size) / 2 * tile.size;
      const index_t a = gpu::cut_runs(rows, runs, half, less), b = half - a;
      __syncthreads();
      if (thread_index() == 0) waiting[count] = {begin + half, middle + b, end};
      ++count;
#pragma unroll 1
      for (int step = 0; step < 3; ++step)
        gpu::reverse_rows(rows, step == 1 ? middle : begin + a, step == 0 ? middle : middle + b);
      runs = {begin, begin + a, begin + half};
      continue;
    }
    if (mixed) {
      const int in_first = static_cast<int>(middle - begin), items = static_cast<int>(end - begin);
      tile.load_two(rows, {begin, middle}, in_first, items);
      tile.merge(in_first, items, less);
      tile.template store<false>(items, rows, begin);
    }
    __syncthreads();
    if (count == 0) return;
    runs = waiting[--count];
  }
}

template <class Rows, class Offsets, class Compare>
__global__ void __launch_bounds__(block_size, segment_tile<value_t<Rows>>::wanted_blocks)
    merge_in_place_kernel(Rows rows, Offsets offsets, index_t segments, Compare less) {
  auto& tile = gpu::block_shared<segment_tile<value_t<Rows>>>();
  const segment_path<Offsets> path(offsets, segments);
  if (path.steps - segments <= tile.size) return;
  const index_t each = detail::ceil_div<index_t>(path.steps, block_count());
  const path_part part = gpu::stretch_of(path, block_index() * each, each);
  for (index_t first = part.begin.segment; first < part.end.segment; first += block_size) {
    const index_t last = detail::least(first + block_size, part.end.segment), mine = first + thread_index();
    if (!__syncthreads_or(mine < last && path.offset(mine + 1) - path.offset(mine) > tile.size)) continue;
    for (index_t segment = first; segment < last; ++segment) {
      const index_t begin = path.offset(segment), end = path.offset(segment + 1);
      for (index_t width = tile.size; width < end - begin; width *= 2) {
        for (index_t middle = begin + width; middle < end; middle += 2 * width)
          gpu::merge_in_place(tile, rows, {middle - width, middle, detail::least(middle + width, end)}, less);
      }
    }
  }
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
