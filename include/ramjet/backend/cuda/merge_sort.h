// A stable merge sort: each block sorts a tile, and merges then go to and fro between the range and a spare array.
#pragma once

#include <ramjet/backend/cuda/merge.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// Sorts the first `count` of a thread's own items. Swapping only neighbours keeps it stable.
template <class T, int Run, class Compare>
__device__ void sort_run(cell<T> (&items)[Run], int count, Compare& less) {
#pragma unroll
  for (int round = 0; round < Run; ++round) {
#pragma unroll
    for (int i = 1 + round % 2; i < Run; i += 2) {
      if (i < count && less(items[i].value, items[i - 1].value)) {
        const cell<T> later = items[i - 1];
        items[i - 1] = items[i];
        items[i] = later;
      }
    }
  }
}

/// Sorts each tile into `spare`, or in place if that is null.
template <class Rows, class Compare>
__global__ void __launch_bounds__(block_size)
    sort_tiles_kernel(Rows rows, value_t<Rows>* spare, Compare less, index_t n, int tile_items) {
  using T = value_t<Rows>;
  constexpr int run = merge_tile<T, T>::run;
  merge_tile<T, T> tile;
  const index_t first = index_t{block_index()} * tile_items;
  tile.load(rows, rows, {first, 0}, {detail::least(first + tile_items, n), 0});

  const int begin = thread_index() * run, count = tile.count - begin;
  cell<T> mine[run];
#pragma unroll
  for (int i = 0; i < run; ++i) {
    if (i < count) mine[i] = tile.items[begin + i].a;
  }
  gpu::sort_run(mine, count, less);
#pragma unroll 1
  for (int threads = 1;; threads *= 2) {  // how many share a sorted stretch
#pragma unroll
    for (int i = 0; i < run; ++i) {
      if (i < count) tile.items[begin + i].a = mine[i];
    }
    __syncthreads();
    if (threads * run >= tile.count) break;
    const int start = (thread_index() & -(2 * threads)) * run;
    const int middle = detail::least(start + threads * run, tile.count);
    tile.template walk<false>(start, middle, detail::least(middle + threads * run, tile.count), less,
                              [&](int step, passed how, int /*position*/, cell<T>& x, cell<T>& y) {
                                mine[step] = x;
                                if (how == passed::second) mine[step] = y;
                              });
    __syncthreads();
  }

  for (int i = thread_index(); i < tile.count; i += block_size) {
    if (spare) {
      gpu::put<true>(spare, first + i, tile.items[i].a);
    } else {
      gpu::put<true>(rows, first + i, tile.items[i].a);
    }
  }
}

/// The most rows that one launch can sort.
template <class T>
inline constexpr int tile_sort_limit = merge_shape(sizeof(T), sizeof(T)).tile;

/// Sorts from 1 to `tile_sort_limit` rows in place, with one launch and no scratch memory.
template <class Rows, class Compare>
void enqueue_tile_sort(const context& call, const Rows& rows, int n, const Compare& less) {
  const merge_shape shape(sizeof(value_t<Rows>), sizeof(value_t<Rows>));
  gpu::launch(&sort_tiles_kernel<Rows, Compare>, call, 1, shape.bytes(), rows, nullptr, less, n, shape.tile);
}

/// Needs at least one row.
template <class D, class Rows, class Compare>
void enqueue_merge_sort(const policy<D>& exec, const context& call, const Rows& rows, index_t n, const Compare& less) {
  using T = value_t<Rows>;
  const merge_shape shape(sizeof(T), sizeof(T));
  merge_plan plan{n, shape.tile, 2 * shape.tile, shape.tile};
  const scratch<T, D> memory(exec, n > shape.tile ? n : 0);
  const scratch<cut<index_t>, D> cuts(exec, plan.stored_cuts());
  plan.cuts = cuts.data();
  T* const spare = memory.data();

  bool home = true;  // start on the side from which the last pass ends in the range
  for (index_t width = plan.width; width < n; width *= 2) home = !home;
  gpu::launch(&sort_tiles_kernel<Rows, Compare>, call, plan.blocks(), shape.bytes(), rows, home ? nullptr : spare, less,
              n, shape.tile);
  for (; plan.width < n; plan.width *= 2, plan.group *= 2, home = !home) {
    if (home) {
      gpu::enqueue_merge<!plain<T>>(call, rows, ramjet::next(rows, plan.width), spare, less, shape, plan);
    } else {
      gpu::enqueue_merge<!plain<T>>(call, spare, spare + plan.width, rows, less, shape, plan);
    }
  }
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
