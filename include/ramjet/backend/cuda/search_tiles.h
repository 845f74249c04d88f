// Searches for many values, or needles, in one haystack. Each block takes a tile of needles and picks its own way.
// Needles that are about in order all lie in a small window of the haystack, which it brings into shared memory.
// Scattered ones go down a tree of samples, whose top is in shared memory and whose other levels stay in the L2 cache.
#pragma once

#include <ramjet/backend/cuda/cuts.h>
#include <ramjet/backend/cuda/stretch.h>
#include <ramjet/core/search.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// Whether the items and needles are small, and the comparison cannot tell them from copies.
template <class Searcher, class Needles>
constexpr bool searches_copies() {
  using Items = decltype(Searcher::first);
  using Compare = decltype(Searcher::less);
  if constexpr (visible_values<Items> && visible_values<Needles>) {
    using T = value_t<Items>;
    using V = value_t<Needles>;
    if constexpr (preloadable<T> && preloadable<V> && sizeof(T) <= 16 && sizeof(V) <= 16) {
      return (Searcher::what == sought::upper_bound || detail::takes_copies<Compare, true, T&, V&>()) &&
             (Searcher::what == sought::lower_bound || detail::takes_copies<Compare, true, V&, T&>());
    }
  }
  return false;
}

/// Fewer needles are done sooner by a plain search for each.
inline constexpr index_t fewest_tiled_needles = 1 << 16;

/// The needles that a thread follows at once, so that their loads overlap.
inline constexpr int needles_in_flight = 4;
inline constexpr int needle_batch = needles_in_flight * block_size;

/// Neighbouring samples that are loaded together. Memory is read in sectors of 32 bytes, so fewer would save nothing.
template <class T>
struct alignas(detail::least<std::size_t>(4 * alignof(cell<T>), 16)) tree_node {
  static constexpr int bits = sizeof(T) <= 4 ? 3 : 2, width = 1 << bits;
  cell<T> samples[width];
};

/// The last of every `1 << shift` items of the haystack, and then `levels` that have a node for each sample above.
/// Past its end, the haystack is taken to repeat its last item.
template <class T>
struct sample_tree {
  using node = tree_node<T>;
  int shift = 0, top_nodes = 0, levels = 0;
  node* nodes = nullptr;

  sample_tree() = default;
  /// With up to `top` samples at the top and `most` in any other level.
  sample_tree(index_t n, index_t top, index_t most) {
    while ((n - 1) >> shift >= top) ++shift;
    top_nodes = static_cast<int>(((n - 1) >> shift) / node::width + 1);
    while (samples(levels + 1) <= most && lowest_shift() >= 2 * node::bits) ++levels;
  }

  RAMJET_HOST_DEVICE int lowest_shift() const { return shift - levels * node::bits; }
  RAMJET_HOST_DEVICE int samples(int level) const { return top_nodes << (level + 1) * node::bits; }
  RAMJET_HOST_DEVICE int nodes_above(int level) const { return (samples(level - 1) - top_nodes) / (node::width - 1); }
};

template <class T>
struct search_plan {
  static constexpr int most_room = (32 << 10) / sizeof(T), most_samples = (16 << 20) / sizeof(T);

  index_t needles;
  bool builds;                   // whether there are enough needles to pay for `dense`
  int tile, room;                // the needles of a block, and the items that its shared memory holds
  sample_tree<T> sparse, dense;  // the tree that a block can sample for itself, and the one that a kernel builds
  index_t* bounds = nullptr;     // of each tile's first needle and of the very last, unless the blocks find them
  bool* built = nullptr;         // whether `dense` was needed, where `bounds` can tell

  search_plan(index_t n, index_t count) : needles(count), builds(n > most_room && count >= 1 << 20) {
    // A tile's window should fit if the needles are spread about evenly, and a large card should have enough blocks.
    const double batch_window = 1.4 * needle_batch * static_cast<double>(n) / static_cast<double>(count);
    int batches = static_cast<int>(
        detail::clamped<index_t>(count / needle_batch / (builds ? 512 : 200), 1, 32 / needles_in_flight));
    while (batch_window <= most_room && batches * batch_window > most_room) --batches;
    tile = batches * needle_batch;
    // What shared memory does not take is left to the L1 cache.
    room = static_cast<int>(detail::least<index_t>(n, most_room));
    if (!builds && n > most_room)
      room = static_cast<int>(
          detail::least<double>(detail::greatest<double>(batches * batch_window, tile / 2), most_room));
    sparse = {n, detail::least(tile / 2, room), 0};
    dense = {n, room, detail::least<index_t>(count / 4, most_samples)};
  }

  RAMJET_HOST_DEVICE index_t blocks() const { return detail::ceil_div<index_t>(needles, tile); }

