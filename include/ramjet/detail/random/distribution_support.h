// What the distributions share. Not for users.
#pragma once

#include <ramjet/detail/random/engine_support.h>

#include <cuda/std/utility>

namespace ramjet::detail {

/// The largest value of `draw`.
template <class Engine>
inline constexpr std::uint64_t largest_draw = std::uint64_t(Engine::max) - std::uint64_t(Engine::min);

/// The engine's next value, counted from zero, in a type no wider than it needs: 64 bits are slow in kernels.
template <class Engine>
RAMJET_HOST_DEVICE auto draw(Engine& engine) {
  using word = std::conditional_t<(largest_draw<Engine> >> 32) == 0, std::uint32_t, std::uint64_t>;
  return word(word(engine()) - word(Engine::min));
}

/// One draw scaled to [low, high]. Only rounding reaches `high`.
template <class Real, class Engine>
RAMJET_HOST_DEVICE Real draw_between(Engine& engine, Real low, Real high) {
  const Real fraction = Real(detail::draw(engine)) / (Real(largest_draw<Engine>) + Real(1));
  return fraction * (high - low) + low;
}

namespace exposed {

/// The two parameters of a distribution, by which it is compared, written and read.
template <class Distribution, class T>
class distribution_base {
 public:
  using result_type = T;
  using param_type = ::cuda::std::pair<T, T>;

  /// Reads or replaces both parameters.
  RAMJET_HOST_DEVICE constexpr param_type param() const { return param_; }
  RAMJET_HOST_DEVICE constexpr void param(const param_type& both) { param_ = both; }

  /// Makes later values independent of earlier draws.
  RAMJET_HOST_DEVICE constexpr void reset() {}

  friend RAMJET_HOST_DEVICE constexpr bool operator==(const Distribution& x, const Distribution& y) {
    return x.param() == y.param();
  }
  template <class Char, class Traits>
  friend std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out, const Distribution& d) {
    return detail::write_fields(out, d.param().first, d.param().second);
  }
  template <class Char, class Traits>
  friend std::basic_istream<Char, Traits>& operator>>(std::basic_istream<Char, Traits>& in, Distribution& d) {
    param_type both = d.param();
    if (detail::read_fields(in, both.first, both.second)) d.param(both);
    return in;
  }

 protected:
  RAMJET_HOST_DEVICE constexpr distribution_base(T first, T second) : param_(first, second) {}

 private:
  param_type param_;
};

}  // namespace exposed

}  // namespace ramjet::detail
