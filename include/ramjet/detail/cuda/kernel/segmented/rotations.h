// Finishes the sort of long segments without spare memory, for calls in which the host cannot learn how much to take.
// Rotating the middle of two sorted runs makes two pairs of runs, of half the size; a pair that fits in a tile is
// merged there.
#pragma once

#include <ramjet/detail/cuda/grid/work_queue.h>
#include <ramjet/detail/cuda/kernel/segmented/merges.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// The `rank`-th of `blocks` blocks does its part in reversing the rows [begin, end). It ends with a barrier.
template <class Rows>
__device__ void reverse_rows(const Rows& rows, index_t begin, index_t end, int rank = 0, int blocks = 1) {
  using T = value_t<Rows>;
  constexpr int together = detail::ceil_div(unrolled<T>, 2);
  const index_t half = (end - begin) / 2;
  constexpr int batch = together * block_size;
  for (index_t first = rank * batch + thread_index(); first < half; first += blocks * batch) {
    uninitialized<T> low[together], high[together];
    gpu::blank(low);
    gpu::blank(high);
#pragma unroll
    for (int k = 0; k < together; ++k) {
      if (const index_t i = first + k * block_size; i < half) {
        low[k] = uninitialized<T>::of(gpu::read(rows, begin + i));
        high[k] = uninitialized<T>::of(gpu::read(rows, end - 1 - i));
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

/// How many of the first `count` items of their merge come from the first run. One warp searches for the whole block,
/// since a comparison need not give the same answer twice. It starts and ends with a barrier.
template <class Rows, class Compare>
__device__ index_t from_first_run(const Rows& rows, run_pair runs, index_t count, Compare& less) {
  __shared__ index_t found;
  __syncthreads();
  if (warp_index() == 0) {
    const auto at = gpu::warp_merge_path(ramjet::next(rows, runs.begin), ramjet::next(rows, runs.middle), runs.sizes(),
                                         count, less);
    if (lane_index() == 0) found = at.a;
  }
  __syncthreads();
  return found;
}

/// A block's shared memory: a tile, and the stack of pairs that it has yet to merge.
template <class T>
struct merge_space {
  segment_tile<T> tile;
  run_pair waiting[64];
};

/// One block merges two runs.
template <class Rows, class Compare>
__device__ __noinline__ void merge_in_place(Rows rows, run_pair runs, Compare less) {
  auto& [tile, waiting] = gpu::dynamic_object<merge_space<value_t<Rows>>>();
  for (int count = 0;;) {
    const auto [begin, middle, end] = runs;
    const bool mixed = __syncthreads_or(thread_index() == 0 && begin < middle && middle < end &&
                                        detail::comes_before(less, rows, middle, rows, middle - 1));
    if (mixed && end - begin > tile.size) {
      const index_t half = detail::ceil_div<index_t>(end - begin, tile.size) / 2 * tile.size;
      const index_t a = gpu::from_first_run(rows, runs, half, less), b = half - a;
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
      gpu::merge_in_place(rows, {middle - width, middle, detail::min(middle + width, end)}, less);
  }
}

/// One of the workers that share the segment [begin, end), `width` items to each. Groups of `span` of them each split
/// two runs into two pairs, until every member has a pair of its own. Any block may take a member's next step.
struct team_member {
  index_t begin, end, width;
  int rank, size;
  run_pair runs;
  index_t low, high;  // the rows that rotate about `runs.middle`

  __device__ index_t start_of(int member) const { return detail::min(begin + member * width, end); }

  __device__ void form_group(int span) {
    const int leader = rank & -span;
    runs = {start_of(leader), start_of(leader + span / 2), start_of(leader + span)};
  }

  /// Only a group's leader searches, and the others take its answer.
  template <class Rows, class Compare>
  __device__ void find_rotation(const Rows& rows, int span, Compare& less) {
    if (rank % span != 0) return;
    const index_t half = start_of(rank + span / 2);
    low = runs.begin + gpu::from_first_run(rows, runs, half - runs.begin, less);
    high = runs.middle + (half - low);
  }

  /// Reverses the parts on either side of the middle or, at last, both as one.
  template <class Rows>
  __device__ void rotate(const Rows& rows, int span, bool at_last) {
    const int leader = rank & -span, members = detail::min(span, size - leader);
#pragma unroll 1
    for (int part = at_last ? 2 : 0; part < (at_last ? 3 : 2) && low < runs.middle && runs.middle < high; ++part)
      gpu::reverse_rows(rows, part == 1 ? runs.middle : low, part == 0 ? runs.middle : high, rank - leader, members);
    const index_t half = start_of(leader + span / 2);
    if (at_last) runs = rank < leader + span / 2 ? run_pair{runs.begin, low, half} : run_pair{half, high, runs.end};
  }
};

/// In device memory, and zero at the launch. A `team_member` for each block follows.
struct teams {
  work_counters counters;
  int largest;

  __device__ team_member& operator[](index_t i) { return reinterpret_cast<team_member*>(this + 1)[i]; }
};

/// Merges the segments that end in one of the path's stretches, of which each block has one. Given `shared`, a segment
/// that is longer than two stretches goes to a team instead: there are enough stretches that start within it.
template <class Rows, class Offsets, class Compare>
__device__ void merge_stretch(const Rows& rows, const segment_path<Offsets>& path, int index, Compare& less,
                              teams* shared) {
  constexpr int tile = segment_tile<value_t<Rows>>::size;
  const index_t each = detail::ceil_div<index_t>(path.steps, block_count());
  if (shared && thread_index() == 0) (*shared)[index] = {};
  if (index * each >= path.steps) return;
  const index_t longest_alone = shared ? detail::round_up<index_t>(2 * each, tile) : path.steps;
  const path_part part = gpu::stretch_of(path, index * each, each);
  const auto length = [&](index_t segment) { return path.offset(segment + 1) - path.offset(segment); };

  if (const index_t segment = part.begin.segment; length(segment) > longest_alone) {
    const team_member member{path.offset(segment),
                             path.offset(segment + 1),
                             longest_alone,
                             index - static_cast<int>(detail::ceil_div(path.first_step(segment), each)),
                             static_cast<int>(detail::ceil_div(length(segment), longest_alone)),
                             {},
                             0,
                             0};
    if (member.rank < member.size) {
      if (thread_index() == 0) (*shared)[index] = member;
      if (thread_index() == 0 && member.rank == 0) atomicMax(&shared->largest, member.size);
      gpu::merge_tiles(rows, member.start_of(member.rank), member.start_of(member.rank + 1), less);
    }
  }
  for (index_t first = part.begin.segment; first < part.end.segment; first += block_size) {
    const index_t last = detail::min(first + block_size, part.end.segment), mine = first + thread_index();
    if (!__syncthreads_or(mine < last && length(mine) > tile)) continue;
    for (index_t segment = first; segment < last; ++segment) {
      if (length(segment) <= longest_alone)
        gpu::merge_tiles(rows, path.offset(segment), path.offset(segment + 1), less);
    }
  }
}

template <class Rows, class Offsets, class Compare>
__global__ void __launch_bounds__(block_size, min_blocks<segment_tile<value_t<Rows>>::wanted_blocks>)
    merge_in_place_kernel(Rows rows, Offsets offsets, index_t segments, Compare less, teams* shared) {
  const segment_path<Offsets> path(offsets, segments);
  if (path.steps - segments <= segment_tile<value_t<Rows>>::size) return;
  if (!shared) return gpu::merge_stretch(rows, path, block_index(), less, nullptr);

  work_queue steps(shared->counters);
  steps.share(block_count(), [&](index_t i) { gpu::merge_stretch(rows, path, static_cast<int>(i), less, shared); });
  steps.wait();
  for (int joined = 2; joined / 2 < shared->largest; joined *= 2) {
    const auto each_member = [&](auto step) {
      steps.wait();
      steps.share(block_count(), [&](index_t i) {
        team_member member = (*shared)[i];
        if (joined / 2 >= member.size) return;
        step(member, i);
        __syncthreads();
        if (thread_index() == 0) (*shared)[i] = member;
      });
    };
    for (int span = joined; span > 1; span /= 2) {
      each_member([&](team_member& member, index_t /*i*/) {
        if (span == joined) member.form_group(span);
        member.find_rotation(rows, span, less);
      });
#pragma unroll 1
      for (int turn = 0; turn < 2; ++turn) {
        each_member([&](team_member& member, index_t i) {
          const team_member& leader = (*shared)[i - member.rank % span];
          member.low = leader.low;
          member.high = leader.high;
          member.rotate(rows, span, turn == 1);
        });
      }
    }
    each_member([&](team_member& member, index_t /*i*/) { gpu::merge_in_place(rows, member.runs, less); });
  }
}

template <class D, class Rows, class Offsets, class Compare>
void enqueue_merges_in_place(const policy<D>& exec, const call_scope& call, const Rows& rows, const Offsets& offsets,
                             index_t segments, const Compare& less, bool in_teams) {
  constexpr auto kernel = &merge_in_place_kernel<Rows, Offsets, Compare>;
  constexpr index_t members_in_each = sizeof(teams) / sizeof(team_member);
  constexpr std::size_t bytes = dynamic_bytes<merge_space<value_t<Rows>>>;
  const index_t blocks = gpu::resident_blocks<kernel, bytes>();
  const scratch<teams, D> memory(exec, in_teams ? 1 + detail::ceil_div(blocks, members_in_each) : 0);
  if (in_teams) call.clear(memory.data(), sizeof(teams));
  gpu::launch(kernel, call, blocks, bytes, rows, offsets, segments, less, memory.data());
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
