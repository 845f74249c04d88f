// Chooses from a sample of its indices how a gather or a scatter goes.
#pragma once

#include <ramjet/detail/cuda/block/collectives.h>
#include <ramjet/detail/cuda/grid/tile_state.h>
#include <ramjet/detail/cuda/kernel/access/job.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

enum class access_way {
  direct,
  staged,   ///< a scatter whose tiles each write within a short stretch, in no order
  windowed  ///< indices that are all over an array that the L2 cache cannot hold
};

struct access_plan {
  access_way way;
  index_t least, greatest;  // of the indices in the sample
  unsigned drawn = 0;       // the tickets of the current round

  /// A tile has a thread for each window.
  static constexpr int most_windows = block_size;
};

struct least_index {
  __device__ index_t operator()(index_t a, index_t b) const { return detail::min(a, b); }
};

/// Whether most of a run of indices lie within `reach` of their least, and few are in their neighbour's sector.
template <class Indices>
__device__ bool jumps_nearby(const Indices& indices, index_t first, int reach, int element_bytes) {
  index_t index[4];
  bool used[4];
  index_t least = INT64_MAX;
#pragma unroll
  for (int k = 0; k < 4; ++k) index[k] = static_cast<index_t>(indices.values[first + 4 * thread_index() + k]);
  for (int k = 0; k < 4; ++k) {
    used[k] = indices.is_used(first + 4 * thread_index() + k);
    if (used[k]) least = detail::min(least, index[k]);
  }
  least = gpu::block_reduce(least, least_index{});
  const bool near = used[0] && used[1] && index[0] - least < reach && index[1] - least < reach;
  return __syncthreads_count(near && detail::max(index[1] - index[0], index[0] - index[1]) * element_bytes > 32) >
         block_size / 2;
}

/// Samples one stretch of the indices, as long as the L2 cache remembers. If it uses its cache lines more than once,
/// then by the birthday paradox some samples share one, whatever the pattern. A hot line counts once. Neighbours must
/// also be far apart: with a short stride the direct way is quick, and a tile's work would all be in one window.
template <class Indices>
__device__ access_plan sample_stretch(const Indices& indices, index_t first, int stretch_bits, int element_bytes,
                                      int fewest_used_percent, index_t widest_bytes) {
  constexpr int each = 8, samples = each * block_size, slots = 2 * samples;
  constexpr unsigned seen = 1, repeated = 2;
  __shared__ unsigned lines[slots];  // a hash set, with the two flags in the low bits
  for (int i = thread_index(); i < slots; i += block_size) lines[i] = 0;
  const auto position = [=](int k) {  // a bijection
    const unsigned mask = (1U << stretch_bits) - 1;
    unsigned x = static_cast<unsigned>(k * block_size + thread_index());
    for (int round = 0; round < 3; ++round) {
      x = x * 0x9e3779b1U & mask;
      x ^= x >> stretch_bits / 2;
    }
    return first + x;
  };
  index_t index[each], least = INT64_MAX, negated_greatest = INT64_MAX;
  unsigned used = 0;
#pragma unroll
  for (int k = 0; k < each; ++k) index[k] = static_cast<index_t>(indices.values[position(k)]);
  for (int k = 0; k < each; ++k) used |= indices.is_used(position(k)) ? 1U << k : 0;
  const auto step = static_cast<std::uint64_t>(indices.values[position(0) + 1]) - static_cast<std::uint64_t>(index[0]);
  const auto near = static_cast<std::uint64_t>(tuning::windowed_step_bytes / element_bytes);
  const bool jumps = 5 * __syncthreads_count(step + near > 2 * near) > 2 * block_size;

  index_t counts = __popc(used);  // and above it, in 16 bits each, the samples that repeat a line, and those lines
#pragma unroll
  for (int k = 0; k < each; ++k) {
    if ((used >> k & 1) == 0) continue;
    least = detail::min(least, index[k]);
    negated_greatest = detail::min(negated_greatest, -index[k]);
    const unsigned line = static_cast<unsigned>(index[k] * element_bytes >> 7) << 2 | seen;
    unsigned slot = line * 0x9e3779b1U >> 16, held;
    while ((held = atomicCAS(&lines[slot % slots], 0, line)) != 0 && (held & ~repeated) != line) ++slot;
    if (held != 0)
      counts += (index_t{1} << 16) + (atomicOr(&lines[slot % slots], repeated) == line ? index_t{1} << 32 : 0);
  }
  counts = gpu::block_reduce(counts, standard_call<plus_operator, index_t>{});
  least = gpu::block_reduce(least, least_index{});
  const index_t greatest = -gpu::block_reduce(negated_greatest, least_index{});

  const index_t in_use = counts & 0xffff, repeats = counts >> 16 & 0xffff, shared_lines = counts >> 32;
  if (!jumps || 100 * (in_use - repeats) < index_t{fewest_used_percent} * samples)
    return {access_way::direct, least, greatest};
  const index_t bytes = (greatest - least) * element_bytes;
  const bool reuses = shared_lines > 4 + (in_use * in_use >> (stretch_bits + 1));
  const bool far = bytes >= tuning::windowed_fewest_bytes && bytes <= widest_bytes / samples * in_use;
  return {far && !reuses ? access_way::windowed : access_way::direct, least, greatest};
}

