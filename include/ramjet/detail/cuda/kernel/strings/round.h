// One round of the string sort. `order` holds all positions, and has stretches that are not sorted yet: the groups.
// A round lists their rows side by side, each with its group's number and its code, and sorts that list:
//
//   order   . . a a a a . . . b b b . .       two groups
//   list    0:a 0:a 0:a 0:a 1:b 1:b 1:b
//
// A short run of equal codes is then finished by one block. A long one becomes a group of the next round.
#pragma once

#include <ramjet/detail/common/merge_path.h>
#include <ramjet/detail/cuda/block/length.h>
#include <ramjet/detail/cuda/kernel/strings/block_sort.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::strings {

struct group {
  index_t start;      // in the list
  index_t shift;      // from there to its start in `order`
  std::size_t depth;  // the bytes that its strings are known to share
  string_view pivot;  // without those bytes
};

/// The groups of a round. One word counts them and their rows, so that one atomic addition appends to both.
struct group_list {
  static constexpr int row_bits = 36;  // more rows would need terabytes of scratch memory
  group* groups;
  unsigned long long* counts;

  __device__ int count() const { return static_cast<int>(*counts >> row_bits); }
  __device__ index_t rows() const { return static_cast<index_t>(*counts % (1ULL << row_bits)); }

  __device__ void append(index_t start_in_order, index_t length, std::size_t depth, string_view pivot) const {
    const unsigned long long before = atomicAdd(counts, (1ULL << row_bits) + static_cast<u64>(length));
    const auto start = static_cast<index_t>(before % (1ULL << row_bits));
    groups[before >> row_bits] = {start, start_in_order - start, depth, pivot.substr(depth)};
  }
};

struct round {
  index_t* order;
  u64* codes;  // of the list, with the group's number above each
  index_t *positions, *length;
  group_list now, next;
  bool descending;

  __device__ string_code format() const { return string_code(descending, 32 - __clz(::max(now.count() - 1, 0))); }

  __device__ const group& group_of(u64 code, const string_code& as) const { return now.groups[code >> as.bits()]; }
  /// The bytes that the strings with a code that is not final are known to share.
  __device__ std::size_t depth_of(u64 code, const string_code& as) const {
    return group_of(code, as).depth + as.shared_bytes(code);
  }
};

/// Makes all rows one group.
template <class Strings, class Length>
__global__ void first_group_kernel(Strings strings, Length length, round work) {
  *work.now.counts = 0;
  if (const index_t n = gpu::read_length(length); n > 0)
    work.now.append(0, n, 0, gpu::read(strings, work.order[detail::pivot_place(n)]));
}

/// Fills the list.
template <class Strings>
__global__ void __launch_bounds__(block_size) encode_kernel(Strings strings, round work) {
  const index_t rows = work.now.rows();
  const int groups = work.now.count();
  const string_code format = work.format();
  if (block_index() == 0 && thread_index() == 0) {
    *work.length = rows;
    *work.next.counts = 0;
  }
  for (index_t first = index_t{block_index()} * block_size; first < rows;
       first += index_t{block_count()} * block_size) {
    const index_t i = detail::min(first + thread_index(), rows - 1);
    const int number = detail::bisect(1, groups, [&](int k) { return work.now.groups[k].start <= i; }) - 1;
    const group own = work.now.groups[number];
    const index_t position = work.order[i + own.shift];
    const string_view text = string_view(gpu::read(strings, position)).substr(own.depth);
    const u64 code = format.of(text, own.pivot, strings::warp_common_prefix(text, own.pivot));
    if (first + thread_index() >= rows) continue;
    work.codes[i] = static_cast<u64>(number) << format.bits() | code;
    work.positions[i] = position;
  }
}

/// A block finishes the short runs that start in its tile, so its window is one such run longer.
inline constexpr int finish_tile = window - tuning::string_run_rows;

