// The total of each segment, in one launch.
#pragma once

#include <ramjet/detail/cuda/kernel/objects/walks.h>
#include <ramjet/detail/cuda/kernel/segmented/equal_sums.h>
#include <ramjet/detail/cuda/kernel/segmented/sums.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// Where the segments are few and none is long, as in most small calls, each gets four or eight warps of one block.
/// That needs no search and no tile state. Returns false, having done nothing, if they are not.
template <class T, class Input, class Offsets, class Op, class Write>
__device__ bool reduce_directly(const Input& in, const Offsets& offsets, index_t all, Op& op, Write write) {
  constexpr int checked_rows = 4, tile = commutes<Op, T> ? 16 * warp_size : detail::max(sum_tile<T>::size, warp_size);
  constexpr int most_for_warp = tuning::direct_reduce_tiles * tile, unit = commutes<Op, T> ? 4 * warp_size : warp_size;
  if (all > detail::min(checked_rows * block_size, 2 * block_count())) return false;
  const int segments = static_cast<int>(all), shift = segments > block_count() ? 2 : 3, warps = 1 << shift;
  const int first = block_index() * block_warps >> shift;
  const int segment = first + (warp_index() >> shift), member = warp_index() & (warps - 1);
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
  const int each = detail::round_up((length + warps - 1) >> shift, unit);
  const index_t from = begin + member * each, to = detail::min(from + each, end);
  uninitialized<T>* const sums = gpu::block_shared<warp_totals<T>>().of_warp;
  open_total<T> total;
  if constexpr (narrow_total<T>) {
    gpu::warp_tile<T>().add_few(total, in, from, to, op);
  } else {
    wide_sum_tile<T>::add(total, in, from, to, op);
  }
  if (lane_index() == 0) sums[warp_index()] = total.sum;
  __syncthreads();
  if (member > 0 || segment >= segments) return true;
  // A tree over the warps' totals, in shared memory.
  for (int distance = 1; distance * each < length; distance *= 2) {
    if (const int k = 2 * distance * lane_index(); (k + distance) * each < length)
      sums[warp_index() + k] = gpu::combine(op, sums[warp_index() + k], sums[warp_index() + k + distance]);
    __syncwarp();
  }
  if (lane_index() == 0) write(segment, open_total<T>{sums[warp_index()], length > 0});
  return true;
}

/// What a warp cannot finish of its stretch: the first segment, if that ends there, and the last, which goes on.
template <class T>
struct stretch_ends {
  open_total<T> first;  // in the lane that is its `owner`
  int owner = 0;
  open_total<T> open;
};

/// A warp writes the totals of the other segments that end in its stretch, a tile at a time.
template <narrow_total T, class Input, class Offsets, class Op, class Write>
__device__ stretch_ends<T> reduce_stretch(const Input& in, const segment_path<Offsets>& path, const path_part& part,
                                          Op& op, Write write) {
  narrow_sum_tile<T>& tile = gpu::warp_tile<T>();
  stretch_ends<T> ends;
  open_total<T>& open = ends.open;
  for (place at = part.begin; at.segment < part.end.segment || at.item < part.end.item;) {
    if (at.item % warp_size == 0) {
      const index_t end = at.segment < part.end.segment ? path.offset(at.segment + 1) : part.end.item;
      at.item = tile.add_whole(open, in, at.item, end, op);
    }
    const int count = gpu::tile_count<narrow_sum_tile<T>::size>(at.item, part.end.item);
    const index_t next = tile.template scan<true>(in, path.offsets, at, part.end.segment, count, open, op);
    gpu::visit_ended(path.offsets, at, next, count, [&](index_t segment, int begin, int end) {
      const open_total<T> total{gpu::total_before(tile, end, open),
                                begin < end || (segment == at.segment && open.exists)};
      if (segment == part.begin.segment) {
        ends.first = total;
      } else {
        write(segment, total);
      }
    });
    tile.advance(open, count);
    at = {next, at.item + count};
  }
  return ends;
}

