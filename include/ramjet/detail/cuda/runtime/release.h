// Gives back all the memory that the library keeps for later calls.
#pragma once

#include <ramjet/detail/cuda/resources/transfer.h>
#include <ramjet/detail/cuda/runtime/call_scope.h>

namespace ramjet::detail::gpu {

/// Items that calls have leased are on no free list, so they stay.
inline void release_memory() {
  check(cudaDeviceSynchronize(), "cudaDeviceSynchronize");
  free_list<result_slot>::of_current_context().discard([](const result_slot&) { return true; });
  free_list<staging_lane>::of_current_context().discard([](const staging_lane&) { return true; });
  free_list<cached_tile_state>::of_current_context().discard(
      [](const cached_tile_state& each) { return each.is_idle(); });
  free_list<stream_event>::of_current_context().discard([](const stream_event&) { return true; });
  graph_block::free_unheld();
  static_cast<void>(vector_cache::kept_empty{});
  if (cudaMemPool_t pool = current_pool()) {
    check(cudaMemPoolTrimTo(pool, 0), "cudaMemPoolTrimTo");
    check(cudaDeviceGraphMemTrim(current_device()), "cudaDeviceGraphMemTrim");
  }
}

}  // namespace ramjet::detail::gpu
