// A long sort of numbers with no values, which take only a few thousand values at most: it counts each in a hash table,
// and writes them out in order. That is one read and one write, however wide they are.
#pragma once

#include <ramjet/detail/cuda/kernel/merge/merge_path.h>
#include <ramjet/detail/cuda/kernel/radix/histogram_pass.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::radix {

inline constexpr int key_slot_bits = 12, key_slots = 1 << key_slot_bits;

/// A hash table with linear probing. Zero marks a free slot, so the key with those bits has slot 0 to itself.
template <class Bits, class Count>
struct key_counts {
  Bits keys[key_slots];
  Count counts[key_slots];

  /// Fibonacci hashing spreads neighbouring integers perfectly, but would crowd keys with some larger spacings. So the
  /// upper bits are mixed once more.
  __device__ static u32 first_slot(Bits key) {
    const auto low = static_cast<u32>(key);
    const u32 upper = (low >> key_slot_bits ^ static_cast<u32>(u64{key} >> 32) * 0xc2b2ae35U) * 0x85ebca6bU;
    return (low + (upper ^ upper >> 15)) * 0x9e3779b1U >> (32 - key_slot_bits);
  }

  /// The slot that has `key`, or now takes it; -1 if the table is too full.
  __device__ int slot_for(Bits key) {
    constexpr int most_probes = 32;
    u32 slot = first_slot(key);
#pragma unroll 1
    for (int probe = 0; probe < most_probes; ++probe, slot = (slot + 1) % key_slots) {
      Bits there = static_cast<volatile Bits&>(keys[slot]);
      if (there == 0 && slot != 0) there = ::atomicCAS(keys + slot, Bits{0}, key);
      if (there == key || (there == 0 && slot != 0)) return static_cast<int>(slot);
    }
    return -1;
  }
};

/// What the blocks share, in device memory that starts as zeros.
template <class Table>
struct few_keys {
  using key = typename Table::first_key;
  using bits = unsigned_of<sizeof(key)>;
  using slot_bits = std::conditional_t<sizeof(key) <= 4, u32, unsigned long long>;

  key_counts<slot_bits, unsigned long long> table;
  struct sorted_key {
    index_t end;  // of its rows in the output
    bits pattern;
  } sorted[key_slots];
  int used[key_slots];  // the slots that have keys
  int size;

  __device__ static auto limbs_of(slot_bits pattern) {
    const auto narrow = static_cast<bits>(pattern);
    key number;
    memcpy(static_cast<void*>(&number), &narrow, sizeof narrow);
    return typename Table::rows{{{&number}}}[0];
  }

  /// A block counts some keys in shared memory, and adds what it finds to the table. It sets `too_many` if that fails.
  __device__ void count(const bits* keys, int count, bool& too_many) {
    constexpr int together = 64 / detail::max<int>(sizeof(bits), 4), step = together * block_size;
    if (__syncthreads_or(static_cast<volatile bool&>(too_many))) return;
    auto& own = *reinterpret_cast<key_counts<slot_bits, u32>*>(words());
    radix::clear_words(sizeof own / 4);
    bool fits = true;
#pragma unroll 1
    for (int first = 0; first < count && __all_sync(all_lanes, fits); first += step) {
      gpu::prefetch(keys, first + 2 * step, ::min(first + 3 * step, count));
      slot_bits held[together];
      u32 missed = 0;
#pragma unroll
      for (int k = 0; k < together; ++k) held[k] = keys[::min(first + k * block_size + thread_index(), count - 1)];
#pragma unroll
      for (int k = 0; k < together; ++k) {  // nearly all keys are in their first slot, or the next
        u32 slot = own.first_slot(held[k]);
        slot_bits there = own.keys[slot];
        if (there != held[k]) there = own.keys[slot = (slot + 1) % key_slots];
        if (first + k * block_size + thread_index() >= count) continue;
        if (there == held[k]) {
          ::atomicAdd(own.counts + slot, 1);
        } else {
          missed |= 1U << k;
        }
      }
      for (; missed != 0; missed &= missed - 1) {
        const int slot =
            own.slot_for(keys[first + (__ffs(static_cast<int>(missed)) - 1) * block_size + thread_index()]);
        fits &= slot >= 0;
        if (slot >= 0) ::atomicAdd(own.counts + slot, 1);
      }
    }
    fits = __syncthreads_and(fits);
#pragma unroll 1
    for (int slot = thread_index(); fits && slot < key_slots; slot += block_size) {
      if (own.counts[slot] == 0) continue;
      const int common = table.slot_for(own.keys[slot]);
      fits = common >= 0;
      if (!fits || ::atomicAdd(table.counts + common, own.counts[slot]) != 0) continue;
      const int number = ::atomicAdd(&size, 1);
      used[number] = common;
      fits = number < key_slots * 5 / 8;  // a fuller table takes long to fail
    }
    if (!fits) too_many = true;
  }

  /// A warp finds the place of used slot number `number`, by comparing its key with all.
  __device__ void place(int number) {
    if (number >= size) return;
    const int slot = used[number];
    const auto own = limbs_of(table.keys[slot]);
    struct earlier {
      index_t keys, rows;
    } sum{};
#pragma unroll 4
    for (int i = lane_index(); i < size; i += warp_size) {
      const int other = used[i];
      const auto rows = static_cast<index_t>(table.counts[other]);
      const bool counts = limbs_of(table.keys[other]).before(own, true);
      sum = {sum.keys + (counts ? 1 : 0), sum.rows + (counts ? rows : 0)};
    }
    auto add = [](const earlier& a, const earlier& b) { return earlier{a.keys + b.keys, a.rows + b.rows}; };
    sum = gpu::warp_reduce(uninitialized<earlier>::of(sum), warp_size, add).value;
    if (lane_index() == 0) sorted[sum.keys - 1] = {sum.rows, static_cast<bits>(table.keys[slot])};
  }

  /// A block writes the rows [first, last) of the output.
  __device__ void write(bits* out, index_t first, index_t last) const {
#pragma unroll 1
    for (index_t i = gpu::warp_bisect(0, size, [&](index_t k) { return sorted[k].end <= first; }); first < last; ++i) {
      const sorted_key each = sorted[i];
      const auto count = static_cast<int>(detail::min(each.end, last) - first);
      const int head = radix::items_to_line(out + first, count);
      if (thread_index() < head) out[first + thread_index()] = each.pattern;
      for (int k = head + thread_index(); k < count; k += block_size) out[first + k] = each.pattern;
      first += count;
    }
  }
};

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::radix
