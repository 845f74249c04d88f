// Reduction in one launch. Each block folds one stretch of the input, and one more block folds their totals in order.
// The stretches depend only on the length and the card, so a floating-point sum has the same bits every time.
#pragma once

#include <ramjet/detail/cuda/block/length.h>
#include <ramjet/detail/cuda/grid/gather.h>
#include <ramjet/detail/cuda/kernel/objects/walks.h>
#include <ramjet/detail/cuda/runtime/compute.h>
#include <ramjet/detail/cuda/warp/fold.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// The items that each of `workers` blocks takes.
template <class Input>
RAMJET_HOST_DEVICE index_t stretch_for(index_t n, index_t workers) {
  constexpr index_t tile = index_t{lane_items(footprint<Input>::bytes)} * block_size;
  return n <= workers * tile ? tile : detail::round_up(detail::ceil_div(n, workers), tile);
}

template <class Input, class Length, class Init, class Op, class Output>
__global__ void __launch_bounds__(block_size)
    reduce_kernel(Input in, Length length, index_t stretch, Init init, Op op, tile_state states, Output out) {
  using T = accumulator_t<Init, Input>;
  using batch = typename plan<Input, 1, sizeof(T) <= 64 ? 64 : 1>::type;
  __shared__ uninitialized<T> sums[2 * block_warps];
  const index_t n = gpu::block_length(length);
  int busy = block_count() - 1;
  if constexpr (!on_host<Length>) {
    stretch = gpu::stretch_for<Input>(n, detail::max(busy, 1));
    busy = static_cast<int>(detail::ceil_div(n, stretch));
    if (gpu::stands_by<T>(states, busy)) {
      if (block_index() < block_count() - 1 || thread_index() > 0) return;
      if constexpr (has_init<Init>) {
        gpu::write(out, 0, detail::init_value<T>(init));
      } else {
        gpu::write(out, 0, init);
      }
      return;
    }
  }
  int count = 0;
  if (is_gathering_block()) {
    count = gpu::gather_totals(states, sums, op, busy);
  } else {
    const index_t first = block_index() * stretch;
    const index_t last = detail::min(first + stretch, n);
    const index_t middle = last - (last - first) % batch::items;
    const share<index_t> whole(first, middle, batch::items), rest(middle, last, warp_size);
    if (whole.begin < whole.end) {
      const uninitialized<T> total = gpu::fold_batches<T, batch>(in, whole.begin, whole.end, op);
      if (lane_index() == 0) sums[warp_index()] = total;
    }
    if (rest.begin < rest.end) {
      const uninitialized<T> total = gpu::fold_rows<T>(
          [&](index_t i) { return uninitialized<T>::of(gpu::read(in, i)); }, rest.begin, rest.end, op);
      if (lane_index() == 0) sums[whole.warps + warp_index()] = total;
    }
    count = whole.warps + rest.warps;
  }
  gpu::conclude(states, sums, count, init, op, out);
}

/// Writes the total of `n` items to `*out`. There must be at least one, unless `n` is a `device_length`: then `init`
/// stands for the total of none.
template <class Input, class Length, class Init, class Op, class Output>
void enqueue_reduce(call_scope& call, const Input& in, Length n, const Init& init, const Op& op, const Output& out) {
  if constexpr (!is_its_bytes<Init>) {
    gpu::enqueue_walk<Init>(call, reduce_walk<Input, Length, Init, Op, Output>{in, n, init, op, out},
                            gpu::capacity_of(n));
  } else {
    constexpr auto kernel = &reduce_kernel<Input, Length, Init, Op, Output>;
    const index_t stretch = gpu::stretch_for<Input>(gpu::capacity_of(n), gpu::most_workers<kernel>());
    const index_t workers = detail::ceil_div(gpu::capacity_of(n), stretch);
    const tile_state states = gpu::descriptors_for(call, workers, gpu::total_bytes<Init, Input>());
    gpu::launch(kernel, call, workers > 1 ? workers + 1 : 1, 0, in, n, stretch, init, op, states, out);
  }
}

/// The total, converted on the device to the type of `of_none`, which is the result if there are no items.
template <class D, class Input, class Init, class Op, class T>
result_t<D, T> reduce_to(const policy<D>& exec, Input first, Input last, const Init& init, Op op,
                         [[maybe_unused]] const T& of_none) {
  const index_t items = detail::length(first, last);
  const auto enqueue = [&](call_scope& call, const auto& out) {
    const auto n = gpu::length_for(exec, items);
    const auto in = gpu::lower(first);
    const auto add = gpu::on_device(op);
    if (!gpu::try_cub<D>(by_cub::reduce{}, call, in, n, init, add, out))
      gpu::enqueue_reduce(call, in, n, init, add, out);
  };
  if constexpr (is_deferred<D>) {
    call_scope call(exec);
    enqueue(call, detail::derived_cast(exec).template total_output<T, Init>());
    return {};
  } else {
    if (items == 0) return of_none;
    call_scope call(exec);
    uninitialized<T>* const total = call.result<uninitialized<T>>();
    enqueue(call, std::conditional_t<is_its_bytes<T>, uninitialized_writer<T>, object_writer<T>>{total});
    call.wait();
    return gpu::take_object(call, total);
  }
}

template <class D, class Input, class T, class Op>
result_t<D, T> reduce(const policy<D>& exec, Input first, Input last, T init, Op op) {
  return gpu::reduce_to(exec, first, last, static_cast<typename widened<T, Op, Input>::type>(init), op, init);
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
