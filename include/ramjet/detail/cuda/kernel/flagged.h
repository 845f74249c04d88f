// Finds, in order and in one pass, the positions at which a flag is set. Only their 2-byte offsets wait for the
// look-back.
#pragma once

#include <ramjet/detail/cuda/block/length.h>
#include <ramjet/detail/cuda/grid/look_back.h>
#include <ramjet/detail/cuda/thread/fetch.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// How many flags of some stretch are set, and the position of the last of them, or -1.
struct flagged {
  index_t count, last;
};

struct join_flagged {
  __device__ flagged operator()(flagged a, flagged b) const {
    return {a.count + b.count, b.count > 0 ? b.last : a.last};
  }
};

/// Appends to a warp's list the offsets of the set `bits` of the batch at `start`, and returns the list's new length.
template <class Shape>
__device__ int list_batch(unsigned bits, int start, std::uint16_t* list, int length) {
  if (!__any_sync(all_lanes, bits != 0)) return length;
  constexpr int held = Shape::rows * Shape::width;
  unsigned mine = 0;  // the lanes trade bits, so that each has those of one stretch
#pragma unroll
  for (int part = 0; part < Shape::rows; ++part) {
    const unsigned theirs = __shfl_sync(all_lanes, bits, lane_index() * Shape::rows + part);
    const int row = lane_index() * Shape::rows / warp_size;
    mine |= (theirs >> row * Shape::width & ((1U << Shape::width) - 1)) << part * Shape::width;
  }
  standard_call<plus_operator, void> plus;
  const int end = length + gpu::warp_scan(uninitialized<int>::of(__popc(mine)), warp_size, plus).value;
#pragma unroll 1
  for (std::uint16_t* next = list + end; mine != 0;) {
    const int last = 31 - __clz(static_cast<int>(mine));
    *--next = static_cast<std::uint16_t>(start + lane_index() * held + last);
    mine ^= 1U << last;
  }
  return __shfl_sync(all_lanes, end, warp_size - 1);
}

/// A bit for each of the calling lane's flags in a batch. An overload may know a quicker way for some `Flags`.
template <class Shape, class Flags>
__device__ unsigned flag_bits(const Flags& flags, index_t first) {
  auto fetched = gpu::fetch<Shape, true>(flags, first);
  unsigned bits = 0;
  gpu::for_each_in_batch<Shape::rows, Shape::width, Flags>(
      [&](int row, int k) { bits |= fetched(row, k) ? 1U << (row * Shape::width + k) : 0U; });
  return bits;
}

/// A warp lists the offsets of the set ones among `count` flags from `first`, and returns how many there are.
template <class Flags>
__device__ int list_flagged(const Flags& flags, index_t first, int count, std::uint16_t* list) {
  using batch = typename plan<Flags, 1, 32>::type;
  using rest = shape<1, detail::min(batch::rows, 4)>;
  int length = 0, start = 0;
#pragma unroll 1
  for (; start + batch::items <= count; start += batch::items) {
    const unsigned bits = flag_bits<batch>(flags, first + (start + lane_index() * batch::width));
    length = gpu::list_batch<batch>(bits, start, list, length);
  }
#pragma unroll 1
  for (; start < count; start += rest::items) {
    unsigned bits = 0;
    for (int row = 0; row < rest::rows; ++row) {
      const int i = start + row * warp_size + lane_index();
      bits |= gpu::read(flags, first + detail::min(i, count - 1)) && i < count ? 1U << row : 0U;
    }
    length = gpu::list_batch<rest>(bits, start, list, length);
  }
  __syncwarp();
  return length;
}

/// For the i-th set flag, calls `visit(i, position, previous one's position, visit.load(i, position, previous))`. A
/// lane makes several loads before it uses one.
template <class Flags, class Length, class Visit>
__global__ void __launch_bounds__(block_size, min_blocks<4>)
    flagged_kernel(Flags flags, Length length, int per_warp, Visit visit, tile_state states, index_t* count_out) {
  const index_t n = gpu::block_length(length);
  const index_t last_block =
      on_host<Length> ? block_count() - 1 : detail::max<index_t>(n - 1, 0) / (per_warp * block_warps);
  if (!on_host<Length> && block_index() > last_block) return;
  extern __shared__ std::uint16_t ramjet_flagged_lists[];
  __shared__ uninitialized<flagged> of_warp[block_warps];  // first each warp's own, then all that precede it
  std::uint16_t* const list = ramjet_flagged_lists + warp_index() * per_warp;
  const index_t first = (index_t{block_index()} * block_warps + warp_index()) * per_warp;
  const int found =
      gpu::list_flagged(flags, first, static_cast<int>(detail::clamp<index_t>(n - first, 0, per_warp)), list);
  if (lane_index() == 0) of_warp[warp_index()].value = {found, found > 0 ? first + list[found - 1] : -1};
  join_flagged join;
  gpu::scan_parts(states, of_warp, block_warps, flagged{0, -1}, join);

  const flagged before = of_warp[warp_index()].value;
  if (thread_index() == block_size - 1 && block_index() == last_block) *count_out = before.count + found;
  const auto previous = [&](int i) { return i > 0 ? first + list[i - 1] : before.last; };
  using loaded = decltype(visit.load(0, 0, 0));
  constexpr int rows = sizeof(loaded) <= 32 ? 4 : 1;
#pragma unroll 1
  for (int start = lane_index(); start < found; start += rows * warp_size) {
    uninitialized<loaded> held[rows];
#pragma unroll
    for (int row = 0; row < rows; ++row) {
      const int i = detail::min(start + row * warp_size, found - 1);
      held[row].set(visit.load(before.count + i, first + list[i], previous(i)));
    }
#pragma unroll
    for (int row = 0; row < rows; ++row) {
      if (const int i = start + row * warp_size; i < found)
        visit(before.count + i, first + list[i], previous(i), held[row].value);
    }
  }
}

/// Needs a capacity of at least one flag.
template <class Flags, class Length, class Visit>
void enqueue_for_flagged(call_scope& call, const Flags& flags, Length length, const Visit& visit, index_t* count_out) {
  const index_t n = gpu::capacity_of(length);
  // What a visit reads again should still be in the cache, and a short input spreads over more blocks.
  constexpr int most = detail::clamp(2 * lane_items(footprint<Flags>::bytes) * warp_size, 128, 2048);
  int per_warp = 128;
  while (per_warp < most && n / per_warp > 2048) per_warp *= 2;
  const index_t blocks = detail::ceil_div<index_t>(n, per_warp * block_warps);
  gpu::launch(&flagged_kernel<Flags, Length, Visit>, call, blocks, static_cast<std::size_t>(per_warp) * 2 * block_warps,
              flags, length, per_warp, visit, gpu::descriptors_for(call, blocks, sizeof(flagged)), count_out);
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
