// Prefix sums within each segment, in one launch.
#pragma once

#include <ramjet/detail/cuda/kernel/objects/walks.h>
#include <ramjet/detail/cuda/kernel/segmented/sums.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// A warp reads the items of its last segment twice: for the total that later warps need, and to scan them.
template <class Kind, class Input, class Offsets, class Output, class Init, class Op>
__global__ void __launch_bounds__(block_size, (min_blocks<wanted_blocks<accumulator_t<Init, Input>>>))
    segmented_scan_kernel(Input in, Offsets offsets, index_t segments, Output out, Init init, Op op,
                          tile_state states) {
  using T = accumulator_t<Init, Input>;
  scanned_tile<T>& tile = gpu::block_shared<warp_tiles<T>>().of_warp[warp_index()];
  const warp_path<Offsets> path(offsets, segments, tile.size);
  if (!path.needs_block()) return;

  const path_part part = path.mine();
  open_total<T> open;
  const index_t rest =
      gpu::add_batches(open, in, detail::max(path.offset(part.end.segment), part.begin.item), part.end.item, op);
  gpu::add_rows(open, in, rest, part.end.item, op);
  open = gpu::pass_on(path, states, part, open, true, op);

  for (place at = part.begin; at.item < part.end.item;) {
    const int count = gpu::tile_count<scanned_tile<T>::size>(at.item, part.end.item);
    const index_t next = tile.scan(in, offsets, at, part.end.segment, count, open, op);
#pragma unroll(unrolled<T> > 1 ? 4 : 1)
    for (int i = lane_index(); i < count; i += warp_size) {
      if constexpr (std::is_same_v<Kind, inclusive>) {
        gpu::write(out, at.item + i, tile[i].value);
      } else {
        uninitialized<T> result = uninitialized<T>::of(detail::init_value<T>(init));
        if (!tile.starts_segment(i)) result = gpu::combine(op, result, i > 0 ? tile[i - 1] : open.sum);
        gpu::write(out, at.item + i, result.value);
      }
    }
    tile.advance(open, count);
    at = {next, at.item + count};
  }
}

template <class D, class Kind, class Input, class Offsets, class Output, class Init, class Op>
void segmented_scan(const policy<D>& exec, Kind /*kind*/, Input in, Offsets offsets, index_t segments, Output out,
                    Init init, Op op) {
  if constexpr (sums_objects<Init, Input>) {
    gpu::walk_segments<Kind>(exec, in, offsets, segments, out, init, op);
  } else {
    constexpr auto kernel =
        &segmented_scan_kernel<Kind, lowered_t<Input>, lowered_t<Offsets>, lowered_t<Output>, Init, on_device_t<Op>>;
    const std::size_t bytes = gpu::total_bytes<Init, lowered_t<Input>>();
    call_scope call(exec);
    gpu::enqueue_segment_sums<kernel>(call, bytes, gpu::lower(in), gpu::lower(offsets), segments, gpu::lower(out), init,
                                      gpu::on_device(op));
    call.finish();
  }
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
