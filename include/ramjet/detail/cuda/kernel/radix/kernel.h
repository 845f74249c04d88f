// The whole radix sort as one launch, which plans its own passes: a histogram pass over the keys, then passes over
// the digits that vary, and as soon as the buckets are small enough a local sort of each in shared memory.
#pragma once

#include <ramjet/detail/cuda/grid/tile_state.h>
#include <ramjet/detail/cuda/grid/work_queue.h>
#include <ramjet/detail/cuda/kernel/radix/local_sort.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::radix {

/// The kernel clears this itself, which is 4 microseconds quicker than a memset. The look-back's descriptors follow it.
template <int Count>
struct control {
  work_counters counters;
  digit_histogram<Count> guessed, exact;  // of the top digits; the second only if the guessed layout was wrong
  digit_histogram<Count> lower[Count];    // of the later groups of digits, if those need passes
};

/// Sets the `part`-th of `parts` pieces of [begin, end) to zero.
__device__ inline void clear_memory(void* begin, void* end, index_t part = 0, index_t parts = 1) {
#pragma unroll 1
  for (u64* word = static_cast<u64*>(begin) + part * block_size + thread_index(); word < end;
       word += parts * block_size)
    *word = 0;
}

/// The first block clears [begin, end), and the others wait for that.
__device__ inline void clear_at_start(void* begin, void* end, const tile_state& states) {
  const descriptor<char> cleared(states, 0);
  auto signal = uninitialized<char>::of(0);
  if (block_index() == 0) {
    radix::clear_memory(begin, end);
    __syncthreads();
  }
  if (thread_index() != 0) return;
  while (block_index() > 0 && cleared.poll(signal) == tile_status::invalid) continue;
  __threadfence();
  if (block_index() == 0) cleared.publish(tile_status::partial, signal);
}

/// How many of the top digits get passes. If that is not all of them, the local sort does the rest.
template <class Table>
__device__ int digits_to_pass(const Table& table, index_t rows, const digit_histogram<Table::limb_count>& found) {
  struct shares {
    float of[group_digits];
  } mine;
  const auto n = static_cast<float>(rows);
  for (int i = 0; i < group_digits; ++i)
    mine.of[i] = __fdividef(static_cast<float>(found.rows_with[i][thread_index()]), n);
  const shares largest = gpu::block_reduce(mine, [](shares a, const shares& b) {
    for (int i = 0; i < group_digits; ++i) a.of[i] = fmaxf(a.of[i], b.of[i]);
    return a;
  });

  const int digits = detail::ceil_div(found.code.width(), digit_bits);
  float bucket = n;  // the largest, if the digits are independent
#pragma unroll
  for (int passed = 1; passed <= group_digits; ++passed) {
    bucket *= largest.of[passed - 1];
    constexpr float copy = tuning::radix_copy_cost, local_sort = tuning::local_sort_cost(Table::row_bytes);
    const bool saves = static_cast<float>(digits - passed) + (digits % 2 ? copy : 0) > local_sort;
    if (passed < digits && saves && bucket * 1.05F <= static_cast<float>(table.bucket_capacity) &&
        !found.skewed[passed])
      return passed;
  }
  return digits;
}

template <int Count>
__device__ void set_for_block(layout<Count>& shared, const layout<Count>& code) {
  __syncthreads();
  if (thread_index() == 0) shared = code;
  __syncthreads();
}

/// One part of the histogram pass for a group of digits: a share of the rows or, for part -1, the sample.
template <class Table>
static __device__ __noinline__ void histogram_part(const Table& table, index_t n,
                                                   digit_histogram<Table::limb_count>& found,
                                                   layout<Table::limb_count>& code, bool guess, int group, int side,
                                                   index_t part, index_t share) {
  if (guess) radix::set_for_block(code, radix::guess_layout(table, n));
  if (part >= 0) {
    const index_t end = detail::min((part + 1) * share, n);
    found.add(radix::count_digits(table, code, group * group_bits, side, part * share, end, n));
  } else {
    if (thread_index() == 0) found.code = code;
    found.find_skew(table, n, code);
  }
}

/// The rows, cut into equal pieces.
struct pieces {
  index_t size, count;

  /// A short input is cut finer, into about as many pieces as are `wanted`, so that all multiprocessors work.
  RAMJET_HOST_DEVICE static pieces cut(index_t n, index_t wanted, index_t longest) {
    const index_t even = detail::max<index_t>(n / wanted + 1, tuning::radix_fewest_rows);
    const index_t size = detail::min(detail::round_up<index_t>(even, batch_words), longest);
    return {size, detail::ceil_div(n, size)};
  }
};

