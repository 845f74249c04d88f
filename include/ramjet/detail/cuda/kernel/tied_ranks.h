// Ranking each item against all others gives a permutation only if the comparison is a strict weak order. Otherwise
// some items share a rank, and some places stay empty.
#pragma once

#include <ramjet/detail/cuda/thread/indices.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// In a table of which item goes to each place: none does.
inline constexpr std::uint16_t empty_place = UINT16_MAX;

/// Whether any of `count` places is empty. It ends with a barrier.
__device__ inline bool has_empty_place(const std::uint16_t* table, int count) {
  bool found = false;
  for (int i = thread_index(); i < count; i += block_size) found |= table[i] == empty_place;
  return __syncthreads_or(found);
}

/// The block calls `put(i, place)` for each of `count` items, with distinct places in the order of `ranks`.
template <class Put>
__device__ void untie_ranks(const std::uint16_t* ranks, int count, Put put) {
#pragma unroll 1
  for (int i = thread_index(); i < count; i += block_size) {
    int place = 0;
#pragma unroll 4
    for (int other = 0; other < count; ++other) place += ranks[other] < ranks[i] + (other < i ? 1 : 0) ? 1 : 0;
    put(i, place);
  }
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
