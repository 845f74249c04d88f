// A thread's searches for a few needles at once, by way of samples of the haystack. Loads that miss the L1 cache are
// what such searches cost, so they make as few as they can.
#pragma once

#include <ramjet/detail/common/search.h>
#include <ramjet/detail/cuda/block/shared_span.h>
#include <ramjet/detail/cuda/thread/unroll.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// The needles that a block searches for at once.
inline constexpr int needle_round = tuning::needles_in_flight * block_size;
/// A thread has a bit for each of its needles in a tile.
inline constexpr int most_needle_rounds = 32 / tuning::needles_in_flight;

/// Neighbouring samples that are loaded together. Memory is read in sectors of 32 bytes, so fewer would save nothing.
template <class T>
struct alignas(detail::min<std::size_t>(4 * alignof(uninitialized<T>), widest_load)) tree_node {
  static constexpr int bits = sizeof(T) <= 4 ? 3 : 2, width = 1 << bits;
  uninitialized<T> samples[width];

  __device__ static tree_node load(const tree_node* from) {
    word<alignof(tree_node)> parts[sizeof(tree_node) / alignof(tree_node)];
    const auto* next = reinterpret_cast<const word<alignof(tree_node)>*>(from);
#pragma unroll
    for (auto& part : parts) part = *next++;
    tree_node loaded;
    memcpy(static_cast<void*>(&loaded), parts, sizeof(tree_node));
    return loaded;
  }
};

/// `count` samples: the last of every `1 << shift` items from `origin` on. They may be the top of a static B-tree, in
/// whose `levels` below each sample has a node of finer ones. Past its end, the haystack repeats its last item.
///
///   top        15            31             positions, for nodes of four
///   level 1    3 7 11 15     19 23 27 31
template <class T>
struct sampling {
  using node = tree_node<T>;
  index_t origin = 0;
  int shift = 0, count = 0, levels = 0;
  node* nodes = nullptr;

  sampling() = default;
  /// Covers a range that is not empty with up to `most` samples.
  RAMJET_HOST_DEVICE sampling(position_range items, int most) : origin(items.begin) {
    index_t last = items.end - items.begin - 1;
    for (; last >= most; last /= 2) ++shift;
    count = static_cast<int>(last) + 1;
  }

  /// With as many levels as have up to `most` samples and leave a node of items to each.
  sampling with_levels(index_t most) const {
    sampling tree = *this;
    while (samples_in(tree.levels + 1) <= most && tree.lowest_shift() >= 2 * node::bits) ++tree.levels;
    return tree;
  }

  RAMJET_HOST_DEVICE int lowest_shift() const { return shift - levels * node::bits; }
  RAMJET_HOST_DEVICE int top_nodes() const { return detail::ceil_div(count, node::width); }
  RAMJET_HOST_DEVICE int samples_in(int level) const { return top_nodes() << (level + 1) * node::bits; }
  RAMJET_HOST_DEVICE int nodes_above(int level) const {
    return (samples_in(level - 1) - top_nodes()) / (node::width - 1);
  }

  /// Where in `n` items sample `i` of a level with the given shift lies.
  __device__ index_t position(int i, int level_shift, index_t n) const {
    return detail::min(origin + (index_t{i + 1} << level_shift), n) - 1;
  }

  /// Stores sample `i` of the lowest level. The last of a node is a sample of the level above, too.
  __device__ void put(int i, const uninitialized<T>& sample) const {
    for (int level = levels; level >= 0; --level, i /= node::width) {
      nodes[nodes_above(level) + i / node::width].samples[i % node::width] = sample;
      if (i % node::width != node::width - 1) break;
    }
  }
};

/// A thread's needles, a block's width apart. Where the tile has run out, it repeats the first.
template <class Searcher, class V>
class needle_set {
  using T = value_t<decltype(Searcher::first)>;
  using node = tree_node<T>;
  template <class Each>
  using per_needle = Each[tuning::needles_in_flight];
  /// Under -G, nvcc constructs an array's items through a function pointer, and takes nested arrays for recursion.
  using loaded_nodes = per_needle<uninitialized<node>>;

 public:
  /// Takes its needles from `first` on, where the tile has `left` more.
  template <class Needles>
  __device__ needle_set(const Searcher& searcher, const Needles& needles, index_t first, int left)
      : searcher_(searcher), left_(left) {
    each([&](int k) { values_[k] = gpu::copy_of(needles, first + (exists(k) ? k * block_size : 0)); });
  }

