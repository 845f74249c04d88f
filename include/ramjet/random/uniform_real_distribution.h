#pragma once

#include <ramjet/detail/random/distribution_support.h>

#include <cmath>

namespace ramjet::random {

/// Real numbers spread evenly over [a, b). Each takes one draw, so it has no more random bits than the engine gives.
template <class Real = double>
class uniform_real_distribution : public detail::distribution_base<uniform_real_distribution<Real>, Real> {
  using base = detail::distribution_base<uniform_real_distribution, Real>;

 public:
  using typename base::param_type;

  RAMJET_HOST_DEVICE constexpr explicit uniform_real_distribution(Real low = 0, Real high = 1) : base(low, high) {}
  RAMJET_HOST_DEVICE constexpr explicit uniform_real_distribution(const param_type& both)
      : base(both.first, both.second) {}

  /// The next value.
  template <class Engine>
  RAMJET_HOST_DEVICE Real operator()(Engine& engine) {
    return (*this)(engine, this->param());
  }

  /// The next value, with other parameters for this call alone.
  template <class Engine>
  RAMJET_HOST_DEVICE Real operator()(Engine& engine, const param_type& both) {
    const Real x = detail::draw_between(engine, both.first, both.second);
    if constexpr (std::is_floating_point_v<Real>) {
      // The highest draws can round up to b, which is outside the range.
      if (x >= both.second && both.first < both.second) return std::nextafter(both.second, both.first);
    }
    return x;
  }

  /// The lower end of the range.
  RAMJET_HOST_DEVICE constexpr Real a() const { return this->param().first; }
  /// The upper end.
  RAMJET_HOST_DEVICE constexpr Real b() const { return this->param().second; }
  /// The same as `a()`.
  RAMJET_HOST_DEVICE constexpr Real min() const { return a(); }
  /// The same as `b()`.
  RAMJET_HOST_DEVICE constexpr Real max() const { return b(); }
};

}  // namespace ramjet::random

namespace ramjet {
using random::uniform_real_distribution;
}  // namespace ramjet
