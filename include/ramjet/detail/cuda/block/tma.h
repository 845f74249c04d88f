// From Hopper on, the Tensor Memory Accelerator (TMA) moves a whole tile between global and shared memory without
// passing it through registers. On earlier cards `has_tma` is false, and threads do the copying.
#pragma once

#include <ramjet/detail/cuda/block/shared_memory.h>
#include <ramjet/detail/cuda/thread/async_copy.h>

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
    if constexpr (has_tma && Used) await();
  }

  /// In place of `finish`: thread 0 alone waits, and then frees the mbarrier for another object.
  __device__ void retire() const {
    if constexpr (has_tma && Used) {
      if (thread_index() != 0) return;
      asm volatile("mbarrier.arrive.shared::cta.b64 _, [%0];" ::"r"(barrier_) : "memory");
      await();
      asm volatile("mbarrier.inval.shared::cta.b64 [%0];" ::"r"(barrier_) : "memory");
    }
  }

 private:
  __device__ void await() const {
    for (unsigned done = 0; !done;) {
      asm volatile("{ .reg .pred p; mbarrier.try_wait.parity.shared::cta.b64 p, [%1], 0; selp.u32 %0, 1, 0, p; }"
                   : "=r"(done)
                   : "r"(barrier_)
                   : "memory");
    }
  }

  unsigned barrier_ = 0;
};

/// `tma_loads` for a kernel that loads again and again, perhaps what it has written itself. Earlier cards copy the same
/// bytes with all threads. A barrier must come between the last use of the target and the constructor.
class repeated_loads {
 public:
  __device__ repeated_loads() {
    // TMA works through the async proxy, which without this fence may miss the threads' earlier accesses.
    if constexpr (has_tma) {
      if (thread_index() == 0) asm volatile("fence.proxy.async;" ::: "memory");
    }
  }

  __device__ void start(void* to, const void* from, int bytes) const {
    loads_.start(to, from, bytes);
#pragma unroll 2
    for (int i = thread_index(); !has_tma && i < bytes / tma_unit; i += block_size)
      gpu::start_async_copy(static_cast<uint4*>(to) + i, static_cast<const uint4*>(from) + i);
  }

  /// Waits for the loads, and is a barrier for the block.
  __device__ void finish() const {
    if constexpr (!has_tma) gpu::finish_async_copies();
    loads_.retire();
    __syncthreads();
  }

 private:
  tma_loads<true> loads_;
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
