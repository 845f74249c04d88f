// Several steps in one launch, each of which needs all of the one before. Blocks draw tickets for the work, so a block
// only ever waits for blocks that are running, and the grid need not be resident all at once.
#pragma once

#include <ramjet/detail/cuda/thread/indices.h>

#include <cuda/std/utility>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// In device memory, and zero before the first ticket is drawn.
struct work_counters {
  alignas(128) unsigned long long drawn;
  alignas(128) unsigned long long finished;
};

/// Every block must ask for the same phases. One that starts late passes through the early ones without work, so
/// whatever decides on the phases must stay in memory, unchanged, to the end.
class work_queue {
 public:
  __device__ explicit work_queue(work_counters& counters) : counters_(counters), ticket_(draw()) {}

  /// Shares out `work(0)` to `work(count - 1)`, which start in that order.
  template <class Work>
  __device__ void share(index_t count, Work work) {
    const index_t begin = end_;
    end_ += count;
    unsigned long long done = 0;
#pragma unroll 1
    while (ticket_ < end_) {
      work(ticket_ - begin);
      ++done;
      // In a short phase this was probably the block's last piece, and others are waiting for it.
      ticket_ = draw(count <= block_count() ? ::cuda::std::exchange(done, 0) : 0);
    }
    if (done == 0) return;
    __syncthreads();
    report(done);
  }

  /// Makes all that was shared out so far complete and visible.
  __device__ void wait() {
    if (thread_index() == 0 && awaited_ < end_) {
      while (finished() < end_) __nanosleep(100);
    }
    awaited_ = end_;
    __syncthreads();
  }

 private:
  __device__ index_t finished() const {
    index_t count = 0;
    asm volatile("ld.acquire.gpu.b64 %0, [%1];" : "=l"(count) : "l"(&counters_.finished) : "memory");
    return count;
  }

  /// A barrier must come before it.
  __device__ void report(unsigned long long done) const {
    if (done != 0 && thread_index() == warp_size)
      asm volatile("red.release.gpu.add.u64 [%0], %1;" ::"l"(&counters_.finished), "l"(done) : "memory");
  }

  /// One warp draws a ticket while another reports what is `done`, so that their trips to memory overlap.
  __device__ index_t draw(unsigned long long done = 0) const {
    __shared__ index_t ticket;
    const auto drawn = static_cast<index_t>(thread_index() == 0 ? atomicAdd(&counters_.drawn, 1) : 0);
    __syncthreads();
    report(done);
    if (thread_index() == 0) ticket = drawn;
    __syncthreads();
    return ticket;
  }

  work_counters& counters_;
  index_t ticket_, end_ = 0, awaited_ = 0;
};

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
