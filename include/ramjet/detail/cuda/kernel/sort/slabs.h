// The steps of a sort that has no room for a second copy. The range is cut into slabs that do fit in its room. Once
// each slab is sorted, the rows that belong in any one slab are a piece of each. The pieces change places, and keep
// their order, so that sorting each slab again finishes a stable sort:
//
//   sorted slabs   a a b c | a b b c | a b c c
//   exchanged      a a a a | b b b b | c c c c
//
// The exchange fills one slab after another, in three moves. It gathers the slab's pieces in a buffer, evicts the other
// slabs' pieces to the holes that this leaves, and writes the buffer back. The device plans it, so the host never
// waits.
#pragma once

#include <ramjet/detail/common/merge_path.h>
#include <ramjet/detail/cuda/block/shared_span.h>
#include <ramjet/detail/cuda/runtime/launch.h>
#include <ramjet/detail/cuda/warp/collectives.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// Rows that are at one place, and go to another.
struct slab_piece {
  index_t at, length, goal;
};

struct piece_list {
  slab_piece* pieces;
  int* count;
};

/// Fills a list from its start. The count stays in a register until the end, or each piece would wait for memory.
class piece_writer {
 public:
  __device__ explicit piece_writer(const piece_list& list) : list_(list) {}
  __device__ ~piece_writer() { *list_.count = count_; }

  __device__ int count() const { return count_; }
  __device__ void push(const slab_piece& piece) { list_.pieces[count_++] = piece; }

 private:
  piece_list list_;
  int count_ = 0;
};

/// An eviction splits no more pieces than the gather has ended, so no list grows beyond `count * count`.
struct slab_plan {
  index_t n, rows;  // of all slabs, and of each but the last
  int count;
  index_t* cuts;  // entry `s * count + r` is where the rows for slabs before `s` end in slab `r`
  piece_list waiting, foreign, gathered, evicted;

  static std::size_t bytes(int slabs) {
    const auto k = static_cast<std::size_t>(slabs);
    return 4 * k * k * sizeof(slab_piece) + (k + 1) * k * sizeof(index_t) + 4 * sizeof(int);
  }

  slab_plan(index_t all_rows, int slabs, void* memory)
      : n(all_rows), rows(detail::ceil_div<index_t>(n, slabs)), count(slabs) {
    auto* const pieces = static_cast<slab_piece*>(memory);
    cuts = reinterpret_cast<index_t*>(pieces + 4 * count * count);
    int k = 0;
    for (piece_list* list : {&waiting, &foreign, &gathered, &evicted}) {
      *list = {pieces + k * count * count, reinterpret_cast<int*>(cuts + (count + 1) * count) + k};
      ++k;
    }
  }

  RAMJET_HOST_DEVICE index_t begin(int slab) const { return detail::min(slab * rows, n); }
};

/// A warp finds each row of `cuts`, by the steps of `multiway_merge_path`. A lane looks after one slab.
template <class Keys, class Compare>
__global__ void cut_slabs_kernel(Keys keys, Compare less, slab_plan plan) {
  constexpr index_t none = -1;
  const index_t end = plan.begin(lane_index() + 1);
  index_t at = plan.begin(lane_index()), wanted = plan.begin(block_index());
  const auto earlier = [&](index_t a, index_t b) {
    return b != none && (a == none || detail::comes_before(less, keys, b, keys, a)) ? b : a;
  };
  for (index_t step = index_t{1} << (63 - __clzll(wanted / plan.count + 1)); step > 0; step /= 2) {
    for (; wanted > plan.count * (step - 1); wanted -= step) {
      const index_t ahead = at + step <= end ? at + step - 1 : none;
      const index_t least = gpu::warp_reduce(uninitialized<index_t>::of(ahead), plan.count, earlier).value;
      if (__shfl_sync(all_lanes, least, 0) == ahead) at += step;
    }
  }
  if (lane_index() < plan.count) plan.cuts[block_index() * plan.count + lane_index()] = at;
}

/// Lists the pieces between the cuts. If those cross, the comparison is no order, and all rows stay where they are.
__device__ inline int list_pieces(const slab_plan& plan) {
  piece_writer waiting(plan.waiting);
  index_t goal = 0;
#pragma unroll 1
  for (int i = 0; i < plan.count * plan.count; ++i) {
    const index_t length = plan.cuts[i + plan.count] - plan.cuts[i];
    if (length < 0) return 0;
    if (length > 0) waiting.push({plan.cuts[i], length, goal});
    goal += length;
  }
  return waiting.count();
}

