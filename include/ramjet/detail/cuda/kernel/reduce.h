// Reduction in one launch. Each block folds its share of the input, and one more block folds their totals.
// The shares depend only on the length and the card, so a floating-point sum has the same bits every time.
#pragma once

#include <ramjet/detail/cuda/block/length.h>
#include <ramjet/detail/cuda/grid/gather.h>
#include <ramjet/detail/cuda/kernel/objects/walks.h>
#include <ramjet/detail/cuda/runtime/compute.h>
#include <ramjet/detail/cuda/warp/fold_butterfly.h>
#include <ramjet/detail/cuda/warp/fold_runs.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// How many of `workers` blocks take part in a reduction whose operator commutes. Each has a row for every warp.
/// Code of the user's may be costly, so a short input then spreads over the card.
template <class Input, class Op>
RAMJET_HOST_DEVICE int busy_blocks(index_t n, index_t workers) {
  constexpr index_t tile = index_t{lane_items(footprint<Input>::bytes)} * block_size;
  if (n <= detail::min<index_t>(tile, tuning::one_block_items)) return n > 0;
  constexpr index_t spread = any_runs_users_code<Input, Op> ? tuning::reduce_spread : 1;
  const index_t wanted = detail::max(n / tile, detail::min(n / block_size, spread));
  return static_cast<int>(detail::min(wanted, workers));
}

/// Batches are dealt round the warps of all blocks, so costly items that lie together do not fall to one block. What is
/// left, or all of a short input, is dealt by rows.
template <class Input, class Length, class Init, class Op, class Output>
__global__ void __launch_bounds__(block_size)
    commuting_reduce_kernel(Input in, Length length, Init init, Op op, tile_state states, Output out) {
  using T = accumulator_t<Init, Input>;
  using batch = typename plan<Input, 1, sizeof(T) <= 64 ? 64 : 1>::type;
  __shared__ uninitialized<T> sums[block_warps];
  auto unordered = gpu::in_any_order(op);
  const index_t n = gpu::block_length(length);
  int busy = detail::max(block_count() - 1, 1);
  if constexpr (!on_host<Length>) {
    busy = gpu::busy_blocks<Input, Op>(n, busy);
    if (gpu::stands_by<T>(states, busy, init, out)) return;
  }
  int count = static_cast<int>(detail::min<index_t>(detail::ceil_div<index_t>(n, warp_size), block_warps));
  if (is_gathering_block()) {
    count = gpu::gather_totals(states, sums, unordered, busy);
  } else {
    const int warps = busy * block_warps, warp = warp_index() * busy + block_index();
    const index_t middle = n < index_t{warps} * batch::items ? 0 : n - n % batch::items;
    uninitialized<T> total;
    bool is_empty = true;
    const auto add = [&](const uninitialized<T>& next) {
      total = is_empty ? next : gpu::combine(op, total, next);
      is_empty = false;
    };
#pragma unroll 1
    for (index_t first = index_t{warp} * batch::items; first < middle; first += index_t{warps} * batch::items)
      add(gpu::fold_batch<T, batch>(in, first, op));
    const int rest = static_cast<int>(n - middle);
    for (int i = warp * warp_size + lane_index(); i < rest; i += warps * warp_size)
      add(uninitialized<T>::of(gpu::read(in, middle + i)));
    total = gpu::warp_reduce(total, __popc(__ballot_sync(all_lanes, !is_empty)), unordered);
    if (lane_index() == 0) sums[warp_index()] = total;
  }
  gpu::conclude(states, sums, count, busy, init, unordered, out);
}

/// The blocks of an ordered reduction: as many warps as would have room for their lanes' pieces.
template <class Input>
struct ordered_block {
  static constexpr int item_bytes = footprint<Input>::bytes;
  static constexpr int warp_bytes = warp_size * gpu::piece_pitch(gpu::piece_items(item_bytes) * item_bytes);
  static constexpr int fitting = (tuning::tile_bytes - 2 * largest_value) / warp_bytes;
  static constexpr int warps = fitting >= 8 ? 8 : fitting >= 4 ? 4 : fitting >= 2 ? 2 : 1, threads = warps * warp_size;

  /// The items of each thread, if `workers` blocks share `n`. Long runs start on cache lines, and short ones on
  /// vectors.
  RAMJET_HOST_DEVICE static int run_for(index_t n, index_t workers) {
    constexpr int vector = item_bytes == 1 ? 16 : item_bytes == 2 ? 8 : 4;
    constexpr int size = detail::max(item_bytes, 1);
    constexpr int line =
        item_bytes > 0 && tuning::piece_bytes % size == 0 ? detail::max(tuning::piece_bytes / size, vector) : warp_size;
    constexpr int alone = item_bytes > tuning::wide_item_bytes ? 4 : 8;  // no slower than a wait for other blocks
    const index_t run = detail::ceil_div<index_t>(n, n <= alone * threads ? threads : workers * threads);
    return static_cast<int>(run <= 1 ? 1
                                     : detail::round_up<index_t>(run, run >= 2 * line     ? line
                                                                      : run >= vector / 2 ? vector
                                                                                          : 1));
  }
};