  /// The window around two bounds, with a margin for needles that are slightly out of order.
  __device__ position_range window(index_t a, index_t b, index_t n) const {
    constexpr int margin = 64;
    return {detail::greatest<index_t>(detail::least(a, b) - margin, 0),
            detail::least(detail::greatest(a, b) + margin, n)};
  }
  __device__ bool holds(position_range items) const { return items.end - items.begin <= room; }
};

template <class Searcher, class Needles>
__device__ auto precedes_needle(const Searcher& searcher, const Needles& needles, index_t i) {
  return [&searcher, needle = cell<value_t<Needles>>::of(gpu::read(needles, i))](index_t k) mutable {
    return searcher.lies_before(cell<value_t<decltype(searcher.first)>>::of(gpu::read(searcher.first, k)).value,
                                needle.value);
  };
}

template <class Searcher, class Needles, class T>
__global__ void __launch_bounds__(block_size) bounds_kernel(Searcher searcher, Needles needles, search_plan<T> plan) {
  const index_t block = index_t{block_index()} * block_size + thread_index();
  if (block > plan.blocks()) return;
  plan.bounds[block] = detail::bisect<index_t>(
      0, searcher.n, gpu::precedes_needle(searcher, needles, detail::least(block * plan.tile, plan.needles - 1)));
}

/// Builds `plan.dense`, unless hardly any of a spread of tiles would use it.
template <class Items, class T>
__global__ void __launch_bounds__(block_size) tree_kernel(Items items, index_t n, search_plan<T> plan) {
  if (plan.built) {
    const index_t* bounds = plan.bounds + plan.blocks() * thread_index() / block_size;
    const bool needed = __syncthreads_count(!plan.holds(plan.window(bounds[0], bounds[1], n))) > block_size / 32;
    if (block_index() == 0 && thread_index() == 0) *plan.built = needed;
    if (!needed) return;
  }
  constexpr int width = tree_node<T>::width;
  const sample_tree<T>& tree = plan.dense;
  for (int i = block_index() * block_size + thread_index(); i < tree.samples(tree.levels);
       i += block_count() * block_size) {
    const auto sample = cell<T>::of(gpu::read(items, detail::least(index_t{i + 1} << tree.lowest_shift(), n) - 1));
    for (int level = tree.levels, k = i; level >= 0; --level, k /= width) {
      tree.nodes[tree.nodes_above(level) + k / width].samples[k % width] = sample;
      if (k % width != width - 1) break;
    }
  }
}

/// A thread's needles, a block's width apart. Where the tile has run out, it repeats the first.
template <class Searcher, class V>
class needle_set {
  using T = value_t<decltype(Searcher::first)>;
  using node = tree_node<T>;
  static constexpr int size = sizeof(T);

 public:
  template <class Needles>
  __device__ needle_set(const Searcher& searcher, const Needles& needles, index_t first, int left)
      : searcher_(searcher) {
    each([&](int k) {
      values_[k] = cell<V>::of(gpu::read(needles, first + (k * block_size < left ? k * block_size : 0)));
    });
  }

  template <class Visit>
  __device__ static void each(Visit visit) {
#pragma unroll
    for (int k = 0; k < needles_in_flight; ++k) visit(k);
  }

  /// Hands each needle's number and result to `found`. Returns a bit for each that lies outside the window instead.
  template <class Found>
  __device__ unsigned find_in_window(const stretch<T>& items, position_range window, Found found) {
    int at[needles_in_flight];
    count_before(items, at);
    const int first = window.begin > 0 ? 1 : 0, last = items.count() - (window.end < searcher_.n ? 1 : 0);
    unsigned strays = 0;
    each([&](int k) {
      if (at[k] < first || at[k] > last) {
        strays |= 1U << k;
      } else {
        found(k, result(k, window.begin + at[k], [&] { return items[at[k]]; }));
      }
    });
    return strays;
  }

  template <class Found>
  __device__ void find_by_tree(const stretch<T>& top, const sample_tree<T>& tree, Found found) {
    int at[needles_in_flight];
    count_before(top, at);
#pragma unroll 1
    for (int level = 1; level <= tree.levels; ++level) {
      node nodes[needles_in_flight];
      each([&, row = tree.nodes + tree.nodes_above(level)](int k) { nodes[k] = load(row + at[k]); });
      each([&](int k) { at[k] = at[k] * node::width + count_before(nodes[k], k); });
    }
    index_t low[needles_in_flight];
    each([&](int k) { low[k] = index_t{at[k]} << tree.lowest_shift(); });
#pragma unroll 1
    for (index_t half = (index_t{1} << tree.lowest_shift()) / 2; half > 0; half /= 2) {
      if (2 * half == node::width && finished_by_node(low)) break;
      cell<T> probes[needles_in_flight];
      each([&](int k) { probes[k] = item(detail::least(low[k] + half, searcher_.n) - 1); });
      each([&](int k) { low[k] += precedes(probes[k], k) ? half : 0; });
    }
    each([&](int k) { found(k, result(k, detail::least(low[k], searcher_.n), [&] { return item(low[k]); })); });
  }

