// A block's stable merge sort, of one segment or of many side by side. Each thread sorts its blocked items in
// registers. Rounds of merges in shared memory then double the sorted runs, and a short segment takes only the rounds
// that it needs:
//
//   thread   0   1   2   3   4 | 5   6 | 7        three segments
//   round 1  ----- ----- .     | ----- | .        a dot keeps its items
//   round 2  ------------- .   | .   . | .
//   round 3  ----------------- | .   . | .
#pragma once

#include <ramjet/detail/cuda/kernel/merge/thread_merge.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// Odd-even transposition sort of the first `count` items, in separate runs of `tuning::swapped_items`. Swapping only
/// neighbours keeps it stable.
template <class T, int Items, class Compare>
__device__ void sort_by_swaps(uninitialized<T> (&items)[Items], int count, Compare& less) {
#pragma unroll 1
  for (int round = 0; round < detail::min(count, tuning::swapped_items); round += 2) {
#pragma unroll
    for (int first = 1; first <= 2; ++first) {
      for (int i = first; i < Items; i += 2) {
        if (i % tuning::swapped_items != 0 && i < count && less(items[i].value, items[i - 1].value)) {
          const uninitialized<T> later = items[i - 1];
          items[i - 1] = items[i];
          items[i] = later;
        }
      }
    }
  }
}

/// Finishes the sort of a segment of `length` items, among whose threads the calling one is number `member`. Each
/// thread's items are one sorted run or, if there are more than `FirstRun`, two. `room` has a place for every thread's
/// items. Every thread calls it, and it starts and ends with a barrier.
template <int FirstRun, class T, int Longest, class Compare>
__device__ void merge_rounds(thread_merge<T, T, Longest>& mine, const shared_span<T>& room, int length, int member,
                             Compare& less) {
  const int items = mine.thread_items, begin = thread_index() * items, end = begin - member * items + length;
  const auto span = [&](int from, int to) {
    return shared_span<T>{room.begin + from * room.size, room.begin + to * room.size};
  };
  bool more = __syncthreads_or(detail::min(items, FirstRun) < length);
#pragma unroll 1
  for (int threads = FirstRun < Longest && items > FirstRun ? 1 : 2; more; threads *= 2) {  // that share a merge
    const int leader = thread_index() - (member & (threads - 1)), start = leader * items;
    const int middle = start + (FirstRun < Longest && threads == 1 ? FirstRun : threads / 2 * items);
    const bool busy = middle < end && begin < end;
    if (busy) mine.store_blocked(room);
    __syncthreads();
    path_ends ends;
    if (busy)
      ends =
          mine.walk(span(start, middle), span(middle, detail::min(start + threads * items, end)), begin - start, less);
    seams check;
    if constexpr (!is_known_order<Compare>) check.post(ends);
    more = __syncthreads_or(threads * items < length);
    if (is_known_order<Compare> || !seams::any_torn()) continue;
    // A merge with a torn seam is undone, and all others stand.
    if (check.torn_in_merge(leader) && busy) mine.each_step([&](int step) { mine.held[step] = room[begin + step]; });
    __syncthreads();
  }
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
