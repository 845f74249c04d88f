// The total of each segment, in one launch.
#pragma once

#include <ramjet/detail/cuda/kernel/objects/walks.h>
#include <ramjet/detail/cuda/kernel/segmented/sums.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// Where the segments are few and none is long, as in most small calls, each gets some warps of one block. That needs
/// no search, and no word from other blocks. Returns false, having done nothing, if they are not.
template <class T, class Input, class Offsets, class Op, class Write>
__device__ bool reduce_directly(const Input& in, const Offsets& offsets, index_t all, Op& op, Write write) {
  constexpr int checked_rows = 4, most_for_warp = 2048;
  if (all > detail::min(checked_rows * block_size, 2 * block_count())) return false;
  const int segments = static_cast<int>(all), shift = segments > block_count() ? 2 : 3, warps = 1 << shift;
  const int first = block_index() * block_warps >> shift;
  const int segment = first + (warp_index() >> shift), rank = warp_index() & (warps - 1);
  const auto offset = [&](int i) { return detail::offset_at(offsets, detail::min(i, segments)); };
  const index_t begin = offset(segment), end = offset(segment + 1);
  bool too_long = false;
#pragma unroll
  for (int row = 0; row < checked_rows; ++row) {
    const int i = row * block_size + thread_index();
    if (i < segments) too_long |= offset(i + 1) - offset(i) > most_for_warp * warps;
  }
  if (__syncthreads_or(too_long)) return false;
  if (first >= segments) return true;

  const int length = static_cast<int>(end - begin);
  const int each = detail::round_up((length + warps - 1) >> shift, 4 * warp_size);
  uninitialized<T>* const sums = gpu::block_shared<warp_tiles<T>>().sums;
  open_total<T> total;
  gpu::add_rows(total, in, begin + rank * each, detail::min(begin + (rank + 1) * each, end), op);
  if (lane_index() == 0) sums[warp_index()] = total.sum;
  __syncthreads();
  if (rank > 0 || lane_index() > 0 || segment >= segments) return true;
#pragma unroll(unrolled<T>)
  for (int k = 1; k < block_warps; ++k) {
    if (k * each < length) total.append(sums[warp_index() + k], op);
  }
  write(segment, total);
  return true;
}

template <class Input, class Offsets, class Output, class Init, class Op>
__global__ void __launch_bounds__(block_size, (min_blocks<wanted_blocks<accumulator_t<Init, Input>>>))
    segmented_reduce_kernel(Input in, Offsets offsets, index_t segments, Output out, Init init, Op op,
                            tile_state states) {
  using T = accumulator_t<Init, Input>;
  scanned_tile<T>& tile = gpu::block_shared<warp_tiles<T>>().of_warp[warp_index()];
  const auto write = [&](index_t segment, const open_total<T>& total) {
    uninitialized<T> result = uninitialized<T>::of(detail::init_value<T>(init));
    if (total.exists) result = gpu::combine(op, result, total.sum);
    gpu::write(out, segment, result.value);
  };
  if (gpu::reduce_directly<T>(in, offsets, segments, op, write)) return;
  const warp_path<Offsets> path(offsets, segments, tile.size);
  if (!path.needs_block()) return;

  const path_part part = path.mine();
  open_total<T> open, first;  // the first segment has to wait for earlier warps; lane 0 keeps its total
  for (place at = part.begin; at.segment < part.end.segment || at.item < part.end.item;) {
    if (at.item % warp_size == 0) {
      const index_t end = at.segment < part.end.segment ? path.offset(at.segment + 1) : part.end.item;
      at.item = gpu::add_batches(open, in, at.item, end, op);
    }
    const int count = gpu::tile_count<scanned_tile<T>::size>(at.item, part.end.item);
    const index_t next = tile.scan(in, offsets, at, part.end.segment, count, open, op);
    gpu::visit_ended(offsets, at, next, count, [&](index_t segment, int begin, int end) {
      const open_total<T> total{end > 0 ? tile[end - 1] : open.sum,
                                begin < end || (segment == at.segment && open.exists)};
      if (segment == part.begin.segment) {
        first = total;
      } else {
        write(segment, total);
      }
    });
    tile.advance(open, count);
    at = {next, at.item + count};
  }

  const bool ends_any = part.begin.segment < part.end.segment;
  open_total<T> total = gpu::pass_on(path, states, part, open, ends_any, op);
  if (!ends_any || lane_index() != 0) return;
  if (first.exists) total.append(first.sum, op);
  write(part.begin.segment, total);
}

template <class D, class Input, class Offsets, class Output, class Init, class Op>
void segmented_reduce(const policy<D>& exec, Input in, Offsets offsets, index_t segments, Output out, Init init,
                      Op op) {
  if constexpr (sums_objects<Init, Input>) {
    gpu::walk_segments<totals_only>(exec, in, offsets, segments, out, init, op);
  } else {
    constexpr auto kernel =
        &segmented_reduce_kernel<lowered_t<Input>, lowered_t<Offsets>, lowered_t<Output>, Init, on_device_t<Op>>;
    call_scope call(exec);
    const auto enqueue = [&](const auto&... arguments) {
      if (!gpu::try_cub<D>(by_cub::segmented_reduce{}, call, arguments...))
        gpu::enqueue_segment_sums<kernel>(call, gpu::total_bytes<Init, lowered_t<Input>>(), arguments...);
    };
    enqueue(gpu::lower(in), gpu::lower(offsets), segments, gpu::lower(out), init, gpu::on_device(op));
    call.finish();
  }
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