/// The same for wide values, which had better not move between lanes. Each lane walks a part of the stretch alone, and
/// one scan of the totals that they leave open completes their first segments.
template <class T, class Input, class Offsets, class Op, class Write>
__device__ stretch_ends<T> reduce_stretch(const Input& in, const segment_path<Offsets>& path, const path_part& part,
                                          Op& op, Write write) {
  const index_t before = part.begin.item - path.first_item + part.begin.segment;
  const index_t steps = part.end.item - part.begin.item + part.end.segment - part.begin.segment;
  const index_t each = detail::ceil_div<index_t>(steps, warp_size), skipped = detail::min(lane_index() * each, steps);
  const index_t own_steps = detail::min(each, steps - skipped);
  const place begin = path.after(before + skipped, [&](index_t low, index_t high, auto holds) {
    return detail::bisect(detail::max(low, part.begin.segment), detail::min(high, part.end.segment), holds);
  });

  stretch_ends<T> ends;
  open_total<T> mine;
  place at = begin;
#pragma unroll 1
  for (index_t step = 0; step < own_steps; ++step) {
    if (at.item < path.offset(at.segment + 1)) {
      mine.append(gpu::copy_of(in, at.item++), op);
      continue;
    }
    if (at.segment == begin.segment) {
      ends.first = mine;
    } else {
      write(at.segment, mine);
    }
    mine.exists = false;
    ++at.segment;
  }

  const bool ended_any = at.segment > begin.segment;
  const unsigned left_open = __ballot_sync(all_lanes, mine.exists), enders = __ballot_sync(all_lanes, ended_any);
  const bool continues = left_open << 1 >> lane_index() & 1;
  mine.sum = gpu::scan_lanes(mine.sum, ended_any || !continues || !mine.exists, op);
  const int last = warp_size - 1 - __clz(static_cast<int>(left_open | enders | 1));
  ends.open = {gpu::shuffle_index(mine.sum, last), (left_open >> last & 1) != 0};
  ends.owner = __ffs(static_cast<int>(enders)) - 1;

  open_total<T> total{gpu::shuffle_up(mine.sum, 1), continues};
  if (ends.first.exists) total.append(ends.first.sum, op);
  if (ended_any && lane_index() != ends.owner) write(begin.segment, total);
  ends.first = total;
  return ends;
}

template <class Input, class Offsets, class Output, class Init, class Op>
__global__ void __launch_bounds__(block_size, (sum_blocks<accumulator_t<Init, Input>>))
    segmented_reduce_kernel(Input in, Offsets offsets, index_t segments, Output out, Init init, Op op,
                            tile_state states) {
  using T = accumulator_t<Init, Input>;
  const auto write = [&](index_t segment, const open_total<T>& total) {
    uninitialized<T> result = uninitialized<T>::of(detail::init_value<T>(init));
    if (total.exists) result = gpu::combine(op, result, total.sum);
    gpu::write(out, segment, result.value);
  };
  if (gpu::reduce_directly<T>(in, offsets, segments, op, write)) return;
  const auto path = gpu::path_for_sums<T, Op>(offsets, segments);
  if (!path.needs_block()) return;

  const path_part part = path.mine();
  const stretch_ends<T> ends = gpu::reduce_stretch<T>(in, path, part, op, write);
  const bool ends_any = part.begin.segment < part.end.segment;
  open_total<T> total = gpu::exchange_totals(path, states, part, ends.open, ends_any, op);
  if (!ends_any || lane_index() != ends.owner) return;
  if (ends.first.exists) total.append(ends.first.sum, op);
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
      if (gpu::try_cub<D>(by_cub::segmented_reduce{}, call, arguments...)) return;
      if constexpr (equally_spaced<Offsets> && narrow_total<Init>) {
        if (gpu::enqueue_equal_sums(call, arguments...)) return;
      }
      gpu::enqueue_segment_sums<kernel>(call, gpu::total_bytes<Init, lowered_t<Input>>(), arguments...);
    };
    enqueue(gpu::lower(in), gpu::lower(offsets), segments, gpu::lower(out), init, gpu::on_device(op));
    call.finish();
  }
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
