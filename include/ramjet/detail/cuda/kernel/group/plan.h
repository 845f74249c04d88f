// A grouping's state in device memory, and the kernel that chooses its route from a sample of the keys.
#pragma once

#include <ramjet/detail/cuda/block/length.h>
#include <ramjet/detail/cuda/grid/work_queue.h>
#include <ramjet/detail/cuda/kernel/group/any_order.h>
#include <ramjet/detail/cuda/kernel/group/key_slots.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::group {

enum class route : index_t {
  sort,       ///< There are too many keys for tables, or the order of the items matters.
  tables,     ///< Each block's table has room for all common keys.
  partitions  ///< The keys are split by their hashes, into parts that each fit in a table.
};

/// Of a partition that is cut into several parts, one that is not the first.
struct extra_part {
  int partition, part;
};

struct plan {
  route way;  // a kernel that finds the estimate wrong changes it to `sort`
  int blocks, slots, partitions, extra_parts;
  bool sparse;
  u64 part_rows;  // a larger partition is cut into parts
  alignas(128) u64 listed;
  work_counters work;
  u64 rows_in[tuning::group_partitions];
  extra_part extras[tuning::group_partitions];

  /// For a whole block, which must agree although the route may change at any time.
  __device__ bool goes_by(route wanted) const { return __syncthreads_and(way == wanted) != 0; }
};

/// What the later kernels will have to work with.
struct capacities {
  int blocks, slots, sample_slots, fewest_items;
};

/// Item `i` of a range that may be `no_values`.
template <class Values>
__device__ uninitialized<value_or_none_t<Values>> read_value([[maybe_unused]] const Values& values,
                                                             [[maybe_unused]] index_t i) {
  if constexpr (has_values<Values>) {
    return uninitialized<value_t<Values>>::of(gpu::read(values, i));
  } else {
    return {};
  }
}

__device__ inline void choose_route(plan& made, const key_sample& sample, bool looks_sorted, index_t n,
                                    const capacities& have) {
  const index_t keys = sample.expected_keys(), table_keys = have.slots / 2;
  const bool fit_in_tables = keys <= table_keys || sample.once <= sample.size / tuning::group_spill_divisor / 2;
  const index_t few_blocks = tuning::ranked_candidates / detail::max<index_t>(keys, 1);
  made.blocks = static_cast<int>(few_blocks * tuning::group_longest_short_share >= n
                                     ? detail::min<index_t>(few_blocks, have.blocks)
                                     : have.blocks);
  const index_t listed = detail::min<index_t>(keys, have.slots) * made.blocks;
  // An estimate is often too low, so the partitions get room for more keys, in whole rounds of the blocks.
  const index_t rounds = detail::max<index_t>(detail::ceil_div<index_t>(2 * keys, table_keys * have.blocks),
                                              n > tuning::group_one_round_items ? 2 : 1);
  made.partitions = static_cast<int>(detail::min<index_t>(rounds * have.blocks, tuning::group_partitions));
  made.part_rows = static_cast<u64>((n + n / 4) / made.partitions) + 1;
  // Sorted keys cost the sort only a copy, which only the tables of a long input beat.
  if (fit_in_tables && listed <= n / tuning::group_spill_divisor / 2 &&
      (!looks_sorted || n > tuning::group_one_round_items)) {
    made.way = route::tables;
  } else if (!looks_sorted && keys <= n / tuning::group_rows_per_key && keys <= table_keys * made.partitions) {
    made.way = route::partitions;
  } else {
    made.way = route::sort;
  }
  // A short input gets small tables, which are quick to clear and to list.
  const int shares = made.way == route::tables ? made.blocks : made.partitions;
  const index_t table_expects = made.way == route::tables ? keys : keys / shares;
  made.slots = static_cast<int>(detail::min<index_t>(
      detail::round_up<index_t>(detail::max(n / shares / 2, 4 * table_expects) + 16, 16), have.slots));
  made.sparse = table_expects * tuning::group_sparse_slots <= made.slots &&
                sample.once <= sample.size / tuning::group_sparse_slots;
}

/// One block. It counts the sample's hashes in a table, and writes the route to `made` and to `*chosen`.
template <int Threads, class Order, class Keys, class Values, class Length>
__global__ void __launch_bounds__(Threads)
    plan_kernel(Keys keys, Values values, Length length, capacities have, plan* made, route* chosen) {
  using K = value_t<Keys>;
  __shared__ uninitialized<key_sample> whole;
  const key_slots<u32> hashes(dynamic_shared(), have.sample_slots);
  int* const counts = reinterpret_cast<int*>(dynamic_shared()) + have.sample_slots;
  const index_t n = gpu::block_length(length);
  const int size = key_sample::size_for(n, have.sample_slots / 2);
  const index_t part_length = n / detail::max(size, 1);

  for (int slot = thread_index(); slot < have.sample_slots; slot += Threads) hashes.clear(slot), counts[slot] = 0;
  for (int i = thread_index(); i < tuning::group_partitions; i += Threads) made->rows_in[i] = 0;
  if (thread_index() == 0) whole.set({size});
  __syncthreads();

  constexpr int at_once = word_key<K> ? 4 : 1;
  key_sample own;
  bool falls = false;
  // Rare values that need their order are left to the later kernels, since reading more would take longer.
  bool needs_order =
      thread_index() < size &&
      Order::needs_order(group::read_value(values, key_sample::position(thread_index(), part_length)).value);
#pragma unroll 1
  for (int first = thread_index(); first - lane_index() < size; first += at_once * Threads) {
    uninitialized<K> key[at_once];
#pragma unroll
    for (int k = 0; k < at_once; ++k)
      key[k] = group::read_value(keys, key_sample::position(detail::min(first + k * Threads, size - 1), part_length));
#pragma unroll
    for (int k = 0; k < at_once; ++k) {
      falls |= detail::sort_order<K>(::cuda::std::less<K>{})(gpu::shuffle_down(key[k], 1).value, key[k].value);
      if (first + k * Threads >= size) continue;
      needs_order |= detail::has_twins(key[k].value);
      const u32 hash = group::hash_of(key[k].value);
      const int slot = hashes.find_or_take(hash, hash);
      own.count(slot == no_slot ? 0 : atomicAdd(counts + slot, 1));
    }
  }
  const auto add_up = [](int& sum, int part) {
    standard_call<plus_operator, int> add;
    const int in_warp = gpu::warp_reduce(uninitialized<int>::of(part), warp_size, add).value;
    if (lane_index() == 0) atomicAdd(&sum, in_warp);
  };
  add_up(whole.value.different, own.different);
  add_up(whole.value.once, own.once);
  add_up(whole.value.twice, own.twice);
  falls = __syncthreads_or(falls) != 0;
  needs_order = __syncthreads_or(needs_order) != 0;

  if (thread_index() != 0) return;
  group::choose_route(*made, whole.value, !falls, n, have);
  if (needs_order || n < have.fewest_items) made->way = route::sort;
  made->extra_parts = 0;
  made->listed = 0;
  made->work = {};
  *chosen = made->way;
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::group
