// What the radix sort learns by reading its keys: which bits vary, how the digits are spread, and whether they are
// skewed.
#pragma once

#include <ramjet/detail/cuda/kernel/radix/prefix_sample.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::radix {

template <int Count>
struct extents {
  extent of[Count];

  __device__ void add(const limbs<Count>& key) {
#pragma unroll
    for (int i = 0; i < Count; ++i) of[i].add(extent::of(key.limb[i]));
  }
  __device__ extents over_block() const {
    extents total;
#pragma unroll
    for (int i = 0; i < Count; ++i) {
      total.of[i] = gpu::block_reduce(of[i], [](extent a, const extent& b) {
        a.add(b);
        return a;
      });
    }
    return total;
  }
};

/// A layout that probably covers all keys. Every block that asks before a row has moved gets the same.
template <class Table>
__device__ layout<Table::limb_count> guess_layout(const Table& table, const job& rows) {
  if constexpr (Table::key_bytes == 1) {
    return {{{0, 0, digit_bits}}};  // no narrower one would save a pass
  } else {
    extents<Table::limb_count> seen{};
    seen.add(table.keys_at(rows.side, rows.begin)[key_sample::position(thread_index(), rows.size() / block_size)]);
    return layout<Table::limb_count>::around(seen.over_block().of, true);
  }
}

/// Whether no key in the calling thread's share of the first `count` comes after the next.
template <int Batch, class Rows>
__device__ bool share_ascends(const Rows& keys, int count) {
  bool ascends = true;
  gpu::for_share<Batch>(
      0, count, [&](int i) { return keys[i + 1].before(keys[i]); }, [&](bool descends) { ascends &= !descends; });
  return ascends;
}

/// One thread's findings about some rows.
template <int Count>
struct tally {
  index_t rows_with[group_digits];  // the thread's value in each digit
  extents<Count> seen;
  bool unsorted;   // some row, anywhere in the block's part, comes after the next
  bool has_twins;  // of rows that are one number, anywhere in the block's part
};

/// Reads the rows [begin, end) of a range that goes on to `last`, and counts the digits that follow `skipped` bits.
template <class Table>
static __device__ __noinline__ tally<Table::limb_count> count_digits(const Table& table,
                                                                     const layout<Table::limb_count>& code, int skipped,
                                                                     int side, index_t begin, index_t end,
                                                                     index_t last) {
  constexpr int together = Table::limb_count == 1 ? 16 : Table::limb_count == 2 ? 8 : 4, step = together * block_size;
  constexpr int copies = warp_size / group_digits, ahead = 2 * step;
  // Each value has a counter in every bank: some copies for each digit. Lanes take the digits in different orders, so
  // no two ever meet in a bank.
  radix::clear_words(digit_values * warp_size);

  const auto bits = code.bits(skipped, group_bits);
  const auto bank = [](int turn) { return (lane_index() + turn * copies) % warp_size; };
  extents<Table::limb_count> seen{};
  bool sorted = true, has_twins = false;
#pragma unroll 1
  for (index_t first = begin; first < end; first += step) {
    const auto keys = table.keys_at(side, first);
    const int count = static_cast<int>(detail::min<index_t>(step, end - first));
    if (first + ahead + step <= end) table.keys_at(side, first + ahead).prefetch(step);
    const auto count_key = [&](const limbs<Table::limb_count>& key) {
      seen.add(key);
      const u32 group = bits(key);
#pragma unroll
      for (int turn = 0; turn < group_digits; ++turn)
        atomicAdd(words() + bank(turn) + __byte_perm(group, 0, 0x4443 - bank(turn) / copies) * warp_size, 1);
    };
    const auto load_key = [&](int i) {
      if constexpr (Table::is_number)
        has_twins |= keys.arrays.apply([i](const auto* array) { return detail::has_twins(array[i]); });
      return keys[i];
    };
    gpu::for_share<together>(0, count, load_key, count_key);
    if (__all_sync(all_lanes, sorted))
      sorted = radix::share_ascends<together / 2>(keys, first + count < last ? count : count - 1);
  }

  tally<Table::limb_count> found{{}, seen, __syncthreads_or(!sorted) != 0, __syncthreads_or(has_twins) != 0};
#pragma unroll
  for (int digit = 0; digit < group_digits; ++digit) {
    const auto* counters = reinterpret_cast<const uint4*>(words() + thread_index() * warp_size + digit * copies);
    for (int i = 0; i < copies / 4; ++i) {
      const uint4 four = counters[i];
      found.rows_with[digit] += index_t{four.x} + four.y + four.z + four.w;
    }
  }
  __syncthreads();
  return found;
}

/// All blocks' findings, in device memory that starts as zeros.
template <int Count>
struct digit_histogram {
  unsigned long long rows_with[group_digits][digit_values];
  extents<Count> seen;
  layout<Count> code;  // under which the digits were counted
  bool unsorted, has_twins;
  prefix_sample sample;

  __device__ void add(const tally<Count>& part) {
    for (int digit = 0; digit < group_digits; ++digit) {
      if (const auto rows = static_cast<unsigned long long>(part.rows_with[digit]))
        atomicAdd(&rows_with[digit][thread_index()], rows);
    }
    const extents<Count> in_part = part.seen.over_block();
    if (thread_index() != 0) return;
    for (int i = 0; i < Count; ++i) seen.of[i].add_atomically(in_part.of[i]);
    if (part.unsorted) unsorted = true;
    if (part.has_twins) has_twins = true;
  }

  /// Whether the sample has few prefixes of so many `digits`, and no digit shows others. Every thread asks.
  __device__ bool has_few(int digits) const {
    if (!sample.are_few(digits)) return false;
    int values = 0;
#pragma unroll
    for (const auto& rows : rows_with) values = ::max(values, __syncthreads_count(rows[thread_index()] != 0));
    return values <= sample.prefixes[digits] + sample.once[digits];
  }
};

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::radix
