// A block's sort of words that are spread evenly. A counting sort by their top bits leaves bins of a few words each.
// Threads then sort windows of words in registers, and merge across the windows' seams until nothing changes:
//
//   words    . . . . . . . . . . . . . . . . . . . . .
//   sort     [ 12 |  16  ][ 12 |  16  ][ 12 |  16  ]
//   merge         [  16  | 12 ][  16  | 12 ]
#pragma once

#include <ramjet/detail/cuda/kernel/radix/words.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::radix {

inline constexpr int bin_count = 2048;

/// A window is an odd number of 16-byte words, so that neighbouring threads' windows start in different banks.
inline constexpr int long_part = 16, short_part = 12, window_words = long_part + short_part;
static_assert(window_words + short_part <= sentinel_words);

/// The comparators of Batcher's odd-even merge sort that join a window's sorted runs of `from` words into runs of `to`.
struct network {
  int low[160] = {}, high[160] = {};
  std::size_t size = 0;

  constexpr network(int from, int to) {
    for (int width = from; width < to; width *= 2) {
      for (int gap = width; gap > 0; gap /= 2) {
        for (int i = 0; i + gap < window_words; ++i) {
          if ((i / gap % 2 == 0) != (gap == width) || i / (2 * width) != (i + gap) / (2 * width)) continue;
          low[size] = i;
          high[size++] = i + gap;
        }
      }
    }
  }
};
template <int From, int To>
inline constexpr network network_for{From, To};

__device__ inline void order_two(u32& low, u32& high) {
  const u32 least = ::min(low, high);
  high = ::max(low, high);
  low = least;
}

template <int From, int To>
__device__ void join_runs(u32 (&window)[window_words]) {
  [&]<std::size_t... I>(std::index_sequence<I...>) {
    constexpr int low[] = {network_for<From, To>.low[I]...}, high[] = {network_for<From, To>.high[I]...};
    (radix::order_two(window[low[I]], window[high[I]]), ...);
  }(std::make_index_sequence<network_for<From, To>.size>{});
}

/// Sorts `count` words, each of which is near its place. Returns false if they are not. It ends with a barrier.
template <class Table>
static __device__ __noinline__ bool sort_windows(int count) {
#pragma unroll 1
  for (int round = 0; round < tuning::radix_window_rounds; ++round) {
    const bool shifted = round % 2 != 0;
    bool changed = round == 0;
#pragma unroll 1
    for (int first = thread_index() * window_words + (shifted ? short_part : 0); first < count;
         first += block_size * window_words) {
      u32* const at = words() + first;
      const int seam = shifted ? long_part : short_part;
      if (round > 1 && at[seam - 1] <= at[seam]) continue;
      changed = true;
      u32 window[window_words];
#pragma unroll
      for (int i = 0; i < window_words; i += 4) {  // the long part first
        const u32* const part = i < long_part ? at + (shifted ? 0 : short_part) : at - (shifted ? 0 : long_part);
        const uint4 four = *reinterpret_cast<const uint4*>(part + i);
        memcpy(window + i, &four, sizeof four);
      }
      if (round == 0) radix::join_runs<1, long_part>(window);
      radix::join_runs<long_part, 2 * long_part>(window);
#pragma unroll
      for (int i = 0; i < window_words; i += 4)
        *reinterpret_cast<uint4*>(at + i) = {window[i], window[i + 1], window[i + 2], window[i + 3]};
    }
    if (!__syncthreads_or(changed || round == 1)) return true;
  }
  return false;
}

/// Fills the words with `word_at(0)` to `word_at(count - 1)` in ascending order. The high half of a word times `scale`
/// is its bin. Returns false if a bin has too many words, or they take too long. It ends with a barrier.
template <class Table, class WordAt>
__device__ bool sort_by_bins(int count, WordAt word_at, u32 scale) {
  static_assert(bin_count == 8 * block_size && sizeof(counters_by_warp) >= 4 * bin_count);
  u32* const bins = reinterpret_cast<u32*>(radix::digit_counters<Table>());
  uint4* const own_bins = reinterpret_cast<uint4*>(bins) + 2 * thread_index();
  own_bins[0] = own_bins[1] = {};
  if (thread_index() < sentinel_words) words()[count + thread_index()] = ~0U;
  __syncthreads();
  gpu::for_share<8>(0, count, word_at, [&](u32 word) { atomicAdd(bins + __umulhi(word, scale), 1); });
  __syncthreads();

  u32 own[8], total = 0, largest = 0;
  const uint4 counts[] = {own_bins[0], own_bins[1]};
  memcpy(own, counts, sizeof own);
#pragma unroll
  for (u32& each : own) {
    const u32 size = each;
    each = total;
    total += size;
    largest = ::max(largest, size);
  }
  const u32 start = gpu::block_exclusive_sum(total);
  own_bins[0] = {start + own[0], start + own[1], start + own[2], start + own[3]};
  own_bins[1] = {start + own[4], start + own[5], start + own[6], start + own[7]};
  if (__syncthreads_or(largest > tuning::radix_largest_bin)) return false;

  constexpr int together = 8;
  int first = thread_index();
#pragma unroll 1
  for (; first + (together - 1) * block_size < count; first += together * block_size) {
    u32 held[together], places[together];
#pragma unroll
    for (int k = 0; k < together; ++k) held[k] = word_at(first + k * block_size);
#pragma unroll
    for (int k = 0; k < together; ++k) places[k] = atomicAdd(bins + __umulhi(held[k], scale), 1);
#pragma unroll
    for (int k = 0; k < together; ++k) words()[places[k]] = held[k];
  }
#pragma unroll 1
  for (; first < count; first += block_size) {
    const u32 word = word_at(first);
    words()[atomicAdd(bins + __umulhi(word, scale), 1)] = word;
  }
  __syncthreads();
  return radix::sort_windows<Table>(count);
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::radix
