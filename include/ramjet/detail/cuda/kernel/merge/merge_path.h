// Where sorted ranges in device memory are cut into tiles. Each search suits one way of running out of time: a few
// blocks wait for memory's latency, and many use up its bandwidth.
#pragma once

#include <ramjet/detail/common/merge_path.h>
#include <ramjet/detail/cuda/block/shared_span.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// `bisect` by a whole warp, in a fifth of the rounds.
template <class Test>
__device__ index_t warp_bisect(index_t low, index_t high, Test holds) {
  while (low < high) {
    const index_t step = ((high - low) >> 5) + 1, probe = low + (lane_index() + 1) * step - 1;
    low += step * __popc(__ballot_sync(all_lanes, probe < high && holds(probe)));
    high = detail::min(high, low + step - 1);
  }
  return low;
}

/// `merge_path` by a whole warp.
template <class A, class B, class Compare>
__device__ merge_partition<index_t> warp_merge_path(const A& a, const B& b, merge_partition<index_t> sizes,
                                                    index_t count, Compare& less) {
  const index_t i = gpu::warp_bisect(detail::max<index_t>(count - sizes.b, 0), detail::min(count, sizes.a),
                                     [&](index_t k) { return !detail::comes_before(less, b, count - 1 - k, a, k); });
  return {i, count - i};
}

/// `merge_path` by one of many threads. It first looks only at a grid of items, which all of them find in the cache.
template <class A, class B, class Compare>
__device__ merge_partition<index_t> sampled_merge_path(const A& a, const B& b, merge_partition<index_t> sizes,
                                                       index_t count, Compare& less) {
  constexpr index_t pitch = 2048;
  const index_t low = detail::max<index_t>(count - sizes.b, 0), high = detail::min(count, sizes.a);
  const index_t line = detail::bisect(detail::ceil_div(low, pitch), detail::ceil_div(high, pitch), [&](index_t k) {
    return !detail::comes_before(less, b, ((count - 1) & -pitch) - k * pitch, a, k * pitch);
  });
  const index_t i = detail::bisect(detail::max(low, (line - 1) * pitch),
                                   detail::min(high, line * pitch + ((count - 1) & (pitch - 1))),
                                   [&](index_t k) { return !detail::comes_before(less, b, count - 1 - k, a, k); });
  return {i, count - i};
}

/// A position in each of several sorted runs.
template <int Ways>
struct multiway_partition {
  index_t at[Ways];
};

/// Where the first `count` items of the stable merge of the runs between `from` and `to` end. Of the items that lie a
/// step ahead in each run, the least has under `Ways` steps of items before it, so its whole step can be taken.
template <int Ways, class Rows, class Compare>
__device__ multiway_partition<Ways> multiway_merge_path(const Rows& rows, multiway_partition<Ways> from,
                                                        const multiway_partition<Ways>& to, index_t count,
                                                        Compare& less) {
  using item = uninitialized<value_t<Rows>>;
  for (index_t step = index_t{1} << (63 - __clzll(count / Ways + 1)); step > 0; step /= 2) {
    item ahead[Ways];
#pragma unroll
    for (int k = 0; k < Ways; ++k) {
      if (from.at[k] + step <= to.at[k]) ahead[k] = gpu::copy_of(rows, from.at[k] + step - 1);
    }
    for (; count > Ways * (step - 1); count -= step) {
      int best = -1;
      item first;
#pragma unroll
      for (int k = 0; k < Ways; ++k) {
        if (from.at[k] + step <= to.at[k] && (best < 0 || less(ahead[k].value, first.value))) {
          best = k;
          first = ahead[k];
        }
      }
#pragma unroll
      for (int k = 0; k < Ways; ++k) {
        if (k != best) continue;
        from.at[k] += step;
        if (from.at[k] + step <= to.at[k]) ahead[k] = gpu::copy_of(rows, from.at[k] + step - 1);
      }
    }
  }
  return from;
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
