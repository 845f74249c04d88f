// From Hopper on, the Tensor Memory Accelerator (TMA) moves a whole tile between global and shared memory without
// passing it through registers. On earlier cards `has_tma` is false, these do nothing, and threads do the copying.
#pragma once

#include <ramjet/detail/cuda/block/shared_memory.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// Addresses and sizes must be multiples of this.
inline constexpr int tma_unit = 16;

/// Loads that are in flight together. One block-wide object per kernel; thread 0 issues them. Unless they are
/// `Used`, it is only the barrier at the end.
template <bool Used>
class tma_loads {
 public:
  __device__ tma_loads() {
    if constexpr (has_tma && Used) {
      __shared__ std::uint64_t barrier;
      barrier_ = shared_address(&barrier);
      if (thread_index() != 0) return;
      asm volatile("mbarrier.init.shared::cta.b64 [%0], 1;\n fence.proxy.async.shared::cta;" ::"r"(barrier_)
                   : "memory");
    }
  }

  __device__ void start([[maybe_unused]] void* to, [[maybe_unused]] const void* from,
                        [[maybe_unused]] int bytes) const {
    if constexpr (has_tma && Used) {
      if (thread_index() != 0) return;
      asm volatile(
          "mbarrier.expect_tx.relaxed.cta.shared::cta.b64 [%3], %2;\n"
          "cp.async.bulk.shared::cta.global.mbarrier::complete_tx::bytes [%0], [%1], %2, [%3];" ::"r"(
              shared_address(to)),
          "l"(__cvta_generic_to_global(from)), "r"(bytes), "r"(barrier_)
          : "memory");
    }
  }

  /// Waits for the loads, and is a barrier for the block.
  __device__ void finish() const {
    if constexpr (has_tma && Used) {
      if (thread_index() == 0) asm volatile("mbarrier.arrive.shared::cta.b64 _, [%0];" ::"r"(barrier_) : "memory");
    }
    __syncthreads();
    if constexpr (has_tma && Used) {
      for (unsigned done = 0; !done;) {
        asm volatile("{ .reg .pred p; mbarrier.try_wait.parity.shared::cta.b64 p, [%1], 0; selp.u32 %0, 1, 0, p; }"
                     : "=r"(done)
                     : "r"(barrier_)
                     : "memory");
      }
    }
  }

 private:
  unsigned barrier_ = 0;
};

/// Stores what the block has written to shared memory. Every thread calls it, and it starts with a barrier.
__device__ inline void tma_store([[maybe_unused]] void* to, [[maybe_unused]] const void* from,
                                 [[maybe_unused]] int bytes) {
  if constexpr (has_tma) {
    asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
    __syncthreads();
    if (thread_index() != 0) return;
    asm volatile(
        "cp.async.bulk.global.shared::cta.bulk_group [%0], [%1], %2;\n"
        "cp.async.bulk.commit_group;\n"
        "cp.async.bulk.wait_group.read 0;" ::"l"(__cvta_generic_to_global(to)),
        "r"(shared_address(from)), "r"(bytes)
        : "memory");
  }
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
