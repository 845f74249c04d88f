// A block's tile of segments in shared memory, and their stable merge sort there. Every thread works for one segment,
// so a short segment takes only the rounds that it needs.
#pragma once

#include <ramjet/backend/cuda/merge_tile.h>
#include <ramjet/backend/cuda/segment_walk.h>

#include <bit>

#ifndef SEG_RUN
#define SEG_RUN 24
#endif

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

template <class T>
class segment_tile {
  static_assert(sizeof(T) <= largest_value, "ramjet: CUDA algorithms take value types of up to 1 KiB");

  // A gap after about every 128 bytes keeps segments of 16 or 32 items from starting in the same bank.
  static constexpr unsigned between_gaps = sizeof(T) <= 32 ? std::bit_floor(128 / sizeof(T)) : 1024;
  static constexpr int fitting = (44 << 10) / sizeof(T) * between_gaps / (between_gaps + 1);

 public:
  static constexpr int longest_run = detail::clamped(fitting / block_size, 1, SEG_RUN);
  static constexpr int threads = detail::least(fitting, block_size), size = threads * longest_run;

  /// Puts `count` items, of which `item(i)` reads one, in the tile. All of a thread's loads go before its stores.
  template <class Item>
  __device__ void load(int count, Item item) {
    cell<T> held[longest_run];
    gpu::blank(held);
    each_row(count, [&](int row, int i) { held[row] = cell<T>::of(item(i)); });
    each_row(count, [&](int row, int /*i*/) { in_row(row) = held[row]; });
    __syncthreads();
  }

  template <class Output>
  __device__ void store(int count, const Output& out, index_t first) {
    const index_t mine = first + thread_index();
    each_row(count, [&](int row, int /*i*/) { gpu::put<true>(out, mine + row * block_size, in_row(row)); });
  }

  /// Sorts the segment [begin, end), of which the calling thread has the `rank`-th `run` of items, if there is one.
  /// Every thread calls it, and it ends with a barrier.
  template <class Compare>
  __device__ void sort(int begin, int end, int rank, int run, Compare& less) {
    const int first = begin + rank * run, length = detail::least(end - first, run);
    cell<T> mine[longest_run];
    gpu::blank(mine);
#pragma unroll
    for (int k = 0; k < longest_run; ++k) {
      if (k >= length) break;
      mine[k] = at(first + k);
#pragma unroll
      for (int i = k; i > 0; --i) {
        const cell<T> earlier = mine[i - 1], later = mine[i];
        const bool swaps = less(mine[i].value, mine[i - 1].value);
        mine[i - 1] = swaps ? later : earlier;
        mine[i] = swaps ? earlier : later;
      }
    }
    put_run(mine, first, length);
#pragma unroll 1
    for (int width = 1; __syncthreads_or(width * run < end - begin); width *= 2) {  // in threads
      const int start = begin + (rank & -(2 * width)) * run, middle = start + width * run;
      const int merged = middle < end ? length : 0;
      merge_run(mine, start, middle, detail::least(middle + width * run, end), first, merged, less);
      __syncthreads();
      put_run(mine, first, merged);
    }
  }

  /// Merges the first `middle` of `count` items with the others. Every thread calls it, and it ends with a barrier.
  template <class Compare>
  __device__ void merge(int middle, int count, Compare& less) {
    const int first = thread_index() * longest_run, length = detail::least(count - first, int{longest_run});
    cell<T> mine[longest_run];
    gpu::blank(mine);
    merge_run(mine, 0, middle, count, first, length, less);
    __syncthreads();
    put_run(mine, first, length);
    __syncthreads();
  }

 private:
  __device__ cell<T>& at(int i) { return items_[static_cast<unsigned>(i) + static_cast<unsigned>(i) / between_gaps]; }
  __device__ cell<T>& in_row(int row) { return (&at(thread_index()))[row * (block_size + block_size / between_gaps)]; }

  /// Asks only now and then whether the rows are over.
  template <class F>
  __device__ static void each_row(int count, F f) {
#pragma unroll
    for (int row = 0; row < longest_run; ++row) {
      if (row % 4 == 0 && row * block_size >= count) break;
      if (const int i = row * block_size + thread_index(); i < count) f(row, i);
    }
  }

  __device__ void put_run(const cell<T> (&mine)[longest_run], int first, int length) {
#pragma unroll
    for (int k = 0; k < longest_run; ++k) {
      if (k % 4 == 0 && k >= length) break;
      if (k < length) at(first + k) = mine[k];
    }
  }

  /// The `length` items that belong from `first` on when [begin, middle) and [middle, end) are merged.
  /// A few surplus steps may follow, which compare only real items.
  template <class Compare>
  __device__ void merge_run(cell<T> (&mine)[longest_run], int begin, int middle, int end, int first, int length,
                            Compare& less) {
    if (length <= 0) return;
    const int sum = first + middle;  // of the two positions
    int i = detail::bisect(detail::greatest(begin, sum - end), detail::least(first, middle),
                           [&](int k) { return !less(at(sum - 1 - k).value, at(k).value); });
    int j = sum - i;
    cell<T> x = at(i), y = at(j);
#pragma unroll
    for (int k = 0; k < longest_run; ++k) {
      if (k % 4 == 0 && k >= length) break;
      const bool takes_second = j < end && (i >= middle || less(y.value, x.value));
      mine[k] = takes_second ? y : x;
      if (takes_second) {
        y = at(++j);
      } else {
        x = at(++i);
      }
    }
  }

  static constexpr int slots = size + detail::least(longest_run, 4) + 1;  // a merge reads a little past its items
  cell<T> items_[slots + slots / between_gaps];
};

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
