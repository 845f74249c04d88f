// How much shared memory a block should take on the current card.
#pragma once

#include <ramjet/detail/cuda/resources/status.h>
#include <ramjet/detail/cuda/thread/indices.h>
#include <ramjet/detail/cuda/tuning.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

inline multiprocessor current_multiprocessor() {
  thread_local int known_device = -1;
  thread_local multiprocessor known{};
  if (const int device = current_device(); device != known_device) {
    known = {device_attribute(cudaDevAttrMaxSharedMemoryPerMultiprocessor),
             device_attribute(cudaDevAttrMaxThreadsPerMultiProcessor)};
    known_device = device;
  }
  return known;
}

/// `tile_budget` of the current card, up to what a launch may take without asking.
inline std::size_t tile_budget(int blocks) {
  return detail::min<std::size_t>(gpu::current_multiprocessor().tile_budget(blocks), tuning::tile_bytes);
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
