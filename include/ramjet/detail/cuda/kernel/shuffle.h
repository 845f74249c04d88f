// Puts plain items in the order of a `random_permutation`, in place. That lays the positions out as a grid, and in each
// round turns, or cyclically shifts, every row and every column by a pseudorandom amount.
#pragma once

#include <ramjet/detail/cuda/kernel/elementwise.h>
#include <ramjet/detail/cuda/kernel/rearrange.h>
#include <ramjet/detail/random/permutation.h>
#include <ramjet/iterator/counting_iterator.h>
#include <ramjet/iterator/permutation_iterator.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

struct shuffled_source {
  static constexpr bool gives_source = true;
  random_permutation order;

  template <class T>
  __device__ int operator()(const shared_span<T>& /*items*/, int i) const {
    return static_cast<int>(order(i));
  }
};

/// The rows or the columns of the permutation's grid, each in one piece. The last lies apart from the others.
template <class T>
struct grid_lines {
  T *first, *last;
  index_t pitch;
  int count;

  __device__ T* operator[](int line) const { return line == count - 1 ? last : first + line * pitch; }
};

/// Which item a position of the grid starts with. The grid has more positions than there are items, so the permutation
/// uses cycle walking: from a position past the end it is applied again, until it reaches one below `n`.
struct grid_source {
  using only_reads = void;
  random_permutation order;
  index_t n;

  __device__ index_t operator()(index_t start) const {
    index_t position = start;
    while (position >= n) {
      position = order.through_grid(position);
      if (position == start) return 0;  // a cycle wholly past the end, whose items are never read
    }
    return position;
  }
};

inline constexpr int turn_length = 128, turn_lines = 64;  // of the lines that a block writes

/// Transposes the grid, and undoes one round's turn of each line that it writes.
template <class T>
__global__ void __launch_bounds__(block_size)
    turn_kernel(grid_lines<T> from, grid_lines<T> to, random_permutation order, int round, bool to_rows) {
  __shared__ uninitialized<T> tile[turn_length][turn_lines + 1];  // an odd pitch, against bank conflicts
  __shared__ int starts[turn_lines];
  const int length = from.count, tiles = detail::ceil_div(length, turn_length);
  const int first = block_index() % tiles * turn_length, first_line = block_index() / tiles * turn_lines;
  constexpr int each = turn_length * turn_lines / block_size;

  uninitialized<T> held[each];
  const int line = thread_index() % turn_lines, along = thread_index() / turn_lines;
#pragma unroll
  for (int k = 0; k < each; ++k) {
    const int i = first + along + k * (block_size / turn_lines);
    if (i < length && first_line + line < to.count) held[k].set(from[i][first_line + line]);
  }
  if (along == 0) {
    const auto own = static_cast<std::uint32_t>(first_line + line);
    starts[line] = first + static_cast<int>(to_rows ? order.columns() - order.row_turn(round, own)
                                                    : order.column_turn(round, own));
  }
#pragma unroll
  for (int k = 0; k < each; ++k) tile[along + k * (block_size / turn_lines)][line] = held[k];
  __syncthreads();

#pragma unroll 4
  for (int own = warp_index(); own < detail::min(turn_lines, to.count - first_line); own += block_warps) {
    T* const target = to[first_line + own];
#pragma unroll
    for (int k = 0; k < turn_length / warp_size; ++k) {
      const int i = k * warp_size + lane_index(), place = starts[own] + i;
      if (first + i < length) gpu::put<true>(target, place < length ? place : place - length, tile[i][own]);
    }
  }
}

/// Moves whole lines of the grid, in two passes a round. For small items that beats fetching each from its own sector.
template <class D, class T>
void enqueue_turns(const policy<D>& exec, const call_scope& call, T* items, index_t n,
                   const random_permutation& order) {
  const index_t height = order.rows(), width = order.columns(), pitch = detail::round_up<index_t>(height, warp_size);
  const index_t last_row = (height - 1) * width;
  const scratch<T, D> spare(exec, (pitch + 1) * width);
  const grid_lines<T> columns{spare.data(), spare.data() + (width - 1) * pitch, pitch, static_cast<int>(width)};
  const grid_lines<T> rows{items, spare.data() + width * pitch, width, static_cast<int>(height)};
  const auto turn = [&](const grid_lines<T>& from, const grid_lines<T>& to, int round, bool to_rows) {
    const index_t blocks = detail::ceil_div<index_t>(from.count, turn_length) * detail::ceil_div(to.count, turn_lines);
    gpu::launch(&turn_kernel<T>, call, blocks, 0, from, to, order, round, to_rows);
  };

  const auto sources = detail::map(grid_source{order, n}, index_iterator(last_row));
  gpu::enqueue_elementwise(call, gpu::lower(detail::map(element_at<T*>{items}, sources)), width, rows.last);
  for (int round = order.rounds() - 1; round >= 0; --round) {
    turn(rows, columns, round, false);
    turn(columns, rows, round, true);
  }
  gpu::enqueue_elementwise(call, rows.last, n - last_row, items + last_row);
}

template <class D, class T>
void enqueue_shuffle(const policy<D>& exec, const call_scope& call, T* items, index_t n,
                     const random_permutation& order) {
  if (n <= rearrange_limit<T>) return gpu::enqueue_rearrange(call, items, static_cast<int>(n), shuffled_source{order});
  if constexpr (sizeof(T) <= 4) {
    constexpr index_t beyond_cache = tuning::shuffle_by_rows_bytes / sizeof(T);
    if (n >= beyond_cache) return gpu::enqueue_turns(exec, call, items, n, order);
  }
  const scratch<T, D> copy(exec, n);
  const auto sources = detail::map(order, index_iterator(0));
  gpu::enqueue_elementwise(call, items, n, copy.data());
  gpu::enqueue_elementwise(call, gpu::lower(detail::map(element_at<T*>{copy.data()}, sources)), n, items);
}

template <class D, class Iterator, class Engine>
void shuffle(const policy<D>& exec, Iterator first, Iterator last, Engine& engine) {
  const index_t n = detail::length(first, last);
  const random_permutation order(n, engine);
  if (n < 2) return;
  call_scope call(exec);
  gpu::enqueue_shuffle(exec, call, gpu::lower(first), n, order);
  call.finish();
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