/// Each block votes on a stretch, and the last one writes the plan, also to `for_host` unless that is null.
/// A scatter passes the `reach` of its staged way, and a gather 0.
template <class Indices>
__global__ void __launch_bounds__(block_size)
    sample_access_kernel(Indices indices, index_t n, int element_bytes, int reach, index_t widest_bytes,
                         tile_state states, access_plan* plan, access_plan* for_host) {
  const int stretch_bits = detail::min(tuning::access_stretch_bits, 63 - __clzll(n));
  const index_t first = (n - (index_t{1} << stretch_bits)) / (2 * block_count()) * (2 * block_index() + 1);
  const bool stages = reach > 0 && gpu::jumps_nearby(indices, first, reach, element_bytes);
  auto vote = uninitialized<access_plan>::of(
      gpu::sample_stretch(indices, first, stretch_bits, element_bytes,
                          tuning::windowed_used_percent(reach > 0, element_bytes), widest_bytes));
  if (stages) vote.value.way = access_way::staged;
  if (warp_index() > 0) return;
  if (block_index() < block_count() - 1) {
    if (lane_index() == 0) descriptor<access_plan>(states, block_index()).publish(tile_status::partial, vote);
    return;
  }

  while (lane_index() < block_index() &&
         descriptor<access_plan>(states, lane_index()).poll(vote) == tile_status::invalid) {
  }
  gpu::rejoin_warp();
  auto unite = [](const access_plan& a, const access_plan& b) {
    return access_plan{a.way, detail::min(a.least, b.least), detail::max(a.greatest, b.greatest)};
  };
  access_plan whole = gpu::warp_reduce(vote, block_count(), unite).value;
  // A stretch that keeps to a part of the array would leave most windows without work.
  const index_t wide = __shfl_sync(all_lanes, whole.greatest / 3 * 2 - whole.least / 3 * 2, 0);
  const bool is_all_over = vote.value.way == access_way::windowed && vote.value.greatest - vote.value.least > wide;
  const auto wins = [&](bool is_for) {
    return 4 * __popc(__ballot_sync(all_lanes, lane_index() < block_count() && is_for)) >= 3 * block_count();
  };
  whole.way = wins(is_all_over)                            ? access_way::windowed
              : wins(vote.value.way == access_way::staged) ? access_way::staged
                                                           : access_way::direct;
  if (lane_index() > 0) return;
  *plan = whole;
  if (for_host) *for_host = whole;
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
