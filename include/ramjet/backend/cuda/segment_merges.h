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
  const index_t second = starts.b - sizes.a;
  tile.load(count, [&](int i) -> decltype(auto) { return gpu::read(from, (i < sizes.a ? starts.a : second) + i); });
  tile.merge(sizes.a, count, less);
}

/// One tile of a long segment.
struct long_tile {
  index_t home, spare, length;  // where the segment is in the range and in the spare array
  index_t first;                // within the segment
  index_t from_first_run;       // how many of the items before `first`, in its pair of runs, come from the first run
};

struct long_totals {
  unsigned long long tiles, items, longest;
};

template <class Offsets>
__global__ void __launch_bounds__(block_size)
    list_long_tiles_kernel(Offsets offsets, index_t segments, int tile, long_tile* tiles, long_totals* totals) {
  for (index_t segment = block_index() * block_size + thread_index(); segment < segments;
       segment += block_count() * block_size) {
    const index_t home = detail::offset_at(offsets, segment), length = detail::offset_at(offsets, segment + 1) - home;
    if (length <= tile) continue;
    const auto items = static_cast<unsigned long long>(length);
    const auto spare = static_cast<index_t>(atomicAdd(&totals->items, items));
    long_tile* next = tiles + atomicAdd(&totals->tiles, (items - 1) / static_cast<unsigned>(tile) + 1);
    atomicMax(&totals->longest, items);
    for (index_t first = 0; first < length; first += tile) *next++ = {home, spare, length, first, 0};
  }
}

/// A round of merges, from the range to the spare array or back. A segment that is sorted just makes its way home.
template <class Rows>
struct merge_round {
  Rows rows;
  value_t<Rows>* spare;
  long_tile* tiles;
  index_t count, width;  // of the tiles; of the sorted runs
  bool from_home;

  /// Calls `f(from, start, sizes, to, target)` for the pair of runs in which `tile` lies, and `skipped` items into
  /// which.
  template <class F>
  __device__ void visit(const long_tile& tile, F f) const {
    if (tile.length <= (from_home ? width : width / 2)) return;
    const index_t skipped = tile.first % (2 * width), start = tile.first - skipped, left = tile.length - start;
    const cut<index_t> sizes{detail::least(width, left), detail::clamped<index_t>(left - width, 0, width)};
    if (from_home) {
      f(rows, tile.home + start, sizes, skipped, spare, tile.spare + tile.first);
    } else {
      f(spare, tile.spare + start, sizes, skipped, rows, tile.home + tile.first);
    }
  }
};

template <class Rows, class Compare>
__global__ void __launch_bounds__(block_size) cut_long_tiles_kernel(merge_round<Rows> round, Compare less) {
  const index_t index = index_t{block_index()} * block_size + thread_index();
  if (index >= round.count) return;
  long_tile& tile = round.tiles[index];
  round.visit(tile, [&](const auto& from, index_t start, cut<index_t> sizes, index_t skipped, const auto&, index_t) {
    tile.from_first_run =
        detail::merge_cut(ramjet::next(from, start), ramjet::next(from, start + sizes.a), sizes, skipped, less).a;
  });
}

template <class Rows, class Compare>
__global__ void __launch_bounds__(block_size) merge_long_tiles_kernel(merge_round<Rows> round, Compare less) {
  auto& tile = gpu::block_shared<segment_tile<value_t<Rows>>>();
  const long_tile* mine = round.tiles + block_index();
  round.visit(
      *mine, [&](const auto& from, index_t start, cut<index_t> sizes, index_t skipped, const auto& to, index_t target) {
        const index_t left = sizes.a + sizes.b - skipped, a = mine->from_first_run;
        const int count = static_cast<int>(detail::least<index_t>(left, tile.size));
        const int in_a = static_cast<int>((left > count ? mine[1].from_first_run : sizes.a) - a);
        gpu::load_merged(tile, from, {start + a, start + sizes.a + skipped - a}, {in_a, count - in_a}, less);
        tile.store(count, to, target);
      });
}

/// `n` is the number of items in all the segments. It waits once.
template <class D, class Rows, class Offsets, class Compare>
void merge_long_segments(const policy<D>& exec, context& call, const Rows& rows, const Offsets& offsets,
                         index_t segments, index_t n, const Compare& less) {
  using T = value_t<Rows>;
  constexpr int tile = segment_tile<T>::size;
  const scratch<long_tile, D> tiles(exec, 2 * (n / tile));
  const scratch<long_totals, D> counters(exec, 1);
  auto* const totals = call.result<long_totals>();
  call.clear(counters.data(), sizeof(long_totals));
  gpu::launch(&list_long_tiles_kernel<Offsets>, call, detail::least<index_t>(segments / block_size + 1, 4096), 0,
              offsets, segments, tile, tiles.data(), counters.data());
  check(cudaMemcpyAsync(totals, counters.data(), sizeof(long_totals), cudaMemcpyDefault, call.stream()),
        "cudaMemcpyAsync");
  call.wait();

  const scratch<T, D> spare(exec, static_cast<index_t>(totals->items));
  merge_round<Rows> round{rows, spare.data(), tiles.data(), static_cast<index_t>(totals->tiles), tile, true};
  for (; round.width < static_cast<index_t>(totals->longest) || !round.from_home; round.width *= 2) {
    gpu::launch(&cut_long_tiles_kernel<Rows, Compare>, call, round.count / block_size + 1, 0, round, less);
    gpu::launch(&merge_long_tiles_kernel<Rows, Compare>, call, round.count, 0, round, less);
    round.from_home = !round.from_home;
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
      tile.store(sizes.a + sizes.b, rows, begin);
    }
    __syncthreads();
    if (count == 0) return;
    runs = waiting[--count];
  }
}

template <class Rows, class Offsets, class Compare>
__global__ void __launch_bounds__(block_size, wanted_blocks<value_t<Rows>>)
    merge_in_place_kernel(Rows rows, Offsets offsets, index_t segments, Compare less) {
  auto& tile = gpu::block_shared<segment_tile<value_t<Rows>>>();
  const segment_path<Offsets> path(offsets, segments);
  if (path.steps - segments <= tile.size) return;
  const index_t each = detail::ceil_div<index_t>(path.steps, block_count());
  const stretch part = gpu::stretch_of(path, block_index() * each, each);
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
