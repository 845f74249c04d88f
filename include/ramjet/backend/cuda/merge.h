#pragma once

#include <ramjet/backend/cuda/merge_tile.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

template <bool Moves, class A, class B, class Output, class Compare>
__global__ void __launch_bounds__(block_size) merge_kernel(A a, B b, Output out, Compare less, merge_plan plan) {
  merge_tile<value_t<A>, value_t<B>> tile;
  tile.template load<false>(a, b, less, plan);
  std::uint16_t* mine = tile.order + thread_index() * tile.run;
  tile.template walk<false>(0, tile.in_a, tile.count, less, [&](int step, passed /*how*/, int position, auto&...) {
    mine[step] = static_cast<std::uint16_t>(position);
  });
  __syncthreads();
  tile.template store<true, Moves>(tile.count, out, index_t{block_index()} * plan.tile);
}

template <bool Moves, class A, class B, class Output, class Compare>
void enqueue_merge(const context& call, const A& a, const B& b, const Output& out, const Compare& less,
                   const merge_shape& shape, const merge_plan& plan) {
  gpu::enqueue_cuts<false>(call, a, b, less, plan);
  gpu::launch(&merge_kernel<Moves, A, B, Output, Compare>, call, plan.blocks(), shape.bytes(), a, b, out, less, plan);
}

template <class A, class B>
merge_shape shape_for(const A& /*a*/, const B& /*b*/) {
  return {gpu::value_bytes<A>(), gpu::value_bytes<B>()};
}

template <class D, class A, class B, class Output, class Compare>
Output merge(const policy<D>& exec, A a, A a_last, B b, B b_last, Output out, Compare less) {
  const index_t in_a = detail::length(a, a_last), n = in_a + detail::length(b, b_last);
  if (n == 0) return out;
  context call(exec);
  const merge_shape shape = gpu::shape_for(gpu::lower(a), gpu::lower(b));
  merge_plan plan{n, in_a, n, shape.tile};
  const scratch<cut<index_t>, D> cuts(exec, plan.stored_cuts());
  plan.cuts = cuts.data();
  gpu::enqueue_merge<false>(call, gpu::lower(a), gpu::lower(b), gpu::lower(out), gpu::on_device(less), shape, plan);
  call.finish();
  return ramjet::next(out, n);
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
