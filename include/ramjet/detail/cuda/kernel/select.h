// Stream compaction in one pass. Each warp packs the items that it keeps into its share of the tile, and copies them
// out once the look-back has told it where they go.
#pragma once

#include <ramjet/detail/common/selection.h>
#include <ramjet/detail/cuda/grid/look_back.h>
#include <ramjet/detail/cuda/grid/tiling.h>
#include <ramjet/detail/cuda/runtime/compute.h>
#include <ramjet/pair.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// The calling warp's part of the items [first, last), which the warps share evenly and in order, in units of `unit`.
struct warp_share {
  int begin, end;

  __device__ warp_share(int first, int last, int unit) {
    const int units = detail::ceil_div(last - first, unit), each = units / block_warps, spare = units % block_warps;
    begin = detail::min(first + (warp_index() * each + detail::min(warp_index(), spare)) * unit, last);
    end = detail::min(begin + (each + (warp_index() < spare)) * unit, last);
  }
};

/// Packs one batch at `start`: a `Whole` one, or `count` items in rows of width 1. Kept items grow up from `front` and,
/// if they are wanted, the others grow down from `back`.
template <class Shape, bool Whole, bool Partitions, class Input, class Stencil, class Keep, class T>
__device__ void pack_batch(const Input& in, const Stencil& stencil, Keep& keep, index_t start,
                           [[maybe_unused]] int count, uninitialized<T>*& front, uninitialized<T>*& back) {
  constexpr bool copies = detail::takes_copies<Keep, true, item_t<Input>, item_t<Stencil>>();
  const index_t mine = start + lane_index() * Shape::width;
  const auto lanes_in = [&](int row) {
    return Whole ? warp_size : detail::clamp(count - row * warp_size, 0, warp_size);
  };
  uninitialized<T> values[Shape::rows][Shape::width];
  unsigned flags[Shape::rows] = {};
  const auto test = [&](auto&& item, auto&& mark, int row, int k) {
    values[row][k] = uninitialized<T>::of(item);
    if constexpr (copies) {
      flags[row] |= keep(values[row][k].value, static_cast<decltype(mark)>(mark)) ? 1U << k : 0U;
    } else {
      flags[row] |= keep(item, static_cast<decltype(mark)>(mark)) ? 1U << k : 0U;
    }
  };
  if constexpr (Whole) {
    auto items = gpu::fetch<Shape, copies>(in, mine);
    auto marks = gpu::fetch<Shape, copies>(stencil, mine);
    gpu::keep_loads_together();
    gpu::for_each_in_batch<Shape::rows, Shape::width, Input, Stencil, Keep>(
        [&](int row, int k) { test(items(row, k), marks(row, k), row, k); });
  } else {
    for (int row = 0; row < Shape::rows; ++row) {
      if (const index_t i = mine + row * warp_size; lane_index() < lanes_in(row))
        test(gpu::fetch<single, copies>(in, i)(0, 0), gpu::fetch<single, copies>(stencil, i)(0, 0), row, 0);
    }
  }
  const unsigned lower_lanes = (1U << lane_index()) - 1;
#pragma unroll
  for (int row = 0; row < Shape::rows; ++row) {
    const int kept = __popc(flags[row]);
    int before = 0, all = 0;
#pragma unroll
    for (int bit = 1; bit <= Shape::width; bit *= 2) {
      const unsigned have = __ballot_sync(all_lanes, kept & bit);
      before += __popc(have & lower_lanes) * bit;
      all += __popc(have) * bit;
    }
    uninitialized<T>* next_kept = front + before;
    [[maybe_unused]] uninitialized<T>* next_rejected = back - (lane_index() * Shape::width - before);
#pragma unroll
    for (int k = 0; k < Shape::width; ++k) {
      if (flags[row] >> k & 1) {
        *next_kept++ = values[row][k];
      } else if (Partitions && lane_index() < lanes_in(row)) {
        *--next_rejected = values[row][k];
      }
    }
    front += all;
    back -= lanes_in(row) * Shape::width - all;
  }
}

/// A warp writes `count` items, `Step` apart in shared memory, to `out` from `first` on, in rows that start on a line.
template <int Step, class T, class Output>
__device__ void copy_out(uninitialized<T>* items, int count, const Output& out, index_t first) {
  int i = lane_index() - static_cast<int>(first % warp_size);
  if (i < 0) i += warp_size;
#pragma unroll(unrolled<T> > 1 ? 4 : 1)
  for (; i < count; i += warp_size) gpu::write(out, first + i, items[i * Step].value);
}

/// Shared memory limits the blocks. Unless it is told so, ptxas gives up loads in flight to make room for more.
template <class Input, class Stencil, class Keep, class Output, class Rejected>
inline constexpr int select_blocks = has_tma && std::is_pointer_v<Input> && footprint<Input>::bytes >= 4 &&
                                             !any_runs_users_code<Input, Stencil, Keep, Output, Rejected>
                                         ? tuning::scan_blocks
                                         : 0;

