// The whole radix sort as one launch, which plans its own passes: a histogram pass over the keys, then passes over
// the top digits that vary, and a local sort of each bucket in shared memory. A bucket that is far too large for that
// becomes a job: it is sorted in the same way, with a plan of its own, by as many blocks as its size deserves.
#pragma once

#include <ramjet/detail/cuda/grid/tile_state.h>
#include <ramjet/detail/cuda/kernel/radix/few_keys.h>
#include <ramjet/detail/cuda/kernel/radix/jobs.h>
#include <ramjet/detail/cuda/kernel/radix/local_sort.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::radix {

/// A sort of many bare keys has two launches of this kernel, with those of `bare_pass_kernel` between them. If the keys
/// turn out not to suit that, the first does everything.
enum class stage { whole, first, last };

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

template <class T>
__device__ void set_for_block(T& shared, const T& value) {
  __syncthreads();
  if (thread_index() == 0) shared = value;
  __syncthreads();
}

/// One part of the histogram pass for the digits after `skipped` bits: a share of the rows or, if `part` is negative,
/// that of one of the `samplers`.
template <class Table>
static __device__ __noinline__ void histogram_part(const Table& table, const job& rows,
                                                   digit_histogram<Table::limb_count>& found,
                                                   layout<Table::limb_count>& code, bool guess, int skipped,
                                                   index_t part, int share, int samplers) {
  if (guess) radix::set_for_block(code, radix::guess_layout(table, rows));
  if (part >= 0) {
    const index_t begin = rows.begin + part * share;
    found.add(
        radix::count_digits(table, code, skipped, rows.side, begin, detail::min(begin + share, rows.end), rows.end));
  } else {
    if (part == -1 && thread_index() == 0) found.code = code;
    found.sample.take(table, rows, code, static_cast<int>(-part), samplers);
  }
}

/// A block that helps with a job, until none of its work is left.
template <class Table>
struct worker {
  static constexpr int limb_count = Table::limb_count;
  using histogram = digit_histogram<limb_count>;

  const Table& table;
  const workspace<limb_count>& memory;
  const plan& sizes;
  const job& rows;
  job_control<limb_count>& own;
  layout<limb_count>& code;  // in shared memory
  stage now;
  work_queue queue{now == stage::last ? memory.shared->last_counters : own.counters};
  int side = rows.side;

  /// The first job returns whether others follow.
  __device__ bool run() {
    const histogram& found = count_top_digits();
    if constexpr (Table::is_number) {
      // Few rows of one digit take a single pass, which is quicker than the three phases of counting.
      if (may_count_keys() && now != stage::last && found.unsorted &&
          (code.width() > digit_bits || rows.size() >= tuning::radix_long_rows) && !found.has_twins &&
          found.has_few(prefix_sample::tables_for(limb_count)) && sort_few_keys())
        return false;
    }
    const schedule chosen = found.unsorted ? radix::choose_schedule(table, rows, found) : schedule{};
    if (limb_count > 1 && chosen.digits > group_digits) histogram_pass(memory.shared->lower, group_bits);

    const bool is_bare = Table::is_bare && !found.has_twins;
    const bool leaves_passes =
        is_bare && now != stage::whole && found.unsorted && rows.size() >= tuning::radix_bare_rows;
    make_passes(found, chosen.digits, leaves_passes);
    if (leaves_passes && now == stage::first) return false;

    if (found.unsorted && chosen.digits * digit_bits < code.width() && !(chosen.may_suffice && is_sorted()))
      return sort_buckets(chosen, is_bare);
    if (side == spare || (side == source && table.has_source()))
      for_pieces(sizes.tile, [&](index_t /*tile*/, index_t first, int count) {
        radix::copy_home(table, side, first, first + count);
      });
    return false;
  }

  /// A phase, after all earlier ones, in which `work(number, first, count)` gets the rows `size` at a time.
  template <class Work>
  __device__ void for_pieces(int size, Work work) {
    const index_t pieces = detail::ceil_div<index_t>(rows.size(), size);
    queue.wait();
    queue.share(pieces, [&](index_t i) {
      const index_t first = rows.begin + i * size;
      work(i, first, static_cast<int>(detail::min<index_t>(size, rows.end - first)));
    });
  }
  __device__ int even_piece(int longest) const { return radix::piece_size(rows.size(), rows.workers, longest); }
  __device__ u64* descriptors() const { return memory.descriptors + sizes.first_tile(rows.begin) * digit_values; }

  /// Clears one of `parts` parts of the memory that the phases after the first need.
  __device__ void clear_for_later(index_t part, index_t parts) const {
    radix::clear_memory(&own.exact, rows.level == 0 ? static_cast<void*>(memory.shared + 1) : &own + 1, part, parts);
    u64* const first = descriptors();
    radix::clear_memory(first, first + (rows.size() / sizes.tile + 1) * digit_values, part, parts);
    if constexpr (Table::is_number) {
      if (may_count_keys()) radix::clear_memory(&few(), &few() + 1, part, parts);
    }
  }

  __device__ void histogram_pass(histogram& found, int skipped) {
    const int samplers = skipped == 0 ? detail::clamp(rows.workers / 4, 1, prefix_sample::tables_for(limb_count)) : 0;
    const int share = radix::piece_size(rows.size(), ::max(rows.workers - samplers, 1), tuning::radix_counted_rows);
    const index_t parts = now == stage::last ? 0 : samplers + detail::ceil_div<index_t>(rows.size(), share);
    queue.share(parts, [&](index_t i) {
      const bool is_first = skipped == 0 && &found == &own.guessed;
      if (is_first) clear_for_later(i, parts);
      radix::histogram_part(table, rows, found, code, is_first, skipped, i - samplers, share, samplers);
    });
    queue.wait();
  }

