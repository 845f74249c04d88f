// Reorders a few items in place, with one launch. Every block loads all the items, and each of its warps works out the
// move of one. The last block gathers the moves, by when all have read their input, and carries them out.
#pragma once

#include <ramjet/detail/cuda/block/shared_span.h>
#include <ramjet/detail/cuda/grid/tile_state.h>
#include <ramjet/detail/cuda/kernel/tied_ranks.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// The most items that may be rearranged. Shared memory holds them, and a position for each.
template <class T>
inline constexpr int rearrange_limit =
    detail::min<int>(tuning::ranked_items, tuning::tile_bytes / (sizeof(T) + sizeof(std::uint16_t)));

struct block_moves {
  std::uint16_t of_warp[block_warps];
};

/// `move(items, i)`, called by a whole warp, tells lane 0 where item `i` goes or, with `gives_source`, which goes
/// there.
template <class Items, class Move>
__global__ void __launch_bounds__(block_size) rearrange_kernel(Items items, int n, Move move, tile_state states) {
  __shared__ uninitialized<block_moves> moves;
  span_loads<> loads;
  const auto held = loads.start(items, 0, n);
  const int last = block_count() - 1;
  std::uint16_t* const table = &gpu::positions_after(held, n)[0].value;  // the last block's: each place's item
  if constexpr (!Move::gives_source) {
    for (int i = thread_index(); block_index() == last && i < n; i += block_size) table[i] = empty_place;
    loads.finish();
  }
  if (const int own = block_index() * block_warps + warp_index(); own < n) {
    const int other = move(held, own);
    if (lane_index() == 0) moves.value.of_warp[warp_index()] = static_cast<std::uint16_t>(other);
  }
  Move::gives_source ? loads.finish() : __syncthreads();

  if (block_index() < last) {
    if (thread_index() == 0) descriptor<block_moves>(states, block_index()).publish(tile_status::partial, moves);
    return;
  }
  const auto for_each_move = [&](auto visit) {
    for (int block = thread_index(); block <= last; block += block_size) {
      uninitialized<block_moves> theirs = moves;
      while (block < last && descriptor<block_moves>(states, block).poll(theirs) == tile_status::invalid) continue;
#pragma unroll
      for (int warp = 0; warp < block_warps; ++warp) {
        if (const int own = block * block_warps + warp; own < n) visit(own, theirs.value.of_warp[warp]);
      }
    }
    __syncthreads();
  };
  const auto note_for_own = [&](int own, std::uint16_t other) { table[own] = other; };

  if constexpr (Move::gives_source) {
    for_each_move(note_for_own);
  } else {
    for_each_move([&](int own, std::uint16_t place) { table[place] = static_cast<std::uint16_t>(own); });
    if (gpu::has_empty_place(table, n)) {
      for_each_move(note_for_own);
      return gpu::untie_ranks(table, n, [&](int own, int place) { gpu::put<true>(items, place, held[own]); });
    }
  }
  for (int i = thread_index(); i < n; i += block_size) gpu::put<true>(items, i, held[table[i]]);
}

/// Takes from 1 to `rearrange_limit` items.
template <class Items, class Move>
void enqueue_rearrange(const call_scope& call, const Items& items, int n, const Move& move) {
  const int blocks = detail::ceil_div(n, block_warps);
  const std::size_t bytes =
      static_cast<std::size_t>(n) * (sizeof(value_t<Items>) + sizeof(std::uint16_t)) + 2 * span_gap;
  gpu::launch(&rearrange_kernel<Items, Move>, call, blocks, bytes, items, n, move,
              gpu::descriptors_for(call, blocks, sizeof(block_moves)));
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
