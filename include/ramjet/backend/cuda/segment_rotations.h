// Finishes the sort of long segments without spare memory, for calls in which the host cannot learn how much to take.
// Rotating the middle of two sorted runs makes two pairs of runs, of half the size; a pair that fits in a tile is
// merged there.
#pragma once

#include <ramjet/backend/cuda/board.h>
#include <ramjet/backend/cuda/segment_merges.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// The `rank`-th of `blocks` blocks does its part in reversing the rows [begin, end). It ends with a barrier.
template <class Rows>
__device__ void reverse_rows(const Rows& rows, index_t begin, index_t end, int rank = 0, int blocks = 1) {
  using T = value_t<Rows>;
  constexpr int together = detail::ceil_div(unrolled<T>, 2);
  const index_t half = (end - begin) / 2;
  constexpr int batch = together * block_size;
  for (index_t first = rank * batch + thread_index(); first < half; first += blocks * batch) {
    cell<T> low[together], high[together];
    gpu::blank(low);
    gpu::blank(high);
#pragma unroll
    for (int k = 0; k < together; ++k) {
      if (const index_t i = first + k * block_size; i < half) {
        low[k] = cell<T>::of(gpu::read(rows, begin + i));
        high[k] = cell<T>::of(gpu::read(rows, end - 1 - i));
      }
    }
#pragma unroll
    for (int k = 0; k < together; ++k) {
      if (const index_t i = first + k * block_size; i < half) {
        gpu::put<true>(rows, begin + i, high[k]);
        gpu::put<true>(rows, end - 1 - i, low[k]);
      }
    }
  }
  __syncthreads();
}

/// One block merges two runs.
template <class Rows, class Compare>
__device__ __noinline__ void merge_in_place(Rows rows, run_pair runs, Compare less) {
  auto& tile = gpu::block_shared<segment_tile<value_t<Rows>>>();
  __shared__ run_pair waiting[64];
  for (int count = 0;;) {
    const auto [begin, middle, end] = runs;
    const bool mixed = begin < middle && middle < end && detail::comes_before(less, rows, middle, rows, middle - 1);
    if (mixed && end - begin > tile.size) {
      const index_t half = detail::ceil_div<index_t>(end - begin, tile.size) / 2 * tile.size;
      const index_t a = gpu::from_first_run(rows, runs, half, less), b = half - a;
      __syncthreads();
      if (thread_index() == 0) waiting[count] = {begin + half, middle + b, end};
      ++count;
#pragma unroll 1
      for (int step = 0; step < 3; ++step)
        gpu::reverse_rows(rows, step == 1 ? middle : begin + a, step == 0 ? middle : middle + b);
      runs = {begin, begin + a, begin + half};
      continue;
    }
    if (mixed) {
      const int in_first = static_cast<int>(middle - begin), items = static_cast<int>(end - begin);
      tile.load_two(rows, {begin, middle}, in_first, items);
      tile.merge(in_first, items, less);
      tile.template store<false>(items, rows, begin);
    }
    __syncthreads();
    if (count == 0) return;
    runs = waiting[--count];
  }
}

/// One block merges the sorted tiles of [begin, end).
template <class Rows, class Compare>
__device__ void merge_tiles(const Rows& rows, index_t begin, index_t end, Compare& less) {
  for (index_t width = segment_tile<value_t<Rows>>::size; width < end - begin; width *= 2) {
    for (index_t middle = begin + width; middle < end; middle += 2 * width)
      gpu::merge_in_place(rows, {middle - width, middle, detail::least(middle + width, end)}, less);
  }
}

/// Neighbouring blocks that share a segment, `width` items to each.
struct team {
  board posts;
  index_t begin, end, width;
  int rank, size, meetings = 0;

  /// A barrier for the team, after which its blocks see each other's rows.
  __device__ void meet() {
    ++meetings;
    __syncthreads();
    if (thread_index() == 0) {
      __threadfence();
      slot<int>(posts, block_index()).post(posted::own, cell<int>::of(meetings));
    }
    for (int member = thread_index(); member < size; member += block_size) {
      const slot<int> theirs(posts, block_index() - rank + member);
      for (cell<int> seen; theirs.peek(seen) == posted::nothing || seen.value < meetings;) __nanosleep(100);
      __threadfence();
    }
    __syncthreads();
  }

