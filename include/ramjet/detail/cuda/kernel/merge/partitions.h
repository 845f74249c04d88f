// How the blocks that share a merge agree on its tiles. Each partition is searched for once, so neighbours have the
// same one. If the comparison is no strict weak order, or the input is not sorted, a partition may still cross the one
// before: it takes fewer items from some run. The tiles then follow the runs' concatenation instead, which keeps every
// item once.
#pragma once

#include <ramjet/detail/cuda/grid/tile_state.h>
#include <ramjet/detail/cuda/kernel/merge/merge_path.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

template <class Index>
__device__ bool crosses(merge_partition<Index> earlier, merge_partition<Index> later) {
  return later.a < earlier.a || later.b < earlier.b;
}

template <int Ways>
__device__ bool crosses(const multiway_partition<Ways>& earlier, const multiway_partition<Ways>& later) {
  bool any = false;
#pragma unroll
  for (int k = 0; k < Ways; ++k) any |= later.at[k] < earlier.at[k];
  return any;
}

/// The partition after `count` items of a path that goes from `start` through the rest of the first run, and then the
/// second.
template <class Index>
__device__ merge_partition<Index> concatenated(merge_partition<Index> start, merge_partition<Index> sizes,
                                               Index count) {
  const Index a = detail::min(sizes.a, count - start.b);
  return {a, count - a};
}

/// The partition `count` items after `from` in the concatenation of the runs that end at `to`.
template <int Ways>
__device__ multiway_partition<Ways> concatenated(multiway_partition<Ways> from, const multiway_partition<Ways>& to,
                                                 index_t count) {
#pragma unroll
  for (int k = 0; k < Ways; ++k) {
    const index_t taken = detail::min(to.at[k] - from.at[k], count);
    from.at[k] += taken;
    count -= taken;
  }
  return from;
}

/// The start of a tile, found by a kernel that runs before the merge.
template <class Partition>
struct stored_partition {
  Partition at;
  int index;             // of the tile within its merge
  bool crossed = false;  // in a merge's first tile: whether any partitions of that merge cross
};

template <class Partition>
__device__ void note_crossing(stored_partition<Partition>* partitions, index_t i) {
  if (partitions[i].index > 0 && gpu::crosses(partitions[i - 1].at, partitions[i].at))
    partitions[i - partitions[i].index].crossed = true;
}

template <class Partition>
__global__ void __launch_bounds__(block_size)
    find_crossings_kernel(stored_partition<Partition>* partitions, index_t count) {
  const index_t i = index_t{block_index()} * block_size + thread_index();
  if (i < count) gpu::note_crossing(partitions, i);
}

/// Where the blocks of a launch get their partitions: from `stored`, or if that is null through `states`.
template <class Partition>
struct partition_source {
  stored_partition<Partition>* stored = nullptr;
  tile_state states;  // a word for each block

  /// The source for one of the launches that share a `partition_memory`. Each has words of its own.
  partition_source for_launch(int launch, index_t blocks) const {
    return {stored, {states.words ? states.words + launch * blocks : nullptr, states.epoch}};
  }

  /// Launches `kernel`, in which a thread stores each of `count` partitions, and then checks them.
  template <class Kernel, class... Arguments>
  void enqueue_search(Kernel kernel, const call_scope& call, index_t count, const Arguments&... arguments) const {
    if (!stored) return;
    const index_t blocks = detail::ceil_div<index_t>(count, block_size);
    gpu::launch(kernel, call, blocks, 0, arguments...);
    gpu::launch(&find_crossings_kernel<Partition>, call, blocks, 0, stored, count);
  }
};

/// What `launches` launches of up to `blocks` blocks need for their partitions.
template <class Partition, class D>
class partition_memory {
 public:
  partition_memory(const policy<D>& exec, const call_scope& call, bool stores, index_t blocks, int launches = 1)
      : stored_(exec, stores ? blocks : 0),
        source_{stores ? stored_.data() : nullptr, stores ? tile_state{} : gpu::words_for(call, blocks, launches)} {}

  const partition_source<Partition>& source() const { return source_; }

 private:
  scratch<stored_partition<Partition>, D> stored_;
  partition_source<Partition> source_;
};

/// The partitions on both sides of a tile.
template <class Index>
struct tile_bounds {
  merge_partition<Index> from, to;
};