/// The last set bit up to `i`, or -1, and the first one after it, or `window`.
__device__ inline int head_up_to(const unsigned* heads, int i) {
  int word = i / warp_size;
  unsigned bits = heads[word] & ~(~1U << i % warp_size);
  while (bits == 0 && word > 0) bits = heads[--word];
  return word * warp_size + 31 - __clz(static_cast<int>(bits));
}
__device__ inline int head_after(const unsigned* heads, int i) {
  int word = i / warp_size;
  unsigned bits = heads[word] & ~1U << i % warp_size;
  while (bits == 0 && ++word < window / warp_size) bits = heads[word];
  return bits == 0 ? window : word * warp_size + __ffs(static_cast<int>(bits)) - 1;
}

/// Writes the sorted list back to `order`. If it is `sorted_wholly`, its ties need nothing more.
template <class Strings>
__global__ void __launch_bounds__(block_size, min_blocks<tuning::string_finish_blocks>)
    finish_kernel(Strings strings, round work, bool sorted_wholly) {
  constexpr int longest = tuning::string_run_rows;
  __shared__ unsigned heads[window / warp_size];  // a bit for the first row of each run, and for each that is final
  __shared__ short tied[window];                  // the rows of short runs, side by side so that few warps have any
  __shared__ int tied_count;
  const index_t length = work.now.rows();
  const string_code format = work.format();

#pragma unroll 1
  for (index_t first = index_t{block_index()} * finish_tile; first < length;
       first += index_t{block_count()} * finish_tile) {
    const u64* const codes = work.codes + first;
    const index_t* const positions = work.positions + first;
    const index_t left = length - first;
    if (thread_index() == 0) tied_count = 0;
#pragma unroll
    for (int i = thread_index(), k = 0; k < window_items; ++k, i += block_size) {
      const bool is_head =
          sorted_wholly || i >= left || first + i == 0 || ((codes[i] != codes[i - 1]) | format.is_final(codes[i]));
      const unsigned bits = __ballot_sync(all_lanes, is_head);
      if (lane_index() == 0) heads[i / warp_size] = bits;
    }
    __syncthreads();

    const auto place_in_order = [&](int i, int place) -> index_t& {
      return work.order[first + place + work.group_of(codes[i], format).shift];
    };
#pragma unroll 1
    for (int i = thread_index(); i < detail::min<index_t>(left, window); i += block_size) {
      const int begin = strings::head_up_to(heads, i), end = strings::head_after(heads, i);
      const bool is_long = end - ::max(begin, 0) > longest ||
                           (begin < 0 && first + end > longest && codes[end - longest - 1] == codes[i]);
      if (is_long ? i >= finish_tile : begin < 0 || begin >= finish_tile) continue;  // another block's
      if (is_long || end - begin == 1) {
        place_in_order(i, i) = positions[i];
      } else {
        tied[atomicAdd(&tied_count, 1)] = static_cast<short>(i);
      }
      if (!is_long || i != begin) continue;
      const u64 code = codes[i];
      const index_t run =
          longest + detail::gallop(left - i - longest, [&](index_t k) { return codes[i + longest + k] == code; });
      work.next.append(first + i + work.group_of(code, format).shift, run, work.depth_of(code, format),
                       gpu::read(strings, positions[i + detail::pivot_place(run)]));
    }
    __syncthreads();

    const int count = tied_count;
    tied_row rows[window_items] = {};
#pragma unroll
    for (int k = 0; k < window_items; ++k) {
      if (k * block_size + thread_index() >= count) continue;
      const int i = tied[k * block_size + thread_index()];
      rows[k] = {string_view(gpu::read(strings, positions[i])).substr(work.depth_of(codes[i], format)), i,
                 strings::head_up_to(heads, i), strings::head_after(heads, i)};
    }
    strings::sort_runs(rows, work.descending);
#pragma unroll
    for (int k = 0; k < window_items; ++k) {
      if (k * block_size + thread_index() >= count) continue;
      const int i = tied[k * block_size + thread_index()];
      place_in_order(i, rows[k].place) = positions[i];
    }
  }
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::strings
