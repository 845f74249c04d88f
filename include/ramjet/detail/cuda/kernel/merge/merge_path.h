// Merge-path searches in device memory, which cut sorted ranges into tiles. In a small launch their latency counts, so
// a warp shares each. In a large one their traffic counts, so a thread makes each.
#pragma once

#include <ramjet/detail/common/merge_path.h>
#include <ramjet/detail/cuda/block/shared_span.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// A comparison that has room for a pointer probably reads memory. It then has a long latency, and needs the L1 cache,
/// which is what the tiles leave of shared memory.
template <class Compare>
concept may_read_memory = alignof(Compare) >= alignof(void*);

/// `bisect` by a whole warp: a 32-ary search, with a fifth of the rounds.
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

/// `merge_path` by one of many threads. A coarse search among every `pitch`-th item of both ranges, which the
/// threads find in the cache, brackets the answer for an exact one.
template <class A, class B, class Compare>
__device__ merge_partition<index_t> sampled_merge_path(const A& a, const B& b, merge_partition<index_t> sizes,
                                                       index_t count, Compare& less) {
  constexpr index_t pitch = tuning::merge_path_pitch;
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

/// Multisequence selection: where the first `count` items of the stable merge of the runs between `from` and `to` end.
/// It compares the items `step` ahead in each run. At most `Ways * (step - 1)` items precede the least of them, so
/// while `count` is larger, that run's whole step belongs to the answer. Then the step is halved.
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
