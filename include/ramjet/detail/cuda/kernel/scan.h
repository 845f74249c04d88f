// Prefix sums in one pass over the input.
#pragma once

#include <ramjet/detail/cuda/grid/prefix.h>
#include <ramjet/detail/cuda/kernel/objects/walks.h>
#include <ramjet/detail/cuda/runtime/compute.h>
#include <ramjet/detail/cuda/warp/pieces.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

template <class Op, class T>
inline constexpr int run_unrolled = unroll_for<8, Op, T*>;

/// The total of a thread's run, if it has any items.
template <class T, class Op>
__device__ uninitialized<T> total_of_run(const uninitialized<T>* run, int length, Op& op) {
  uninitialized<T> sum;
  if (length > 0) sum = run[0];
  gpu::for_range<run_unrolled<Op, T>>(1, length, [&](int k) { sum = gpu::combine(op, sum, run[k]); });
  return sum;
}

/// Replaces a thread's items by their running totals, which start from `sum` if it `has_prefix`.
template <class Kind, class Init, class T, class Op>
__device__ void scan_run(uninitialized<T>* run, int length, uninitialized<T> sum, Op& op) {
  const bool alone = !gpu::has_prefix<Init>();
  if (alone) sum = run[0];
  gpu::for_range<run_unrolled<Op, T>>(alone ? 1 : 0, length, [&](int k) {
    const uninitialized<T> next = gpu::combine(op, sum, run[k]);
    run[k] = std::is_same_v<Kind, inclusive> ? next : sum;
    sum = next;
  });
}

template <class Kind, class Input, class Length, class Output, class Init, class Op>
__global__ void __launch_bounds__(block_size)
    scan_kernel(Input in, Length n, Output out, tiling tiles, Init init, Op op, tile_state states) {
  using T = accumulator_t<Init, Input>;
  if (!tiles.shorten(n)) return;
  if constexpr (!on_host<Length>) gpu::end_at(in, tiles.n);
  span_loads<points_to<Input, T>> loads;
  const shared_span<T> items = loads.template start_tile<T>(in, tiles.first(), tiles.count());
  loads.finish();

  uninitialized<T>* run = &items[tiles.thread_begin()];
  const int length = tiles.thread_count();
  __shared__ uninitialized<T> of_warp[block_warps];
  const uninitialized<T> before =
      gpu::thread_prefix(tiles.threads(), states, gpu::total_of_run(run, length, op), init, op, of_warp);
  gpu::scan_run<Kind, Init>(run, length, before, op);
  gpu::store_in_place(items, tiles.count(), out, tiles.first());
}

/// The longest run of a wide `T`. A multiple of 4 makes whole vectors.
template <class T>
inline constexpr int wide_run =
    sizeof(T) <= tuning::wide_run_bytes / 4 ? detail::min<int>(tuning::wide_run_bytes / 4 / sizeof(T), 3) * 4
                                            : detail::max<int>(tuning::wide_run_bytes / sizeof(T), 1);

/// Whether a block of one warp scans each tile. The host has to see the type for that.
template <class Init, class Input, class T = accumulator_t<Init, Input>>
concept scans_wide_items = (init_is_value<Init> || visible_values<Input>) && sizeof(T) > tuning::wide_item_bytes &&
                           sizeof(T) <= tuning::wide_run_bytes && alignof(T) <= widest_load;

/// `scan_kernel` for blocks of one warp, whose lanes have runs of `run_items` and all the registers that they need.
template <class Kind, class Input, class Length, class Output, class Init, class Op>
__global__ void __launch_bounds__(warp_size)
    wide_scan_kernel(Input in, Length length, Output out, int run_items, Init init, Op op, tile_state states) {
  using T = accumulator_t<Init, Input>;
  constexpr int most = wide_run<T>, pitch = gpu::piece_pitch(most * static_cast<int>(sizeof(T)));
  const index_t n = gpu::block_length(length), first = index_t{block_index()} * warp_size * run_items;
  if (first >= n) return;
  if constexpr (!on_host<Length>) gpu::end_at(in, n);
  const lane_pieces runs(first, n, run_items, run_items);
  unsigned char* const buffer = gpu::dynamic_shared();
  if constexpr (points_to<Input, T>) {
    gpu::start_piece_loads<most>(buffer, in, runs);
  } else {
    runs.for_each([&](int lane, int k) {
      gpu::piece_of<uninitialized<T>, pitch>(buffer, lane)[k] =
          uninitialized<T>::of(gpu::read(in, runs.start_of(lane) + k));
    });
  }
  gpu::finish_piece_loads();

  uninitialized<T>* run = gpu::piece_of<uninitialized<T>, pitch>(buffer, lane_index());
  const int count = runs.count_of(lane_index());
  __shared__ uninitialized<T> of_warp[1];
  const uninitialized<T> before =
      gpu::thread_prefix(runs.lanes, states, gpu::total_of_run(run, count, op), init, op, of_warp);
  gpu::scan_run<Kind, Init>(run, count, before, op);
  __syncwarp();
  if constexpr (takes_bytes<Output, T, false>) {
    gpu::store_pieces<most>(buffer, out, runs);
  } else {
    runs.for_each([&](int lane, int k) {
      gpu::put<false>(out, runs.start_of(lane) + k, gpu::piece_of<uninitialized<T>, pitch>(buffer, lane)[k]);
    });
  }
}

