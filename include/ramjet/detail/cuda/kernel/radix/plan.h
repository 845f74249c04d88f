// How the radix sort cuts up its rows, and how many digits it gives passes.
#pragma once

#include <ramjet/detail/cuda/kernel/radix/histogram_pass.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::radix {

/// The size of the pieces into which `n` rows are cut, so that all `workers` get the same number of them.
[[gnu::noinline]] static RAMJET_HOST_DEVICE inline int piece_size(index_t n, int workers, int longest) {
  const index_t rounds = n / (index_t{workers} * longest) + 1;
  const int even = detail::max(static_cast<int>(n / (rounds * workers)) + 1, tuning::radix_fewest_rows);
  return detail::min(detail::round_up(even, batch_words), longest);
}

/// No phase of a sort has more pieces than this.
RAMJET_HOST_DEVICE inline index_t useful_blocks(index_t n) {
  return detail::ceil_div<index_t>(n, tuning::radix_fewest_rows) + prefix_sample::whole;
}

/// What all jobs of a sort go by.
struct plan {
  int multiprocessors, blocks;
  int tile;         // the rows that a block moves at once in a pass
  int job_rows;     // a bucket that has so many becomes a job. One of a single tile would gain nothing by that.
  int worker_rows;  // a job gets a block for each so many

  template <class Table>
  RAMJET_HOST_DEVICE void fit(const Table& table, index_t n) {
    // With one tile for each multiprocessor, second blocks would let some multiprocessors draw two, and others none.
    const int lone_rows = detail::min(tuning::radix_lone_block_bytes / Table::key_bytes, table.capacity);
    if (n <= index_t{multiprocessors} * lone_rows) blocks = multiprocessors;
    tile = radix::piece_size(n, blocks, table.capacity);
    job_rows = static_cast<int>(
        detail::clamp<index_t>(n / tuning::radix_jobs + 1, table.capacity + 1, tuning::radix_counted_rows));
    worker_rows = radix::piece_size(n, 2 * blocks, tuning::radix_worker_rows);
  }

  /// The first of the look-back's tiles for a job that starts at row `begin`. Jobs that run together share none.
  __device__ index_t first_tile(index_t begin) const { return begin == 0 ? 0 : begin / tile + begin / job_rows; }
};

/// What the histograms and the sample say about the buckets that passes over the top digits would leave.
struct forecast {
  float largest_bucket[group_digits + 1];  // by the number of those digits
  int clumped_digits = 0;                  // the most that leave far larger buckets than they should, and than a bin
  int first_uneven;                        // of the digits that have all their bits

  /// Every thread makes one.
  template <int Count>
  __device__ forecast(const digit_histogram<Count>& found, const prefix_sample& sample, int width, float n)
      : first_uneven(detail::ceil_div(width, digit_bits)) {
    struct shares {
      float of[group_digits];
    } mine;
    for (int i = 0; i < group_digits; ++i)
      mine.of[i] = __fdividef(static_cast<float>(found.rows_with[i][thread_index()]), n);
    const shares largest = gpu::block_reduce(mine, [](shares a, const shares& b) {
      for (int i = 0; i < group_digits; ++i) a.of[i] = fmaxf(a.of[i], b.of[i]);
      return a;
    });

    float bucket = n;  // if the digits are independent
#pragma unroll
    for (int top = 1; top <= group_digits; ++top) {
      bucket *= largest.of[top - 1];
      largest_bucket[top] = 1.05F * bucket;
      if (top * digit_bits <= width && largest.of[top - 1] > tuning::radix_uneven_share)
        first_uneven = ::min(first_uneven, top - 1);
      if (!sample.is_clumped(top, __fdividef(n, fmaxf(bucket, tuning::radix_largest_bin)))) continue;
      clumped_digits = top;
      // A sample that has seen most prefixes knows the mean bucket, and the largest is probably twice that.
      if (top > 1 && 2 * sample.prefixes[top] < sample.size)
        largest_bucket[top] = fmaxf(bucket, __fdividef(2 * n, static_cast<float>(sample.prefixes[top])));
    }
  }
};

struct schedule {
  int digits;        // at the top, which get passes. If that is not all of them, each bucket is then sorted on its own.
  bool is_clumped;   // within the buckets
  bool buckets_fit;  // in shared memory, for certain
  bool may_suffice;  // those digits probably tell all keys apart
};

template <class Table>
__device__ schedule choose_schedule(const Table& table, const job& rows,
                                    const digit_histogram<Table::limb_count>& found) {
  const prefix_sample sample = found.sample;  // all loads go before the barriers
  const int width = found.code.width(), digits = detail::ceil_div(width, digit_bits);
  const auto n = static_cast<float>(rows.size());
  const forecast expected(found, sample, width, n);

  // The fewest digits whose buckets fit on chip, if sorting them there costs less than the passes that it saves.
#pragma unroll
  for (int passed = 1; passed <= group_digits; ++passed) {
    if (passed >= digits || expected.largest_bucket[passed] > static_cast<float>(table.bucket_capacity) ||
        sample.skewed[passed])
      continue;
    const bool is_clumped = expected.clumped_digits >= passed;
    const bool is_uneven = is_clumped || sample.overfills_bins(n) || expected.first_uneven <= passed;
    const float saved = static_cast<float>(digits - passed) + (digits % 2 ? tuning::radix_copy_cost : 0);
    if (saved > (is_uneven ? tuning::uneven_sort_cost : tuning::local_sort_cost))
      return {passed, is_clumped, passed == 1, false};
  }
  const schedule top_group{::min(digits, group_digits), expected.clumped_digits == group_digits, false, false};
  if (rows.level > 0) return top_group;

  // If the keys have few prefixes, the digits that tell those apart are enough. But a stray key costs its whole bucket
  // more passes, and so do keys that differ further down. Only a long sort makes up for the jobs that those need.
  constexpr int whole = prefix_sample::tables_for(Table::limb_count);
  const bool is_long = rows.size() >= tuning::radix_long_rows;
  if (2 * sample.once[group_digits] <= sample.twice[group_digits] && found.has_few(is_long ? group_digits : whole)) {
#pragma unroll
    for (int passed = 1; passed < group_digits; ++passed) {
      const bool tells_apart = is_long ? sample.merged_share(passed, group_digits) <= tuning::radix_merged_share
                                       : sample.merged_share(passed, whole) <= 0;
      if (tells_apart && passed + 2 <= digits) return {passed, true, false, true};
    }
  }

  // Otherwise every digit gets a pass, unless there are too many, or the top ones leave little for the jobs to do.
  const bool leaves_jobs = digits > 2 * group_digits ||
                           (digits > group_digits + (is_long ? 0 : 2) &&
                            sample.merged_share(group_digits, whole) < tuning::radix_share_for_jobs(rows.size()));
  return leaves_jobs ? top_group : schedule{digits, false, false, false};
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::radix
