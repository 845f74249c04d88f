// A block's counting sort by one digit. The rows stay where they are in shared memory, and it sorts a word for each:
//
//   | up to 16 bits of the row's code | its place in the tile |
#pragma once

#include <ramjet/detail/cuda/block/collectives.h>
#include <ramjet/detail/cuda/block/shared_memory.h>
#include <ramjet/detail/cuda/kernel/radix/code.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::radix {

inline constexpr int place_bits = 16;
inline constexpr u32 place_mask = (1U << place_bits) - 1;

/// A warp loads a batch of striped rows of words at once, and the words are padded to whole batches.
inline constexpr int batch_rows = 8, batch_words = batch_rows * warp_size, block_batch = block_warps * batch_words;

/// No tile has more, so that a thread can keep a bit for each of its words.
inline constexpr int fewest_place_bits = 14, most_words = 1 << fewest_place_bits;
static_assert(most_words <= 64 * block_size);

/// There is room for so many more words behind a tile's.
inline constexpr int sentinel_words = 40;

/// The start of the launch's shared memory.
__device__ inline u32* words() { return reinterpret_cast<u32*>(gpu::dynamic_shared()); }

/// Sets the first `count` words, a multiple of four, to zero.
__device__ inline void clear_words(int count) {
  for (int i = thread_index(); i < count / 4; i += block_size) reinterpret_cast<uint4*>(words())[i] = {};
  __syncthreads();
}

/// The padding has a value of its own, above all others.
inline constexpr u32 padding_digit = digit_values;
using counters_by_warp = int[block_warps][digit_values + 1];

/// A template, so that each kernel has its own variable: see shared_memory.h.
template <class Kernel>
__device__ counters_by_warp& digit_counters() {
  alignas(16) __shared__ counters_by_warp counters;
  return counters;
}

/// Where the words with one value of a digit have gone.
struct bin {
  int start, length;
};

__device__ inline void publish(u64* word, u64 value) {
  asm volatile("st.relaxed.gpu.b64 [%0], %1;" ::"l"(word), "l"(value) : "memory");
}

__device__ inline void clear_counters(counters_by_warp& counters) {
#pragma unroll
  for (int warp = 0; warp < block_warps; ++warp) counters[warp][thread_index()] = 0;
  __syncthreads();
}

/// Turns the warps' counts into the places of their first words, between two barriers, and returns the bin of the
/// calling thread's value. It publishes `status` plus that bin's length to `descriptor`, unless that is null.
__device__ inline bin start_bins(counters_by_warp& counters, u64* descriptor, u64 status) {
  __syncthreads();
  int before[block_warps], length = 0;
#pragma unroll
  for (int warp = 0; warp < block_warps; ++warp) {
    before[warp] = length;
    length += counters[warp][thread_index()];
  }
  if (descriptor) radix::publish(descriptor, status + static_cast<u64>(length));
  const int start = gpu::block_exclusive_sum(length);
#pragma unroll
  for (int warp = 0; warp < block_warps; ++warp) counters[warp][thread_index()] = start + before[warp];
  __syncthreads();
  return {start, length};
}

/// The places, from `next` on, of the lanes that have the common digit.
__device__ inline int place_by_vote(bool is_common, int& next) {
  const u32 alike = __ballot_sync(all_lanes, is_common);
  const int place = next + __popc(alike & low_bits(lane_index()));
  next += __popc(alike);
  return place;
}

/// A lane's place by the warp's `counters`, which it moves on. It takes the longer the more digits the lanes have.
__device__ inline int place_by_match(u32 digit, int* counters) {
  const u32 alike = __match_any_sync(all_lanes, digit);
  const int place = counters[digit] + __popc(alike & low_bits(lane_index()));
  __syncwarp();
  if (alike >> lane_index() == 1) counters[digit] = place + 1;
  __syncwarp();
  return place;
}

/// A word, and the digit by which it is to be sorted.
struct entry {
  u32 digit, word;
};

/// Fills `sorted` with the words of `entry_at(0)` to `entry_at(count - 1)`, in the order of their digits; it is also
/// called, in vain, for the padding. It ends with a barrier, and returns the bin of the calling thread's value.
/// `descriptor` and `status` are for `start_bins`.
///
/// Each word takes its place with an atomic addition, which is quicker than a vote on the digit. That is stable if
/// the lanes that hit one counter are served in order, which cards do and CUDA does not promise. So callers check the
/// result, and ask again with `by_vote` if it is wrong.
template <class Kernel, class EntryAt>
__device__ bin sort_words(u32* sorted, int count, EntryAt entry_at, bool by_vote, u64* descriptor = nullptr,
                          u64 status = 0) {
  auto& counters = radix::digit_counters<Kernel>();
  int* const mine = counters[warp_index()];
  const int batches = detail::ceil_div(count, batch_words), each = detail::ceil_div(batches, block_warps);
  const int begin = warp_index() * each * batch_words + lane_index(),
            end = ::min((warp_index() + 1) * each, batches) * batch_words;
  const auto for_each_batch = [&](auto visit) {
#pragma unroll 1
    for (int first = begin; first < end; first += batch_words) {
      entry rows[batch_rows];
#pragma unroll
      for (int row = 0; row < batch_rows; ++row) rows[row] = entry_at(first + row * warp_size);
      if (first - lane_index() + batch_words > count) {
        __syncwarp();  // keeps this a branch, which all but the last batch skip
#pragma unroll
        for (int row = 0; row < batch_rows; ++row) {
          if (first + row * warp_size >= count) rows[row].digit = padding_digit;
        }
      }
      visit(rows);
    }
  };

  radix::clear_counters(counters);
  u32 sample = 0;
  for_each_batch([&](const auto& rows) {
    sample = rows[0].digit;
#pragma unroll
    for (const auto [digit, word] : rows) atomicAdd(mine + digit, 1);
  });
  const bin own = radix::start_bins(counters, descriptor, status);
  if (lane_index() == 0) mine[padding_digit] = count;
  __syncwarp();

  // Atomics on one counter are serialised. A sample row chooses a method that avoids this if digits often repeat.
  const u32 lower_lanes = low_bits(lane_index()), like_sample = __match_any_sync(all_lanes, sample);
  const int different = __popc(__ballot_sync(all_lanes, (like_sample & lower_lanes) == 0));
  const u32 crowded = __ballot_sync(all_lanes, __popc(like_sample) >= 6);
  const auto place_all = [&](auto place_of) {
    for_each_batch([&](const auto& rows) {
      int places[batch_rows];
#pragma unroll
      for (int row = 0; row < batch_rows; ++row) places[row] = place_of(rows[row].digit);
#pragma unroll
      for (int row = 0; row < batch_rows; ++row) sorted[places[row]] = rows[row].word;
    });
  };
  if (by_vote || different <= 7) {
    place_all([&](u32 digit) { return radix::place_by_match(digit, mine); });
  } else if (crowded != 0) {  // the common value's counter moves to a register
    const u32 common = __shfl_sync(all_lanes, sample, radix::bit_width(crowded) - 1);
    int next = mine[common];
    place_all([&](u32 digit) {
      int place = radix::place_by_vote(digit == common, next);
      asm volatile("{ .reg .pred p; setp.ne.u32 p, %1, %2; @p atom.shared.add.s32 %0, [%3], 1; }"  // without a branch
                   : "+r"(place)
                   : "r"(digit), "r"(common), "r"(gpu::shared_address(mine + digit))
                   : "memory");
      return place;
    });
  } else {
    place_all([&](u32 digit) { return atomicAdd(mine + digit, 1); });
  }
  __syncthreads();
  return own;
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::radix
