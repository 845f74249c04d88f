// Finishes the sort of segments that are longer than a tile, once each of their tiles is sorted. Merges go to and fro
// between the range and a spare array, so the host has to know how many items there are.
#pragma once

#include <ramjet/backend/cuda/cuts.h>
#include <ramjet/backend/cuda/segment_tile.h>
#include <ramjet/backend/cuda/segment_walk.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// Two sorted runs, side by side.
struct run_pair {
  index_t begin, middle, end;
};

/// How many of the first `count` items of their merge come from the first run. A whole warp calls it.
template <class From, class Compare>
__device__ index_t from_first_run(const From& from, run_pair runs, index_t count, Compare& less) {
  const cut<index_t> sizes{runs.middle - runs.begin, runs.end - runs.middle};
  return gpu::warp_cut(ramjet::next(from, runs.begin), ramjet::next(from, runs.middle), sizes, count, less).a;
}

/// The tile from `first` on of the segment [begin, end).
struct long_tile {
  index_t begin, first, end;
};

/// What the sort of the tiles tells the host.
struct long_segments {
  index_t first_item, items;  // of all the segments, if any is long
  bool last_round[64];        // whether this round of merges finishes some segment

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
/// sorted already just makes its way home. `spare[0]` stands for the row `first_item`.
template <class Rows, class Compare>
__global__ void __launch_bounds__(block_size)
    merge_long_tiles_kernel(Rows rows, value_t<Rows>* spare, index_t first_item, const long_tile* tiles,
                            const unsigned* listed, index_t width, bool from_home, Compare less) {
  auto& tile = gpu::block_shared<segment_tile<value_t<Rows>>>();
  __shared__ index_t cuts[2];
  if (blockIdx.x >= *listed) return;
  const long_tile mine = tiles[block_index()];
  if (mine.end - mine.begin <= (from_home ? width : width / 2)) return;
  const index_t skipped = (mine.first - mine.begin) % (2 * width), begin = mine.first - skipped;
  const index_t middle = detail::least(begin + width, mine.end), end = detail::least(middle + width, mine.end);
  const int count = static_cast<int>(detail::least<index_t>(end - mine.first, tile.size));
  const auto load = [&](const auto& from, index_t shift) {
    const run_pair runs{begin - shift, middle - shift, end - shift};
    if (warp_index() < 2) {
      const index_t taken = gpu::from_first_run(from, runs, skipped + warp_index() * count, less);
      if (lane_index() == 0) cuts[warp_index()] = taken;
    }
    __syncthreads();
    const int in_first = static_cast<int>(cuts[1] - cuts[0]);
    tile.load_two(from, {runs.begin + cuts[0], runs.middle + skipped - cuts[0]}, in_first, count);
    return in_first;
  };
  tile.merge(from_home ? load(rows, 0) : load(spare, first_item), count, less);
  if (from_home) {
    tile.template store<false>(count, spare, mine.first - first_item);
  } else {
    tile.template store<false>(count, rows, mine.first);
  }
}

template <class D, class Rows, class Offsets, class Compare>
void enqueue_long_merges(const policy<D>& exec, const context& call, const Rows& rows, const Offsets& offsets,
                         index_t segments, const long_segments& found, const Compare& less) {
  using T = value_t<Rows>;
  constexpr int tile = segment_tile<T>::size;
  const index_t most_tiles = found.items / tile + detail::least(found.items / tile, segments);
  const scratch<T, D> spare(exec, found.items);
  const scratch<long_tile, D> tiles(exec, most_tiles + 1);
  auto* const count = reinterpret_cast<unsigned*>(tiles.data() + most_tiles);
  call.clear(count, sizeof *count);
  gpu::launch(&list_long_tiles_kernel<Offsets>, call, detail::least<index_t>(segments / block_size + 1, 4096), 0,
              offsets, segments, tile, tiles.data(), count);

  for (int round = 0; round < detail::round_up(found.rounds(), 2); ++round) {
    gpu::launch(&merge_long_tiles_kernel<Rows, Compare>, call, most_tiles, 0, rows, spare.data(), found.first_item,
                tiles.data(), count, index_t{tile} << round, round % 2 == 0, less);
  }
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
