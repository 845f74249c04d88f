// The position of a `counting_iterator` of reals.
#pragma once

#include <ramjet/detail/base/numbers.h>
#include <ramjet/detail/config.h>

#include <cuda/std/limits>

#include <type_traits>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

/// A start and an exact number of steps from it. Their sum is rounded, so it alone could not give exact distances.
template <class T>
struct real_count {
  using wide = std::conditional_t<std::is_same_v<T, long double>, T, double>;

  T start;
  index_t steps = 0;

  /// A half float converts only by way of `float`.
  RAMJET_HOST_DEVICE static wide widened(T x) {
    return static_cast<wide>(static_cast<std::conditional_t<std::is_class_v<T>, float, T>>(x));
  }

  RAMJET_HOST_DEVICE T value() const {
    return steps == 0 ? start : static_cast<T>(widened(start) + static_cast<wide>(steps));
  }

  RAMJET_HOST_DEVICE void operator++() { ++steps; }
  RAMJET_HOST_DEVICE void operator--() { --steps; }
  RAMJET_HOST_DEVICE void operator+=(index_t n) { steps += n; }

  /// Starts that are meant to be a whole number apart, such as 0.1 and 4.1, may round to slightly less: hence `slack`.
  RAMJET_HOST_DEVICE index_t operator-(const real_count& other) const {
    const wide a = widened(start), b = widened(other.start), gap = a - b;
    if (!(gap < 0 || gap > 0)) return steps - other.steps;  // equal starts, which may be infinite
    const wide larger = detail::max(detail::max(a, -a), detail::max(b, -b));
    const wide slack = detail::min(larger * widened(::cuda::std::numeric_limits<T>::epsilon()), wide(0.25));
    return static_cast<index_t>(gap < 0 ? gap - slack : gap + slack) + (steps - other.steps);
  }
};

}  // namespace ramjet::detail
RAMJET_DETAIL_END
