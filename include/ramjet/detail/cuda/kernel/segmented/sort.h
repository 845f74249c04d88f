// Sorts segments. One launch sorts all that fit in a tile, with no scratch memory, and each tile of the longer ones.
#pragma once

#include <ramjet/detail/cuda/block/collectives.h>
#include <ramjet/detail/cuda/kernel/segmented/bucket_sort.h>
#include <ramjet/detail/cuda/kernel/segmented/rotations.h>
#include <ramjet/detail/iterator/keyed_rows.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// Rounds a place up to a bound of a segment, or of a tile in a long one, so that no two blocks share a tile.
template <int Tile, class Offsets>
__device__ void move_to_tile(const segment_path<Offsets>& path, place& at) {
  const index_t begin = path.offset(at.segment);
  if (at.item > begin)
    at.item = detail::min(begin + detail::round_up<index_t>(at.item - begin, Tile), path.offset(at.segment + 1));
}

/// For each of a tile's segments, and one more.
struct tile_layout {
  int items_before[block_size + 1], threads_before[block_size + 1];
};

/// A block sorts its part of the path, a tile at a time.
template <bool TriesBuckets, class Rows, class Offsets, class Compare>
__device__ void sort_stretch(const Rows& rows, const segment_path<Offsets>& path, const path_part& part, Compare& less,
                             long_segments* found, tile_layout& layout) {
  using tile_type = segment_tile<value_t<Rows>>;
  constexpr int size = tile_type::size, most_items = tile_type::most_thread_items, threads = tile_type::threads;
  int *const items_before = layout.items_before, *const threads_before = layout.threads_before;
  if (thread_index() == 0) items_before[0] = threads_before[0] = 0;

  // Each thread loads the bounds of one segment, one tile in advance. A scan of the threads that the segments need then
  // says how many of them are `taken` into the tile, and each thread finds its segment by a search in that scan.
  const auto bound = [&](index_t segment) {
    return gpu::read(path.offsets, detail::min(segment + thread_index(), path.segments));
  };
  value_t<Offsets> begin = bound(part.begin.segment), end = bound(part.begin.segment + 1);
  [[maybe_unused]] int failures = 0;  // tiles in a row that were long enough for a bucket sort, and merged
  for (place at = part.begin; at.item < part.end.item;) {
    const int left = static_cast<int>(detail::min<index_t>(part.end.item - at.item, size + 1));
    const int from = static_cast<int>(detail::clamp<index_t>(static_cast<index_t>(begin) - at.item, 0, left));
    const int to = static_cast<int>(detail::min<index_t>(static_cast<index_t>(end) - at.item, left));
    if (found && at.item - static_cast<index_t>(begin) == size && to > 0) {  // a segment's second tile
      found->first_item = path.first_item;
      found->items = path.steps - path.segments;
      found->add(static_cast<index_t>(end - begin), size);
    }
    int thread_items = most_items;
    if (left <= size && part.end.segment - at.segment < threads / 2) {  // the last tile: use all threads
      const int spare_threads = threads - 1 - static_cast<int>(part.end.segment - at.segment);
      thread_items = detail::min(detail::max((left / spare_threads + 1) | 3, 7), most_items);
    }
    // Dividing by a constant is quicker.
    const int own_threads = thread_items == most_items ? detail::ceil_div(to - from, most_items)
                                                       : detail::ceil_div(to - from, thread_items);
    const int wanted = gpu::block_exclusive_sum(own_threads) + own_threads;
    items_before[thread_index() + 1] = to;
    threads_before[thread_index() + 1] = wanted;
    const int taken = __syncthreads_count(wanted <= threads && to <= size);
    begin = bound(at.segment + taken);
    end = bound(at.segment + taken + 1);

    // If none was taken, the tile is part of a long segment.
    int count = size, first = 0, length = thread_index() < threads ? size : 0, member = thread_index();
    if (taken > 0) {
      const bool has_own = from < to && wanted == thread_index() + 1 && thread_index() < taken;
      const int mine = has_own
                           ? thread_index()
                           : detail::bisect(0, taken, [&](int k) { return threads_before[k + 1] <= thread_index(); });
      count = items_before[taken];
      first = items_before[mine];
      length = mine < taken ? items_before[mine + 1] - first : 0;
      member -= threads_before[mine];
    }
    bool is_sorted = false;
    if constexpr (TriesBuckets) {
      if (count >= tuning::bucket_sort_length * taken && tuning::retries_bucket_sort(failures++)) {
        gpu::prefetch(rows, at.item + count, detail::min(at.item + 2 * count, part.end.item));
        const segment_share share =
            taken <= 1 ? segment_share{0, count, thread_index(), block_size, detail::ceil_div(count, block_size) | 1}
                       : segment_share{first, length, member, detail::ceil_div(length, thread_items), thread_items};
        is_sorted = gpu::sort_by_buckets<most_items, Compare>(rows, at.item, count, share);
        if (is_sorted) failures = 0;
      }
    }
    if (!is_sorted) tile_type::sort(rows, at.item, count, first, length, member, thread_items, less);
    at = {at.segment + taken, at.item + count};
  }
}

