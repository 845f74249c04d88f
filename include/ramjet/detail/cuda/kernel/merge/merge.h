// Merges two ranges: each block takes the spans of both that make up one tile of the output.
#pragma once

#include <ramjet/detail/cuda/kernel/merge/partitions.h>
#include <ramjet/detail/cuda/kernel/merge/thread_merge.h>
#include <ramjet/detail/cuda/runtime/compute.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// The shared memory that an item needs. The host cannot always tell whether the two types are the same.
template <class A, class B>
std::size_t merged_bytes() {
  if constexpr (visible_values<A> && visible_values<B> && std::is_same_v<value_t<A>, value_t<B>>) {
    return sizeof(value_t<A>);
  } else {
    return detail::max(gpu::value_bytes<A>(), gpu::value_bytes<B>()) + sizeof(std::uint16_t);
  }
}

template <class TA, class TB>
struct span_pair {
  shared_span<TA> a;
  shared_span<TB> b;
};

/// How two ranges are cut into tiles. With `Matching`, a tile grows by one item rather than part a match.
template <bool Matching>
struct merge_plan {
  merge_partition<index_t> sizes;
  merge_shape shape;
  partition_source<merge_partition<index_t>> partitions;

  merge_plan(merge_partition<index_t> lengths, std::size_t item_bytes,
             int most_thread_items = tuning::merge_thread_items)
      : sizes(lengths), shape(merge_shape(item_bytes).fitted(most_thread_items).spread_over(sizes.a + sizes.b)) {}

  RAMJET_HOST_DEVICE index_t blocks() const { return detail::ceil_div<index_t>(sizes.a + sizes.b, shape.tile()); }
  bool stores_partitions() const { return blocks() > tuning::self_partitioning_blocks; }

  /// Shrinks the sizes to the true `lengths`. Every thread of a block calls it.
  template <class Lengths>
  __device__ void settle([[maybe_unused]] const Lengths& lengths) {
    if constexpr (!is_planned<Lengths>) {
      const auto [a, b] = gpu::block_lengths(lengths);
      sizes = {a, b};
    }
  }
  /// Whether the tile is past the last item.
  __device__ bool is_spare(index_t tile) const { return tile * shape.tile() >= sizes.a + sizes.b; }

  /// The partition after `count` items, found `ByWarp` or by one thread.
  template <bool ByWarp, class A, class B, class Compare>
  __device__ merge_partition<index_t> partition_after(index_t count, const A& a, const B& b, Compare& less) const {
    merge_partition<index_t> at{};
    if constexpr (ByWarp) {
      at = gpu::warp_merge_path(a, b, sizes, count, less);
    } else {
      at = gpu::sampled_merge_path(a, b, sizes, count, less);
    }
    if constexpr (Matching) at = detail::between_matches(a, b, sizes, at, less);
    return at;
  }

  /// Brings the block's two spans into shared memory, and ends with a barrier.
  template <class A, class B, class Compare>
  __device__ auto load(const A& a, const B& b, Compare& less) const {
    span_loads<> loads;
    const auto [from, to] = gpu::bounds_of_tile(partitions, block_index(), shape.tile(), sizes, [&](index_t count) {
      return partition_after<true>(count, a, b, less);
    });
    const span_pair<value_t<A>, value_t<B>> both{loads.start(a, from.a, static_cast<int>(to.a - from.a)),
                                                 loads.start(b, from.b, static_cast<int>(to.b - from.b))};
    if (const index_t later = block_index() + tuning::prefetch_blocks; partitions.stored && later + 1 < block_count()) {
      const merge_partition<index_t> next = partitions.stored[later].at, after = partitions.stored[later + 1].at;
      gpu::prefetch(a, next.a, detail::min(after.a, next.a + shape.tile()));  // the partitions may cross
      gpu::prefetch(b, next.b, detail::min(after.b, next.b + shape.tile()));
    }
    loads.finish();
    return both;
  }
};

/// A spare tile starts where both ranges end.
template <bool Matching, class A, class B, class Compare, class Lengths>
__global__ void __launch_bounds__(block_size)
    partitions_kernel(A a, B b, Compare less, merge_plan<Matching> plan, Lengths lengths) {
  const index_t block = index_t{block_index()} * block_size + thread_index(), blocks = plan.blocks();
  plan.settle(lengths);
  if (block >= blocks) return;
  merge_partition<index_t> at = plan.sizes;
  if (is_planned<Lengths> || !plan.is_spare(block))
    at = plan.template partition_after<false>(block * plan.shape.tile(), a, b, less);
  plan.partitions.stored[block] = {at, static_cast<int>(block)};
}

template <bool Matching, class A, class B, class Compare, class Lengths>
void enqueue_partitions(const call_scope& call, const A& a, const B& b, const Compare& less,
                        const merge_plan<Matching>& plan, const Lengths& lengths) {
  plan.partitions.enqueue_search(&partitions_kernel<Matching, A, B, Compare, Lengths>, call, plan.blocks(), a, b, less,
                                 plan, lengths);
}

template <class A, class B, class Output, class Compare, class Lengths>
__global__ void __launch_bounds__(block_size)
    merge_kernel(A a, B b, Output out, Compare less, merge_plan<false> plan, Lengths lengths) {
  plan.settle(lengths);
  if (!is_planned<Lengths> && plan.is_spare(block_index())) return;
  thread_merge<value_t<A>, value_t<B>> mine(plan.shape.thread_items);
  const auto [first, second] = plan.load(a, b, less);
  const int count = first.count() + second.count(), skipped = thread_index() * mine.thread_items;
  mine.template merge_or_concatenate<false>(first, second, skipped, less);
  mine.template store<true>(second, out, index_t{block_index()} * plan.shape.tile(), count, [&](const auto& to) {
    if (skipped < count) mine.store_blocked(to);
  });
}

/// `sizes` are the capacities of the `lengths`, and not both 0.
template <class D, class A, class B, class Output, class Compare, class Lengths = as_planned>
void enqueue_merge(const policy<D>& exec, const call_scope& call, const A& a, const B& b,
                   merge_partition<index_t> sizes, const Output& out, const Compare& less,
                   const Lengths& lengths = {}) {
  merge_plan<false> plan(sizes, gpu::merged_bytes<A, B>());
  const partition_memory<merge_partition<index_t>, D> partitions(exec, call, plan.stores_partitions(), plan.blocks());
  plan.partitions = partitions.source();
  gpu::enqueue_partitions(call, a, b, less, plan, lengths);
  gpu::launch(&merge_kernel<A, B, Output, Compare, Lengths>, call, plan.blocks(), plan.shape.bytes(), a, b, out, less,
              plan, lengths);
}

template <class D, class A, class B, class Output, class Compare>
Output merge(const policy<D>& exec, A a, A a_last, B b, B b_last, Output out, Compare less) {
  const merge_partition<index_t> sizes{detail::length(a, a_last), detail::length(b, b_last)};
  if (sizes.a + sizes.b == 0) return out;
  call_scope call(exec);
  const auto enqueue = [&](const auto&... arguments) {
    if constexpr (!is_deferred<D>) {
      if (gpu::try_cub<D>(by_cub::merge{}, call, arguments...)) return;
    }
    gpu::enqueue_merge(exec, call, arguments..., gpu::lengths_for(exec, sizes.a, sizes.b));
  };
  enqueue(gpu::lower(a), gpu::lower(b), sizes, gpu::lower(out), gpu::on_device(less));
  call.finish();
  return ramjet::next(out, sizes.a + sizes.b);
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
