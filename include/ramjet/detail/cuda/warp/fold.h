// A warp reduces a part of a range in device memory, straight from its loads.
#pragma once

#include <ramjet/detail/base/numbers.h>
#include <ramjet/detail/cuda/thread/fetch.h>
#include <ramjet/detail/cuda/thread/operators.h>
#include <ramjet/detail/cuda/warp/collectives.h>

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

/// CUB has quicker code for such sums, if it is handed `plus<>`.
template <class Op, class T>
concept adds_words = std::is_arithmetic_v<T> && sizeof(T) >= 4 && applies_one_of<Op, plus_operator> &&
                     one_of<typename Op::operand, void, T>;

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

/// The items of a batch of width 1, all evaluated before any is used. The array has the compiler unroll a small
/// functor.
template <class Value, int Rows>
struct evaluated_rows {
  uninitialized<Value> values[Rows];

  template <class Batch>
  __device__ explicit evaluated_rows(Batch& items) {
    for (int row = 0; row < Rows; ++row) values[row] = uninitialized<Value>::of(items(row, 0));
  }
  __device__ Value& operator()(int row, int /*k*/) { return values[row].value; }
};

/// The total of the calling lane's items in the first `Rows` rows of a batch, from `first_row` on.
template <class T, int Rows, int Width, class Input, class Batch, class Op>
__device__ uninitialized<T> fold_lane(Batch& items, int first_row, Op& op) {
  using item = std::remove_cvref_t<decltype(items(0, 0))>;
  if constexpr (sums_words<Op, T, item>) {
    return uninitialized<T>::of(gpu::fold_lane<std::int64_t, Rows, Width, Input>(items, first_row, op).value);
  } else if constexpr (sums_small_integers<Op, T, item>) {
    int sum = 0;
    gpu::for_each_in_batch<Rows, Width, Input>([&](int row, int k) { gpu::add_small(sum, items(first_row + row, k)); });
    return uninitialized<T>::of(sum);
  } else {
    uninitialized<T> sum;
    gpu::for_each_in_batch<Rows, Width, Input, Op>([&](int row, int k) {
      const auto next = uninitialized<T>::of(items(first_row + row, k));
      sum = row == 0 && k == 0 ? next : gpu::combine(op, sum, next);
    });
    return sum;
  }
}

/// The total of the calling lane's items in the batch at `first`, for an operator that commutes.
template <class T, class Shape, class Input, class Op>
__device__ uninitialized<T> fold_batch(const Input& in, index_t first, Op& op) {
  auto items = gpu::fetch<Shape, true>(in, first + lane_index() * Shape::width);
  gpu::keep_loads_together();
  using item = std::remove_cvref_t<decltype(items(0, 0))>;
  if constexpr (Shape::width == 1 && runs_users_code<Input> && std::is_arithmetic_v<item>) {
    evaluated_rows<item, Shape::rows> values(items);
    return gpu::fold_lane<T, Shape::rows, 1, Input>(values, 0, op);
  } else {
    return gpu::fold_lane<T, Shape::rows, Shape::width, Input>(items, 0, op);
  }
}

/// `op` for operands that may come in either order.
template <class Op>
__device__ auto in_any_order(Op& op) {
  if constexpr (requires { typename Op::in_any_order; }) {
    return typename Op::in_any_order{op};
  } else {
    return op;
  }
}

/// Lane 0 gets the total of the whole batches [begin, end).
template <class T, class Shape, class Input, class Op>
__device__ uninitialized<T> fold_batches(const Input& in, index_t begin, index_t end, Op& op) {
  uninitialized<T> total;
#pragma unroll 1
  for (index_t first = begin; first < end; first += Shape::items) {
    if constexpr (commutes<Op, T>) {
      const uninitialized<T> sum = gpu::fold_batch<T, Shape>(in, first, op);
      total = first == begin ? sum : gpu::combine(op, total, sum);
    } else {
      auto items = gpu::fetch<Shape, true>(in, first + lane_index() * Shape::width);
      uninitialized<T> sums[Shape::rows];
      for (int row = 0; row < Shape::rows; ++row) sums[row] = gpu::fold_lane<T, 1, Shape::width, Input>(items, row, op);
      for (int row = 0; row < Shape::rows; ++row) {
        const uninitialized<T> sum = gpu::warp_reduce(sums[row], warp_size, op);
        if (lane_index() == 0) total = first == begin && row == 0 ? sum : gpu::combine(op, total, sum);
      }
    }
  }
  if constexpr (commutes<Op, T>) {
    auto unordered = gpu::in_any_order(op);
    return gpu::warp_reduce(total, warp_size, unordered);
  } else {
    return total;
  }
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
