// What the radix sort's blocks share, and how they list jobs and find them.
#pragma once

#include <ramjet/detail/cuda/grid/work_queue.h>
#include <ramjet/detail/cuda/kernel/merge/merge_path.h>
#include <ramjet/detail/cuda/kernel/radix/bare_pass.h>
#include <ramjet/detail/cuda/kernel/radix/plan.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::radix {

/// What the blocks of one job share. It starts as zeros.
template <int Count>
struct job_control {
  work_counters counters;
  bool too_many_keys;                     // for `few_keys`
  bool has_inversion;                     // after the passes
  digit_histogram<Count> guessed, exact;  // the second only if the guessed layout was wrong
};

/// Each level of jobs settles a digit at least, so no key has more levels.
inline constexpr int most_levels = 40;

/// The kernel clears this itself, which is 4 microseconds quicker than a memset.
template <int Count>
struct control {
  struct level {
    unsigned long long listed;  // | jobs, 32 bits | their workers, 32 bits |
    int started, finished;      // of the workers
  } levels[most_levels];
  bare_pass bare_passes[group_digits];
  work_counters last_counters;
  job_control<Count> first;
  digit_histogram<Count> lower;  // the first job's next four digits, if they get passes too
};

/// The scratch memory beside the spare arrays.
template <int Count>
struct workspace {
  control<Count>* shared;
  job_control<Count>* controls;  // for the jobs of the present level, and before those for `few_keys`
  job* lists[2];                 // for even and odd levels
  u64* descriptors;
};

/// Sets the `part`-th of `parts` pieces of [begin, end) to zero.
__device__ inline void clear_memory(void* begin, void* end, index_t part = 0, index_t parts = 1) {
#pragma unroll 1
  for (u64* word = static_cast<u64*>(begin) + part * block_size + thread_index(); word < end;
       word += parts * block_size)
    *word = 0;
}

/// One thread lists a bucket as a job of the next level, if it is large enough.
template <int Count>
__device__ bool list_job(const workspace<Count>& memory, const plan& sizes, job bucket) {
  if (bucket.size() < sizes.job_rows || bucket.level == most_levels - 1) return false;
  if (thread_index() != 0) return true;
  bucket.workers = static_cast<int>(detail::min<index_t>(bucket.size() / sizes.worker_rows + 1, sizes.blocks));
  const u64 before =
      atomicAdd(&memory.shared->levels[bucket.level].listed, (1ULL << 32) + static_cast<u64>(bucket.workers));
  bucket.first_worker = static_cast<int>(before & UINT32_MAX);
  memory.lists[bucket.level % 2][before >> 32] = bucket;
  return true;
}

/// One thread waits for another block's work.
template <class Done>
__device__ void await(Done done) {
  while (!done()) __nanosleep(100);
  __threadfence();
}

/// Replaces `rows` by the next job that needs a worker, and returns its place in the list, or -1 if there is none. A
/// level starts when all workers have left the one before, whose controls it takes over.
template <int Count>
static __device__ __noinline__ int next_job(const workspace<Count>& memory, job& rows) {
  __shared__ int level, worker;
  __syncthreads();
  if (thread_index() == 0) {
    __threadfence();
    if (rows.level > 0) atomicAdd(&memory.shared->levels[rows.level].finished, 1);
    for (level = ::max(rows.level, 1), worker = -1;; ++level) {
      auto& present = memory.shared->levels[level];
      const auto workers = static_cast<int>(present.listed & UINT32_MAX);
      if (workers == 0) break;
      if (const int drawn = atomicAdd(&present.started, 1); drawn < workers) {
        worker = drawn;
        break;
      }
      radix::await([&] { return static_cast<volatile int&>(present.finished) == workers; });
    }
  }
  __syncthreads();
  if (worker < 0) return -1;

  job* const list = memory.lists[level % 2];
  const auto jobs = static_cast<index_t>(memory.shared->levels[level].listed >> 32);
  const index_t own = gpu::warp_bisect(0, jobs, [&](index_t i) { return list[i].first_worker <= worker; }) - 1;
  const bool clears = list[own].first_worker == worker;
  if (clears) radix::clear_memory(memory.controls + own, &memory.controls[own].exact);
  __syncthreads();
  if (thread_index() == 0) {
    volatile bool& ready = list[own].ready;
    __threadfence();
    if (clears) ready = true;
    radix::await([&] { return ready; });
    rows = list[own];
  }
  __syncthreads();
  return static_cast<int>(own);
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::radix
