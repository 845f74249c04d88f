// The merge sort for a length that only the device knows. The host enqueues the passes that the capacity needs, and
// the first of them do nothing if the range is shorter. Each launch has few blocks, which take tile after tile.
#pragma once

#include <ramjet/detail/cuda/kernel/sort/merge_sort.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

using looping_loads = span_loads<true, repeated_loads>;

/// A pass that `later` others follow.
struct counted_pass {
  const index_t* length;
  index_t tile;
  int later;
  merge_shape shape;
  stored_partition<pass_partition>* partitions;

  /// A pass over no rows, if the range does not need this one.
  __device__ merge_pass planned() const {
    const int earlier = gpu::merge_passes(*length, tile, most_ways) - 1 - later;
    index_t width = tile;
    for (int pass = 0; pass < earlier; ++pass) width *= most_ways;
    return {earlier < 0 ? 0 : *length, width, most_ways, shape, {partitions, {}}};
  }
};

template <class Rows, class Compare>
__global__ void __launch_bounds__(block_size)
    counted_tiles_kernel(Rows rows, value_t<Rows>* spare, Compare less, const index_t* length, merge_shape shape) {
  const index_t n = *length;
  if (gpu::merge_passes(n, shape.capacity(), most_ways) % 2 == 0) spare = nullptr;
#pragma unroll 1
  for (index_t tile = block_index(); tile * shape.capacity() < n; tile += block_count()) {
    gpu::sort_tile<looping_loads>(rows, spare, less, n, shape, tile);
    __syncthreads();
  }
}

template <class Rows, class Compare>
__global__ void __launch_bounds__(block_size) counted_partitions_kernel(Rows rows, Compare less, counted_pass counted) {
  const merge_pass pass = counted.planned();
#pragma unroll 1
  for (int i = block_index() * block_size + thread_index(); i < pass.blocks(); i += block_count() * block_size)
    pass.store_partition(rows, less, i);
}

template <class Pass>
__global__ void __launch_bounds__(block_size) counted_crossings_kernel(Pass counted) {
  const index_t count = counted.planned().blocks();
  for (int i = block_index() * block_size + thread_index(); i < count; i += block_count() * block_size)
    gpu::note_crossing(counted.partitions, i);
}

template <class Rows, class Output, class Compare>
__global__ void __launch_bounds__(block_size)
    counted_pass_kernel(Rows rows, Output out, Compare less, counted_pass counted) {
  const merge_pass pass = counted.planned();
  const auto blocks = static_cast<int>(pass.blocks());
#pragma unroll 1
  for (int block = block_index(); block < blocks; block += block_count()) {
    gpu::merge_tile_of_pass<looping_loads>(rows, out, less, pass, block, blocks);
    __syncthreads();
  }
}

template <class D, class Rows, class Compare>
void enqueue_merge_sort(const policy<D>& exec, const call_scope& call, const Rows& rows, const stored_length& n,
                        const Compare& less) {
  using T = value_t<Rows>;
  const auto [largest, shape] = gpu::sort_shapes<T, Compare>(n.capacity);
  const index_t tile = largest.capacity();
  const int passes = gpu::merge_passes(n.capacity, tile, most_ways);
  const index_t tiles = merge_pass{n.capacity, tile, most_ways, shape, {}}.blocks();  // no pass has more than the first
  const scratch<T, D> spare(exec, passes > 0 ? n.capacity : 0);
  const scratch<stored_partition<pass_partition>, D> partitions(exec, passes > 0 ? tiles : 0);
  const index_t blocks = detail::min<index_t>(tiles, tuning::counted_sort_blocks);
  const index_t searchers = detail::ceil_div<index_t>(tiles, block_size);

  gpu::launch(&counted_tiles_kernel<Rows, Compare>, call, blocks, largest.bytes(), rows, spare.data(), less, n.count,
              largest);
  const auto enqueue_pass = [&]<class From, class To>(const From& from, const To& to, const counted_pass& pass) {
    gpu::launch(&counted_partitions_kernel<From, Compare>, call, searchers, 0, from, less, pass);
    if (!is_known_order<Compare>) gpu::launch(&counted_crossings_kernel<counted_pass>, call, searchers, 0, pass);
    gpu::launch(&counted_pass_kernel<From, To, Compare>, call, blocks, pass.shape.bytes(), from, to, less, pass);
  };
  for (int later = passes - 1; later >= 0; --later) {
    const counted_pass pass{n.count, tile, later, shape, partitions.data()};
    later % 2 == 0 ? enqueue_pass(spare.data(), rows, pass) : enqueue_pass(rows, spare.data(), pass);
  }
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
