// Finishes the sort of segments that are longer than a tile, once each of their tiles is sorted. The quick way needs
// spare memory, and so the host has to learn how much. The other way works in place, with one block for a segment.
#pragma once

#include <ramjet/backend/cuda/segment_tile.h>
#include <ramjet/backend/cuda/segment_walk.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// Merges `sizes.a` items of `from`, at `starts.a`, with `sizes.b` at `starts.b`, in the tile.
template <class T, class From, class Compare>
__device__ void load_merged(segment_tile<T>& tile, const From& from, cut<index_t> starts, cut<int> sizes,
                            Compare& less) {
  const int count = sizes.a + sizes.b;
  const index_t in_first = starts.a + thread_index(), in_second = starts.b + (thread_index() - sizes.a);
  tile.template load<false>(count, [&](int i) -> decltype(auto) {
    return gpu::read(from, (i < sizes.a - thread_index() ? in_first : in_second) + i);
  });
  tile.merge(sizes.a, count, less);
}

/// One tile of a long segment.
struct long_tile {
  index_t begin, end;      // of the segment
  index_t first;           // the tile's place within the segment
  index_t from_first_run;  // how many of the items before that, in its pair of runs, come from the first run
};

/// What the sort of the tiles tells the host.
struct long_segments {
  index_t first_item, items;  // of all the segments, if any is long
  bool needs_round[64];       // whether this is the last round of merges for some segment
};

/// A round of merges, from the range to the spare array or back. A segment that is sorted just makes its way home.
template <class Rows>
struct merge_round {
  Rows rows;
  value_t<Rows>* spare;
  index_t first_item;
  long_tile* tiles;
  unsigned* count;  // of the tiles
  index_t width;    // of the sorted runs
  bool from_home;

  /// Calls `f(from, start, sizes, skipped, to, target)`: the tile comes after `skipped` items of the merge of two runs.
  template <class F>
  __device__ void visit(unsigned index, F f) const {
    if (index >= *count) return;
    const long_tile& tile = tiles[index];
    if (tile.end - tile.begin <= (from_home ? width : width / 2)) return;
    const index_t skipped = tile.first % (2 * width), target = tile.begin + tile.first, start = target - skipped;
    const index_t left = tile.end - start;
    const cut<index_t> sizes{detail::least(width, left), detail::clamped<index_t>(left - width, 0, width)};
    if (from_home) {
      f(rows, start, sizes, skipped, spare, target - first_item);
    } else {
      f(spare, start - first_item, sizes, skipped, rows, target);
    }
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
    for (index_t first = 0; first < end - begin; first += tile) *next++ = {begin, end, first, 0};
  }
}

template <class Rows, class Compare>
__global__ void __launch_bounds__(block_size) cut_long_tiles_kernel(merge_round<Rows> round, Compare less) {
  const unsigned index = blockIdx.x * block_size + threadIdx.x;
  round.visit(index, [&](const auto& from, index_t start, cut<index_t> sizes, index_t skipped, const auto&, index_t) {
    round.tiles[index].from_first_run =
        detail::merge_cut(ramjet::next(from, start), ramjet::next(from, start + sizes.a), sizes, skipped, less).a;
  });
}

template <class Rows, class Compare>
__global__ void __launch_bounds__(block_size) merge_long_tiles_kernel(merge_round<Rows> round, Compare less) {
  auto& tile = gpu::block_shared<segment_tile<value_t<Rows>>>();
  const long_tile* mine = round.tiles + block_index();
  round.visit(blockIdx.x,
              [&](const auto& from, index_t start, cut<index_t> sizes, index_t skipped, const auto& to, index_t target) {
        const index_t left = sizes.a + sizes.b - skipped, a = mine->from_first_run;
        const int count = static_cast<int>(detail::least<index_t>(left, tile.size));
        const int in_a = static_cast<int>((left > count ? mine[1].from_first_run : sizes.a) - a);
        gpu::load_merged(tile, from, {start + a, start + sizes.a + skipped - a}, {in_a, count - in_a}, less);
        tile.template store<false>(count, to, target);
      });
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

  int rounds = 64;
  while (!found.needs_round[rounds - 1]) --rounds;
  merge_round<Rows> round{rows, spare.data(), found.first_item, tiles.data(), count, tile, true};
  for (; rounds > 0 || !round.from_home; --rounds, round.width *= 2, round.from_home = !round.from_home) {
    gpu::launch(&cut_long_tiles_kernel<Rows, Compare>, call, most_tiles / block_size + 1, 0, round, less);
    gpu::launch(&merge_long_tiles_kernel<Rows, Compare>, call, most_tiles, 0, round, less);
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

/// Two sorted runs, side by side.
struct run_pair {
  index_t begin, middle, end;
};

/// Rotates the middle of the runs so that they form two pairs of half the size, until a pair fits in the tile.
template <class T, class Rows, class Compare>
__device__ void merge_in_place(segment_tile<T>& tile, const Rows& rows, run_pair runs, Compare& less) {
  __shared__ run_pair waiting[64];
  for (int count = 0;;) {
    const auto [begin, middle, end] = runs;
    const bool mixed = begin < middle && middle < end && detail::comes_before(less, rows, middle, rows, middle - 1);
    if (mixed && end - begin > tile.size) {
      const index_t half = detail::ceil_div<index_t>(end - begin, tile.size) / 2 * tile.size;
      const auto [a, b] = detail::merge_cut(ramjet::next(rows, begin), ramjet::next(rows, middle),
                                            {middle - begin, end - middle}, half, less);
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
      const cut<int> sizes{static_cast<int>(middle - begin), static_cast<int>(end - middle)};
      gpu::load_merged(tile, rows, {begin, middle}, sizes, less);
      tile.template store<false>(sizes.a + sizes.b, rows, begin);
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