/// One thread plans the moves that fill a slab. It is a template so that only files that sort compile it.
template <class Plan>
__global__ void plan_slab_kernel(Plan plan, int slab) {
  const int listed = slab == 0 ? gpu::list_pieces(plan) : *plan.waiting.count;
  const index_t end = plan.begin(slab + 1);
  piece_writer waiting(plan.waiting), foreign(plan.foreign), gathered(plan.gathered), evicted(plan.evicted);
#pragma unroll 1
  for (int i = 0; i < listed; ++i) {
    const slab_piece piece = plan.waiting.pieces[i];
    if (piece.at == piece.goal) continue;
    if (piece.goal < end) {
      gathered.push(piece);
    } else if (piece.at < end) {
      foreign.push(piece);
    } else {
      waiting.push(piece);
    }
  }

  const slab_piece* next_hole = plan.gathered.pieces;
  slab_piece hole{};
#pragma unroll 1
  for (int i = 0; i < foreign.count(); ++i) {
    for (slab_piece rest = plan.foreign.pieces[i]; rest.length > 0;) {
      while (hole.length == 0 || hole.at < end) hole = *next_hole++;
      const index_t length = detail::min(rest.length, hole.length);
      evicted.push({rest.at, length, hole.at});
      waiting.push({hole.at, length, rest.goal});
      rest = {rest.at + length, rest.length - length, rest.goal + length};
      hole = {hole.at + length, hole.length - length, 0};
    }
  }
}

/// Moves the rows of a list's pieces. `from_buffer` or `to_buffer` replaces one side by a piece's place in the buffer,
/// which is its goal less `first`.
template <class Items>
__global__ void __launch_bounds__(block_size) move_pieces_kernel(Items items, piece_list list, value_t<Items>* buffer,
                                                                 index_t first, bool from_buffer, bool to_buffer) {
  using T = value_t<Items>;
  constexpr int held = detail::clamp<int>(tuning::thread_load_bytes / sizeof(T), 1, 16), tile = held * block_size;
  index_t skipped = index_t{block_index()} * tile;  // the blocks take turns at the tiles, across all pieces
#pragma unroll 1
  for (int p = 0; p < *list.count; ++p) {
    const slab_piece piece = list.pieces[p];
    T* const buffered = buffer + (piece.goal - first);
    // The tiles start so far before the piece that each warp writes whole cache lines.
    const index_t lead = (to_buffer ? piece.goal - first : piece.goal) % warp_size;
#pragma unroll 1
    for (; skipped < lead + piece.length; skipped += index_t{block_count()} * tile) {
      uninitialized<T> rows[held];
      const index_t start = skipped + thread_index() - lead;
      const auto left = static_cast<int>(detail::min<index_t>(piece.length - start, tile));
#pragma unroll
      for (int k = 0; k < held; ++k) {
        if (k * block_size >= left || (k == 0 && start < 0)) continue;
        if (from_buffer) {
          rows[k] = gpu::copy_of(buffered, start + k * block_size);
        } else {
          rows[k] = gpu::copy_of(items, piece.at + start + k * block_size);
        }
      }
#pragma unroll
      for (int k = 0; k < held; ++k) {
        if (k * block_size >= left || (k == 0 && start < 0)) continue;
        if (to_buffer) {
          gpu::put<true>(buffered, start + k * block_size, rows[k]);
        } else {
          gpu::put<true>(items, piece.goal + start + k * block_size, rows[k]);
        }
      }
    }
    skipped -= detail::round_up<index_t>(lead + piece.length, tile);
  }
}

/// Fills one slab of a column, as `plan_slab_kernel` has planned.
template <class Items>
void enqueue_slab_moves(const call_scope& call, const Items& items, const slab_plan& plan, int slab, void* buffer) {
  constexpr auto kernel = &move_pieces_kernel<Items>;
  const auto move = [&](const piece_list& list, bool from_buffer, bool to_buffer) {
    gpu::launch(kernel, call, tuning::slab_move_waves * gpu::resident_blocks<kernel>(), 0, items, list,
                static_cast<value_t<Items>*>(buffer), plan.begin(slab), from_buffer, to_buffer);
  };
  move(plan.gathered, false, true);
  move(plan.evicted, false, false);
  move(plan.gathered, true, false);
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
