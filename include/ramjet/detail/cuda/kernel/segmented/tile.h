// A block's tile of segments in shared memory, and their stable merge sort there. Every thread works for one segment,
// so a short segment takes only the rounds that it needs.
#pragma once

#include <ramjet/detail/common/key_order.h>
#include <ramjet/detail/cuda/block/seams.h>
#include <ramjet/detail/cuda/block/shared_span.h>
#include <ramjet/detail/cuda/kernel/segmented/walk.h>

#include <bit>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// Items wait to be sorted with `Gaps` among them, or segments of 16 or 32 would all start in the same bank.
/// Merges need none: each thread's run has a place of its own there, and an odd length.
template <class T>
class segment_tile {
  static_assert(sizeof(T) <= largest_value, "ramjet: CUDA algorithms take value types of up to 1 KiB");

  static constexpr unsigned between_gaps = sizeof(T) <= 32 ? std::bit_floor(128 / sizeof(T)) : block_size;
  static constexpr int bytes = sizeof(T),
                       fitting = tuning::segment_tile_bytes / bytes * between_gaps / (between_gaps + 1) - 2;

 public:
  static constexpr int longest_run = (detail::clamp(fitting / block_size, 1, 23) - 1) | 1;
  static constexpr int threads = detail::min(fitting, block_size), size = threads * longest_run;
  static constexpr int wanted_blocks = bytes > 32 ? 1 : (bytes* longest_run) > 128 ? 3 : 4;  // on a multiprocessor

  /// Puts `count` items in the tile; `item(i)` reads the one that is `i` after the calling thread's index.
  template <bool Gaps, class Item>
  __device__ void load(int count, Item item) {
    uninitialized<T> held[longest_run];  // all loads go before the stores
    gpu::blank(held);
    each_row(count, [&](int row) { held[row] = uninitialized<T>::of(item(row * block_size)); });
    each_row(count, [&](int row) { in_row<Gaps>(row) = held[row]; });
    __syncthreads();
  }

  /// Loads, without gaps, `count` items of `from`: `in_first` of them at `starts.a`, and the rest at `starts.b`.
  template <class From>
  __device__ void load_two(const From& from, merge_partition<index_t> starts, int in_first, int count) {
    const index_t a = starts.a + thread_index(), b = starts.b + (thread_index() - in_first);
    load<false>(count,
                [&](int i) -> decltype(auto) { return gpu::read(from, (i < in_first - thread_index() ? a : b) + i); });
  }

  template <bool Gaps, class Output>
  __device__ void store(int count, const Output& out, index_t first) {
    const index_t mine = first + thread_index();
    each_row(count, [&](int row) { gpu::put<true>(out, mine + row * block_size, in_row<Gaps>(row)); });
  }

  /// Sorts the segment of `length` items at `begin`, of which the calling thread has the `rank`-th `run`, if any.
  /// Every thread calls it, and it ends with a barrier.
  template <class Compare>
  __device__ void sort(int begin, int length, int rank, int run, Compare& less) {
    const int first = begin + rank * run, own = detail::min(length - rank * run, run);
    uninitialized<T> mine[longest_run];
    gpu::blank(mine);
#pragma unroll
    for (int k = 0; k < longest_run; ++k) {
      if (k >= own) break;
      mine[k] = in_run(first, k);
      for (int i = k; i > 0; --i) {
        const uninitialized<T> earlier = mine[i - 1], later = mine[i];
        const bool swaps = less(mine[i].value, mine[i - 1].value);
        mine[i - 1] = swaps ? later : earlier;
        mine[i] = swaps ? earlier : later;
      }
    }
    const int origin = (thread_index() - rank) * run, end = origin + length;
    bool more = __syncthreads_or(run < length);
#pragma unroll 1
    for (int width = 1; more; width *= 2) {  // in threads
      const int start = origin + (rank & -(2 * width)) * run, middle = start + width * run;
      if (middle < end) store_blocked(mine, run);
      __syncthreads();
      run_ends ends;
      if (middle < end) ends = merge_run(mine, run, start, middle, detail::min(middle + width * run, end), less);
      seams check;
      if constexpr (!is_known_order<Compare>) check.post(ends);
      more = __syncthreads_or(2 * width * run < length);
      if (is_known_order<Compare> || !seams::any_torn()) continue;
      // A merge whose runs do not join up is undone. The other segments are not its concern.
      if (check.torn_in_merge(thread_index() - rank % (2 * width)) && middle < end)
        each_step(run, [&](int k) { mine[k] = at(threadIdx.x * run + static_cast<unsigned>(k)); });
      __syncthreads();
    }
#pragma unroll
    for (int k = 0; k < longest_run; ++k) {
      if (k >= own) break;
      in_run(first, k) = mine[k];
    }
    __syncthreads();
  }