  __device__ index_t start_of(int member) const { return detail::least(begin + member * width, end); }

  /// Groups of `span` blocks each split two runs, until every block has a pair of its own, which it returns.
  template <class Rows, class Compare>
  __device__ run_pair split(const Rows& rows, int span, Compare& less) {
    const int leader = rank & -span;
    run_pair runs{start_of(leader), start_of(leader + span / 2), start_of(leader + span)};
    for (meet(); span > 1; span /= 2) {
      const int first = rank & -span, members = detail::least(span, size - first);
      const index_t half = start_of(first + span / 2);
      const index_t low = runs.begin + gpu::from_first_run(rows, runs, half - runs.begin, less);
      const index_t high = runs.middle + (half - low);
      meet();
#pragma unroll 1
      for (int step = 0; step < 3; ++step) {
        if (low < runs.middle && runs.middle < high)
          gpu::reverse_rows(rows, step == 1 ? runs.middle : low, step == 0 ? runs.middle : high, rank - first, members);
        if (step > 0) meet();
      }
      runs = rank < first + span / 2 ? run_pair{runs.begin, low, half} : run_pair{half, high, runs.end};
    }
    return runs;
  }
};

/// A segment is merged by the block in whose stretch it ends. Given a board, one that is longer than two stretches goes
/// to a team instead: there are enough blocks whose stretches start within it.
template <class Rows, class Offsets, class Compare>
__global__ void __launch_bounds__(block_size, min_blocks<segment_tile<value_t<Rows>>::wanted_blocks>)
    merge_in_place_kernel(Rows rows, Offsets offsets, index_t segments, Compare less, board posts) {
  constexpr int tile = segment_tile<value_t<Rows>>::size;
  const segment_path<Offsets> path(offsets, segments);
  const index_t each = detail::ceil_div<index_t>(path.steps, block_count());
  if (path.steps - segments <= tile || block_index() * each >= path.steps) return;
  const index_t longest_alone = posts.words ? detail::round_up<index_t>(2 * each, tile) : path.steps;
  const path_part part = gpu::stretch_of(path, block_index() * each, each);
  const auto length = [&](index_t segment) { return path.offset(segment + 1) - path.offset(segment); };

  if (const index_t segment = part.begin.segment; length(segment) > longest_alone) {
    team ours{posts,
              path.offset(segment),
              path.offset(segment + 1),
              longest_alone,
              block_index() - static_cast<int>(detail::ceil_div(path.first_step(segment), each)),
              static_cast<int>(detail::ceil_div(length(segment), longest_alone))};
    if (ours.rank < ours.size) {
      gpu::merge_tiles(rows, ours.start_of(ours.rank), ours.start_of(ours.rank + 1), less);
      for (int span = 2; span / 2 < ours.size; span *= 2) gpu::merge_in_place(rows, ours.split(rows, span, less), less);
    }
  }
  for (index_t first = part.begin.segment; first < part.end.segment; first += block_size) {
    const index_t last = detail::least(first + block_size, part.end.segment), mine = first + thread_index();
    if (!__syncthreads_or(mine < last && length(mine) > tile)) continue;
    for (index_t segment = first; segment < last; ++segment) {
      if (length(segment) <= longest_alone)
        gpu::merge_tiles(rows, path.offset(segment), path.offset(segment + 1), less);
    }
  }
}

/// Teams wait for each other, so their blocks must all run at once. They leave some room to other streams' kernels.
template <class Rows, class Offsets, class Compare>
void enqueue_merges_in_place(context& call, Rows rows, Offsets offsets, index_t segments, Compare less, bool in_teams) {
  constexpr auto kernel = &merge_in_place_kernel<Rows, Offsets, Compare>;
  const index_t blocks = gpu::resident_blocks<kernel>();
  if (in_teams) {
    const index_t fewer = blocks - blocks / 4;
    board posts = gpu::board_for(call, fewer, sizeof(int));
    void* arguments[] = {__builtin_addressof(rows), __builtin_addressof(offsets), &segments, __builtin_addressof(less),
                         &posts};
    if (succeeded(cudaLaunchCooperativeKernel(reinterpret_cast<const void*>(kernel), dim3(static_cast<unsigned>(fewer)),
                                              dim3(block_size), arguments, 0, call.stream())))
      return;
  }
  gpu::launch(kernel, call, blocks, 0, rows, offsets, segments, less, board{});
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
