// Prefix sums in one pass over the input.
#pragma once

#include <ramjet/backend/cuda/object_walks.h>
#include <ramjet/backend/cuda/tile.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

template <class Kind, class Input, class Length, class Output, class Seed, class Op>
__global__ void __launch_bounds__(block_size)
    scan_kernel(Input in, Length n, Output out, tiling tiles, Seed seed, Op op, board posts) {
  using T = accumulator_t<Seed, Input>;
  if (!tiles.shorten(n)) return;
  if constexpr (!on_host<Length>) gpu::end_at(in, tiles.n);
  cell<T>* items = tile_memory().take<T>(tiles);
  const bulk_loads loads;
  gpu::load_tile(loads, tiles, in, items);
  loads.finish();

  cell<T>* run = items + tiles.run_begin();
  const int length = tiles.run_length();
  cell<T> sum;
  if (length > 0) sum = run[0];
#pragma unroll(unrolled<T>)
  for (int k = 1; k < length; ++k) sum = gpu::combine(op, sum, run[k]);

  __shared__ cell<T> of_warp[block_warps];
  sum = gpu::run_prefix(tiles, posts, sum, seed, op, of_warp);

  const bool alone = !gpu::has_prefix<Seed>();
  if (alone) sum = run[0];
#pragma unroll(unrolled<T>)
  for (int k = alone ? 1 : 0; k < length; ++k) {
    const cell<T> next = gpu::combine(op, sum, run[k]);
    run[k] = std::is_same_v<Kind, inclusive> ? next : sum;
    sum = next;
  }
  gpu::store_tile(tiles, items, out);
}

template <class Kind, class Input, class Length, class Output, class Seed, class Op>
void enqueue_scan(context& call, const Input& in, Length n, const Output& out, const Seed& seed, const Op& op) {
  if (gpu::capacity_of(n) == 0) return;
  if constexpr (sums_objects<Seed, Input>) {
    using T = accumulator_t<Seed, Input>;
    const scratch<T, ramjet::cuda::par_t> kept(call.exec(), std::is_pointer_v<Input> ? 0 : gpu::capacity_of(n));
    gpu::enqueue_walk<T>(call, scan_walk<Kind, Input, Length, Output, Seed, Op>{in, n, out, seed, op, kept.data()},
                         gpu::capacity_of(n));
  } else {
    const std::size_t bytes = gpu::total_bytes<Seed, Input>();
    const tiling tiles(gpu::capacity_of(n), bytes, bytes);
    const board posts = gpu::board_for(call, tiles.blocks(), bytes);
    gpu::launch(&scan_kernel<Kind, Input, Length, Output, Seed, Op>, call, tiles.blocks(), tiles.bytes(bytes), in, n,
                out, tiles, seed, op, posts);
  }
}

template <class D, class Kind, class Input, class Output, class Seed, class Op>
Output scan(const policy<D>& exec, Kind /*kind*/, Input first, Input last, Output out, Seed seed, Op op) {
  context call(exec);
  const index_t n = detail::length(first, last);
  gpu::enqueue_scan<Kind>(call, gpu::lower(first), n, gpu::lower(out), seed, gpu::on_device(op));
  call.finish();
  return ramjet::next(out, n);
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
