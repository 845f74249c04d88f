// Prefix sums in one pass over the input.
#pragma once

#include <ramjet/detail/cuda/grid/prefix.h>
#include <ramjet/detail/cuda/kernel/objects/walks.h>
#include <ramjet/detail/cuda/runtime/compute.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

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
  uninitialized<T> sum;
  if (length > 0) sum = run[0];
#pragma unroll(unrolled<T>)
  for (int k = 1; k < length; ++k) sum = gpu::combine(op, sum, run[k]);

  __shared__ uninitialized<T> of_warp[block_warps];
  sum = gpu::thread_prefix(tiles, states, sum, init, op, of_warp);

  const bool alone = !gpu::has_prefix<Init>();
  if (alone) sum = run[0];
#pragma unroll(unrolled<T>)
  for (int k = alone ? 1 : 0; k < length; ++k) {
    const uninitialized<T> next = gpu::combine(op, sum, run[k]);
    run[k] = std::is_same_v<Kind, inclusive> ? next : sum;
    sum = next;
  }
  gpu::store_in_place(items, tiles.count(), out, tiles.first());
}

template <class Kind, class Input, class Length, class Output, class Init, class Op>
void enqueue_scan(call_scope& call, const Input& in, Length n, const Output& out, const Init& init, const Op& op) {
  if (gpu::capacity_of(n) == 0) return;
  if constexpr (sums_objects<Init, Input>) {
    using T = accumulator_t<Init, Input>;
    const scratch<T, ramjet::cuda::par_t> kept(call.exec(), std::is_pointer_v<Input> ? 0 : gpu::capacity_of(n));
    gpu::enqueue_walk<T>(call, scan_walk<Kind, Input, Length, Output, Init, Op>{in, n, out, init, op, kept.data()},
                         gpu::capacity_of(n));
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
