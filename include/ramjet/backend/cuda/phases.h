// Several steps in one launch, each of which needs all of the one before. Blocks draw tickets for the work, so a block
// only ever waits for blocks that are running, and the grid need not be resident all at once.
#pragma once

#include <ramjet/backend/cuda/launch.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// In device memory, and zero before the first ticket is drawn.
struct phase_counters {
  alignas(128) unsigned long long drawn;
  alignas(128) unsigned long long finished;
};

/// Every block must ask for the same phases. One that starts late passes through the early ones without work, so
/// whatever decides on the phases must stay in memory, unchanged, to the end.
class phases {
 public:
  __device__ explicit phases(phase_counters& counters) : counters_(counters), ticket_(draw()) {}

  /// Shares out `work(0)` to `work(count - 1)`, which start in that order.
  template <class Work>
  __device__ void share(index_t count, Work work) {
    const index_t begin = end_;
    end_ += count;
    unsigned long long done = 0;
#pragma unroll 1
    for (; ticket_ < end_; ticket_ = draw(), ++done) work(ticket_ - begin);
    if (done == 0 || thread_index() != 0) return;
    __threadfence();
    atomicAdd(&counters_.finished, done);
  }

  /// Makes all that was shared out so far complete and visible.
  __device__ void wait() const {
    if (thread_index() == 0) {
      const volatile unsigned long long& finished = counters_.finished;
      while (static_cast<index_t>(finished) < end_) __nanosleep(100);
      __threadfence();
    }
    __syncthreads();
  }

 private:
  __device__ index_t draw() const {
    __shared__ index_t ticket;
    const auto drawn = static_cast<index_t>(thread_index() == 0 ? atomicAdd(&counters_.drawn, 1) : 0);
    __syncthreads();
    if (thread_index() == 0) ticket = drawn;
    __syncthreads();
    return ticket;
  }

  phase_counters& counters_;
  index_t ticket_, end_ = 0;
};

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
