// What reductions and scans of segments share. Each warp works through its stretch alone, and warps meet once, to pass
// on the totals of the segments that they leave open. The stretches depend only on the offsets and the card, so
// floating-point results have the same bits every time.
#pragma once

#include <ramjet/detail/cuda/grid/tile_state.h>
#include <ramjet/detail/cuda/kernel/segmented/narrow_sum_tile.h>
#include <ramjet/detail/cuda/kernel/segmented/wide_sum_tile.h>
#include <ramjet/detail/functional/init.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

template <class T>
using sum_tile = std::conditional_t<narrow_total<T>, narrow_sum_tile<T>, wide_sum_tile<T>>;

template <class T>
inline constexpr int sum_blocks = min_blocks<tuning::segment_sum_blocks(sizeof(T))>;

template <class T>
struct warp_totals {
  uninitialized<T> of_warp[block_warps];
};

template <class T>
struct warp_tiles {
  sum_tile<T> of_warp[block_warps];
};

/// The calling warp's tile.
template <class T>
__device__ sum_tile<T>& warp_tile() {
  return gpu::block_shared<warp_tiles<T>>().of_warp[warp_index()];
}

/// The running total of the item before number `i` of a scanned tile. It chooses between values: given `?:` on a wide
/// local object and a shared one, nvcc 13.0 moves the stores to the local one out of the enclosing loop.
template <class T>
__device__ uninitialized<T> total_before(sum_tile<T>& tile, int i, const open_total<T>& open) {
  uninitialized<T> total = open.sum;
  if (i > 0) total = tile[i - 1];
  return total;
}

/// The path of a launch that sums with `Op`. A bare operator is so quick that a warp may as well take a whole tile.
template <class T, class Op, class Offsets>
__device__ warp_path<Offsets> path_for_sums(const Offsets& offsets, index_t segments) {
  constexpr int tile = detail::max(sum_tile<T>::size, warp_size);
  return {offsets, segments, commutes<Op, T> ? tile : detail::min(tile, 4 * warp_size)};
}

/// The one step at which warps meet. Every warp leaves its `open` total, and each block publishes that of the segment
/// that is open at its end. If `wanted`, a warp gets the total of its first segment's items in earlier stretches:
///
///   stretch   | block 0      | block 1      | block 2
///   segment        [----------------------------------- w ---]
///   w adds up      block 0's,  block 1's,     and its own block's earlier warps' totals
template <class T, class Offsets, class Op>
__device__ open_total<T> exchange_totals(const warp_path<Offsets>& path, const tile_state& states,
                                         const path_part& part, const open_total<T>& open, bool wanted, Op& op) {
  uninitialized<T>* const of_warp = gpu::block_shared<warp_totals<T>>().of_warp;
  if (lane_index() == 0 && open.exists) of_warp[warp_index()] = open.sum;
  __syncthreads();

  // Folds what the blocks from `first_block` on have published, and then this block's warps from `first_warp` to `end`.
  const int ours = block_index() * block_warps;
  const auto fold = [&](int first_block, int first_warp, int end) {
    const int skipped = detail::max(first_warp - ours, 0);
    const auto item = [&](int k) {
      if (k >= block_index()) return of_warp[k - block_index() + skipped];
      uninitialized<T> total;
      while (descriptor<T>(states, k).poll(total) == tile_status::invalid) __nanosleep(100);
      return total;
    };
    open_total<T> total;
#pragma unroll 1
    for (int first = first_block, last = block_index() + end - skipped; first < last; first += warp_size) {
      uninitialized<T> mine;
      if (first + lane_index() < last) mine = item(first + lane_index());
      gpu::rejoin_warp();
      total.append(gpu::reduce_lanes(mine, detail::min(last - first, warp_size), op), op);
    }
    return total;
  };
  if (warp_index() == block_warps - 1 && open.exists) {
    const open_total<T> total = fold(block_index(), path.first_warp(part.end.segment), block_warps);
    if (lane_index() == 0) descriptor<T>(states, block_index()).publish(tile_status::partial, total.sum);
  }
  open_total<T> before;
  if (wanted && path.offset(part.begin.segment) < part.begin.item) {
    const int first = path.first_warp(part.begin.segment);
    before = fold(first / block_warps, first, warp_index());
  }
  return before;
}

template <auto Kernel, class... Arguments>
void enqueue_segment_sums(const call_scope& call, std::size_t total_bytes, const Arguments&... arguments) {
  const index_t blocks = gpu::resident_blocks<Kernel>();
  const tile_state states = call.new_tile_state(static_cast<std::size_t>(blocks) * descriptor_bytes(total_bytes));
  gpu::launch(Kernel, call, blocks, 0, arguments..., states);
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
