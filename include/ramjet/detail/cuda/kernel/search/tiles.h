// Searches for many values, or needles, in one haystack. Each block takes a tile of needles, and starts their searches
// among samples in shared memory. Needles that are about in order lie in a small window, which is sampled densely or
// even whole. Scattered ones go down a tree of samples that stays in the L2 cache.
#pragma once

#include <ramjet/detail/cuda/block/length.h>
#include <ramjet/detail/cuda/kernel/merge/merge_path.h>
#include <ramjet/detail/cuda/kernel/search/needle_set.h>
#include <ramjet/detail/cuda/runtime/launch.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// Whether the items and needles are small, and the comparison cannot tell them from copies. Copies are of no use to
/// one that reads memory.
template <class Searcher, class Needles>
constexpr bool searches_copies() {
  using Items = decltype(Searcher::first);
  using Compare = decltype(Searcher::less);
  if constexpr (visible_values<Items> && visible_values<Needles>) {
    using T = value_t<Items>;
    using V = value_t<Needles>;
    if constexpr (preloadable<T> && preloadable<V> && sizeof(T) <= 16 && sizeof(V) <= 16 && !may_read_memory<Compare>) {
      return (Searcher::what == sought::upper_bound || detail::takes_copies<Compare, true, T&, V&>()) &&
             (Searcher::what == sought::lower_bound || detail::takes_copies<Compare, true, V&, T&>());
    }
  }
  return false;
}

/// Whether tiles beat a plain search for each needle. With few needles, or far fewer than items, they have little to
/// share.
template <class Compare>
bool suits_tiles(index_t needles, index_t n) {
  const index_t fewest = is_known_order<Compare> ? tuning::tiled_needles : tuning::tree_needles;
  return n > 0 && needles >= fewest && needles >= n / tuning::tiled_needle_gap;
}

template <class T>
struct search_plan {
  static constexpr int cached_samples = tuning::search_tree_bytes / sizeof(T);

  index_t needles;
  bool builds;                // whether there are enough needles to pay for the tree
  int tile, room;             // the needles of a block, and the items that its shared memory holds
  sampling<T> tree;           // of the whole haystack
  bool* built = nullptr;      // whether the tree was needed
  index_t* bounds = nullptr;  // of each tile's first needle and of the very last, unless the blocks find them

  search_plan(index_t n, index_t count) : needles(count) {
    const auto most_room = static_cast<int>(
        detail::min<std::size_t>(gpu::tile_budget(tuning::search_blocks), tuning::search_tile_bytes) / sizeof(T));
    builds = n > most_room && count >= tuning::tree_needles;
    // A large card should have enough blocks, and a tile's window should fit if the needles are spread about evenly.
    const double round_window = 1.4 * needle_round * static_cast<double>(n) / static_cast<double>(count);
    int rounds = static_cast<int>(detail::clamp<index_t>(
        count / needle_round / (builds ? tuning::tree_search_spread : tuning::search_spread), 1, most_needle_rounds));
    while (round_window <= most_room && rounds * round_window > most_room) --rounds;
    tile = rounds * needle_round;
    room = static_cast<int>(detail::min<index_t>(n, most_room));
    if (!builds && n > most_room)  // what shared memory does not take is left to the L1 cache
      room = static_cast<int>(
          detail::min<double>(detail::clamp<double>(rounds * round_window, 0.5 * tile, 4.0 * tile), room));
    // In a very long haystack, a level that outgrows the cache still costs less than the three probes that it saves.
    const index_t samples = detail::clamp<index_t>(n / 64, cached_samples, 1 << 27);
    tree = sampling<T>({0, n}, room).with_levels(detail::min(count / 4, samples));
  }

  RAMJET_HOST_DEVICE index_t blocks() const { return detail::ceil_div<index_t>(needles, tile); }
  RAMJET_HOST_DEVICE int bounds_blocks() const { return bounds ? static_cast<int>(blocks() / block_size) + 1 : 0; }
};

/// Shrinks the planned numbers of items and needles to the true `lengths`. Every thread of a block calls it.
template <class Lengths>
__device__ void settle_search([[maybe_unused]] const Lengths& lengths, [[maybe_unused]] index_t& n,
                              [[maybe_unused]] index_t& needles) {
  if constexpr (!is_planned<Lengths>) {
    const auto both = gpu::block_lengths(lengths);
    n = both.first;
    needles = both.second;
  }
}

/// A test of whether the item at a position precedes needle `i`.
template <class Searcher, class Needles>
__device__ auto precedes_needle(const Searcher& searcher, const Needles& needles, index_t i) {
  return [&searcher, needle = gpu::copy_of(needles, i)](index_t k) mutable {
    return searcher.lies_before(gpu::copy_of(searcher.first, k).value, needle.value);
  };
}

