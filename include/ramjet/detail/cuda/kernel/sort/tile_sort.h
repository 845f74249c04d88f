// Stable sorts of as many rows as one block holds.
#pragma once

#include <ramjet/detail/cuda/kernel/rearrange.h>
#include <ramjet/detail/cuda/kernel/sort/block_sort.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// Sorts tile number `index` into `spare`, or in place if that is null.
template <class Loads, class Rows, class Compare>
__device__ void sort_tile(Rows rows, value_t<Rows>* spare, Compare& less, index_t n, merge_shape shape, index_t index) {
  using T = value_t<Rows>;
  const index_t first = index * shape.capacity();
  const int count = static_cast<int>(detail::min<index_t>(shape.capacity(), n - first));
  Loads loads;
  const shared_span<T> tile = loads.start(rows, first, count);
  loads.finish();

  thread_merge<T> mine(shape.thread_items);
  const int begin = thread_index() * mine.thread_items;
  const bool busy = begin < count;
  if (busy) {
    mine.each_step([&](int step) { mine.held[step] = tile[begin + step]; });
    const int own = detail::min(count - begin, mine.thread_items);
    if (own == mine.longest) {  // a known count needs no tests
      gpu::sort_by_swaps(mine.held, mine.longest, less);
    } else {
      gpu::sort_by_swaps(mine.held, own, less);
    }
  }
  gpu::merge_rounds<tuning::swapped_items>(mine, tile, count, thread_index(), less);

  const auto fill = [&](const shared_span<T>& to) {
    if (busy) mine.store_blocked(to);
  };
  if constexpr (std::is_same_v<Rows, T*>) {
    if (spare) rows = spare;
    gpu::store_span<true, T>(rows, first, count, fill);
  } else if (spare) {
    gpu::store_span<true, T>(spare, first, count, fill);
  } else {
    gpu::store_span<true, T>(rows, first, count, fill);
  }
}

template <class Rows, class Compare>
__global__ void __launch_bounds__(block_size)
    sort_tiles_kernel(Rows rows, value_t<Rows>* spare, Compare less, index_t n, merge_shape shape) {
  gpu::sort_tile<span_loads<>>(rows, spare, less, n, shape, block_index());
}

/// Rank sort: a warp counts the rows that go before its own, with ties going by position. For few rows these n²
/// comparisons are the quickest sort, since the whole card shares them.
template <class Compare>
struct rank_among_all {
  static constexpr bool gives_source = false;
  Compare less;

  template <class T>
  __device__ int operator()(const shared_span<T>& rows, int own) {
    int i = lane_index(), before = 0;
    for (; i < own; i += warp_size) before += less(rows[own].value, rows[i].value) ? 0 : 1;
    if (i == own) i += warp_size;
    for (; i < rows.count(); i += warp_size) before += less(rows[i].value, rows[own].value) ? 1 : 0;
    standard_call<plus_operator, void> add;
    return gpu::warp_reduce(uninitialized<int>::of(before), warp_size, add).value;
  }
};

/// The most rows that one launch can sort.
template <class T>
inline constexpr int tile_sort_limit = detail::max(merge_shape(sizeof(T)).capacity(), rearrange_limit<T>);

/// Sorts from 1 to `tile_sort_limit` rows in place, with one launch.
template <class Rows, class Compare>
void enqueue_tile_sort(const call_scope& call, const Rows& rows, int n, const Compare& less) {
  if (n <= rearrange_limit<value_t<Rows>>) return gpu::enqueue_rearrange(call, rows, n, rank_among_all<Compare>{less});
  const merge_shape shape = merge_shape(sizeof(value_t<Rows>)).holding(n);
  gpu::launch(&sort_tiles_kernel<Rows, Compare>, call, 1, shape.bytes(), rows, nullptr, less, n, shape);
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
