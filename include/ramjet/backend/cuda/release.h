// Gives back all the memory that the library keeps for later calls.
#pragma once

#include <ramjet/backend/cuda/context.h>
#include <ramjet/backend/cuda/transfer.h>

namespace ramjet::detail::gpu {

/// What a call has borrowed is on no shelf, so it stays.
inline void release_memory() {
  check(cudaDeviceSynchronize(), "cudaDeviceSynchronize");
  shelf<result_slot>::of_current_context().discard([](const result_slot&) { return true; });
  shelf<staging_lane>::of_current_context().discard([](const staging_lane&) { return true; });
  shelf<cached_board>::of_current_context().discard([](const cached_board& each) { return each.is_idle(); });
  shelf<stream_event>::of_current_context().discard([](const stream_event&) { return true; });
  graph_block::free_unheld();
  if (cudaMemPool_t pool = current_pool()) {
    check(cudaMemPoolTrimTo(pool, 0), "cudaMemPoolTrimTo");
    check(cudaDeviceGraphMemTrim(current_device()), "cudaDeviceGraphMemTrim");
  }
}

}  // namespace ramjet::detail::gpu
