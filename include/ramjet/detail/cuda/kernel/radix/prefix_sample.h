// Digits that are each uniform may still be correlated, which their histograms cannot show. So the radix sort also
// counts the prefixes of a sample of its codes, in a hash table for each number of top digits.
#pragma once

#include <ramjet/detail/common/key_sample.h>
#include <ramjet/detail/cuda/kernel/radix/table.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::radix {

/// It starts as zeros. The arrays go by the number of top digits, and their last entries are for whole keys.
struct prefix_sample {
  static constexpr int whole = group_digits + 1;
  int size;
  bool skewed[whole + 1];                 // so many rows share one prefix that its bucket would not fit on chip
  int prefixes[whole + 1];                // about how many different ones there are
  int once[whole + 1], twice[whole + 1];  // about how many of those came so often
  bool has_hot_prefix;                    // of `group_digits`: one came more often than chance explains

  /// Whether there are clearly fewer prefixes of so many `digits` than if they took so many `values` evenly.
  __device__ bool is_clumped(int digits, float values) const {
    return static_cast<float>(prefixes[digits]) < 0.87F * expected_prefixes(fminf(values, 1e5F));
  }

  /// Whether some or most prefixes of `group_digits` have more of the `n` rows than a bin of the local sort holds.
  __device__ bool overfills_bins(float n) const {
    const float fewest = fminf(expected_prefixes(n / tuning::radix_largest_bin), 0.97F * expected_prefixes(1e6F));
    return has_hot_prefix || static_cast<float>(prefixes[group_digits]) < fewest;
  }

  /// Whether there are far fewer prefixes than the sample has keys. Keys that come once, but hardly ever twice, are
  /// strays: a sign of very many.
  __device__ bool are_few(int digits) const {
    const key_sample seen{size, prefixes[digits], once[digits], twice[digits]};
    return 6 * seen.expected_keys() <= size && seen.once <= 3 * seen.twice + 3;
  }

  /// The share of the prefixes of `more` digits that `fewer` do not tell apart.
  __device__ float merged_share(int fewer, int more) const {
    return __fdividef(static_cast<float>(prefixes[more] - prefixes[fewer]), static_cast<float>(prefixes[more]));
  }

  /// Keys of one limb need no table for whole keys.
  RAMJET_HOST_DEVICE static constexpr int tables_for(int limbs) { return limbs == 1 ? group_digits : whole; }

  /// A block fills the tables for `first` digits, and for every `step` more.
  template <class Table, int Count>
  __device__ void take(const Table& table, const job& rows, const layout<Count>& under, int first, int step) {
    constexpr int tables = tables_for(Count);
    const int doublings = rows.size() >= tuning::radix_long_rows ? 2 : 0;
    if (thread_index() == 0) size = batch * block_size << doublings;
    const index_t gap = rows.size() / (batch * block_size) >> doublings;
    const auto bits = under.bits(0, group_bits);
    const auto keys = table.keys_at(rows.side, rows.begin);
    radix::clear_words(tables * slots);
#pragma unroll 1
    for (int round = 0; round < 1 << doublings; ++round) {
      u32 groups[batch], folded[batch] = {};
#pragma unroll
      for (int i = 0; i < batch; ++i) {
        const limbs<Count> key = keys[key_sample::position((round * batch + i) * block_size + thread_index(), gap)];
        groups[i] = bits(key);
        for (const u32 limb : key.limb) folded[i] = folded[i] * 0x85ebca6bU + limb;
      }
#pragma unroll 1
      for (int digits = first; digits <= tables; digits += step) {
#pragma unroll
        for (int i = 0; i < batch; ++i)
          count(digits, digits > group_digits ? folded[i] : groups[i] >> (group_bits - digits * digit_bits));
      }
    }
    __syncthreads();
    const auto fitting =
        static_cast<u32>(__fdividef(0.8F * static_cast<float>(table.bucket_capacity), static_cast<float>(gap + 1)));
#pragma unroll 1
    for (int digits = first; digits <= tables; digits += step) sum_up(digits, fitting);
  }

 private:
  /// A slot has a count in its lower half. Each bit of its upper half stands for some prefixes.
  static constexpr int batch = 8, slot_bits = 11, slots = 1 << slot_bits;
  static constexpr u32 count_mask = 0xffff;

  /// How many prefixes the sample finds if they take so many `values` evenly.
  __device__ float expected_prefixes(float values) const {
    const auto hit = [](float draws, float among) { return among * (1 - __expf(-__fdividef(draws, among))); };
    return hit(hit(static_cast<float>(size), fminf(values, 1e6F)), 16 * slots);
  }

  __device__ static void count(int digits, u32 prefix) {
    const u32 mixed = prefix * 0x9e3779b1U, hash = (mixed ^ mixed >> 15) * 0x85ebca6bU;
    u32* const slot = words() + (digits - 1) * slots + (hash >> (32 - slot_bits));
    const u32 before = atomicAdd(slot, 1), bit = (count_mask + 1) << (hash >> (28 - slot_bits) & 15);
    if ((before & bit) == 0) atomicOr(slot, bit);
  }

  /// A bucket that fits on chip, with a margin for chance, has up to `fitting` rows in the sample.
  __device__ void sum_up(int digits, u32 fitting) {
    constexpr u32 by_chance = 24;
    u32 most = 0, counts = 0;  // | prefixes that came twice, 9 bits | once, 9 bits | at all, 14 bits |
    for (int i = thread_index(); i < slots; i += block_size) {
      const u32 slot = words()[(digits - 1) * slots + i], times = slot & count_mask;
      const auto different = static_cast<u32>(__popc(slot & ~count_mask));
      most = ::max(most, times);
      counts += different + (different == 1 && times <= 2 ? 1U << (5 + 9 * times) : 0);
    }
    if (digits > 1 && most > ::max(by_chance, fitting)) skewed[digits] = true;  // one digit's counts are exact
    if (digits == group_digits && most > by_chance) has_hot_prefix = true;
    standard_call<plus_operator, void> add;
    counts = gpu::warp_reduce(uninitialized<u32>::of(counts), warp_size, add).value;
    if (lane_index() != 0) return;
    ::atomicAdd(&prefixes[digits], static_cast<int>(counts & low_bits(14)));
    ::atomicAdd(&once[digits], static_cast<int>(counts >> 14 & low_bits(9)));
    ::atomicAdd(&twice[digits], static_cast<int>(counts >> 23));
  }
};

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::radix
