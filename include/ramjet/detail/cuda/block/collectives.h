// Loops and sums that a whole block shares.
#pragma once

#include <ramjet/detail/cuda/thread/operators.h>
#include <ramjet/detail/cuda/warp/collectives.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// Calls `use(load(i))` for the calling thread's share of [begin, end). To hide their latency,
/// the loads go `Batch` at a time; the last position may be loaded more than once.
template <int Batch, class Load, class Use>
__device__ void for_share(int begin, int end, Load load, Use use) {
  const auto batch = [&]<bool Whole>(int first) {
    decltype(load(0)) loaded[Batch];
#pragma unroll
    for (int k = 0; k < Batch; ++k)
      loaded[k] = load(Whole ? first + k * block_size : ::min(first + k * block_size, end - 1));
#pragma unroll
    for (int k = 0; k < Batch; ++k) {
      if (Whole || first + k * block_size < end) use(loaded[k]);
    }
  };
#pragma unroll 1
  for (; begin + Batch * block_size <= end; begin += Batch * block_size)
    batch.template operator()<true>(begin + thread_index());
  if (begin + thread_index() < end) batch.template operator()<false>(begin + thread_index());
}

/// Has the block start to bring some items into the L2 cache, if they are plain memory.
template <class Input>
__device__ void prefetch([[maybe_unused]] const Input& in, [[maybe_unused]] index_t first,
                         [[maybe_unused]] index_t last) {
  if constexpr (std::is_pointer_v<Input>) {
    constexpr int line = detail::max<int>(128 / sizeof(*in), 1);
#pragma unroll 1
    for (index_t i = first + thread_index() * line; i < last; i += block_size * line)
      asm volatile("prefetch.global.L2 [%0];" ::"l"(__cvta_generic_to_global(const_cast<value_t<Input>*>(in + i))));
  }
}

/// Every thread's `value`, combined.
template <class T, class Op>
__device__ T block_reduce(const T& value, Op op) {
  __shared__ T of_warp[block_warps];
  const uninitialized<T> in_warp = gpu::warp_reduce(uninitialized<T>::of(value), warp_size, op);
  __syncthreads();
  if (lane_index() == 0) of_warp[warp_index()] = in_warp.value;
  __syncthreads();
  T total = of_warp[0];
  for (int warp = 1; warp < block_warps; ++warp) total = op(total, of_warp[warp]);
  return total;
}

/// The sum of the earlier threads' values. It has a barrier, and another must come between two calls.
template <class T>
__device__ T block_exclusive_sum(T value) {
  __shared__ T of_warp[block_warps];
  standard_call<plus_operator, T> add;
  T sum = gpu::warp_scan(uninitialized<T>::of(value), warp_size, add).value;
  if (lane_index() == warp_size - 1) of_warp[warp_index()] = sum;
  __syncthreads();
#pragma unroll
  for (int warp = 0; warp < block_warps - 1; ++warp) sum += warp < warp_index() ? of_warp[warp] : 0;
  return sum - value;
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