/// Segments that are longer than a tile are reported to `found`, unless that is null.
template <class Rows, class Offsets, class Compare>
__global__ void __launch_bounds__(block_size, min_blocks<segment_tile<value_t<Rows>>::wanted_blocks>)
    sort_segments_kernel(Rows rows, Offsets offsets, index_t segments, Compare less, long_segments* found) {
  constexpr int size = segment_tile<value_t<Rows>>::size;
  const segment_path<Offsets> path(offsets, segments);
  path_part part{{0, path.first_item}, {segments, path.first_item + path.steps - segments}};
  if (segments > block_size || path.steps > tuning::one_block_segment_steps) {
    // A stretch is no shorter than an average segment. So if few blocks have work, they are consecutive ones, which run
    // on different multiprocessors.
    const index_t each = detail::max(detail::ceil_div<index_t>(path.steps, block_count()),
                                     detail::clamp<index_t>(path.steps / segments, block_size, size));
    if (block_index() * each >= path.steps) return;
    part = gpu::stretch_of(path, block_index() * each, each);
    gpu::move_to_tile<size>(path, part.begin);
    gpu::move_to_tile<size>(path, part.end);
  } else if (block_index() > 0) {
    return;
  }
  __shared__ tile_layout layout;
  // Short segments get a loop of their own, which the bucket sort's registers would slow by a tenth.
  if constexpr (sorts_by_buckets<value_t<Rows>, Compare>) {
    if (part.end.item - part.begin.item >= tuning::bucket_sort_length * (part.end.segment - part.begin.segment))
      return gpu::sort_stretch<true>(rows, path, part, less, found, layout);
  }
  gpu::sort_stretch<false>(rows, path, part, less, found, layout);
}

/// The dynamic shared memory of that kernel.
template <class T, class Compare>
constexpr int segment_sort_bytes() {
  using tile = segment_tile<T>;
  if constexpr (sorts_by_buckets<T, Compare>) {
    return detail::max(tile::bytes, bucket_sort<T, Compare, tile::most_thread_items>::bytes);
  } else {
    return tile::bytes;
  }
}

template <class D, class Keys, class Offsets, class Values, class Compare>
void segmented_sort(const policy<D>& exec, Keys keys, Offsets bounds, index_t segments, Values values, Compare order) {
  auto rows = gpu::lower(detail::rows_of(keys, values));
  auto offsets = gpu::lower(bounds);
  auto less = gpu::on_device(detail::row_order<Values>(order));
  constexpr auto kernel = &sort_segments_kernel<decltype(rows), decltype(offsets), decltype(less)>;
  call_scope call(exec);
  if (gpu::try_cub<D>(by_cub::segmented_sort{}, call, gpu::lower(keys), offsets, segments, lowering::iterator(values),
                      order))
    return call.finish();
  using tile = segment_tile<value_t<decltype(rows)>>;
  const auto sort_tiles = [&](long_segments* report) {
    constexpr int bytes = gpu::segment_sort_bytes<value_t<decltype(rows)>, decltype(less)>();
    if (bytes > tuning::segment_tile_bytes)
      gpu::set_attribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes);
    gpu::launch(kernel, call, gpu::resident_blocks<kernel, bytes>(), bytes, rows, offsets, segments, less, report);
  };
  long_segments found{};
  if constexpr (equally_spaced<Offsets>) {
    sort_tiles(nullptr);
    found = {*offsets, offsets[segments] - *offsets, {}};
    if (offsets.length() > tile::size) found.add(offsets.length(), tile::size);
  } else if (call.waits()) {
    auto* const report = ::new (call.result<long_segments>()) long_segments{};
    sort_tiles(report);
    call.wait();
    found = *report;
    if (found.rounds() == 0) return;
  } else {
    sort_tiles(nullptr);
    return gpu::enqueue_merges_in_place(exec, call, rows, offsets, segments, less, true);
  }
  if (found.rounds() == 1) {  // quicker than going to a spare array and back
    gpu::enqueue_merges_in_place(exec, call, rows, offsets, segments, less, false);
  } else if (found.rounds() > 1) {
    gpu::enqueue_long_merges(exec, call, rows, offsets, segments, found, less);
  }
  call.finish();
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
