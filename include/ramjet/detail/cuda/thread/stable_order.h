// Comparing keys as a stable sort does: those that tie go by their positions.
#pragma once

#include <ramjet/detail/cuda/thread/fetch.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

template <class T>
struct placed {
  uninitialized<T> key;
  index_t position;

  template <class Keys>
  __device__ static placed at(const Keys& keys, index_t position) {
    return {uninitialized<T>::of(gpu::read(keys, position)), position};
  }

  template <class Compare>
  __device__ bool is_ahead_of(placed& other, Compare& less) {
    return position < other.position ? !less(other.key.value, key.value)
                                     : static_cast<bool>(less(key.value, other.key.value));
  }
};

/// The calling lane's keys of a batch, the first of them at position `first`.
template <class Shape, class T>
struct lane_keys {
  static constexpr int count = Shape::rows * Shape::width;
  static constexpr auto all = static_cast<unsigned>((std::uint64_t{1} << count) - 1);
  uninitialized<T> keys[count];
  index_t first;

  template <class Batch>
  __device__ lane_keys(Batch& fetched, index_t position) : first(position) {
#pragma unroll
    for (int i = 0; i < count; ++i) keys[i] = uninitialized<T>::of(fetched(i / Shape::width, i % Shape::width));
  }

  /// A bit for each key that is ahead of `pivot`. Only the batch that has the pivot needs both comparisons.
  template <class Compare>
  __device__ unsigned ahead_of(placed<T>& pivot, Compare& less) {
    const auto gap = static_cast<int>(detail::clamp<index_t>(pivot.position - first, 0, Shape::items));
    const int earlier = gap / Shape::pitch * Shape::width + detail::min(gap % Shape::pitch, Shape::width);
    const auto earlier_bits = static_cast<unsigned>((std::uint64_t{1} << earlier) - 1);
    unsigned less_bits = 0, greater_bits = 0;
    if (earlier > 0) {
      gpu::for_range<unroll_for<count, Compare>>(
          0, count, [&](int i) { greater_bits |= less(pivot.key.value, keys[i].value) ? 1U << i : 0U; });
    }
    if (earlier < count) {
      gpu::for_range<unroll_for<count, Compare>>(
          0, count, [&](int i) { less_bits |= less(keys[i].value, pivot.key.value) ? 1U << i : 0U; });
    }
    return (earlier_bits & ~greater_bits) | (~earlier_bits & less_bits);
  }
};

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
