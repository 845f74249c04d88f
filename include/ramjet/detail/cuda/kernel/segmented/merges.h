// Finishes the sort of segments that are longer than a tile, once each of their tiles is sorted. Merges alternate
// between the range and a spare array, so the host has to know how many items there are.
#pragma once

#include <ramjet/detail/cuda/kernel/merge/partitions.h>
#include <ramjet/detail/cuda/kernel/segmented/tile.h>
#include <ramjet/detail/cuda/kernel/segmented/walk.h>

#include <cuda/std/bit>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// Two sorted runs, side by side.
struct run_pair {
  index_t begin, middle, end;

  __device__ merge_partition<index_t> sizes() const { return {middle - begin, end - middle}; }
};

/// The tile from `first` on of the segment [begin, end).
struct long_tile {
  index_t begin, first, end;
};

/// What the sort of the tiles tells the host.
struct long_segments {
  index_t first_item, items;  // of all the segments, if any is long
  bool last_round[64];        // for each round of merges: whether it finishes some segment

  /// Notes a segment of more than a `tile`.
  RAMJET_HOST_DEVICE void add(index_t length, int tile) {
    last_round[::cuda::std::bit_width(static_cast<std::uint64_t>((length - 1) / tile)) - 1] = true;
  }

  int rounds() const {
    int count = 64;
    while (count > 0 && !last_round[count - 1]) --count;
    return count;
  }
};

template <class Offsets>
__global__ void __launch_bounds__(block_size)
    list_long_tiles_kernel(Offsets offsets, index_t segments, int tile, long_tile* tiles, unsigned* count) {
  for (index_t segment = block_index() * block_size + thread_index(); segment < segments;
       segment += block_count() * block_size) {
    const index_t begin = detail::offset_at(offsets, segment), end = detail::offset_at(offsets, segment + 1);
    if (end - begin <= tile) continue;
    long_tile* next = tiles + atomicAdd(count, static_cast<unsigned>(detail::ceil_div<index_t>(end - begin, tile)));
    for (index_t first = begin; first < end; first += tile) *next++ = {begin, first, end};
  }
}

/// One round merges the runs of `width` items in pairs, from the range to the spare array or back. A segment that is
/// sorted already is only copied back, if it lies in the spare array. `spare[0]` stands for the row `first_item`.
template <class Rows>
struct merge_round {
  static constexpr int tile = segment_tile<value_t<Rows>>::size;

  Rows rows;
  value_t<Rows>* spare;
  index_t first_item;
  const long_tile* tiles;
  const unsigned* listed;
  index_t width;
  bool from_rows;
  partition_source<merge_partition<index_t>> partitions;

  /// If that tile has work, calls `visit(source, its two runs there, the tile's index in their merge)`.
  template <class Visit>
  __device__ bool with_runs(index_t listed_at, Visit visit) const {
    if (listed_at >= *listed) return false;
    const long_tile own = tiles[listed_at];
    if (own.end - own.begin <= (from_rows ? width : width / 2)) return false;
    const index_t skipped = (own.first - own.begin) % (2 * width), begin = own.first - skipped;
    const index_t middle = detail::min(begin + width, own.end), end = detail::min(middle + width, own.end);
    const auto index = static_cast<int>(skipped / tile);
    if (from_rows) {
      visit(rows, run_pair{begin, middle, end}, index);
    } else {
      visit(spare, run_pair{begin - first_item, middle - first_item, end - first_item}, index);
    }
    return true;
  }
};

template <class Rows, class Compare>
__global__ void __launch_bounds__(block_size)
    long_partitions_kernel(merge_round<Rows> round, Compare less, index_t count) {
  const index_t listed_at = index_t{block_index()} * block_size + thread_index();
  if (listed_at >= count) return;
  stored_partition<merge_partition<index_t>> found{{0, 0}, 0};
  round.with_runs(listed_at, [&](const auto& from, run_pair runs, int index) {
    found = {gpu::sampled_merge_path(ramjet::next(from, runs.begin), ramjet::next(from, runs.middle), runs.sizes(),
                                     index_t{index} * round.tile, less),
             index};
  });
  round.partitions.stored[listed_at] = found;
}

template <class Rows, class Compare>
__global__ void __launch_bounds__(block_size) merge_long_tiles_kernel(merge_round<Rows> round, Compare less) {
  using T = value_t<Rows>;
  span_loads<> loads;
  shared_span<T> a{}, b{};
  const bool has_work = round.with_runs(block_index(), [&](const auto& from, run_pair runs, int index) {
    const auto bounds = gpu::bounds_of_tile(round.partitions, index, round.tile, runs.sizes(), [&](index_t skipped) {
      return gpu::warp_merge_path(ramjet::next(from, runs.begin), ramjet::next(from, runs.middle), runs.sizes(),
                                  skipped, less);
    });
    a = loads.start(from, runs.begin + bounds.from.a, static_cast<int>(bounds.to.a - bounds.from.a));
    b = loads.start(from, runs.middle + bounds.from.b, static_cast<int>(bounds.to.b - bounds.from.b));
  });
  if (!has_work) return;
  const index_t first = round.tiles[block_index()].first;
  loads.finish();

  segment_tile<T>::merge(a, b, less, [&](int count, auto fill) {
    if (round.from_rows) {
      gpu::store_span<true, T>(round.spare, first - round.first_item, count, fill);
    } else {
      gpu::store_span<true, T>(round.rows, first, count, fill);
    }
  });
}

template <class D, class Rows, class Offsets, class Compare>
void enqueue_long_merges(const policy<D>& exec, const call_scope& call, const Rows& rows, const Offsets& offsets,
                         index_t segments, const long_segments& found, const Compare& less) {
  using T = value_t<Rows>;
  constexpr int tile = segment_tile<T>::size;
  const index_t most_tiles = found.items / tile + detail::min(found.items / tile, segments);
  const scratch<T, D> spare(exec, found.items);
  const scratch<long_tile, D> tiles(exec, most_tiles + 1);
  auto* const count = reinterpret_cast<unsigned*>(tiles.data() + most_tiles);
  const int rounds = detail::round_up(found.rounds(), 2);
  const partition_memory<merge_partition<index_t>, D> partitions(
      exec, call, most_tiles > tuning::self_partitioning_blocks, most_tiles, rounds);
  call.clear(count, sizeof *count);
  gpu::launch(&list_long_tiles_kernel<Offsets>, call, detail::min<index_t>(segments / block_size + 1, 4096), 0, offsets,
              segments, tile, tiles.data(), count);

  for (int done = 0; done < rounds; ++done) {
    const merge_round<Rows> round{
        rows,  spare.data(),          found.first_item, tiles.data(),
        count, index_t{tile} << done, done % 2 == 0,    partitions.source().for_launch(done, most_tiles)};
    round.partitions.enqueue_search(&long_partitions_kernel<Rows, Compare>, call, most_tiles, round, less, most_tiles);
    gpu::launch(&merge_long_tiles_kernel<Rows, Compare>, call, most_tiles, segment_tile<T>::bytes, round, less);
  }
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