  /// Unless the rows are sorted, it sets the `code`.
  __device__ const histogram& count_top_digits() {
#pragma unroll 1
    for (histogram* found = &own.guessed;; found = &own.exact) {
      histogram_pass(*found, 0);
      if (!found->unsorted) return *found;
      const bool covered = found->code.covers(found->seen.of);
      radix::set_for_block(code, covered ? found->code : layout<limb_count>::around(found->seen.of, false));
      if (covered) return *found;
    }
  }

  __device__ bool may_count_keys() const { return rows.level == 0 && rows.size() >= tuning::radix_counted_keys_rows; }
  __device__ few_keys<Table>& few() const { return *reinterpret_cast<few_keys<Table>*>(memory.controls); }

  /// Returns false, with no row moved, if the keys are too many.
  __device__ bool sort_few_keys() {
    using bits = typename few_keys<Table>::bits;
    for_pieces(even_piece(tuning::radix_hashed_rows), [&](index_t /*piece*/, index_t first, int count) {
      few().count(reinterpret_cast<const bits*>(table.first_keys(source)) + first, count, own.too_many_keys);
    });
    queue.wait();
    if (own.too_many_keys) return false;
    queue.share(detail::ceil_div(few().size, block_warps),
                [&](index_t i) { few().place(static_cast<int>(i) * block_warps + warp_index()); });
    for_pieces(even_piece(tuning::radix_counted_rows), [&](index_t /*piece*/, index_t first, int count) {
      few().write(reinterpret_cast<bits*>(table.first_keys(home)), first, first + count);
    });
    return true;
  }

  /// Sorts by the top `digits`, from the lowest of them up. With `only_plans`, that is left to `bare_pass_kernel`.
  __device__ void make_passes(const histogram& top, int digits, bool only_plans) {
#pragma unroll 1
    for (int digit = digits - 1, passes = 0; digit >= 0; --digit) {
      const auto& rows_with =
          (limb_count == 1 || digit < group_digits ? top : memory.shared->lower).rows_with[digit % group_digits];
      const auto with_value = static_cast<index_t>(rows_with[thread_index()]);
      if (__syncthreads_or(with_value == rows.size())) continue;
      // If home is free, the first pass goes to the side from which the last one ends there.
      const int to = side == spare || (side == source && !table.in_place && digit % 2 == 0) ? home : spare;
      if (!only_plans) {
        const index_t start = rows.begin + gpu::block_exclusive_sum(with_value);
        const digit_look_back earlier{descriptors() + thread_index(), passes};
        for_pieces(sizes.tile, [&](index_t tile, index_t first, int count) {
          radix::move_tiles(table, code, digit * digit_bits, side, to, first, first + count, start, earlier, tile);
        });
      } else if constexpr (Table::is_bare) {
        if (now == stage::first && block_index() == 0 && thread_index() == 0)
          radix::plan_bare_pass(table, code, rows.size(), digit, side, to, rows_with, memory.shared->bare_passes,
                                passes);
      }
      side = to;
      ++passes;
    }
  }

  __device__ bool is_sorted() {
    for_pieces(even_piece(tuning::radix_counted_rows), [&](index_t /*piece*/, index_t first, int count) {
      if (static_cast<volatile bool&>(own.has_inversion)) return;
      if (!radix::share_ascends<8>(table.keys_at(side, first), first + count < rows.end ? count : count - 1))
        own.has_inversion = true;
    });
    queue.wait();
    return !own.has_inversion;
  }

  /// The first job returns whether any bucket has become a job.
  __device__ bool sort_buckets(const schedule& chosen, bool is_bare) {
    const auto put_off = [&](index_t begin, index_t end) {
      return radix::list_job(memory, sizes, job{begin, end, side, rows.level + 1});
    };
    for_pieces(even_piece(tuning::local_sort_tiles * table.capacity), [&](index_t /*piece*/, index_t first, int count) {
      radix::sort_buckets(table, rows, code, chosen.digits * digit_bits, side, first, first + count, is_bare,
                          chosen.is_clumped, put_off);
    });
    if (rows.level > 0 || chosen.buckets_fit) return false;
    queue.wait();
    return memory.shared->levels[1].listed != 0;
  }
};

/// Sorts `capacity` rows, or as many as `length` points to.
// The functions that it calls without inlining are static, so that its cap on registers holds for them under -rdc too.
template <class Table>
__global__ void __launch_bounds__(block_size, 2)
    sort_kernel(const __grid_constant__ Table table, const __grid_constant__ workspace<Table::limb_count> memory,
                plan planned, index_t capacity, const index_t* length, stage now, tile_state states) {
  __shared__ plan sizes;
  __shared__ job rows;
  __shared__ layout<Table::limb_count> code;
  if (thread_index() == 0) {
    rows = {0, length ? *length : capacity, source, 0, planned.blocks};
    if (length) planned.fit(table, rows.end);
    sizes = planned;
  }
  __syncthreads();
  if (block_index() >= radix::useful_blocks(rows.end)) return;
  control<Table::limb_count>& shared = *memory.shared;
  if (now != stage::last) {
    radix::clear_at_start(&shared, &shared.first.exact, states);
  } else if (shared.bare_passes[0].n == 0) {
    return;
  }
  if (rows.end == 0) return;
#pragma unroll 1
  for (int place = 0; place >= 0; place = radix::next_job(memory, rows)) {
    auto& own = rows.level == 0 ? shared.first : memory.controls[place];
    worker<Table> helper{table, memory, sizes, rows, own, code, Table::is_bare && rows.level == 0 ? now : stage::whole};
    if (!helper.run() && rows.level == 0) return;
  }
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::radix
