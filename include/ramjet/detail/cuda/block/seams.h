// Threads that share a merge each search for their own start on the merge path. A seam is where one thread's part ends
// and the next one's starts. If the comparison is no strict weak order, or the input is not sorted, the two may differ:
// the seam is torn, and items would be lost or doubled.
#pragma once

#include <ramjet/detail/cuda/thread/indices.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// Where on the merge path a thread's part starts and ends, in any units that are not negative.
struct path_ends {
  static constexpr int anywhere = -1;  // the start of a thread that is idle, or the first in its merge
  int from = anywhere, to = 0;
};

/// Compares the start of each thread's part with the end of the one before. Every thread makes each call, and a barrier
/// must come between a `post` and the questions, and between those and the next `post`.
class seams {
 public:
  __device__ void post(path_ends mine) {
    const int previous = __shfl_up_sync(all_lanes, mine.to, 1);
    mine_is_torn_ = lane_index() > 0 && is_torn({mine.from, previous});
    const bool within_warp = __any_sync(all_lanes, mine_is_torn_);
    from_ = mine.from;
    if (lane_index() == 0) at_warp(warp_index()).from = within_warp ? INT32_MAX : mine.from;
    if (lane_index() == warp_size - 1) at_warp((warp_index() + 1) % block_warps).to = mine.to;
  }

  /// Whether any seam of the block is torn.
  __device__ static bool any_torn() { return __any_sync(all_lanes, is_torn(at_warp(lane_index() % block_warps))); }

  /// Whether a seam is torn among the threads that pass the same `leader`, a thread's index. It has barriers.
  __device__ bool torn_in_merge(int leader) const {
    __shared__ unsigned leaders[block_warps];
    if (thread_index() < block_warps) leaders[thread_index()] = 0;
    __syncthreads();
    if (lane_index() > 0 ? mine_is_torn_ : is_torn({from_, at_warp(warp_index()).to}))
      atomicOr(&leaders[leader / warp_size], 1U << leader % warp_size);
    __syncthreads();
    return leaders[leader / warp_size] >> leader % warp_size & 1;
  }

 private:
  __device__ static bool is_torn(path_ends seam) { return seam.from != path_ends::anywhere && seam.from != seam.to; }

  /// The start of a warp's first part, and the end of the part before that.
  __device__ static path_ends& at_warp(int warp) {
    __shared__ int2 all[block_warps];
    return reinterpret_cast<path_ends&>(all[warp]);
  }

  int from_ = path_ends::anywhere;
  bool mine_is_torn_ = false;
};

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