 private:
  __device__ cell<T> item(index_t i) const { return cell<T>::of(gpu::read(searcher_.first, i)); }
  __device__ bool precedes(cell<T> x, int k) { return searcher_.lies_before(x.value, values_[k].value); }

  /// For each needle, how many of at least one item precede it.
  __device__ void count_before(const stretch<T>& items, int (&at)[needles_in_flight]) {
    each([&](int k) { at[k] = items.begin; });
#pragma unroll 1
    for (int left = items.count(); left > 1; left -= detail::nearly_half(left)) {
      each([&, half = detail::nearly_half(left) * size](int k) {
        if (precedes(items.at(at[k] + half), k)) at[k] += half;
      });
    }
    each([&](int k) { at[k] = stretch<T>{items.begin, at[k]}.count() + (precedes(items.at(at[k]), k) ? 1 : 0); });
  }

  __device__ static node load(const node* from) {
    using part = word<alignof(node)>;
    part parts[sizeof(node) / sizeof(part)];
#pragma unroll
    for (std::size_t i = 0; i < sizeof(node) / sizeof(part); ++i) parts[i] = reinterpret_cast<const part*>(from)[i];
    node loaded;
    memcpy(static_cast<void*>(&loaded), parts, sizeof(node));
    return loaded;
  }

  /// How many samples precede a needle; the last is known not to. The half that is left in doubt moves to the front.
  __device__ int count_before(node& left, int k) {
    int count = 0;
#pragma unroll
    for (int bit = node::bits - 1; bit >= 0; --bit) {
      const bool upper = precedes(left.samples[(1 << bit) - 1], k);
      count += upper ? 1 << bit : 0;
#pragma unroll
      for (int i = 0; i < node::width / 2 - 1; ++i) {
        if (upper && i + 1 < 1 << bit) left.samples[i] = left.samples[i + (1 << bit)];
      }
    }
    return count;
  }

  /// Takes the last steps with one load each, if the items that are left can be read as nodes.
  __device__ bool finished_by_node([[maybe_unused]] index_t (&low)[needles_in_flight]) {
    if constexpr (points_to<decltype(Searcher::first), T>) {
      bool whole = is_aligned(searcher_.first, alignof(node));
      each([&](int k) { whole &= low[k] + node::width < searcher_.n; });
      if (!whole) return false;
      node nodes[needles_in_flight];
      each([&](int k) { nodes[k] = load(reinterpret_cast<const node*>(searcher_.first + low[k])); });
      each([&](int k) { low[k] += count_before(nodes[k], k); });
      return true;
    } else {
      return false;
    }
  }

  template <class ItemThere>
  __device__ typename Searcher::result result([[maybe_unused]] int k, index_t bound, [[maybe_unused]] ItemThere there) {
    if constexpr (Searcher::what == sought::presence) {
      return bound < searcher_.n && searcher_.template lies_before<true>(there().value, values_[k].value);
    } else {
      return bound;
    }
  }

  const Searcher& searcher_;
  cell<V> values_[needles_in_flight];
};

/// The window that the calling block's needles lie in, if they are in order. It may end with a barrier.
template <class Searcher, class Needles, class T>
__device__ position_range likely_window(const Searcher& searcher, const Needles& needles, const search_plan<T>& plan,
                                        index_t first, int count) {
  if (searcher.n <= plan.room) return {0, searcher.n};
  if (plan.bounds) return plan.window(plan.bounds[block_index()], plan.bounds[block_index() + 1], searcher.n);
  __shared__ index_t bounds[2];
  if (warp_index() < 2) {
    const index_t bound =
        gpu::warp_bisect(0, searcher.n, gpu::precedes_needle(searcher, needles, first + warp_index() * (count - 1)));
    if (lane_index() == 0) bounds[warp_index()] = bound;
  }
  __syncthreads();
  return plan.window(bounds[0], bounds[1], searcher.n);
}

/// Calls `visit(i)` for the tile's needles that the threads have marked, a bit for each row. It deals them out anew,
/// since a search on its own is slow and the block waits for the last.
template <class Visit>
__device__ void each_stray(unsigned marked, Visit visit) {
  __shared__ int queued;
  __shared__ std::uint16_t queue[block_size];
  while (__syncthreads_or(marked != 0)) {
    if (thread_index() == 0) queued = 0;
    __syncthreads();
    for (int place = 0; marked != 0 && (place = atomicAdd(&queued, 1)) < block_size; marked &= marked - 1)
      queue[place] = static_cast<std::uint16_t>((__ffs(static_cast<int>(marked)) - 1) * block_size + thread_index());
    __syncthreads();
    if (thread_index() < queued) visit(queue[thread_index()]);
  }
}