/// Histogram passes take the rows by `shares`, digit passes by `tiles`, and the local sort by `buckets`: pieces that it
/// rounds to the bounds of buckets.
struct plan {
  index_t n;
  int multiprocessors, blocks;
  pieces shares, tiles, buckets;

  template <class Table>
  RAMJET_HOST_DEVICE void cut(const Table& table, index_t rows) {
    n = rows;
    shares = pieces::cut(n, detail::max(blocks - 1, 1), tuning::radix_counted_rows);
    tiles = pieces::cut(n, multiprocessors, table.capacity);
    buckets = pieces::cut(n, blocks, tuning::local_sort_tiles * index_t{table.bucket_capacity});
  }
};

/// `planned` is for the capacity, if the `length` is on the device.
// The functions that it calls without inlining are static, so that its cap on registers holds for them under -rdc too.
template <class Table>
__global__ void __launch_bounds__(block_size, 2)
    sort_kernel(const __grid_constant__ Table table, control<Table::limb_count>* memory, plan planned,
                const index_t* length, tile_state states) {
  __shared__ plan parts;
  if (thread_index() == 0) {
    if (length) planned.cut(table, *length);
    parts = planned;
  }
  __syncthreads();
  const index_t& n = parts.n;
  if (n == 0 || block_index() > parts.shares.count) return;
  const pieces &shares = parts.shares, &tiles = parts.tiles, &buckets = parts.buckets;
  constexpr int limb_count = Table::limb_count;
  __shared__ layout<limb_count> code;
  u64* const descriptors = reinterpret_cast<u64*>(memory + 1);
  radix::clear_at_start(memory, &memory->exact, states);
  work_queue queue(memory->counters);
  int side = source;
  const auto rows_in = [&](index_t tile) { return static_cast<int>(detail::min(tiles.size, n - tile * tiles.size)); };
  const auto histogram_pass = [&](digit_histogram<limb_count>& found, int group) {
    const int samplers = group == 0 ? 1 : 0;
    queue.wait();
    queue.share(samplers + shares.count, [&](index_t i) {
      const bool is_first = &found == &memory->guessed;
      if (is_first) radix::clear_memory(&memory->exact, descriptors + tiles.count * digit_values, i, 1 + shares.count);
      radix::histogram_part(table, n, found, code, is_first, group, side, i - samplers, shares.size);
    });
    queue.wait();
  };

  digit_histogram<limb_count>* top = &memory->guessed;
#pragma unroll 1
  for (;; top = &memory->exact) {
    histogram_pass(*top, 0);
    if (!top->unsorted) break;
    const bool covered = top->code.covers(top->seen.of);
    radix::set_for_block(code, covered ? top->code : layout<limb_count>::around(top->seen.of, false));
    if (covered) break;
  }

  const int digits = top->unsorted ? radix::digits_to_pass(table, n, *top) : 0;
  for (int digit = digits - 1; digit >= 0; --digit) {
    const int group = digit / group_digits;
    digit_histogram<limb_count>& found = group == 0 ? *top : memory->lower[group];
    if (group > 0 && (digit == digits - 1 || digit % group_digits == group_digits - 1)) histogram_pass(found, group);
    const auto rows = static_cast<index_t>(found.rows_with[digit % group_digits][thread_index()]);
    if (__syncthreads_or(rows == n)) continue;
    const index_t start = gpu::block_exclusive_sum(rows);
    const digit_look_back earlier{descriptors + thread_index(), digits - 1 - digit};
    // If home is free, the first pass goes to the side from which the last one ends there.
    const int to = side == spare || (side == source && !table.in_place && digit % 2 == 0) ? home : spare;
    queue.wait();
    queue.share(tiles.count, [&](index_t i) {
      radix::move_tile(table, code, digit * digit_bits, side, to, i * tiles.size, rows_in(i), start, earlier, i);
    });
    side = to;
  }

  if (top->unsorted && digits * digit_bits < code.width()) {
    queue.wait();
    queue.share(buckets.count, [&](index_t i) {
      radix::sort_buckets(table, n, code, digits * digit_bits, side, i * buckets.size, (i + 1) * buckets.size);
    });
  } else if (side == spare || (side == source && table.has_source())) {
    queue.wait();
    queue.share(tiles.count, [&](index_t i) { table.copy_home(side, i * tiles.size, rows_in(i)); });
  }
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::radix