  /// Hands each needle's number and result to `found`. Returns a bit for each that lies beyond the samples instead.
  template <class Found>
  __device__ unsigned find(const sampling<T>& samples, const shared_span<T>& held, Found found) {
    per_needle<int> at;
    count_before(held, at);
    const index_t n = searcher_.n;
    const int lowest = samples.origin > 0 ? 1 : 0;
    const int highest = samples.count - (samples.position(samples.count - 1, samples.shift, n) < n - 1 ? 1 : 0);
    unsigned strays = 0;
    each([&](int k) { strays |= exists(k) && (at[k] < lowest || at[k] > highest) ? 1U << k : 0; });

    descend(samples, at);
    per_needle<index_t> low;
    each([&](int k) { low[k] = samples.origin + (index_t{at[k]} << samples.lowest_shift()); });
    finish(low, samples.lowest_shift());
    each([&](int k) {
      if (!exists(k) || (strays >> k & 1)) return;
      if constexpr (Searcher::what == sought::presence) {
        found(k, low[k] < n && searcher_.template lies_before<true>(item(low[k]).value, values_[k].value));
      } else {
        found(k, detail::min(low[k], n));
      }
    });
    return strays;
  }

 private:
  template <class Visit>
  __device__ static void each(Visit visit) {
    gpu::for_range<unroll_for<tuning::needles_in_flight, Searcher>>(0, tuning::needles_in_flight, visit);
  }

  __device__ bool exists(int k) const { return k * block_size < left_; }
  __device__ uninitialized<T> item(index_t i) const { return gpu::copy_of(searcher_.first, i); }
  __device__ bool precedes(uninitialized<T> x, int k) { return searcher_.lies_before(x.value, values_[k].value); }

  /// For each needle, how many of at least one item precede it.
  __device__ void count_before(const shared_span<T>& items, per_needle<int>& at) {
    // The compiler would make pointers 64 bits wide, and add the memory's start to offsets at every step.
    const auto item_at = [](unsigned address) {
      return *static_cast<uninitialized<T>*>(__cvta_shared_to_generic(address));
    };
    const unsigned first = shared_address(&items[0]), size = sizeof(T);
    per_needle<unsigned> low;
    each([&](int k) { low[k] = first; });
#pragma unroll 1
    for (auto left = static_cast<unsigned>(items.count()); left > 1;) {
      const unsigned half = left / 2 - left / 64;  // exact halves would put the probes of some lengths in one bank
      each([&](int k) {
        if (precedes(item_at(low[k] + half * size), k)) low[k] += half * size;
      });
      left -= half;
    }
    each([&](int k) { at[k] = static_cast<int>((low[k] - first) / size) + (precedes(item_at(low[k]), k) ? 1 : 0); });
  }

  /// How many of a node's samples precede a needle; the last is known not to. It is a binary search that moves the
  /// remaining half to the front, since registers cannot be indexed.
  __device__ int count_before(node& remaining, int k) {
    int count = 0;
#pragma unroll
    for (int bit = node::bits - 1; bit >= 0; --bit) {
      const bool upper = precedes(remaining.samples[(1 << bit) - 1], k);
      count += upper ? 1 << bit : 0;
#pragma unroll
      for (int i = 0; i < node::width / 2 - 1; ++i) {
        if (upper && i + 1 < 1 << bit) remaining.samples[i] = remaining.samples[i + (1 << bit)];
      }
    }
    return count;
  }

  /// Turns counts of the top's samples into counts of the lowest level's.
  __device__ void descend(const sampling<T>& tree, per_needle<int>& at) {
#pragma unroll 1
    for (int level = 1; level <= tree.levels; ++level) {
      loaded_nodes nodes;
      each([&, row = tree.nodes + tree.nodes_above(level), last = tree.samples_in(level - 1) - 1](int k) {
        nodes[k].set(node::load(row + detail::min(at[k], last)));  // only a needle beyond all items is beyond that
      });
      each([&](int k) { at[k] = at[k] * node::width + count_before(nodes[k].value, k); });
    }
  }

  /// Moves `low` to each needle's bound, which is under `1 << shift` items ahead, or else beyond the haystack's end.
  __device__ void finish(per_needle<index_t>& low, int shift) {
#pragma unroll 1
    for (index_t half = (index_t{1} << shift) / 2; half > 0; half /= 2) {
      if (2 * half == node::width && finished_by_node(low)) return;
      per_needle<uninitialized<T>> probes;
      each([&](int k) { probes[k] = item(detail::min(low[k] + half, searcher_.n) - 1); });
      each([&](int k) { low[k] += precedes(probes[k], k) ? half : 0; });
    }
  }

  /// Takes the last steps with one load, if the remaining items can be read as nodes.
  __device__ bool finished_by_node([[maybe_unused]] per_needle<index_t>& low) {
    if constexpr (points_to<decltype(Searcher::first), T>) {
      bool whole = is_aligned(searcher_.first, alignof(node));
      each([&](int k) { whole &= low[k] + node::width < searcher_.n; });
      if (!whole) return false;
      loaded_nodes nodes;
      each([&](int k) { nodes[k].set(node::load(reinterpret_cast<const node*>(searcher_.first + low[k]))); });
      each([&](int k) { low[k] += count_before(nodes[k].value, k); });
      return true;
    } else {
      return false;
    }
  }

  const Searcher& searcher_;
  int left_;
  per_needle<uninitialized<V>> values_;
};

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