/// Lane 0 gets the total of the items [begin, end), which make at most 32 runs of `run`.
template <class T, class Input, class Op>
__device__ uninitialized<T> fold_in_order(const Input& in, index_t begin, index_t end, int run, unsigned char* buffer,
                                          Op& op) {
  constexpr int bytes = footprint<Input>::bytes;
  if constexpr (stages_pieces<Input> || sizeof(T) > tuning::wide_item_bytes) {
    return gpu::fold_runs<T>(in, begin, end, run, buffer, op);
  } else {
    // The L1 cache serves a lane's consecutive items, and each spares a step of the butterfly.
    constexpr int consecutive = bytes > 16 ? 1 : (bytes > 8 ? 2 : 4) * (sizeof(T) > 8 ? 2 : 1);
    constexpr int vector = footprint<Input>::template width<true>;
    constexpr int width = vector > 1 ? vector : arrays_of<Input>::any_lane && bytes > 0 ? consecutive : 1;
    constexpr int rows = detail::clamp(lane_items(detail::max(bytes, 4)) / width, 1, sizeof(T) <= 32 ? 8 : 4);
    return gpu::fold_butterfly<T, width, rows>(in, begin, end, op);
  }
}

/// Each warp folds 32 times `run` consecutive items, and these parts follow each other as the warps do.
template <class Input, class Length, class Init, class Op, class Output>
__global__ void __launch_bounds__(ordered_block<Input>::threads)
    ordered_reduce_kernel(Input in, Length length, int run, Init init, Op op, tile_state states, Output out) {
  using T = accumulator_t<Init, Input>;
  using block = ordered_block<Input>;
  __shared__ uninitialized<T> sums[block::warps];
  __shared__ __align__(widest_load) unsigned char buffers[block::warps][stages_pieces<Input> ? block::warp_bytes : 1];
  const index_t n = gpu::block_length(length);
  int busy = block_count() - 1;
  if constexpr (!on_host<Length>) {
    run = block::run_for(n, detail::max(busy, 1));
    busy = static_cast<int>(detail::ceil_div(n, index_t{run} * block::threads));
    if (gpu::stands_by<T>(states, busy, init, out)) return;
  }
  int count = 0;
  if (is_gathering_block()) {
    count = gpu::gather_totals<block::threads>(states, sums, op, busy);
  } else {
    const index_t warp_items = index_t{run} * warp_size;
    const auto begin_of = [&](int warp) { return (index_t{block_index()} * block::warps + warp) * warp_items; };
    if (const index_t begin = begin_of(warp_index()); begin < n) {
      const uninitialized<T> total =
          gpu::fold_in_order<T>(in, begin, detail::min(begin + warp_items, n), run, buffers[warp_index()], op);
      if (lane_index() == 0) sums[warp_index()] = total;
    }
    count = __popc(__ballot_sync(all_lanes, lane_index() < block::warps && begin_of(lane_index()) < n));
  }
  gpu::conclude(states, sums, count, busy, init, op, out);
}

/// Writes the total of `n` items to `*out`. There must be at least one, unless `n` is a `device_length`: then `init`
/// stands for the total of none.
template <class Input, class Length, class Init, class Op, class Output>
void enqueue_reduce(call_scope& call, const Input& in, Length n, const Init& init, const Op& op, const Output& out) {
  const index_t capacity = gpu::capacity_of(n);
  if constexpr (!is_its_bytes<Init>) {
    gpu::enqueue_walk<Init>(call, reduce_walk<Input, Length, Init, Op, Output>{in, n, init, op, out}, capacity);
  } else if constexpr (!init_is_value<Init> || commutes<Op, Init>) {
    // A total whose type the host may not see is a sum of numbers, or that of an operator with an `in_any_order`.
    constexpr auto kernel = &commuting_reduce_kernel<Input, Length, Init, Op, Output>;
    const index_t workers = gpu::busy_blocks<Input, Op>(capacity, gpu::most_workers<kernel>());
    const tile_state states = gpu::descriptors_for(call, workers, gpu::total_bytes<Init, Input>());
    gpu::launch(kernel, call, gpu::with_gathering_block(workers), 0, in, n, init, op, states, out);
  } else {
    using block = ordered_block<Input>;
    constexpr auto kernel = &ordered_reduce_kernel<Input, Length, Init, Op, Output>;
    const index_t resident = gpu::most_workers<kernel, block::threads>();
    const index_t waves = detail::clamp<index_t>(capacity / (resident * block::threads * tuning::ordered_run_items), 1,
                                                 tuning::ordered_waves);
    const int run = block::run_for(capacity, waves * resident);
    const index_t workers = detail::ceil_div(capacity, index_t{run} * block::threads);
    const tile_state states = gpu::descriptors_for(call, workers, gpu::total_bytes<Init, Input>());
    gpu::launch(kernel, call, {gpu::with_gathering_block(workers), block::threads}, 0, in, n, run, init, op, states,
                out);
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

/// The length is a `device_length`, so that a kernel writes `init` if there are no items.
template <class D, class Input, class Output, class Init, class Op>
void reduce_into(const policy<D>& exec, Input first, Input last, Output out, const Init& init, Op op) {
  const device_length<no_count> n{{}, detail::length(first, last)};
  call_scope call(exec);
  gpu::enqueue_reduce(call, gpu::lower(first), n, static_cast<typename widened<Init, Op, Input>::type>(init),
                      gpu::on_device(op), gpu::lower(out));
  call.finish();
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
