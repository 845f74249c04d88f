// A reduction across the grid: each block publishes its total, and one more block, the last, folds those in order.
#pragma once

#include <ramjet/detail/cuda/grid/tile_state.h>
#include <ramjet/detail/cuda/thread/fetch.h>
#include <ramjet/detail/functional/init.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// One multiprocessor would take long to read all the totals of a wide `T`. So the last block of each group of so many
/// publishes for its group, and the gathering block reads only those.
template <class T>
inline constexpr int blocks_in_group = sizeof(T) > 32 ? warp_size : 1;

/// The last block's work: leaves the totals that the first `busy` blocks publish in `sums`, a warp's share in each, and
/// returns how many of those there are.
template <int Threads = block_size, class T, class Op>
__device__ int gather_totals(const tile_state& states, uninitialized<T>* sums, Op& op, int busy) {
  constexpr int group = blocks_in_group<T>;
  const int blocks = detail::ceil_div(busy, group);
  const int each = detail::ceil_div(blocks, Threads);
  const int threads = detail::ceil_div(blocks, each);
  const int begin = thread_index() * each, end = detail::min(begin + each, blocks);
  // One slow block should not hold up the reading of the others.
  constexpr int together = sizeof(T) <= 8 || integer_number<T> ? 5 : sizeof(T) <= 32 ? 3 : 1;
  uninitialized<T> total;
#pragma unroll 1
  for (int first = begin; first < end; first += together) {
    uninitialized<T> values[together];
    for (bool waiting = true; waiting;) {
      waiting = false;
#pragma unroll
      for (int i = 0; i < together; ++i) {
        const int publisher = detail::min((detail::min(first + i, end - 1) + 1) * group, busy) - 1;
        waiting |= descriptor<T>(states, publisher).poll(values[i]) == tile_status::invalid;
      }
      if (waiting) __nanosleep(100);
    }
    for (int i = 0; i < together; ++i) {
      if (first + i < end) total = first + i == begin ? values[i] : gpu::combine(op, total, values[i]);
    }
  }
  gpu::rejoin_warp();
  total = gpu::warp_reduce(total, detail::min(threads - warp_index() * warp_size, warp_size), op);
  if (lane_index() == 0) sums[warp_index()] = total;
  return detail::ceil_div(threads, warp_size);
}

/// Folds the first `count` of `sums`. The last block writes the answer; any other publishes its total for that one.
template <int Warps, class T, class Init, class Op, class Output>
__device__ void conclude(const tile_state& states, const uninitialized<T> (&sums)[Warps], int count,
                         [[maybe_unused]] int busy, const Init& init, Op& op, const Output& out) {
  __syncthreads();
  if (warp_index() != 0) return;
  uninitialized<T> total;
  if (lane_index() < count) total = sums[lane_index()];
  total = gpu::warp_reduce<Warps>(total, count, op);
  if constexpr (blocks_in_group<T> > 1) {
    const int earlier = block_index() % warp_size;
    if (block_index() < block_count() - 1 && (earlier == warp_size - 1 || block_index() == busy - 1)) {
      total = gpu::shuffle_index(total, 0);
      const descriptor<T> theirs(states, block_index() - earlier + lane_index());
      while (lane_index() < earlier && theirs.poll(total) == tile_status::invalid) __nanosleep(100);
      gpu::rejoin_warp();
      total = gpu::warp_reduce(total, earlier + 1, op);
    }
  }
  if (lane_index() != 0) return;
  if (block_index() < block_count() - 1)
    return descriptor<T>(states, block_index()).publish(tile_status::partial, total);
  if constexpr (has_init<Init>) total = gpu::combine(op, uninitialized<T>::of(detail::init_value<T>(init)), total);
  gpu::write(out, 0, total.value);
}

/// The blocks of a launch. A lone worker needs no other to gather its total.
inline index_t with_gathering_block(index_t workers) { return workers > 1 ? workers + 1 : 1; }

__device__ inline bool is_gathering_block() { return block_count() > 1 && block_index() == block_count() - 1; }

/// For a length that is read on the device, where only the first `busy` blocks have items. The others report that they
/// have read the length, which the result may replace. True in those; and in the last block if none is busy, which
/// then writes `init`.
template <class T, class Init, class Output>
__device__ bool stands_by(const tile_state& states, int busy, const Init& init, const Output& out) {
  if (block_index() < block_count() - 1) {
    if (block_index() >= busy && thread_index() == 0)
      descriptor<T>(states, block_index()).publish(tile_status::partial, uninitialized<T>());
    return block_index() >= busy;
  }
  uninitialized<T> ignored;
  for (int block = busy + thread_index(); block < block_count() - 1; block += static_cast<int>(blockDim.x)) {
    while (descriptor<T>(states, block).poll(ignored) == tile_status::invalid) __nanosleep(100);
  }
  __syncthreads();
  if (busy > 0 || thread_index() > 0) return busy == 0;
  if constexpr (has_init<Init>) {
    gpu::write(out, 0, detail::init_value<T>(init));
  } else {
    gpu::write(out, 0, init);
  }
  return true;
}

/// All blocks run at once, the gathering one too.
template <auto Kernel, int Threads = block_size>
index_t most_workers() {
  return detail::max<index_t>(gpu::resident_blocks<Kernel, 0, Threads>() - 1, 2);
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
