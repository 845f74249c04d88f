// A block's sort of strings, of one run of rows or of many side by side.
#pragma once

#include <ramjet/detail/common/string_code.h>
#include <ramjet/detail/cuda/block/length.h>
#include <ramjet/detail/cuda/warp/collectives.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::strings {

using u64 = std::uint64_t;

/// `common_prefix` for each lane of a whole warp. The lanes help each other across long equal stretches.
__device__ inline std::size_t warp_common_prefix(string_view a, string_view b) {
  constexpr std::size_t alone = 64, words = 4, stretch = 8 * words * warp_size;
  const std::size_t count = detail::min(a.size(), b.size());
  const bool is_long = count >= 2 * stretch && a.data() != b.data();
  std::size_t common = 0, limit = is_long ? alone : count;
#pragma unroll 1
  for (bool helped = false;; helped = true, limit = count) {
    common += detail::common_prefix(a.data() + common, b.data() + common, limit - common);
    unsigned waiting = __ballot_sync(all_lanes, !helped && is_long && common == alone);
    if (waiting == 0) return common;
    for (; waiting != 0; waiting &= waiting - 1) {
      const int owner = __ffs(static_cast<int>(waiting)) - 1;
      const string_view x = gpu::shuffle_index(uninitialized<string_view>::of(a.substr(0, count)), owner).value,
                        y = gpu::shuffle_index(uninitialized<string_view>::of(b), owner).value;
      std::size_t done = alone;
      for (; done + stretch + 8 <= x.size(); done += stretch) {
        u64 differences = 0;
#pragma unroll
        for (std::size_t k = 0; k < words; ++k) {
          const std::size_t i = done + 8 * (k * warp_size + static_cast<unsigned>(lane_index()));
          differences |= detail::load_word(x.data() + i, 16) ^ detail::load_word(y.data() + i, 16);
        }
        if (__any_sync(all_lanes, differences != 0)) break;
      }
      if (lane_index() == owner) common = done;
    }
  }
}

/// The rows that a block sees at once.
inline constexpr int window_items = 4, window = window_items * block_size;

/// A thread keeps its rows, and only changes their places in the window.
struct tied_row {
  string_view rest;  // without the bytes that its run shares
  int place, begin, end;

  __device__ bool is_tied() const { return end - begin > 1; }
};

/// Sorts each run by rounds of codes. In each, a row finds its place by counting the lower codes of its run.
__device__ inline void sort_runs(tied_row (&rows)[window_items], bool descending) {
  __shared__ u64 codes[window];
  __shared__ struct {
    const char* data;
    std::size_t size;
  } pivots[window / 2];  // a run has at least two rows
  __shared__ bool varies[window / 2];
  const string_code format(descending);
  while (true) {
    bool any_tied = false;
#pragma unroll
    for (const tied_row& row : rows) {
      any_tied |= row.is_tied();
      if (!row.is_tied() || row.place != (row.begin + row.end) / 2) continue;
      pivots[row.begin / 2] = {row.rest.data(), row.rest.size()};
      varies[row.begin / 2] = false;
    }
    if (!__syncthreads_or(any_tied)) return;
#pragma unroll
    for (const tied_row& row : rows) {
      if (!__any_sync(all_lanes, row.is_tied())) continue;
      string_view pivot;
      if (row.is_tied()) pivot = {pivots[row.begin / 2].data, pivots[row.begin / 2].size};
      const std::size_t common = strings::warp_common_prefix(row.rest, pivot);
      if (!row.is_tied()) continue;
      const u64 code = codes[row.place] = format.of(row.rest, pivot, common);
      if (code != format.of_pivot()) varies[row.begin / 2] = true;
    }
    __syncthreads();
#pragma unroll
    for (tied_row& row : rows) {
      if (!row.is_tied()) continue;
      const u64 own = codes[row.place];
      int lower = 0, equal = 0, equal_before = row.place - row.begin;
      if (varies[row.begin / 2]) {
        equal_before = 0;
        for (int i = row.begin; i < row.end; ++i) {
          const u64 other = codes[i];
          lower += other < own;
          equal += other == own;
          equal_before += other == own && i < row.place;
        }
      }
      row.begin += lower;
      row.place = row.begin + equal_before;
      row.end = row.begin + (format.is_final(own) ? 0 : equal);
      if (row.is_tied()) row.rest = row.rest.substr(format.shared_bytes(own));
    }
    __syncthreads();
  }
}

/// Sorts the positions in `order`, which fit in one window.
template <class Strings, class Length>
__global__ void __launch_bounds__(block_size)
    sort_window_kernel(Strings strings, Length length, bool descending, index_t* order) {
  const auto n = static_cast<int>(gpu::read_length(length));
  index_t positions[window_items];
  tied_row rows[window_items] = {};
#pragma unroll
  for (int i = thread_index(), k = 0; k < window_items; ++k, i += block_size) {
    if (i < n) rows[k] = {gpu::read(strings, positions[k] = order[i]), i, 0, n};
  }
  strings::sort_runs(rows, descending);
#pragma unroll
  for (int i = thread_index(), k = 0; k < window_items; ++k, i += block_size) {
    if (i < n) order[rows[k].place] = positions[k];
  }
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::strings