/// Partitions without a launch of their own: each block searches for its tile's end and publishes it, and then reads
/// all earlier ones of its merge. The calling block has tile `index`, and the tiles of a merge are consecutive blocks.
class published_partitions {
 public:
  __device__ published_partitions(const tile_state& states, int index, int tile, merge_partition<index_t> sizes)
      : states_(states), index_(index), tile_(tile), sizes_{static_cast<int>(sizes.a), static_cast<int>(sizes.b)} {}

  /// Has the first warp find the tile's end with `search(count)`, and checks all partitions up to there. Every thread
  /// calls it.
  template <class Search>
  __device__ tile_bounds<index_t> agree(Search search) const {
    __shared__ tile_bounds<int> own;
    if (warp_index() == 0 && is_published(index_ + 1)) {
      const int count = (index_ + 1) * tile_;
      const merge_partition<index_t> at = search(index_t{count});  // a set operation's may come one item later
      if (lane_index() == 0)
        gpu::publish_word(states_, block_index(), static_cast<std::uint32_t>(2 * at.a + (at.a + at.b - count)));
    }
    __syncthreads();
    int crossed = INT32_MAX;
#pragma unroll 1
    for (int k = index_ - thread_index(); k >= 0; k -= block_size) {
      const tile_bounds<int> theirs = bounds_of(k);
      if (gpu::crosses(theirs.from, theirs.to)) crossed = k;
      if (k == index_) own = theirs;
    }
    const tile_bounds<int> found = __syncthreads_or(crossed != INT32_MAX) ? repaired(crossed) : own;
    return {{found.from.a, found.from.b}, {found.to.a, found.to.b}};
  }

 private:
  /// Whether the start of tile `k` has to be searched for.
  __device__ bool is_published(int k) const { return k > 0 && k * tile_ < sizes_.a + sizes_.b; }

  __device__ tile_bounds<int> bounds_of(int k) const {
    const int before = block_index() - index_ - 1;
    const int indices[] = {is_published(k) ? before + k : no_word, is_published(k + 1) ? before + k + 1 : no_word};
    std::uint32_t words[2];
    gpu::await_words(states_, indices, words);
    const auto start_of = [&](int tile, std::uint32_t word) -> merge_partition<int> {
      if (!is_published(tile)) return tile == 0 ? merge_partition<int>{0, 0} : sizes_;
      const auto a = static_cast<int>(word / 2);
      return {a, tile * tile_ + static_cast<int>(word % 2) - a};
    };
    return {start_of(k, words[0]), start_of(k + 1, words[1])};
  }

  /// From the earliest tile that any thread saw `crossed`, the path follows the concatenation.
  __device__ tile_bounds<int> repaired(int crossed) const {
    __shared__ int earliest;
    if (thread_index() == 0) earliest = index_;
    __syncthreads();
    atomicMin(&earliest, crossed);
    __syncthreads();
    const merge_partition<int> last_valid = bounds_of(earliest).from;
    return {earliest == index_ ? last_valid : gpu::concatenated(last_valid, sizes_, index_ * tile_),
            gpu::concatenated(last_valid, sizes_, detail::min((index_ + 1) * tile_, sizes_.a + sizes_.b))};
  }

  tile_state states_;
  int index_, tile_;
  merge_partition<int> sizes_;
};

/// The calling block's tile, number `index` of those of `tile` items in the merge of two runs. `search(count)` is
/// `merge_path` by a whole warp. Every thread calls it.
template <class Search>
__device__ tile_bounds<index_t> bounds_of_tile(const partition_source<merge_partition<index_t>>& partitions, int index,
                                               int tile, merge_partition<index_t> sizes, Search search) {
  if (!partitions.stored) return published_partitions(partitions.states, index, tile, sizes).agree(search);
  const stored_partition<merge_partition<index_t>>* own = partitions.stored + block_index();
  const index_t begin = index_t{index} * tile, end = detail::min(begin + tile, sizes.a + sizes.b);
  const tile_bounds<index_t> found{own[0].at, end < sizes.a + sizes.b ? own[1].at : sizes};
  if (!own[-index].crossed) return found;
  return {gpu::concatenated<index_t>({0, 0}, sizes, begin), gpu::concatenated<index_t>({0, 0}, sizes, end)};
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
