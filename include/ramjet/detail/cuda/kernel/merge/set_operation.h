// The set operations in one pass: each block finds what it keeps of its tile, and the look-back says where that goes.
#pragma once

#include <ramjet/detail/cuda/grid/look_back.h>
#include <ramjet/detail/cuda/kernel/merge/merge.h>
#include <ramjet/detail/cuda/runtime/compute.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// Blocks spend much of their time in the look-back, so where one more nearly fits on a multiprocessor, a cap on
/// registers pays.
template <class Rule, class A, class B>
inline constexpr int set_blocks =
    has_tma && !Rule::only_in_second && sizeof(value_t<A>) <= 4 && sizeof(value_t<B>) <= 4 ? tuning::merge_blocks : 0;

template <class Rule, class A, class B, class Output, class Compare, class Lengths, class Count>
__global__ void __launch_bounds__(block_size, (min_blocks<set_blocks<Rule, A, B>>))
    set_kernel(A a, B b, Output out, Compare less, merge_plan<true> plan, Lengths lengths, tile_state states,
               Count count_out) {
  plan.settle(lengths);
  if (!is_planned<Lengths> && plan.is_spare(block_index())) {
    if (block_index() == 0 && thread_index() == 0) gpu::write(count_out, 0, index_t{0});
    return;
  }
  __shared__ uninitialized<index_t> kept_before[block_warps];
  __shared__ int kept_in_last_warp;
  thread_merge<value_t<A>, value_t<B>> mine(plan.shape.thread_items);
  const auto [first, second] = plan.load(a, b, less);
  const unsigned wanted = mine.template match<Rule>(first, second, thread_index() * mine.thread_items, less);

  standard_call<plus_operator, void> add;
  const int up_to_mine = gpu::warp_scan(uninitialized<int>::of(__popc(wanted)), warp_size, add).value;
  if (lane_index() == warp_size - 1) kept_before[warp_index()].value = up_to_mine;
  if (thread_index() == block_size - 1) kept_in_last_warp = up_to_mine;
  gpu::scan_parts(states, kept_before, block_warps, index_t{0}, add);

  const index_t before = kept_before[0].value;
  const int next = static_cast<int>(kept_before[warp_index()].value - before) + up_to_mine - __popc(wanted);
  const int kept = static_cast<int>(kept_before[block_warps - 1].value - before) + kept_in_last_warp;
  const bool is_last = is_planned<Lengths> ? block_index() == block_count() - 1 : plan.is_spare(block_index() + 1);
  if (thread_index() == 0 && is_last) gpu::write(count_out, 0, before + kept);
  mine.template store<Rule::only_in_second>(second, out, before, kept, [&](const auto& to) {
    auto* place = &to[next];
    mine.each_step([&](int step) {
      if (wanted >> step & 1) *place++ = mine.held[step];
    });
  });
}

/// `sizes` are the capacities of the `lengths`, and not both 0.
template <class Rule, class D, class A, class B, class Output, class Compare, class Lengths, class Count>
void enqueue_set_operation(const policy<D>& exec, call_scope& call, const A& a, const B& b,
                           merge_partition<index_t> sizes, const Lengths& lengths, const Output& out,
                           const Compare& less, const Count& count_out) {
  merge_plan<true> plan(sizes, gpu::merged_bytes<A, B>(),
                        may_read_memory<Compare> ? tuning::slow_set_items : tuning::merge_thread_items);
  const index_t blocks = plan.blocks();
  const scratch<stored_partition<merge_partition<index_t>>, D> partitions(exec, plan.stores_partitions() ? blocks : 0);
  // A launch has one tile state: the look-back's descriptors, and then the words for the partitions.
  constexpr index_t descriptor_words = descriptor_bytes(sizeof(index_t)) / sizeof(std::uint64_t);
  const tile_state states = gpu::words_for(call, blocks, descriptor_words + (plan.stores_partitions() ? 0 : 1));
  plan.partitions =
      partition_source<merge_partition<index_t>>{partitions.data(), states}.for_launch(descriptor_words, blocks);
  gpu::enqueue_partitions(call, a, b, less, plan, lengths);
  gpu::launch(&set_kernel<Rule, A, B, Output, Compare, Lengths, Count>, call, plan.blocks(), plan.shape.bytes(), a, b,
              out, less, plan, lengths, states, count_out);
}

template <class Lengths>
__global__ void copy_lengths_kernel(Lengths lengths, index_t* out) {
  if (thread_index() < 2)
    out[thread_index()] = thread_index() == 0 ? gpu::read_length(lengths.first) : gpu::read_length(lengths.second);
}

template <class D, class Rule, class A, class B, class Output, class Compare>
result_t<D, Output> set_operation(const policy<D>& exec, Rule /*rule*/, A a, A a_last, B b, B b_last, Output out,
                                  Compare less) {
  const merge_partition<index_t> sizes{detail::length(a, a_last), detail::length(b, b_last)};
  const auto enqueue = [&](call_scope& call, auto kept) {
    const auto with = [&](const auto& lengths) {
      gpu::enqueue_set_operation<Rule>(exec, call, gpu::lower(a), gpu::lower(b), sizes, lengths, gpu::lower(out),
                                       gpu::on_device(less), kept);
    };
    const auto given = gpu::lengths_for(exec, sizes.a, sizes.b);
    if constexpr (is_planned<decltype(given)>) {
      with(given);
    } else {
      // The result may replace a count with a larger one, before the spare blocks have read it.
      const scratch<index_t, D> copies(exec, 2);
      gpu::launch(&copy_lengths_kernel<std::remove_const_t<decltype(given)>>, call, 1, 0, given, copies.data());
      using copied = device_length<const index_t*>;
      with(length_pair<copied, copied>{{copies.data(), sizes.a, sizes.a}, {copies.data() + 1, sizes.b, sizes.b}});
    }
  };
  return gpu::compute_unless_empty(exec, sizes.a + sizes.b, enqueue,
                                   [&](index_t kept, index_t) { return ramjet::next(out, kept); });
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
