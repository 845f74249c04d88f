// Keeps a count from wrapping round in an output that is too narrow for it.
#pragma once

#include <ramjet/detail/base/error.h>
#include <ramjet/detail/base/numbers.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

/// The largest count that a `T` can hold. A real has no limit: it rounds a count, and does not wrap.
template <class T>
inline constexpr index_t largest_count = INT64_MAX;
template <integer_number T>
  requires(value_bits<T> < 63)
inline constexpr index_t largest_count<T> = (index_t{1} << value_bits<T>)-1;

template <class Output>
inline constexpr index_t count_limit = largest_count<stored_number_t<Output>>;

RAMJET_HOST_DEVICE inline void fail_count() {
  detail::fail<std::overflow_error>("a count does not fit in the type of its output. Use a wider one.");
}

/// Passes a count on, and fails if it is above `Limit`. Given `overflowed`, it sets that flag for the host instead.
template <index_t Limit>
struct check_count {
  using only_reads = void;
  bool* overflowed = nullptr;

  RAMJET_HOST_DEVICE index_t operator()(index_t count) const {
    if (count <= Limit) return count;
    if (!overflowed) detail::fail_count();
    *overflowed = true;
    return Limit;
  }
};

}  // namespace ramjet::detail
RAMJET_DETAIL_END
