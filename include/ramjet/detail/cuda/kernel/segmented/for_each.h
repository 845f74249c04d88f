// Tells each item its segment. A segment writes its number at its first item in a warp's tile, and the other items find
// the nearest such mark before them by a ballot.
#pragma once

#include <ramjet/detail/cuda/kernel/segmented/walk.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// Calls `f(segment, item)`.
template <class Offsets, class F>
__global__ void __launch_bounds__(block_size) for_each_in_segments_kernel(Offsets offsets, index_t segments, F f) {
  constexpr int tile = 12 * warp_size;
  constexpr index_t unmarked = -1;
  __shared__ index_t all_marks[block_warps][tile];
  index_t* marks = all_marks[warp_index()];
  const warp_path<Offsets> path(offsets, segments, warp_size);  // one item may be a long job
  if (!path.needs_block()) return;

  for (auto [at, end] = path.mine(); at.item < end.item;) {
    const int count = gpu::tile_count<tile>(at.item, end.item);
    __syncwarp();
    for (int i = lane_index(); i < tile; i += warp_size) marks[i] = unmarked;
    __syncwarp();
    const auto mark = [&](index_t segment, int from, int to) {
      if (from < to) marks[from] = segment;
    };
    const index_t open = gpu::visit_ended(offsets, at, end.segment, count, mark);
    if (lane_index() == 0) mark(open, static_cast<int>(detail::max(path.offset(open), at.item) - at.item), count);
    __syncwarp();

    int head = 0;
#pragma unroll 2
    for (int row = 0; row < count; row += warp_size) {
      const int i = row + lane_index();
      const unsigned heads = __ballot_sync(all_lanes, marks[i] != unmarked);
      const unsigned behind = heads << (warp_size - 1 - lane_index());
      const int mine = behind ? i - __clz(static_cast<int>(behind)) : head;
      if (i < count) f(marks[mine], at.item + i);
      if (heads) head = row + warp_size - 1 - __clz(static_cast<int>(heads));
    }
    at = {open, at.item + count};
  }
}

template <class Offsets, class F>
void enqueue_for_each_in_segments(const call_scope& call, const Offsets& offsets, index_t segments, const F& f) {
  constexpr auto kernel = &for_each_in_segments_kernel<Offsets, F>;
  gpu::launch(kernel, call, gpu::resident_blocks<kernel>(), 0, offsets, segments, f);
}

/// Calls `f` with an item's position within its segment.
template <class Offsets, class F>
struct with_position {
  Offsets offsets;
  F f;

  __device__ void operator()(index_t segment, index_t item) {
    f(index_t{segment}, item - detail::offset_at(offsets, segment));
  }
};

template <class D, class Offsets, class F>
void for_each_in_segments(const policy<D>& exec, Offsets offsets, index_t segments, F f) {
  call_scope call(exec);
  const with_position<lowered_t<Offsets>, on_device_t<F>> visit{gpu::lower(offsets), gpu::on_device(f)};
  gpu::enqueue_for_each_in_segments(call, visit.offsets, segments, visit);
  call.finish();
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
