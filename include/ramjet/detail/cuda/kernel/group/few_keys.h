// The route for few keys: one pass over the input, in which each block adds its share to a table.
#pragma once

#include <ramjet/detail/cuda/kernel/group/table.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::group {

/// How many neighbouring items a lane should read at once, up to `Most`.
template <class Input, int Most>
inline constexpr int load_width =
    footprint<Input>::template width<true> == 0 ? Most : detail::min(footprint<Input>::template width<true>, Most);
template <int Most>
inline constexpr int load_width<no_values, Most> = Most;

/// Calls `use(k, key, value)` for each of the lane's items in the warp's batch at `first`, as far as they lie before
/// `n`.
template <class Shape, class Keys, class Values, class Use>
__device__ void for_lane_items(const Keys& keys, const Values& values, index_t first, index_t n, Use use) {
  using K = value_t<Keys>;
  using V = value_or_none_t<Values>;
  constexpr int count = Shape::width * Shape::rows;
  const index_t own_first = first + lane_index() * Shape::width;
  if (first + Shape::items > n) {
#pragma unroll
    for (int k = 0; k < count; ++k) {
      const index_t i = own_first + (k / Shape::width * Shape::pitch + k % Shape::width);
      if (i < n) use(k, group::read_value(keys, i), group::read_value(values, i));
    }
  } else if constexpr (has_values<Values>) {
    auto key = gpu::fetch<Shape, true>(keys, own_first);
    auto value = gpu::fetch<Shape, true>(values, own_first);
    gpu::keep_loads_together();
#pragma unroll
    for (int k = 0; k < count; ++k)
      use(k, uninitialized<K>::of(key(k / Shape::width, k % Shape::width)),
          uninitialized<V>::of(value(k / Shape::width, k % Shape::width)));
  } else {
    auto key = gpu::fetch<Shape, true>(keys, own_first);
    gpu::keep_loads_together();
#pragma unroll
    for (int k = 0; k < count; ++k)
      use(k, uninitialized<K>::of(key(k / Shape::width, k % Shape::width)), uninitialized<V>());
  }
}

/// The batch in which a lane has `Count` items.
template <class Keys, class Values, int Count, int Width = detail::min(load_width<Keys, 4>, load_width<Values, 4>)>
using batch_shape = shape<Width, Count / Width>;

template <int Threads, class Keys, class Values, class Length, class Aggregate>
__global__ void __launch_bounds__(Threads)
    few_keys_kernel(Keys keys, Values values, Length length, Aggregate what,
                    partial_totals<value_t<Keys>, typename Aggregate::total> list, plan* state) {
  using table = table<value_t<Keys>, Aggregate>;
  using order = any_order<decltype(what.op), typename Aggregate::total>;
  using batch = batch_shape<Keys, Values, table::rows::size>;
  const int blocks = state->blocks;
  if (block_index() >= blocks || !state->goes_by(route::tables)) return;
  const index_t n = gpu::block_length(length);

  table totals(what, list, *state);
  constexpr int share = Threads / warp_size * batch::items;  // of a block, in each stride
  const index_t stride = index_t{blocks} * share;
  totals.start(1, [&](auto use) {
    const auto round =
        static_cast<index_t>(detail::scramble(thread_index()) % static_cast<u64>(detail::ceil_div(n, stride)));
    const index_t i = round * stride + block_index() * share + thread_index() * (share / Threads);
    if (i < n) use(group::read_value(keys, i).value);
  });
  bool needs_order = false;
#pragma unroll 1
  for (index_t first = block_index() * share + warp_index() * batch::items; first < n; first += stride) {
    typename table::rows own;
    group::for_lane_items<batch>(keys, values, first, n, [&](int k, const auto& key, const auto& value) {
      needs_order |= detail::has_twins(key.value) || order::needs_order(value.value);
      own.key[k] = key;
      own.total[k].set(Aggregate::of(value.value));
      own.present |= 1U << k;
    });
    if (totals.add(own) == overflow) break;
  }
  if (needs_order) state->way = route::sort;
  totals.finish();
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::group
