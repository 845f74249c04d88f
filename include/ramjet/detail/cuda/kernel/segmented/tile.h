// A block's tile of segments in shared memory: its size, its way in and out, and its sort.
#pragma once

#include <ramjet/detail/cuda/kernel/segmented/walk.h>
#include <ramjet/detail/cuda/kernel/sort/block_sort.h>

#include <bit>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// Before and after the sort, an item of padding follows every 128 bytes, or segments of 16 or 32 items would all start
/// in one bank. That rules out `span_loads`, with which such segments take 1.5 times as long on an H100. The merges
/// need no padding, since each thread has an odd number of items there.
template <class T>
class segment_tile {
  static constexpr unsigned between_gaps = sizeof(T) <= 32 ? std::bit_floor(128 / sizeof(T)) : block_size;
  static constexpr int item_bytes = sizeof(T),
                       fitting = tuning::segment_tile_bytes / item_bytes * between_gaps / (between_gaps + 1) - 2;

 public:
  static constexpr int most_thread_items =
      (detail::clamp(fitting / block_size, 1, tuning::segment_thread_items) - 1) | 1;
  static constexpr int threads = detail::min(fitting, block_size), size = threads * most_thread_items;
  static constexpr int wanted_blocks = tuning::segment_sort_blocks(item_bytes, most_thread_items);
  /// Of dynamic shared memory. A merge reads past its items, and has two spans.
  static constexpr int bytes = (size + size / between_gaps + 2) * item_bytes + 3 * span_gap;

  /// Sorts the segments of the `count` rows from `first` on. The calling thread is number `member` of the segment of
  /// `length` rows at `begin` in the tile, and each thread takes `thread_items` of them.
  template <class Rows, class Compare>
  __device__ static void sort(const Rows& rows, index_t first, int count, int begin, int length, int member,
                              int thread_items, Compare& less) {
    load(rows, first + thread_index(), count);
    const int start = begin + member * thread_items, own = detail::min(length - member * thread_items, thread_items);
    // A user's comparison may be costly, and one more round of merges saves a third of the insertion sort's.
    constexpr int first_run = is_known_order<Compare> ? most_thread_items : tuning::swapped_items;
    merger mine(thread_items);
    gpu::blank(mine.held);
#pragma unroll
    for (int k = 0; k < most_thread_items; ++k) {
      if (k >= own) break;
      mine.held[k] = blocked(start, k);
      insert(mine.held, k < first_run ? 0 : first_run, k, less);
    }
    gpu::merge_rounds<first_run>(mine, room(), length, member, less);
#pragma unroll
    for (int k = 0; k < most_thread_items; ++k) {
      if (k >= own) break;
      blocked(start, k) = mine.held[k];
    }
    __syncthreads();
    const index_t position = first + thread_index();
    each_row(count, [&](int row) { gpu::put<true>(rows, position + row * block_size, striped(row)); });
  }

  /// Merges two spans of `size` items in all, and has `store(count, fill)` write them as `store_span` does. If a seam
  /// is torn, it writes them unmerged.
  template <class Compare, class Store>
  __device__ static void merge(const shared_span<T>& a, const shared_span<T>& b, Compare& less, Store store) {
    merger mine(most_thread_items);
    gpu::blank(mine.held);
    const int count = a.count() + b.count(), skipped = thread_index() * most_thread_items;
    mine.template merge_or_concatenate<is_known_order<Compare>>(a, b, skipped, less);
    store(count, [&](const shared_span<T>& to) {
      if (skipped < count) mine.store_blocked(to);
    });
  }

 private:
  using merger = thread_merge<T, T, most_thread_items>;

  __device__ static shared_span<T> room() { return shared_span<T>::after(0, size); }

  /// The calling thread's item in a row of `block_size`.
  __device__ static uninitialized<T>& striped(int row) {
    constexpr int pitch = block_size + block_size / between_gaps;
    return (&room()[static_cast<int>(threadIdx.x + threadIdx.x / between_gaps)])[row * pitch];
  }

  /// Item `first + k`. With a constant `k`, the division is made once for all of a thread's items.
  __device__ static uninitialized<T>& blocked(unsigned first, unsigned k) {
    uninitialized<T>* item = &room()[static_cast<int>(first + first / between_gaps)] + (k + k / between_gaps);
    return first % between_gaps >= between_gaps - k % between_gaps ? item[1] : item[0];
  }

  template <class Visit>
  __device__ static void each_row(int count, Visit visit) {
#pragma unroll
    for (int row = 0; row < most_thread_items; ++row) {
      if (row % 4 == 0 && row * block_size >= count) break;
      if (row * block_size < count - thread_index()) visit(row);
    }
  }

  /// The calling thread's first row is at `position`.
  template <class Rows>
  __device__ static void load(const Rows& rows, index_t position, int count) {
    uninitialized<T> held[most_thread_items];  // all loads go before the stores
    gpu::blank(held);
    each_row(count, [&](int row) { held[row] = gpu::copy_of(rows, position + row * block_size); });
    each_row(count, [&](int row) { striped(row) = held[row]; });
    __syncthreads();
  }

  /// One step of an insertion sort, which can stop at the thread's last item: with `sort_by_swaps`, segments of about 8
  /// items take 1.7 times as long on an H100.
  template <class Compare>
  __device__ static void insert(uninitialized<T> (&items)[most_thread_items], int first, int last, Compare& less) {
    for (int i = last; i > first; --i) {
      const uninitialized<T> earlier = items[i - 1], later = items[i];
      const bool swaps = less(items[i].value, items[i - 1].value);
      items[i - 1] = swaps ? later : earlier;
      items[i] = swaps ? earlier : later;
    }
  }
};

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
