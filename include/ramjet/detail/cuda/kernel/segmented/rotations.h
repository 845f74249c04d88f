// Finishes the sort of long segments without spare memory, for calls in which the host cannot learn how much to take.
// This is the in-place merge by rotations: cut two runs at the merge path's middle, and swap the inner parts. That
// leaves two merges of half the size, and one that fits in a tile is done in shared memory.
//
//   a1 a2 | b1 b2   becomes   a1 | b1   a2 | b2
#pragma once

#include <ramjet/detail/cuda/grid/work_queue.h>
#include <ramjet/detail/cuda/kernel/segmented/merges.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// Block number `index` of `blocks` does its part in reversing the rows [begin, end). It ends with a barrier.
template <class Rows>
__device__ void reverse_rows(const Rows& rows, index_t begin, index_t end, int index = 0, int blocks = 1) {
  using T = value_t<Rows>;
  constexpr int together = detail::ceil_div(unrolled<T>, 2);
  const index_t half = (end - begin) / 2;
  constexpr int step = together * block_size;
  for (index_t first = index * step + thread_index(); first < half; first += blocks * step) {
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

/// The stack of pairs that a block has yet to merge follows its tile in shared memory.
inline constexpr int most_waiting_pairs = 64;
template <class T>
inline constexpr std::size_t in_place_bytes = segment_tile<T>::bytes + (most_waiting_pairs + 1) * sizeof(run_pair);

/// Merges two runs that fit in a tile. Threads load and store it, since they may read those rows again.
template <class Rows, class Compare>
__device__ void merge_in_tile(const Rows& rows, run_pair runs, Compare& less) {
  using T = value_t<Rows>;
  const auto both = gpu::load_by_threads<segment_tile<T>::most_thread_items>(
      rows, runs.begin, static_cast<int>(runs.end - runs.begin), 0);
  const int middle = both.begin + static_cast<int>(runs.middle - runs.begin) * both.size;
  __syncthreads();
  segment_tile<T>::merge({both.begin, middle}, {middle, both.end}, less, [&](int count, auto fill) {
    fill(both);
    gpu::write_span<true>(both, count, false, rows, runs.begin);
  });
}

/// One block merges two runs.
template <class Rows, class Compare>
__device__ __noinline__ void merge_in_place(Rows rows, run_pair runs, Compare less) {
  using tile = segment_tile<value_t<Rows>>;
  const auto waiting = shared_span<run_pair>::after(tile::bytes, most_waiting_pairs);
  for (int count = 0;;) {
    const auto [begin, middle, end] = runs;
    const bool mixed = __syncthreads_or(thread_index() == 0 && begin < middle && middle < end &&
                                        detail::comes_before(less, rows, middle, rows, middle - 1));
    if (mixed && end - begin > tile::size) {
      const index_t half = detail::ceil_div<index_t>(end - begin, tile::size) / 2 * tile::size;
      const index_t a = gpu::from_first_run(rows, runs, half, less), b = half - a;
      if (thread_index() == 0) waiting[count].value = {begin + half, middle + b, end};
      ++count;
#pragma unroll 1
      for (int step = 0; step < 3; ++step)  // a rotation is three reversals
        gpu::reverse_rows(rows, step == 1 ? middle : begin + a, step == 0 ? middle : middle + b);
      runs = {begin, begin + a, begin + half};
      continue;
    }
    if (mixed) gpu::merge_in_tile(rows, runs, less);
    __syncthreads();
    if (count == 0) return;
    runs = waiting[--count].value;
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

/// One of the `size` workers that share the long segment [begin, end), `width` items to each. To merge two runs, a
/// group of `span` members rotates them into two pairs and splits in half, until every member has a pair of its own.
/// The state lives in device memory, so any block may take a member's next step.
struct team_member {
  index_t begin, end, width;
  int index, size;
  run_pair runs;
  index_t low, high;  // the rows that rotate about `runs.middle`

  __device__ index_t start_of(int member) const { return detail::min(begin + member * width, end); }

  __device__ void form_group(int span) {
    const int leader = index & -span;
    runs = {start_of(leader), start_of(leader + span / 2), start_of(leader + span)};
  }

  /// Only a group's leader searches, and the others take its answer.
  template <class Rows, class Compare>
  __device__ void find_rotation(const Rows& rows, int span, Compare& less) {
    if (index % span != 0) return;
    const index_t half = start_of(index + span / 2);
    low = runs.begin + gpu::from_first_run(rows, runs, half - runs.begin, less);
    high = runs.middle + (half - low);
  }

  /// The member's share of a rotation: it reverses the parts on either side of the middle or, `at_last`, both as one.
  template <class Rows>
  __device__ void rotate(const Rows& rows, int span, bool at_last) {
    const int leader = index & -span, members = detail::min(span, size - leader);
#pragma unroll 1
    for (int part = at_last ? 2 : 0; part < (at_last ? 3 : 2) && low < runs.middle && runs.middle < high; ++part)
      gpu::reverse_rows(rows, part == 1 ? runs.middle : low, part == 0 ? runs.middle : high, index - leader, members);
    const index_t half = start_of(leader + span / 2);
    if (at_last) runs = index < leader + span / 2 ? run_pair{runs.begin, low, half} : run_pair{half, high, runs.end};
  }
};

/// In device memory, and zero at the launch. A `team_member` for each block follows.
struct teams {
  work_counters counters;
  int largest;

  __device__ team_member& operator[](index_t i) { return reinterpret_cast<team_member*>(this + 1)[i]; }
};

/// Merges the segments that end in one of the path's stretches, of which each block has one. Given `shared`, a segment
/// that is longer than two stretches goes to a team instead, whose members are the stretches that start within it.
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
    if (member.index < member.size) {
      if (thread_index() == 0) (*shared)[index] = member;
      if (thread_index() == 0 && member.index == 0) atomicMax(&shared->largest, member.size);
      gpu::merge_tiles(rows, member.start_of(member.index), member.start_of(member.index + 1), less);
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
          const team_member& leader = (*shared)[i - member.index % span];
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
  constexpr std::size_t bytes = in_place_bytes<value_t<Rows>>;
  const index_t blocks = gpu::resident_blocks<kernel, bytes>();
  const scratch<teams, D> memory(exec, in_teams ? 1 + detail::ceil_div(blocks, members_in_each) : 0);
  if (in_teams) call.clear(memory.data(), sizeof(teams));
  gpu::launch(kernel, call, blocks, bytes, rows, offsets, segments, less, memory.data());
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
