// Several steps in one launch, each of which needs all of the one before. Blocks draw tickets for the work, so a block
// only ever waits for blocks that are running, and the grid need not be resident all at once.
#pragma once

#include <ramjet/detail/cuda/thread/indices.h>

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
    for (; ticket_ < end_; ticket_ = draw()) {
      work(ticket_ - begin);
      ++done;
      // In a short phase this was probably the block's last piece, and others are waiting for it.
      if (count <= block_count()) report(done);
    }
    report(done);
  }

  /// Makes all that was shared out so far complete and visible.
  __device__ void wait() {
    if (thread_index() == 0 && awaited_ < end_) {
      const volatile unsigned long long& finished = counters_.finished;
      while (static_cast<index_t>(finished) < end_) __nanosleep(100);
      __threadfence();
    }
    awaited_ = end_;
    __syncthreads();
  }

 private:
  __device__ void report(unsigned long long& done) const {
    if (done == 0) return;
    __syncthreads();
    if (thread_index() == 0) {
      __threadfence();
      atomicAdd(&counters_.finished, done);
    }
    done = 0;
  }

  __device__ index_t draw() const {
    __shared__ index_t ticket;
    const auto drawn = static_cast<index_t>(thread_index() == 0 ? atomicAdd(&counters_.drawn, 1) : 0);
    __syncthreads();
    if (thread_index() == 0) ticket = drawn;
    __syncthreads();
    return ticket;
  }

  work_counters& counters_;
  index_t ticket_, end_ = 0, awaited_ = 0;
};

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
