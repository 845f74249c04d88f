// Reduction in one launch. Each block folds one stretch of the input, and one more block folds their totals in order.
// The stretches depend only on the length and the card, so a floating-point sum has the same bits every time.
#pragma once

#include <ramjet/backend/cuda/board.h>
#include <ramjet/backend/cuda/length.h>
#include <ramjet/backend/cuda/object_walks.h>
#include <ramjet/core/numbers.h>
#include <ramjet/core/seed.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// Such an operator lets a lane keep a total of its own over many rows. A NaN makes the extrema of floats depend on
/// order. One of ours that can tell the order of its operands for itself names that slower form `in_any_order`.
template <class Op, class T>
concept commutes = requires { typename Op::in_any_order; } ||
                   ((std::is_arithmetic_v<T> || integer_number<T>) &&
                    applies_one_of<Op, plus_operator, multiplies_operator> && !std::is_class_v<typename Op::operand>) ||
                   (std::is_integral_v<T> && !std::is_class_v<typename Op::operand> &&
                    applies_one_of<Op, minimum_operator, maximum_operator, bit_and_operator, bit_or_operator,
                                   bit_xor_operator, logical_and_operator, logical_or_operator>);

/// A batch of flags or small integers cannot overflow an `int`, in which they add up faster than in 64 bits.
template <class Op, class T, class Item>
concept sums_small_integers =
    applies_one_of<Op, plus_operator> && std::is_integral_v<Item> && sizeof(Item) <= 2 && integer_number<T> &&
    sizeof(T) >= sizeof(int) && (std::is_void_v<typename Op::operand> || std::is_same_v<typename Op::operand, T>);

/// Nor can a batch of words overflow 64 bits, on its way to a total of 128.
template <class Op, class T, class Item>
concept sums_words = applies_one_of<Op, plus_operator> && std::is_void_v<typename Op::operand> &&
                     std::is_integral_v<Item> && sizeof(Item) == 4 && std::is_same_v<T, __int128_t>;

/// A predicated add is one instruction; the compiler would turn a flag into a number first.
template <class Item>
__device__ void add_small(int& sum, Item item) {
  if constexpr (std::is_same_v<Item, bool>) {
    asm("{ .reg .pred p; setp.ne.s32 p, %1, 0; @p add.s32 %0, %0, 1; }" : "+r"(sum) : "r"(static_cast<int>(item)));
  } else {
    sum += item;
  }
}

/// The calling lane's items in `Rows` rows of a batch, from `row` on.
template <class T, int Rows, int Width, class Batch, class Op>
__device__ cell<T> fold_lane(Batch& items, int row, Op& op) {
  using item = std::remove_cvref_t<decltype(items(0, 0))>;
  if constexpr (sums_words<Op, T, item>) {
    return cell<T>::of(gpu::fold_lane<std::int64_t, Rows, Width>(items, row, op).value);
  } else if constexpr (sums_small_integers<Op, T, item>) {
    int sum = 0;
#pragma unroll
    for (int i = 0; i < Rows * Width; ++i) gpu::add_small(sum, items(row + i / Width, i % Width));
    return cell<T>::of(sum);
  } else {
    auto sum = cell<T>::of(items(row, 0));
#pragma unroll
    for (int i = 1; i < Rows * Width; ++i) sum = gpu::combine(op, sum, cell<T>::of(items(row + i / Width, i % Width)));
    return sum;
  }
}

/// Lane 0 gets the total of the whole batches [begin, end).
template <class T, class Shape, class Input, class Op>
__device__ cell<T> fold_batches(const Input& in, index_t begin, index_t end, Op& op) {
  cell<T> total;
#pragma unroll 1
  for (index_t first = begin; first < end; first += Shape::items) {
    auto items = gpu::fetch<Shape, true>(in, first + lane_index() * Shape::width);
    if constexpr (commutes<Op, T>) {
      const cell<T> sum = gpu::fold_lane<T, Shape::rows, Shape::width>(items, 0, op);
      total = first == begin ? sum : gpu::combine(op, total, sum);
    } else {
      cell<T> sums[Shape::rows];
#pragma unroll
      for (int row = 0; row < Shape::rows; ++row) sums[row] = gpu::fold_lane<T, 1, Shape::width>(items, row, op);
#pragma unroll
      for (int row = 0; row < Shape::rows; ++row) {
        const cell<T> sum = gpu::warp_reduce(sums[row], warp_size, op);
        if (lane_index() == 0) total = first == begin && row == 0 ? sum : gpu::combine(op, total, sum);
      }
    }
  }
  if constexpr (requires { typename Op::in_any_order; }) {
    typename Op::in_any_order unordered{op};
    return gpu::warp_reduce(total, warp_size, unordered);
  } else {
    return commutes<Op, T> ? gpu::warp_reduce(total, warp_size, op) : total;
  }
}

