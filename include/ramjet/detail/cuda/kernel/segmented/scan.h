// Prefix sums within each segment, in one launch.
#pragma once

#include <ramjet/detail/cuda/kernel/objects/walks.h>
#include <ramjet/detail/cuda/kernel/segmented/sums.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// Reduce, then scan: a warp first adds up its part of its last segment, which later warps need, and scans its stretch
/// once it has the total before that.
template <class Kind, class Input, class Offsets, class Output, class Init, class Op>
__global__ void __launch_bounds__(block_size, (sum_blocks<accumulator_t<Init, Input>>))
    segmented_scan_kernel(Input in, Offsets offsets, index_t segments, Output out, Init init, Op op,
                          tile_state states) {
  using T = accumulator_t<Init, Input>;
  sum_tile<T>& tile = gpu::warp_tile<T>();
  const auto path = gpu::path_for_sums<T, Op>(offsets, segments);
  if (!path.needs_block()) return;

  const path_part part = path.mine();
  open_total<T> open;
  tile.add(open, in, detail::max(path.offset(part.end.segment), part.begin.item), part.end.item, op);
  open = gpu::exchange_totals(path, states, part, open, true, op);

  for (place at = part.begin; at.item < part.end.item;) {
    const int count = gpu::tile_count<sum_tile<T>::size>(at.item, part.end.item);
    const index_t next = tile.scan(in, offsets, at, part.end.segment, count, open, op);
    tile.write(out, at.item, count, open, [&](int i) {
      if constexpr (std::is_same_v<Kind, inclusive>) {
        return tile[i];
      } else {
        auto result = uninitialized<T>::of(detail::init_value<T>(init));
        if (!tile.starts_segment(i)) result = gpu::combine(op, result, gpu::total_before(tile, i, open));
        return result;
      }
    });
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