  /// Merges the first `middle` of `count` items with the others. Every thread calls it, and it ends with a barrier.
  /// If the threads' runs do not join up, the items stay as they are.
  template <class Compare>
  __device__ void merge(int middle, int count, Compare& less) {
    const bool busy = thread_index() * longest_run < count;
    uninitialized<T> mine[longest_run];
    gpu::blank(mine);
    const run_ends ends = busy ? merge_run(mine, longest_run, 0, middle, count, less) : run_ends{};
    if constexpr (!is_known_order<Compare>) seams().post(ends);
    __syncthreads();
    if ((is_known_order<Compare> || !seams::any_torn()) && busy) store_blocked(mine, longest_run);
    __syncthreads();
  }

 private:
  __device__ uninitialized<T>& at_byte(int offset) { return *reinterpret_cast<uninitialized<T>*>(memory_ + offset); }
  __device__ uninitialized<T>& at(unsigned i) { return reinterpret_cast<uninitialized<T>*>(memory_)[i]; }

  template <bool Gaps>
  __device__ uninitialized<T>& in_row(int row) {
    constexpr int pitch = block_size + (Gaps ? block_size / between_gaps : 0);
    return (&at(threadIdx.x + (Gaps ? threadIdx.x / between_gaps : 0)))[row * pitch];
  }

  /// Item `first + k`, with gaps.
  __device__ uninitialized<T>& in_run(unsigned first, unsigned k) {
    uninitialized<T>* item = &at(first + first / between_gaps) + (k + k / between_gaps);
    return first % between_gaps >= between_gaps - k % between_gaps ? item[1] : item[0];
  }

  template <class F>
  __device__ static void each_row(int count, F f) {
#pragma unroll
    for (int row = 0; row < longest_run; ++row) {
      if (row % 4 == 0 && row * block_size >= count) break;
      if (row * block_size < count - thread_index()) f(row);
    }
  }

  /// A run that is not the longest has 7, 11, 15... items. As in `thread_merge`, the compiler chooses whether to
  /// unroll.
  template <class F>
  __device__ static void each_step(int run, F f) {
    for (int k = 0; k < longest_run; ++k) {
      if (k >= 7 && k % 4 == 3 && k == run) break;
      f(k);
    }
  }

  __device__ void store_blocked(const uninitialized<T> (&mine)[longest_run], int run) {
    uninitialized<T>* place = &at(threadIdx.x * run);
    each_step(run, [&](int k) { place[k] = mine[k]; });
  }

  /// The calling thread's run of the merge of [begin, middle) and [middle, end). Steps past the end compare nothing.
  template <class Compare>
  __device__ run_ends merge_run(uninitialized<T> (&mine)[longest_run], int run, int begin, int middle, int end,
                                Compare& less) {
    const int first = thread_index() * run, sum = first + middle;  // of the two positions
    const int last = (sum - 1) * bytes;
    int i = bytes * detail::bisect(detail::max(begin, sum - end), detail::min(first, middle), [&](int k) {
              return !less(at_byte(last - k * bytes).value, at_byte(k * bytes).value);
            });
    int j = sum * bytes - i;
    const int from = first > begin ? i : run_ends::anywhere;
    middle *= bytes;
    end *= bytes;
    uninitialized<T> x = at_byte(i), y = at_byte(j);
    each_step(run, [&](int k) {
      const bool second = j < end && (i >= middle || less(y.value, x.value));
      mine[k] = second ? y : x;
      const uninitialized<T> next = at_byte((second ? j : i) + bytes);
      if (second) {
        y = next;
        j += bytes;
      } else {
        x = next;
        i += bytes;
      }
    });
    return {from, i};
  }

  alignas(uninitialized<T>) unsigned char memory_[(size + size / between_gaps + 2) *
                                                  bytes];  // a merge reads past its items
};

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