template <class Searcher, class Needles, class Output, class T>
__global__ void __launch_bounds__(block_size)
    search_tiles_kernel(Searcher searcher, Needles needles, Output out, search_plan<T> plan) {
  const index_t first = index_t{block_index()} * plan.tile, n = searcher.n;
  const int count = static_cast<int>(detail::least<index_t>(plan.tile, plan.needles - first));
  const auto each_batch = [&](auto find) {
#pragma unroll 1
    for (int i = thread_index(); i < count; i += needle_batch) {
      needle_set<Searcher, value_t<Needles>> mine(searcher, needles, first + i, count - i);
      find(mine, i / block_size, [&](int k, typename Searcher::result found) {
        if (i + k * block_size < count) gpu::write(out, first + i + k * block_size, found);
      });
    }
  };

  gpu::prefetch(needles, first, first + count);
  if (const position_range window = gpu::likely_window(searcher, needles, plan, first, count); plan.holds(window)) {
    stretch_loads<T> loads;
    const stretch<T> items = loads.start(searcher.first, window.begin, static_cast<int>(window.end - window.begin));
    // Two scattered needles may be close by chance, so more are tried.
    auto needle = cell<value_t<Needles>>::of(gpu::read(needles, first + detail::least(thread_index(), count - 1)));
    loads.finish();
    const bool outside = (window.begin > 0 && !searcher.lies_before(items[0].value, needle.value)) ||
                         (window.end < n && searcher.lies_before(items[items.count() - 1].value, needle.value));
    if (__syncthreads_count(outside) <= block_size / 4) {
      unsigned strays = 0;
      each_batch([&](auto& mine, int row, auto found) { strays |= mine.find_in_window(items, window, found) << row; });
      return gpu::each_stray(strays, [&](int i) {
        if (i < count)
          gpu::write(out, first + i, searcher(cell<value_t<Needles>>::of(gpu::read(needles, first + i)).value));
      });
    }
  }

  sample_tree<T> tree = plan.sparse;
  if (plan.dense.nodes && (!plan.built || *plan.built)) tree = plan.dense;
  const stretch<T> top{0, (tree.samples(0) - 1) * stretch<T>::size};
  if (tree.nodes) {
#pragma unroll 4
    for (int i = thread_index(); i < tree.top_nodes; i += block_size)
      reinterpret_cast<tree_node<T>*>(&top[0])[i] = tree.nodes[i];
  } else {
#pragma unroll 4
    for (int i = thread_index(); i < top.count(); i += block_size)
      top[i] = cell<T>::of(gpu::read(searcher.first, detail::least(index_t{i + 1} << tree.shift, n) - 1));
  }
  __syncthreads();
  each_batch([&](auto& mine, int /*row*/, auto found) { mine.find_by_tree(top, tree, found); });
}

/// Needs at least one item and one needle.
template <class D, class Searcher, class Needles, class Output>
void enqueue_search_tiles(const policy<D>& exec, const context& call, const Searcher& searcher, const Needles& needles,
                          index_t count, const Output& out) {
  using T = value_t<decltype(searcher.first)>;
  constexpr auto kernel = &search_tiles_kernel<Searcher, Needles, Output, T>;
  search_plan<T> plan(searcher.n, count);
  const bool stores_bounds = searcher.n > plan.room && plan.blocks() > most_searching_blocks;
  const scratch<index_t, D> bounds(exec, stores_bounds ? plan.blocks() + 2 : 0);
  const scratch<tree_node<T>, D> nodes(exec, plan.builds ? plan.dense.nodes_above(plan.dense.levels + 1) : 0);
  plan.bounds = bounds.data();
  plan.dense.nodes = nodes.data();
  if (stores_bounds) {
    plan.built = reinterpret_cast<bool*>(plan.bounds + plan.blocks() + 1);
    gpu::launch(&bounds_kernel<Searcher, Needles, T>, call, plan.blocks() / block_size + 1, 0, searcher, needles, plan);
  }
  if (plan.builds) {
    const int blocks = detail::ceil_div(plan.dense.samples(plan.dense.levels), block_size);
    gpu::launch(&tree_kernel<decltype(searcher.first), T>, call, detail::least(blocks, 1024), 0, searcher.first,
                searcher.n, plan);
    // Each scattered load holds a line of the L1 cache while it is in flight, so lines count for more than blocks.
    check(
        cudaFuncSetAttribute(reinterpret_cast<const void*>(kernel), cudaFuncAttributePreferredSharedMemoryCarveout, 50),
        "cudaFuncSetAttribute");
  }
  gpu::launch(kernel, call, plan.blocks(), static_cast<std::size_t>(plan.room) * sizeof(T) + stretch_gap, searcher,
              needles, out, plan);
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
