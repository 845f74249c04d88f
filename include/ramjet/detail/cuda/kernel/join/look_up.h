// Finds each item's match in a set: by its table, or by the search kernel.
#pragma once

#include <ramjet/detail/cuda/kernel/join/set_index.h>
#include <ramjet/detail/cuda/kernel/search/search.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// A block looks up a tile of items, so many for each thread.
inline constexpr int lookup_tile = join_matches<void>::tile_rows, lookup_items = lookup_tile / block_size;

template <class Set, class Item>
struct to_sort_key {
  using only_reads = void;
  using visible_result = void;

  template <class Given>
  __device__ typename Set::sort_key operator()(Given&& given) const {
    const Item& item = given;
    return Set::sort_key_of(detail::nearest_key<typename Set::key_type>(item));
  }
};

/// An output for the search kernel, which turns the lower bound of item `i` into `sink.set(i, match)`.
template <class Set, class Items, class Sink>
struct bounds_to_matches {
  Set set;
  Items items;
  Sink sink;
  const lookup_plan* plan;
  index_t i = 0;

  __device__ bounds_to_matches operator[](std::ptrdiff_t index) const { return {set, items, sink, plan, index}; }
  __device__ void operator=(index_t bound) {
    plan->complete(set);
    sink.set(i, set.match_from(bound, detail::item_as<value_t<Items>>(items, i)));
  }
};

/// Does nothing on the device if the plan is to use the table.
template <class D, class Set, class Items, class Length, class Size, class Sink>
void enqueue_set_search(const policy<D>& exec, const call_scope& call, const set_index<Set, D>& index,
                        const Items& items, Length n, Size size, const Sink& sink) {
  const auto needles = [&] {
    if constexpr (std::is_same_v<value_t<Items>, typename Set::sort_key> && !Set::by_hash) {
      return items;
    } else {
      return detail::map(to_sort_key<Set, value_t<Items>>{}, items);
    }
  }();
  const length_pair<device_length<const index_t*>, device_length<const index_t*>> lengths{
      index.planned(size, &index.plan->keys), index.planned(n, &index.plan->searched)};
  gpu::enqueue_searches(exec, call, gpu::on_device(index.set.lower_bound()), needles, gpu::capacity_of(n),
                        bounds_to_matches<Set, Items, Sink>{index.set, items, sink, index.plan}, lengths);
}

/// Calls `use(i, match)` for the calling thread's items of the block's tile.
template <class Set, class Items, class Use>
__device__ void look_up_tile(Set set, const Items& items, const lookup_plan& plan, Use use) {
  constexpr int batch = tuning::lookups_in_flight(sizeof(typename Set::key_type));
  plan.complete(set);
  const index_t start = index_t{block_index()} * lookup_tile + thread_index(), n = plan.items;
  unsigned doubtful = (1U << lookup_items) - 1;
  if constexpr (hashed_key<typename Set::key_type>) {
    if (!plan.full) {
      const match_table table = plan.table;
      const auto count =
          static_cast<int>(detail::clamp<index_t>(n - start + block_size - 1, 0, lookup_tile)) / block_size;
      doubtful = 0;
#pragma unroll 1
      for (int done = 0; done < count; done += batch) {
        const index_t first = start + done * block_size;
        const auto found = [&](int k, std::uint32_t match) { use(first + k * block_size, match); };
        doubtful |= table.look_up<batch, block_size>(set, items, first, count - done, found) << done;
      }
    }
  }
  for (; doubtful != 0; doubtful &= doubtful - 1) {
    const index_t i = start + (__ffs(static_cast<int>(doubtful)) - 1) * block_size;
    if (i < n) use(i, set.search(items, i));
  }
}

template <class Set, class Output>
struct answers_to {
  Set from;
  Output out;

  __device__ void set(index_t i, std::uint64_t match) const { gpu::write(out, i, from.answer(match)); }
};

template <class Set, class Items, class Output>
__global__ void __launch_bounds__(block_size, min_blocks<tuning::lookup_blocks(sizeof(typename Set::key_type))>)
    look_up_kernel(Set set, Items items, Output out, const lookup_plan* __restrict__ plan) {
  if (plan->searched > 0) return;
  gpu::look_up_tile(set, items, *plan, [&](index_t i, std::uint64_t match) { gpu::write(out, i, set.answer(match)); });
}

template <wanted What, class Row, class D, class Items, class Length, class Keys, class Size, class Output>
void enqueue_look_up(const policy<D>& exec, const call_scope& call, const Items& items, Length n, const Keys& keys,
                     Size size, const Output& out, lookup_method method) {
  using Set = set_for<What, Row, Items, Keys>;
  if (gpu::capacity_of(n) == 0) return;
  const set_index<Set, D> index(exec, call, items, n, keys, size, method, [](block_parts& /*parts*/) {});
  if (index.may_search())
    gpu::enqueue_set_search(exec, call, index, items, n, size, answers_to<Set, Output>{index.set, out});
  if constexpr (hashed_key<typename Set::key_type>) {
    if (index.has_table())
      gpu::launch(&look_up_kernel<Set, Items, Output>, call, join_matches<Row>::tiles_for(gpu::capacity_of(n)), 0,
                  index.set, items, out, index.plan);
  }
}

template <wanted What, class Row, class D, class Items, class Length, class Keys, class Size, class Output>
void look_up(const policy<D>& exec, Items items, Length n, Keys keys, Size size, Output out, lookup_method method) {
  call_scope call(exec);
  gpu::enqueue_look_up<What, Row>(exec, call, gpu::lower(items), n, gpu::lower(keys), size, gpu::lower(out), method);
  call.finish();
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