/// Whether more than a few tiles have needles that are far apart, going by a rough search for some. It is a barrier.
template <class Searcher, class Needles, class T>
__device__ bool looks_scattered(const Searcher& searcher, const Needles& needles, const search_plan<T>& plan) {
  const auto part_of = [&](index_t i) {
    return detail::bisect(0, tuning::haystack_parts - 1,
                          [&, precedes = gpu::precedes_needle(searcher, needles, i)](int part) mutable {
                            return precedes(searcher.n / tuning::haystack_parts * (part + 1));
                          });
  };
  const index_t first = (plan.needles - plan.tile) / block_size * thread_index();
  const int apart = part_of(first + plan.tile) - part_of(first);
  return __syncthreads_count(apart < -1 || apart > 1) > block_size / 32;
}

/// The first blocks find the tiles' bounds, and the others build the tree if it will be used.
template <class Searcher, class Needles, class T, class Lengths>
__global__ void __launch_bounds__(block_size)
    prepare_search_kernel(Searcher searcher, Needles needles, search_plan<T> plan, Lengths lengths) {
  const int builder = block_index() - plan.bounds_blocks(), builders = block_count() - plan.bounds_blocks();
  gpu::settle_search(lengths, searcher.n, plan.needles);
  if (plan.needles == 0) return;
  if (builder < 0) {
    if (const index_t tile = index_t{block_index()} * block_size + thread_index(); tile <= plan.blocks()) {
      const index_t needle = detail::min(tile * plan.tile, plan.needles - 1);
      plan.bounds[tile] = detail::bisect<index_t>(0, searcher.n, gpu::precedes_needle(searcher, needles, needle));
    }
    return;
  }
  const bool needed =
      searcher.n > plan.room && plan.needles >= tuning::tree_needles && gpu::looks_scattered(searcher, needles, plan);
  if (builder == 0 && thread_index() == 0) *plan.built = needed;
  if (!needed) return;
  const sampling<T>& tree = plan.tree;
#pragma unroll 2
  for (int i = builder * block_size + thread_index(); i < tree.samples_in(tree.levels); i += builders * block_size)
    tree.put(i, gpu::copy_of(searcher.first, tree.position(i, tree.lowest_shift(), searcher.n)));
}

/// Where the calling block's needles lie if they are in order, with a margin for slight disorder.
template <class Searcher, class Needles, class T>
__device__ position_range likely_window(const Searcher& searcher, const Needles& needles, const search_plan<T>& plan,
                                        index_t first, int count) {
  if (searcher.n <= plan.room) return {0, searcher.n};
  __shared__ index_t found[2];
  if (!plan.bounds) {
    if (warp_index() < 2) {
      const index_t needle = first + warp_index() * (count - 1);
      const index_t bound = gpu::warp_bisect(0, searcher.n, gpu::precedes_needle(searcher, needles, needle));
      if (lane_index() == 0) found[warp_index()] = bound;
    }
    __syncthreads();
  }
  const index_t a = plan.bounds ? plan.bounds[block_index()] : found[0];
  const index_t b = plan.bounds ? plan.bounds[block_index() + 1] : found[1];
  const index_t low = detail::min(a, b), high = detail::max(a, b), margin = 64 + (high - low) / 256;
  return {detail::max<index_t>(low - margin, 0) & -tree_node<T>::width, detail::min(high + margin, searcher.n)};
}

/// Brings the samples into shared memory, and ends with a barrier.
template <class Searcher, class T>
__device__ shared_span<T> load_samples(const Searcher& searcher, const sampling<T>& samples) {
  const auto held = shared_span<T>::after(0, samples.count);
  if (samples.nodes) {
#pragma unroll 4
    for (int i = thread_index(); i < samples.top_nodes(); i += block_size)
      reinterpret_cast<tree_node<T>*>(&held[0])[i] = tree_node<T>::load(samples.nodes + i);
  } else {
#pragma unroll 4
    for (int i = thread_index(); i < samples.count; i += block_size)
      held[i] = gpu::copy_of(searcher.first, samples.position(i, samples.shift, searcher.n));
  }
  __syncthreads();
  return held;
}

/// Calls `visit(i)` for the strays, the needles outside the tile's window, which a thread marks with a bit for each
/// row. A queue spreads them over the threads, since each needs a whole search and the block waits for the last.
template <class Visit>
__device__ void each_stray(unsigned marked, Visit visit) {
  __shared__ int queued;
  __shared__ std::uint16_t queue[block_size];
  while (__syncthreads_or(marked != 0)) {
    if (thread_index() == 0) queued = 0;
    __syncthreads();
    for (; marked != 0; marked &= marked - 1) {
      const int place = atomicAdd(&queued, 1), row = __ffs(static_cast<int>(marked)) - 1;
      if (place >= block_size) break;
      queue[place] = static_cast<std::uint16_t>(row * block_size + thread_index());
    }
    __syncthreads();
    if (thread_index() < queued) visit(queue[thread_index()]);
  }
}