template <class Kind, class Input, class Length, class Output, class Init, class Op>
void enqueue_scan(call_scope& call, const Input& in, Length n, const Output& out, const Init& init, const Op& op) {
  if (gpu::capacity_of(n) == 0) return;
  if constexpr (sums_objects<Init, Input>) {
    using T = accumulator_t<Init, Input>;
    const scratch<T, ramjet::cuda::par_t> kept(call.exec(), std::is_pointer_v<Input> ? 0 : gpu::capacity_of(n));
    gpu::enqueue_walk<T>(call, scan_walk<Kind, Input, Length, Output, Init, Op>{in, n, out, init, op, kept.data()},
                         gpu::capacity_of(n));
  } else if constexpr (scans_wide_items<Init, Input>) {
    using T = accumulator_t<Init, Input>;
    if constexpr (!fits_registers<T> && std::is_pointer_v<Input>) {
      if (gpu::capacity_of(n) > tuning::two_pass_scan_bytes / index_t{sizeof(T)})
        return gpu::enqueue_walk<T>(
            call, scan_walk<Kind, Input, Length, Output, Init, Op>{in, n, out, init, op, nullptr}, gpu::capacity_of(n));
    }
    const index_t spread = gpu::capacity_of(n) / (tuning::scan_spread * warp_size);
    const int run = static_cast<int>(detail::clamp<index_t>(spread < 4 ? spread : spread / 4 * 4, 1, wide_run<T>));
    const index_t blocks = detail::ceil_div<index_t>(gpu::capacity_of(n), run * warp_size);
    constexpr std::size_t bytes = std::size_t{warp_size} * gpu::piece_pitch(wide_run<T> * static_cast<int>(sizeof(T)));
    gpu::launch(&wide_scan_kernel<Kind, Input, Length, Output, Init, Op>, call, {blocks, warp_size}, bytes, in, n, out,
                run, init, op, gpu::descriptors_for(call, blocks, sizeof(T)));
  } else {
    const std::size_t bytes = gpu::total_bytes<Init, Input>();
    const tiling tiles(gpu::capacity_of(n), bytes, bytes);
    const tile_state states = gpu::descriptors_for(call, tiles.blocks(), bytes);
    gpu::launch(&scan_kernel<Kind, Input, Length, Output, Init, Op>, call, tiles.blocks(), tiles.bytes(bytes), in, n,
                out, tiles, init, op, states);
  }
}

template <class D, class Kind, class Input, class Output, class Init, class Op>
Output scan(const policy<D>& exec, Kind kind, Input first, Input last, Output out, Init init, Op op) {
  call_scope call(exec);
  const auto n = gpu::length_for(exec, detail::length(first, last));
  const auto in = gpu::lower(first);
  const auto totals = gpu::lower(out);
  const auto add = gpu::on_device(op);
  if (!gpu::try_cub<D>(by_cub::scan{}, call, kind, in, n, totals, init, add))
    gpu::enqueue_scan<Kind>(call, in, n, totals, init, add);
  call.finish();
  return ramjet::next(out, gpu::capacity_of(n));
}

/// We have no kernel for this: where CUB does not take it, it is a plain scan of values that carry flags.
template <class D, class Kind, class Keys, class Values, class Output, class Init, class Equal, class Op>
bool try_scan_by_key(const policy<D>& exec, Kind kind, Keys keys, index_t n, Values values, Output out, Init init,
                     Equal equal, Op op) {
  call_scope call(exec);
  const bool taken = gpu::try_cub<D>(by_cub::scan_by_key{}, call, kind, gpu::lower(keys), gpu::lower(values), n,
                                     gpu::lower(out), init, gpu::on_device(equal), gpu::on_device(op));
  if (taken) call.finish();
  return taken;
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
