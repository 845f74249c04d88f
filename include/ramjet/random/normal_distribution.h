#pragma once

#include <ramjet/random/uniform_real_distribution.h>

#include <cmath>

namespace ramjet::detail {

// The method is a template argument of each call, so files from different compilers never share a definition.
struct by_inversion {};
struct by_box_muller {};
#ifdef __CUDACC__
using normal_method = by_inversion;
#else
using normal_method = by_box_muller;
#endif

}  // namespace ramjet::detail

namespace ramjet::random {

/// The Gaussian distribution. As in Thrust, the values depend on the compiler: a CUDA compiler inverts the
/// distribution function, one draw a value, on host and device alike; others use Box and Muller's pairs.
template <class Real = double>
class normal_distribution : public detail::distribution_base<normal_distribution<Real>, Real> {
  using base = detail::distribution_base<normal_distribution, Real>;

 public:
  using typename base::param_type;

  RAMJET_HOST_DEVICE constexpr explicit normal_distribution(Real mu = 0, Real sigma = 1) : base(mu, sigma) {}
  RAMJET_HOST_DEVICE constexpr explicit normal_distribution(const param_type& both) : base(both.first, both.second) {}

  /// The next value.
  template <class Engine, class Method = detail::normal_method>
  RAMJET_HOST_DEVICE Real operator()(Engine& engine) {
    return (*this)(engine, this->param());
  }

  /// The next value, with other parameters for this call alone.
  template <class Engine, class Method = detail::normal_method>
  RAMJET_HOST_DEVICE Real operator()(Engine& engine, const param_type& both) {
    return sample(Method{}, engine, both.first, both.second);
  }

  /// Makes later values independent of earlier draws.
  RAMJET_HOST_DEVICE constexpr void reset() { has_spare_ = false; }

  /// The centre of the bell.
  RAMJET_HOST_DEVICE constexpr Real mean() const { return this->param().first; }
  /// The standard deviation.
  RAMJET_HOST_DEVICE constexpr Real stddev() const { return this->param().second; }

  /// The lowest `Real`.
  RAMJET_HOST_DEVICE constexpr Real min() const { return -largest; }
  /// The greatest `Real`.
  RAMJET_HOST_DEVICE constexpr Real max() const { return largest; }

 private:
  static constexpr Real largest = std::numeric_limits<Real>::max();

#ifdef __CUDACC__
  template <class Engine>
  RAMJET_HOST_DEVICE Real sample(detail::by_inversion, Engine& engine, Real mu, Real sigma) {
    // Measure from the nearer end of the engine's range, where floating point is dense, so both tails are as fine.
    const auto drawn = detail::draw(engine);
    constexpr auto top = decltype(detail::draw(engine))(detail::largest_draw<Engine>);
    constexpr Real step = Real(1.0 / double(top));
    const bool upper = drawn > top / 2;
    const Real tail = Real(upper ? top - drawn : drawn) * step + step / 2;
    return mu + sigma * Real(upper ? 1.4142135623730951 : -1.4142135623730951) * ::erfcinv(2 * tail);
  }
#else
  template <class Engine>
  Real sample(detail::by_box_muller, Engine& engine, Real mu, Real sigma) {
    has_spare_ = !has_spare_;
    if (!has_spare_) return mu + sigma * spare_;
    uniform_real_distribution<Real> unit;
    const Real angle = Real(6.283185307179586) * unit(engine);
    const Real radius = std::sqrt(-2 * std::log(1 - unit(engine)));
    spare_ = radius * std::sin(angle);
    return mu + sigma * (radius * std::cos(angle));
  }
#endif

  // Present under every compiler, so that all agree on the layout.
  Real spare_ = 0;
  bool has_spare_ = false;
};

}  // namespace ramjet::random

namespace ramjet {
using random::normal_distribution;
}  // namespace ramjet