template <class Searcher, class Needles, class Output, class T, class Lengths>
__global__ void __launch_bounds__(block_size, min_blocks<tuning::search_blocks>)
    search_tiles_kernel(Searcher searcher, Needles needles, Output out, search_plan<T> plan, Lengths lengths) {
  gpu::settle_search(lengths, searcher.n, plan.needles);
  const index_t first = index_t{block_index()} * plan.tile, n = searcher.n;
  if (!is_planned<Lengths> && first >= plan.needles) return;
  const int count = static_cast<int>(detail::min<index_t>(plan.tile, plan.needles - first));
  if (!is_planned<Lengths> && n == 0) {
    for (int i = thread_index(); i < count; i += block_size) gpu::write(out, first + i, typename Searcher::result{});
    return;
  }
  gpu::prefetch(needles, first, first + count);
  const position_range window = gpu::likely_window(searcher, needles, plan, first, count);
  const index_t length = window.end - window.begin;

  const int affordable = detail::min(plan.room, plan.tile / 2);  // samples that each cost a scattered load
  sampling<T> samples(window, length <= plan.room ? plan.room : affordable);
  shared_span<T> held{};
  bool close = length <= plan.room || length <= n / tuning::haystack_parts;
  if (close) {
    // Two scattered needles may be close by chance, so more are tried.
    auto needle = gpu::copy_of(needles, first + detail::min(thread_index(), count - 1));
    if (samples.shift == 0) {
      span_loads<> loads;
      held = loads.start(searcher.first, window.begin, samples.count);
      if (const int later = block_index() + tuning::prefetch_blocks;
          plan.bounds && index_t{later} * plan.tile < plan.needles)
        gpu::prefetch(searcher.first, plan.bounds[later],
                      detail::min(plan.bounds[later + 1], plan.bounds[later] + plan.room));
      loads.finish();
    } else {
      held = gpu::load_samples(searcher, samples);
    }
    const bool outside = (window.begin > 0 && !searcher.lies_before(held[0].value, needle.value)) ||
                         (window.end < n && searcher.lies_before(held[samples.count - 1].value, needle.value));
    close = __syncthreads_count(outside) <= block_size / 4;
  }
  if (!close) {
    samples = plan.tree;
    if (!plan.built || !*plan.built) samples = {{0, n}, affordable};
    held = gpu::load_samples(searcher, samples);
  }

  unsigned strays = 0;
#pragma unroll 1
  for (int i = thread_index(); i < count; i += needle_round) {
    needle_set<Searcher, value_t<Needles>> mine(searcher, needles, first + i, count - i);
    strays |= mine.find(samples, held, [&](int k, auto found) { gpu::write(out, first + i + k * block_size, found); })
              << i / block_size;
  }
  gpu::each_stray(strays, [&](int i) { gpu::write(out, first + i, searcher(gpu::copy_of(needles, first + i).value)); });
}

/// For capacities that `suits_tiles`. The tree keeps its shape for a shorter haystack, whose last item it repeats.
template <class D, class Searcher, class Needles, class Output, class Lengths>
void enqueue_search_tiles(const policy<D>& exec, const call_scope& call, const Searcher& searcher,
                          const Needles& needles, index_t count, const Output& out, const Lengths& lengths) {
  using T = value_t<decltype(searcher.first)>;
  constexpr auto kernel = &search_tiles_kernel<Searcher, Needles, Output, T, Lengths>;
  search_plan<T> plan(searcher.n, count);
  const int tree_nodes = plan.tree.nodes_above(plan.tree.levels + 1);
  const scratch<tree_node<T>, D> nodes(exec, plan.builds ? tree_nodes + 1 : 0);
  const scratch<index_t, D> bounds(
      exec, plan.builds && plan.blocks() > tuning::self_partitioning_blocks ? plan.blocks() + 1 : 0);
  if (plan.builds) {
    plan.tree.nodes = nodes.data();
    plan.built = reinterpret_cast<bool*>(nodes.data() + tree_nodes);
    plan.bounds = bounds.data();
    const int builders = detail::min(detail::ceil_div(plan.tree.samples_in(plan.tree.levels), block_size), 512);
    gpu::launch(&prepare_search_kernel<Searcher, Needles, T, Lengths>, call, plan.bounds_blocks() + builders, 0,
                searcher, needles, plan, lengths);
    gpu::set_attribute(kernel, cudaFuncAttributePreferredSharedMemoryCarveout, tuning::search_shared_percent);
  }
  gpu::launch(kernel, call, plan.blocks(), static_cast<std::size_t>(plan.room) * sizeof(T) + span_gap, searcher,
              needles, out, plan, lengths);
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
