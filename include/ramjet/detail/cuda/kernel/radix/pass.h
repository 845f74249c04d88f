// One stable pass over one digit, a tile at a time, in the manner of Onesweep (Adinets and Merrill, 2022).
#pragma once

#include <ramjet/detail/cuda/kernel/radix/table.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::radix {

/// The decoupled look-back of a pass. Each tile has a descriptor for every value of the digit:
///
///   | status, 8 bits | count, 56 bits |
///
/// The status is `2 * pass + 1` for the tile's own count, and one more for an inclusive prefix. What earlier passes
/// left is lower than both, and so reads as invalid.
struct digit_look_back {
  static constexpr int count_bits = 56;
  u64* descriptors;  // the calling thread's word of tile 0, or null for a block that works alone
  int pass;

  __device__ u64 status(bool inclusive) const { return static_cast<u64>(2 * pass + (inclusive ? 2 : 1)) << count_bits; }
  __device__ u64* descriptor(index_t tile) const { return descriptors ? descriptors + tile * digit_values : nullptr; }

  /// The rows with the calling thread's value in all earlier tiles.
  __device__ index_t look_back(index_t tile, int length) const {
    constexpr int at_once = 4;
    u64 sum = 0;
    for (index_t nearest = tile - 1; nearest >= 0;) {
      u64 seen[at_once];
#pragma unroll
      for (int i = 0; i < at_once; ++i) {
        const u64* word = descriptors + detail::max<index_t>(nearest - i, 0) * digit_values;
        asm volatile("ld.relaxed.gpu.b64 %0, [%1];" : "=l"(seen[i]) : "l"(word) : "memory");
      }
#pragma unroll
      for (const u64 word : seen) {
        if (word < status(false) || nearest < 0) break;
        sum += word;
        nearest = word < status(true) ? nearest - 1 : -1;
      }
    }
    sum %= u64{1} << count_bits;
    radix::publish(descriptor(tile), status(true) + sum + static_cast<u64>(length));
    return static_cast<index_t>(sum);
  }
};

/// Moves `count` rows from `first` on from `side` to side `to`, by the digit that follows `skipped` bits. The rows with
/// the calling thread's value go to `start`, behind those of the earlier tiles. Returns how many those are, or -1 if
/// they came out of order; a second try `by_vote` then writes to the same places.
template <class Table>
static __device__ __noinline__ int try_tile(const Table& table, const layout<Table::limb_count>& code, int skipped,
                                            int side, int to, index_t first, int count, index_t start,
                                            digit_look_back earlier, index_t tile, bool by_vote) {
  __shared__ index_t shifts[digit_values];
  window<Table::limb_count> digit;
  const auto keys = table.load_keys(side, first, count, [&] { digit = code.bits(skipped, digit_bits); });
  const bin mine = radix::sort_words<Table>(
      words(), count,
      [&](int i) {
        const u32 value = digit(keys[i]);
        return entry{value, (value << place_bits) + static_cast<u32>(i)};
      },
      by_vote, by_vote ? nullptr : earlier.descriptor(tile), earlier.status(false));
  if (!by_vote)
    shifts[thread_index()] = start + (earlier.descriptors ? earlier.look_back(tile, mine.length) : 0) - mine.start;
  if (thread_index() == 0) words()[count] = ~0U;  // a sentinel for the check of their order
  __syncthreads();
  bool stable = true;
  table.move_rows(keys, side, first, count, to, [&](u32 i) {
    const u32 word = words()[i];
    stable &= word <= words()[i + 1];
    return route{word & place_mask, shifts[word >> place_bits] + i};
  });
  return __syncthreads_and(stable) ? mine.length : -1;
}

/// Moves the rows [first, end), a tile at a time. More than one tile cannot look back.
template <class Table>
__device__ void move_tiles(const Table& table, const layout<Table::limb_count>& code, int skipped, int side, int to,
                           index_t first, index_t end, index_t start, digit_look_back earlier, index_t tile) {
#pragma unroll 1
  for (bool by_vote = false; first < end;) {
    const auto count = static_cast<int>(detail::min<index_t>(table.capacity, end - first));
    const int length = radix::try_tile(table, code, skipped, side, to, first, count, start, earlier, tile, by_vote);
    by_vote = length < 0;
    if (by_vote) continue;
    start += length;
    first += count;
  }
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::radix
