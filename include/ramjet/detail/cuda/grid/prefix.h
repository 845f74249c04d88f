// A scan across the grid of one total from each thread.
#pragma once

#include <ramjet/detail/cuda/grid/look_back.h>
#include <ramjet/detail/cuda/grid/tiling.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// Whether anything comes before the calling thread's run.
template <class Init>
__device__ bool has_prefix() {
  return has_init<Init> || block_index() > 0 || thread_index() > 0;
}

/// Given the total of the run of each of the first `threads`, returns the total of `init` and of every item before that
/// run, if `has_prefix`. Every thread calls it. `of_warp`, in shared memory, holds each warp's total and then its
/// prefix.
template <int Warps, class T, class Init, class Op>
__device__ uninitialized<T> thread_prefix(int threads, const tile_state& states, uninitialized<T> total,
                                          const Init& init, Op& op, uninitialized<T> (&of_warp)[Warps]) {
  const int lanes = detail::min(threads - warp_index() * warp_size, warp_size);
  total = gpu::warp_scan(total, lanes, op);
  if (lane_index() == lanes - 1) of_warp[warp_index()] = total;
  const uninitialized<T> in_warp = gpu::shuffle_up(total, 1);
  gpu::scan_parts(states, of_warp, detail::ceil_div(threads, warp_size), init, op);

  const bool follows = has_init<Init> || block_index() > 0;
  if (thread_index() >= threads || (warp_index() == 0 && !follows)) return in_warp;
  return lane_index() == 0 ? of_warp[warp_index()] : gpu::combine(op, of_warp[warp_index()], in_warp);
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