template <class Input, class Length, class Stencil, class Keep, class Output, class Rejected, class Count>
__global__ void __launch_bounds__(block_size, (min_blocks<select_blocks<Input, Stencil, Keep, Output, Rejected>>))
    select_kernel(Input in, Length n, Stencil stencil, Keep keep, Output out, Rejected rejected, tiling tiles,
                  tile_state states, Count count_out) {
  using T = value_t<Input>;
  using batch =
      typename plan<map_iterator<Keep, Input, Stencil>, 1, lane_items(detail::max(sizeof(T), std::size_t{2}))>::type;
  using rest = shape<1, detail::min(batch::rows * batch::width, 4)>;
  constexpr bool partitions = !std::is_same_v<Rejected, drop_rejected>;
  static_assert(sizeof(T) <= largest_value, "ramjet: CUDA algorithms take value types of up to 1 KiB");
  if (!tiles.shorten(n)) return gpu::count_nothing(count_out);
  uninitialized<T>* items = &shared_span<T>::after(0, tiles.tile)[0];
  constexpr int parts = 2 * block_warps;
  __shared__ int kept_in[parts];
  __shared__ uninitialized<index_t> kept_before[parts];

  const index_t first = tiles.first();
  const int count = tiles.count(), middle = gpu::in_whole_batches<batch, Input, Stencil, Keep>(count);
  const warp_share shares[] = {{0, middle, batch::items}, {middle, count, warp_size}};
#pragma unroll
  for (int part = 0; part < 2; ++part) {
    const int begin = shares[part].begin, end = shares[part].end;
    uninitialized<T>* front = items + begin;
    uninitialized<T>* back = items + end;
#pragma unroll 1
    for (int start = begin; start < end; start += part == 0 ? batch::items : rest::items) {
      if (part == 0) {
        gpu::pack_batch<batch, true, partitions>(in, stencil, keep, first + start, batch::items, front, back);
      } else {
        gpu::pack_batch<rest, false, partitions>(in, stencil, keep, first + start, end - start, front, back);
      }
    }
    if (const int own = part * block_warps + warp_index(); lane_index() == 0)
      kept_before[own].value = kept_in[own] = static_cast<int>(front - (items + begin));
  }
  standard_call<plus_operator, void> add;
  gpu::scan_parts(states, kept_before, parts, index_t{0}, add);
  if (thread_index() == 0 && tiles.is_last())
    gpu::write(count_out, 0, kept_before[parts - 1].value + kept_in[parts - 1]);

#pragma unroll 1
  for (int part = 0; part < 2; ++part) {
    const int begin = part == 0 ? shares[0].begin : shares[1].begin, end = part == 0 ? shares[0].end : shares[1].end;
    const int kept = kept_in[part * block_warps + warp_index()];
    const index_t position = kept_before[part * block_warps + warp_index()].value;
    gpu::copy_out<1>(items + begin, kept, out, position);
    if constexpr (partitions)
      gpu::copy_out<-1>(items + end - 1, end - begin - kept, rejected, first + begin - position);
  }
}

/// Needs at least one item, or a `device_length`.
template <class Input, class Length, class Stencil, class Keep, class Output, class Rejected, class Count>
void enqueue_select(call_scope& call, const Input& in, Length n, const Stencil& stencil, const Keep& keep,
                    const Output& out, const Rejected& rejected, const Count& count_out) {
  const std::size_t bytes = gpu::value_bytes<Input>();
  const tiling tiles(gpu::capacity_of(n), bytes, bytes);
  const tile_state states = gpu::descriptors_for(call, tiles.blocks(), sizeof(index_t));
  gpu::launch(&select_kernel<Input, Length, Stencil, Keep, Output, Rejected, Count>, call, tiles.blocks(),
              tiles.bytes(bytes), in, n, stencil, keep, out, rejected, tiles, states, count_out);
}

template <class D, class Input, class Stencil, class Keep, class Output, class Rejected>
result_t<D, pair<Output, Rejected>> select(const policy<D>& exec, Input first, Input last, Stencil stencil, Keep keep,
                                           Output out, Rejected rejected) {
  const index_t items = detail::length(first, last);
  const auto enqueue = [&](call_scope& call, auto n, auto kept) {
    const auto in = gpu::lower(first);
    const auto marks = gpu::lower(stencil);
    const auto test = gpu::on_device(keep);
    if (!gpu::try_cub<D>(by_cub::select{}, call, in, n, marks, test, gpu::lower(out), gpu::lower(rejected), kept))
      gpu::enqueue_select(call, in, n, marks, test, gpu::lower(out), gpu::lower(rejected), kept);
  };
  return gpu::compute(exec, items, enqueue, [&](index_t kept, index_t) {
    return pair<Output, Rejected>(ramjet::next(out, kept), ramjet::next(rejected, items - kept));
  });
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
