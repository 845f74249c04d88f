// A warp reduces a part of a range with an operator that may not commute, where neighbouring lanes have to read
// neighbouring items. A tree for each row would keep most lanes idle, so 32 rows share one butterfly, a transposing
// reduction. Each step merges two registers into one, and every lane calls the operator:
//
//   row a    a0     a1     a2     a3
//   row b    b0     b1     b2     b3
//   merged   a0+a1  b0+b1  a2+a3  b2+b3
//
// After five levels, lane i has the total of row i.
#pragma once

#include <ramjet/detail/cuda/warp/fold.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// `first ? a : b`, word by word. The compiler would choose between two addresses, and so need both values in memory.
template <class T>
__device__ uninitialized<T> choose(bool first, const uninitialized<T>& a, const uninitialized<T>& b) {
  std::uint32_t words[words_in<T>] = {}, others[words_in<T>] = {};
  memcpy(words, &a, sizeof(T));
  memcpy(others, &b, sizeof(T));
#pragma unroll
  for (int i = 0; i < words_in<T>; ++i) words[i] = first ? words[i] : others[i];
  uninitialized<T> chosen;
  memcpy(static_cast<void*>(&chosen), words, sizeof(T));
  return chosen;
}

/// One step. `upper` and `lower` each hold `distance` rows, from `first_row` on. The rows have `count` values in all.
template <class T, class Op>
__device__ uninitialized<T> merge_rows(const uninitialized<T>& upper, const uninitialized<T>& lower, int distance,
                                       int first_row, int count, Op& op) {
  const bool takes_lower = (lane_index() & distance) != 0;
  const uninitialized<T> theirs = gpu::shuffle_xor(gpu::choose(takes_lower, upper, lower), distance);
  const uninitialized<T> left = gpu::choose(takes_lower, theirs, upper),
                         right = gpu::choose(takes_lower, lower, theirs);
  const int row = lane_index() & (2 * distance - 1),
            right_start = (first_row + row) * warp_size + (lane_index() - row) + distance;
  return right_start < count ? gpu::combine(op, left, right) : left;
}

/// The butterfly's first levels, over `Rows` of `values`.
template <int Rows, class T, class Op>
__device__ uninitialized<T> merge_batch(const uninitialized<T>* values, int first_row, int count, Op& op) {
  if constexpr (Rows == 1) {
    return *values;
  } else {
    constexpr int half = Rows / 2;
    const uninitialized<T> upper = gpu::merge_batch<half>(values, first_row, count, op);
    return gpu::merge_rows(upper, gpu::merge_batch<half>(values + half, first_row + half, count, op), half, first_row,
                           count, op);
  }
}

/// A batch whose rows are wider than the input's loads. It reads each item on its own.
template <class Shape, class Input>
struct itemwise_batch {
  const Input& in;
  index_t first;

  __device__ decltype(auto) operator()(int row, int k) const { return gpu::read(in, first + (row * Shape::pitch + k)); }
};

/// The totals of the calling lane's `Shape::width` items in each row of a batch, of which only `count` items may exist.
template <class Shape, class T, class Input, class Op>
__device__ void fold_each_row(uninitialized<T> (&totals)[Shape::rows], const Input& in, index_t first, int count,
                              Op& op) {
  const int mine = lane_index() * Shape::width;
  if (count >= Shape::items) {
    constexpr bool in_vectors = Shape::width == footprint<Input>::template width<true>;
    std::conditional_t<in_vectors, batch_t<Shape, true, Input>, itemwise_batch<Shape, Input>> items{in, first + mine};
    for (int row = 0; row < Shape::rows; ++row) totals[row] = gpu::fold_lane<T, 1, Shape::width, Input>(items, row, op);
    return;
  }
  uninitialized<T> partial[Shape::rows];  // apart from `totals`, which these loops would force out of the registers
  for (int row = 0; row < Shape::rows; ++row) {
    const int start = mine + row * Shape::pitch;
    for (int k = 0; k < Shape::width && start + k < count; ++k) {
      const auto next = uninitialized<T>::of(gpu::read(in, first + (start + k)));
      partial[row] = k == 0 ? next : gpu::combine(op, partial[row], next);
    }
  }
#pragma unroll
  for (int row = 0; row < Shape::rows; ++row) totals[row] = partial[row];
}

/// Lane 0 gets the total of the items [begin, end). A lane first folds `Width` consecutive items of each row.
template <class T, int Width, int Rows, class Input, class Op>
__device__ uninitialized<T> fold_butterfly(const Input& in, index_t begin, index_t end, Op& op) {
  using batch = shape<Width, Rows>;
  constexpr int group_items = warp_size * batch::pitch;
  uninitialized<T> total;
#pragma unroll 1
  for (index_t first = begin; first < end; first += group_items) {
    const int items = static_cast<int>(detail::min<index_t>(end - first, group_items)),
              count = detail::ceil_div(items, Width);
    // As in a binary counter, `waiting[level]` holds merged rows until there are as many again.
    uninitialized<T> waiting[5], merged;
#pragma unroll 1
    for (int done = 0; done * batch::items < items; ++done) {
      uninitialized<T> values[Rows];
      gpu::fold_each_row<batch>(values, in, first + done * batch::items, items - done * batch::items, op);
      merged = gpu::merge_batch<Rows>(values, done * Rows, count, op);
      // The last batch takes all levels. Where nothing waits, it is the upper half, and the lower one is past the end.
      const bool is_last = (done + 1) * batch::items >= items;
      int level = 0;
#pragma unroll 1
      for (; Rows << level < warp_size && (is_last || (done >> level & 1) != 0); ++level) {
        uninitialized<T> upper = merged;
        if ((done >> level & 1) != 0) upper = waiting[level];
        merged = gpu::merge_rows(upper, merged, Rows << level, (done >> (level + 1) << (level + 1)) * Rows, count, op);
      }
      if (!is_last) waiting[level] = merged;
    }
    merged = gpu::warp_reduce(merged, detail::ceil_div(count, warp_size), op);
    if (lane_index() == 0) total = first == begin ? merged : gpu::combine(op, total, merged);
  }
  return total;
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
