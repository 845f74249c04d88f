// A thread's place in its warp, block and grid.
#pragma once

#include <ramjet/detail/cuda/tuning.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

inline constexpr unsigned all_lanes = 0xffffffffU;

/// The launch bound that caps a kernel's registers so that `Blocks` share a multiprocessor. With -rdc there is none:
/// a functor may call into another file, and the link fails if that function uses more.
template <int Blocks>
#ifdef __CUDACC_RDC__
inline constexpr int min_blocks = 0;
#else
inline constexpr int min_blocks = Blocks;
#endif

/// A block of `Threads`. A large one caps the registers too, so with -rdc it has the usual size.
template <int Threads>
inline constexpr int largest_block = min_blocks<1> == 0 ? block_size : Threads;

__device__ inline int thread_count() { return static_cast<int>(blockDim.x); }
__device__ inline int thread_index() { return static_cast<int>(threadIdx.x); }
__device__ inline int lane_index() { return thread_index() % warp_size; }
__device__ inline int warp_index() { return thread_index() / warp_size; }
__device__ inline int block_index() { return static_cast<int>(blockIdx.x); }
__device__ inline int block_count() { return static_cast<int>(gridDim.x); }

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