/// Lane 0 gets the total of `item(i)` for i in [begin, end).
template <class T, class Item, class Op>
__device__ cell<T> fold_rows(Item item, index_t begin, index_t end, Op& op) {
  cell<T> total;
#pragma unroll 1
  for (index_t first = begin; first < end; first += warp_size) {
    const int count = static_cast<int>(detail::least<index_t>(end - first, warp_size));
    cell<T> value;
    if (lane_index() < count) value = item(first + lane_index());
    value = gpu::warp_reduce(value, count, op);
    if (lane_index() == 0) total = first == begin ? value : gpu::combine(op, total, value);
  }
  return total;
}

/// The last block's work: leaves the totals that the first `blocks` post in `sums`, a warp's share in each, and
/// returns how many of those there are.
template <class T, class Op>
__device__ int gather_totals(const board& posts, cell<T>* sums, Op& op, int blocks = block_count() - 1) {
  const int each = detail::ceil_div(blocks, block_size);
  const int threads = detail::ceil_div(blocks, each);
  const int begin = thread_index() * each, end = detail::least(begin + each, blocks);
  // One slow block should not hold up the reading of the others.
  constexpr int together = sizeof(T) <= 8 || integer_number<T> ? 5 : 1;
  cell<T> total;
#pragma unroll 1
  for (int first = begin; first < end; first += together) {
    cell<T> values[together];
    for (bool waiting = true; waiting;) {
      waiting = false;
#pragma unroll
      for (int i = 0; i < together; ++i) {
        waiting |= slot<T>(posts, detail::least(first + i, end - 1)).peek(values[i]) == posted::nothing;
      }
      if (waiting) __nanosleep(100);
    }
#pragma unroll
    for (int i = 0; i < together; ++i) {
      if (first + i < end) total = first + i == begin ? values[i] : gpu::combine(op, total, values[i]);
    }
  }
  total = gpu::warp_reduce(total, detail::least(threads - warp_index() * warp_size, warp_size), op);
  if (lane_index() == 0) sums[warp_index()] = total;
  return detail::ceil_div(threads, warp_size);
}

/// Folds the first `count` of `sums`. The last block writes the answer; any other posts its total for that one.
template <class T, class Seed, class Op, class Output>
__device__ void conclude(const board& posts, const cell<T>* sums, int count, const Seed& seed, Op& op,
                         const Output& out) {
  __syncthreads();
  if (warp_index() != 0) return;
  cell<T> total;
  if (lane_index() < count) total = sums[lane_index()];
  total = gpu::warp_reduce(total, count, op);
  if (lane_index() != 0) return;
  if (block_index() < block_count() - 1) return slot<T>(posts, block_index()).post(posted::own, total);
  if constexpr (has_seed<Seed>) total = gpu::combine(op, cell<T>::of(detail::seed_value<T>(seed)), total);
  gpu::write(out, 0, total.value);
}

__device__ inline bool is_gathering_block() { return block_count() > 1 && block_index() == block_count() - 1; }

/// The items that each of `workers` blocks takes.
template <class Input>
RAMJET_HOST_DEVICE index_t stretch_for(index_t n, index_t workers) {
  constexpr index_t tile = index_t{lane_items(footprint<Input>::bytes)} * block_size;
  return n <= workers * tile ? tile : detail::round_up(detail::ceil_div(n, workers), tile);
}

/// Where only the first `busy` blocks have items, the others report that they have read the length, which the result
/// may replace. True in those, and in the last block if none is busy.
template <class T>
__device__ bool stands_by(const board& posts, int busy) {
  if (block_index() < block_count() - 1) {
    if (block_index() >= busy && thread_index() == 0) slot<T>(posts, block_index()).post(posted::own, cell<T>());
    return block_index() >= busy;
  }
  cell<T> ignored;
  for (int block = busy + thread_index(); block < block_count() - 1; block += block_size) {
    while (slot<T>(posts, block).peek(ignored) == posted::nothing) __nanosleep(100);
  }
  __syncthreads();
  return busy == 0;
}

