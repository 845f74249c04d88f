// Finds the first true flag. As many blocks as fit on the GPU walk the tiles together, and stop once one has a hit.
#pragma once

#include <ramjet/detail/cuda/block/length.h>
#include <ramjet/detail/cuda/grid/gather.h>
#include <ramjet/detail/cuda/runtime/compute.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// The flags in a tile. A short input has small tiles, so that it spreads over the card.
template <class Flags>
RAMJET_HOST_DEVICE int find_tile(index_t n) {
  constexpr int most = lane_items(footprint<Flags>::bytes) * block_size;
  if (n <= tuning::one_block_items || n >= index_t{most} * tuning::reduce_spread) return most;
  return detail::ceil_div(static_cast<int>(n), tuning::reduce_spread * block_size) * block_size;
}

/// The calling thread's first true flag among `count` from `first` on, or `count`.
template <class Flags>
__device__ int search_tile(const Flags& flags, index_t first, int count) {
  using batch = typename plan<Flags>::type;
  constexpr int whole = lane_items(footprint<Flags>::bytes) * block_size;
  int hit = count;
  if (count < whole) {
    for (int i = thread_index(); i < count; i += block_size) {
      if (gpu::read(flags, first + i)) hit = detail::min(hit, i);
    }
    return hit;
  }
#pragma unroll 1
  for (int done = 0; done < whole; done += block_warps * batch::items) {
    const int start = done + warp_index() * batch::items;
    const int mine = start + lane_index() * batch::width;
    auto items = gpu::fetch<batch, true>(flags, first + mine);
    gpu::keep_loads_together();
    int offset = count;
    gpu::for_each_in_batch<batch::rows, batch::width, Flags>([&](int rows_after, int items_after) {
      const int row = batch::rows - 1 - rows_after, k = batch::width - 1 - items_after;
      if (items(row, k)) offset = row * batch::pitch + k;
    });
    hit = detail::min(hit, mine + offset);
  }
  return hit;
}

/// The last descriptor holds the earliest tile with a hit so far, inverted so that the largest word wins; words that
/// earlier launches left have smaller epochs.
template <class Flags, class Length, class Output>
__global__ void __launch_bounds__(block_size) find_kernel(Flags flags, Length length, tile_state states, Output out) {
  __shared__ uninitialized<index_t> sums[block_warps];
  standard_call<minimum_operator, index_t> earliest;
  const int workers = detail::max(block_count() - 1, 1);
  int count = block_warps;
  if (is_gathering_block()) {
    count = gpu::gather_totals(states, sums, earliest, workers);
  } else {
    auto* news = reinterpret_cast<unsigned long long*>(descriptor<index_t>(states, workers).words);
    const index_t n = gpu::block_length(length);
    const int size = gpu::find_tile<Flags>(n);
    index_t hit = n;
    for (index_t tile = block_index(); tile * size < n; tile += workers) {
      const auto word_for = [&](index_t at) {
        return static_cast<unsigned long long>(states.epoch) << 32 | ~static_cast<std::uint32_t>(at);
      };
      const bool more = (tile + workers) * size < n;
      // This load overlaps those of the tile.
      const unsigned long long heard =
          more && thread_index() == 0 ? *static_cast<volatile unsigned long long*>(news) : 0;
      const int flag_count = static_cast<int>(detail::min<index_t>(n - tile * size, size));
      if (const int i = gpu::search_tile(flags, tile * size, flag_count); i < flag_count) hit = tile * size + i;
      const bool beaten = heard > word_for(tile + workers);
      if (!__syncthreads_or(hit < n || beaten)) continue;
      if (thread_index() == 0 && workers > 1 && !beaten) atomicMax(news, word_for(tile));
      break;
    }
    const auto first = gpu::warp_reduce(uninitialized<index_t>::of(hit), warp_size, earliest);
    if (lane_index() == 0) sums[warp_index()] = first;
  }
  gpu::conclude(states, sums, count, workers, without_init{}, earliest, out);
}

template <class Flags, class Length, class Output>
void enqueue_find(call_scope& call, const Flags& flags, Length n, const Output& out) {
  constexpr auto kernel = &find_kernel<Flags, Length, Output>;
  const index_t workers =
      detail::min(detail::ceil_div<index_t>(gpu::capacity_of(n), gpu::find_tile<Flags>(gpu::capacity_of(n))),
                  gpu::most_workers<kernel>());
  const index_t blocks = gpu::with_gathering_block(workers);
  gpu::launch(kernel, call, blocks, 0, flags, n, gpu::descriptors_for(call, blocks, sizeof(index_t)), out);
}

template <class D, class Flags>
result_t<D, Flags> find_first(const policy<D>& exec, Flags first, Flags last) {
  const auto enqueue = [&](call_scope& call, auto n, auto found) {
    gpu::enqueue_find(call, gpu::lower(first), n, found);
  };
  return gpu::compute(exec, detail::length(first, last), enqueue,
                      [&](index_t found, index_t) { return ramjet::next(first, found); });
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
