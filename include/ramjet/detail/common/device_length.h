// A range's length that is known only when the work runs, since it follows from a count in memory.
#pragma once

#include <ramjet/detail/config.h>

#include <type_traits>

namespace ramjet::detail {

/// In place of a count: the length is the capacity.
struct no_count {};

/// A length of up to `capacity` that follows from `*count` when the kernel runs. Kernels accept 0 from one of these.
template <class Count>
struct device_length {
  Count count;
  index_t capacity;
  index_t full = 0;  // the count that stands for the capacity; the two differ if counting began at another item

  template <class Integer>
  RAMJET_HOST_DEVICE index_t given(Integer value) const {
    const std::uint64_t counted = value > 0 ? static_cast<std::uint64_t>(value) : 0;
    const index_t missing = full - static_cast<index_t>(detail::min(counted, static_cast<std::uint64_t>(full)));
    return detail::max<index_t>(capacity - missing, 0);
  }

  /// The smaller of this length and `most`.
  device_length limited_to(index_t most) const {
    const index_t cut = capacity - detail::clamp<index_t>(most, 0, capacity);
    return {count, capacity - cut, detail::max<index_t>(full - cut, 0)};
  }
};

/// Whether the host cannot know a `Length`.
template <class Length>
concept has_count = !std::is_integral_v<Length> && !std::is_same_v<std::remove_cv_t<Length>, device_length<no_count>>;

}  // namespace ramjet::detail
