#pragma once

#include <ramjet/detail/base/systems.h>
#include <ramjet/detail/config.h>

#include <atomic>
#include <cstdlib>

namespace ramjet {
namespace detail {

inline constexpr int most_staging_threads = 8;

inline std::atomic<int>& staging_threads() {
  static std::atomic<int> threads = [] {
    const char* setting = std::getenv("RAMJET_STAGING_THREADS");
    char* end = nullptr;
    const long count = setting ? std::strtol(setting, &end, 10) : 0;
    const bool given = end != setting && *end == '\0';
    return given ? static_cast<int>(detail::clamp<long>(count, 0, most_staging_threads)) : most_staging_threads;
  }();
  return threads;
}

}  // namespace detail

namespace cuda {

/// Limits the threads that move large transfers of pageable memory through pinned buffers to `count`, of at most 8.
/// With 0, CUDA does every transfer itself. The environment's RAMJET_STAGING_THREADS sets the first value.
inline void set_staging_threads(int count) {
  ramjet::detail::staging_threads() = ramjet::detail::clamp(count, 0, ramjet::detail::most_staging_threads);
}

}  // namespace cuda
}  // namespace ramjet
