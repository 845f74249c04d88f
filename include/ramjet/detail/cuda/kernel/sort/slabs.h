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

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// Rows that are at one place, and go to another.
struct slab_piece {
  index_t at, length, goal;
};

struct piece_list {
  slab_piece* pieces;
  int* count;

  __device__ void push(const slab_piece& piece) const { pieces[(*count)++] = piece; }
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

/// A block of one thread finds each row of `cuts`, as `multiway_merge_path` does for a few runs.
template <class Keys, class Compare>
__global__ void cut_slabs_kernel(Keys keys, Compare less, slab_plan plan) {
  index_t* const at = plan.cuts + block_index() * plan.count;
  index_t wanted = plan.begin(block_index());
#pragma unroll 1
  for (int r = 0; r < plan.count; ++r) at[r] = plan.begin(r);
  for (index_t step = index_t{1} << (63 - __clzll(wanted / plan.count + 1)); step > 0; step /= 2) {
    for (; wanted > plan.count * (step - 1); wanted -= step) {
      int best = -1;
#pragma unroll 1
      for (int r = 0; r < plan.count; ++r) {
        if (at[r] + step > plan.begin(r + 1)) continue;
        if (best < 0 || detail::comes_before(less, keys, at[r] + step - 1, keys, at[best] + step - 1)) best = r;
      }
      at[best] += step;
    }
  }
}

/// Lists the pieces between the cuts. If those cross, the comparison is no order, and all rows stay where they are.
__device__ inline void list_pieces(const slab_plan& plan) {
  *plan.waiting.count = 0;
  index_t goal = 0;
#pragma unroll 1
  for (int i = 0; i < plan.count * plan.count; ++i) {
    const index_t length = plan.cuts[i + plan.count] - plan.cuts[i];
    if (length < 0) return static_cast<void>(*plan.waiting.count = 0);
    if (length > 0) plan.waiting.push({plan.cuts[i], length, goal});
    goal += length;
  }
}

/// One thread plans the moves that fill a slab. It is a template so that only files that sort compile it.
template <class Plan>
__global__ void plan_slab_kernel(Plan plan, int slab) {
  if (slab == 0) gpu::list_pieces(plan);
  const index_t end = plan.begin(slab + 1);
  const int listed = *plan.waiting.count;
  *plan.waiting.count = *plan.foreign.count = *plan.gathered.count = *plan.evicted.count = 0;
#pragma unroll 1
  for (int i = 0; i < listed; ++i) {
    const slab_piece piece = plan.waiting.pieces[i];
    if (piece.at != piece.goal)
      (piece.goal < end ? plan.gathered : piece.at < end ? plan.foreign : plan.waiting).push(piece);
  }

  const slab_piece* next_hole = plan.gathered.pieces;
  slab_piece hole{};
#pragma unroll 1
  for (int i = 0; i < *plan.foreign.count; ++i) {
    for (slab_piece rest = plan.foreign.pieces[i]; rest.length > 0;) {
      while (hole.length == 0 || hole.at < end) hole = *next_hole++;
      const index_t length = detail::min(rest.length, hole.length);
      plan.evicted.push({rest.at, length, hole.at});
      plan.waiting.push({hole.at, length, rest.goal});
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
  constexpr int held = detail::clamp<int>(tuning::thread_load_bytes / sizeof(T), 1, 8), tile = held * block_size;
  index_t skipped = index_t{block_index()} * tile;  // the blocks take turns at the tiles, across all pieces
#pragma unroll 1
  for (int p = 0; p < *list.count; ++p) {
    const slab_piece piece = list.pieces[p];
    T* const buffered = buffer + (piece.goal - first);
#pragma unroll 1
    for (; skipped < piece.length; skipped += index_t{block_count()} * tile) {
      uninitialized<T> rows[held];
      const index_t start = skipped + thread_index();
      const auto left = static_cast<int>(detail::min<index_t>(piece.length - start, tile));
#pragma unroll
      for (int k = 0; k < held; ++k) {
        if (k * block_size >= left) continue;
        if (from_buffer) {
          rows[k] = gpu::copy_of(buffered, start + k * block_size);
        } else {
          rows[k] = gpu::copy_of(items, piece.at + start + k * block_size);
        }
      }
#pragma unroll
      for (int k = 0; k < held; ++k) {
        if (k * block_size >= left) continue;
        if (to_buffer) {
          gpu::put<true>(buffered, start + k * block_size, rows[k]);
        } else {
          gpu::put<true>(items, piece.goal + start + k * block_size, rows[k]);
        }
      }
    }
    skipped -= detail::round_up<index_t>(piece.length, tile);
  }
}

/// Fills one slab of a column, as `plan_slab_kernel` has planned.
template <class Items>
void enqueue_slab_moves(const call_scope& call, const Items& items, const slab_plan& plan, int slab, void* buffer) {
  constexpr auto kernel = &move_pieces_kernel<Items>;
  const auto move = [&](const piece_list& list, bool from_buffer, bool to_buffer) {
    gpu::launch(kernel, call, gpu::resident_blocks<kernel>(), 0, items, list, static_cast<value_t<Items>*>(buffer),
                plan.begin(slab), from_buffer, to_buffer);
  };
  move(plan.gathered, false, true);
  move(plan.evicted, false, false);
  move(plan.gathered, true, false);
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