template <class Input, class Length, class Seed, class Op, class Output>
__global__ void __launch_bounds__(block_size)
    reduce_kernel(Input in, Length length, index_t stretch, Seed seed, Op op, board posts, Output out) {
  using T = accumulator_t<Seed, Input>;
  using batch = typename plan<Input, 1, sizeof(T) <= 64 ? 64 : 1>::type;
  __shared__ cell<T> sums[2 * block_warps];
  const index_t n = gpu::block_length(length);
  int busy = block_count() - 1;
  if constexpr (!on_host<Length>) {
    stretch = gpu::stretch_for<Input>(n, detail::greatest(busy, 1));
    busy = static_cast<int>(detail::ceil_div(n, stretch));
    if (gpu::stands_by<T>(posts, busy)) {
      if (block_index() < block_count() - 1 || thread_index() > 0) return;
      if constexpr (has_seed<Seed>) {
        gpu::write(out, 0, detail::seed_value<T>(seed));
      } else {
        gpu::write(out, 0, seed);
      }
      return;
    }
  }
  int count = 0;
  if (is_gathering_block()) {
    count = gpu::gather_totals(posts, sums, op, busy);
  } else {
    const index_t first = block_index() * stretch;
    const index_t last = detail::least(first + stretch, n);
    const index_t middle = last - (last - first) % batch::items;
    const share<index_t> whole(first, middle, batch::items), rest(middle, last, warp_size);
    if (whole.begin < whole.end) {
      const cell<T> total = gpu::fold_batches<T, batch>(in, whole.begin, whole.end, op);
      if (lane_index() == 0) sums[warp_index()] = total;
    }
    if (rest.begin < rest.end) {
      const cell<T> total =
          gpu::fold_rows<T>([&](index_t i) { return cell<T>::of(gpu::read(in, i)); }, rest.begin, rest.end, op);
      if (lane_index() == 0) sums[whole.warps + warp_index()] = total;
    }
    count = whole.warps + rest.warps;
  }
  gpu::conclude(posts, sums, count, seed, op, out);
}

/// All blocks run at once, the gathering one too.
template <auto Kernel>
index_t most_workers() {
  return detail::greatest<index_t>(gpu::resident_blocks<Kernel>() - 1, 2);
}

/// Writes the total of `n` items to `*out`. There must be at least one, unless `n` is a `device_length`: then the seed
/// stands for the total of none.
template <class Input, class Length, class Seed, class Op, class Output>
void enqueue_reduce(context& call, const Input& in, Length n, const Seed& seed, const Op& op, const Output& out) {
  if constexpr (!is_its_bytes<Seed>) {
    gpu::enqueue_walk<Seed>(call, reduce_walk<Input, Length, Seed, Op, Output>{in, n, seed, op, out},
                            gpu::capacity_of(n));
  } else {
    constexpr auto kernel = &reduce_kernel<Input, Length, Seed, Op, Output>;
    const index_t stretch = gpu::stretch_for<Input>(gpu::capacity_of(n), gpu::most_workers<kernel>());
    const index_t workers = detail::ceil_div(gpu::capacity_of(n), stretch);
    const board posts = gpu::board_for(call, workers, gpu::total_bytes<Seed, Input>());
    gpu::launch(kernel, call, workers > 1 ? workers + 1 : 1, 0, in, n, stretch, seed, op, posts, out);
  }
}

/// `init` as the type in which the items add up.
template <class Op, class Input, class T>
auto widened_seed(const T& init) {
  return static_cast<typename widened<T, Op, Input>::type>(init);
}

/// The total, converted on the device to the type of `of_none`, which is the result if there are no items.
template <class D, class Input, class Seed, class Op, class T>
T reduce_to(const policy<D>& exec, Input first, Input last, const Seed& seed, Op op, const T& of_none) {
  const index_t n = detail::length(first, last);
  if (n == 0) return of_none;
  context call(exec);
  cell<T>* const total = call.result<cell<T>>();
  const std::conditional_t<is_its_bytes<T>, cell_writer<T>, object_writer<T>> out{total};
  gpu::enqueue_reduce(call, gpu::lower(first), n, seed, gpu::on_device(op), out);
  call.wait();
  return gpu::take_object(call, total);
}

template <class D, class Input, class T, class Op>
T reduce(const policy<D>& exec, Input first, Input last, T init, Op op) {
  return gpu::reduce_to(exec, first, last, gpu::widened_seed<Op, Input>(init), op, init);
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
