#pragma once

#include <ramjet/detail/random/distribution_support.h>

#include <cmath>

namespace ramjet::detail {

template <class T>
inline constexpr T largest_value = std::numeric_limits<T>::max();

/// A number in [0, last], every one equally likely, from as many draws as that takes.
template <class Engine>
RAMJET_HOST_DEVICE std::uint64_t draw_exactly(Engine& engine, std::uint64_t last) {
  // Each draw yields one digit. Leaving it a little narrower than the engine makes rejections rare.
  constexpr std::uint64_t top = largest_draw<Engine>;
  constexpr int digit_bits = top >> 36 ? 32 : top >> 26 ? 22 : top >> 20 ? 16 : top >> 7 ? 4 : 1;
  constexpr std::uint64_t base = std::uint64_t{1} << digit_bits;
  // Take the high bits, since a congruential engine's low ones can have short periods.
  constexpr auto draws_per_digit = decltype(detail::draw(engine))((top - (base - 1)) / base + 1);

  std::uint64_t mask = last;
  for (int shift = 1; shift < 64; shift *= 2) mask |= mask >> shift;
  // The attempts are limited so that an engine stuck on one value, as a badly seeded one can be, hangs no kernel.
  std::uint64_t x = 0;
  for (int attempt = 0; attempt < 128; ++attempt) {
    for (std::uint64_t wanted = mask; wanted != 0; wanted >>= digit_bits) {
      std::uint64_t digit = base;
      for (int retry = 0; retry < 128 && digit >= base; ++retry) digit = detail::draw(engine) / draws_per_digit;
      x = x << digit_bits | digit;
    }
    x &= mask;
    if (x <= last) return x;
  }
  return x & last;
}

/// A number in [low, high].
template <class Int, class Engine>
RAMJET_HOST_DEVICE Int draw_integer(Engine& engine, Int low, Int high) {
  static_assert(sizeof(Int) <= 8, "uniform_int_distribution takes integers of up to 64 bits");
  const std::uint64_t last = std::uint64_t(high) - std::uint64_t(low);
  // Past 2^48 values, a double's rounding begins to show in the low bits.
  if (last > largest_draw<Engine> || last >> 48 != 0)
    return Int(std::uint64_t(low) + detail::draw_exactly(engine, last));

  if constexpr (sizeof(Int) == 8) {
    // Far from zero, a double cannot tell neighbours apart: scale the offset alone.
    if (std::fabs(double(low)) > 0x1p44) {
      const auto offset = std::uint64_t(detail::draw_between(engine, 0.0, double(last) + 1));
      return Int(std::uint64_t(low) + (offset < last ? offset : last));
    }
  }
  // Round down, not towards zero, which would favour 0 and starve a negative `low`.
  const double x = detail::draw_between(engine, double(low), double(high) + 1);
  return x < double(high) ? Int(std::floor(x)) : high;
}

}  // namespace ramjet::detail

namespace ramjet::random {

/// Integers spread evenly over [a, b]. A range of no more values than the engine has, and at most 2^48, takes one
/// draw, so the chances of its values differ by up to one in the engine's range. Wider ones take several and are exact.
template <class Int = int>
class uniform_int_distribution : public detail::distribution_base<uniform_int_distribution<Int>, Int> {
  using base = detail::distribution_base<uniform_int_distribution, Int>;

 public:
  using typename base::param_type;

  RAMJET_HOST_DEVICE constexpr explicit uniform_int_distribution(Int low = 0, Int high = detail::largest_value<Int>)
      : base(low, high) {}
  RAMJET_HOST_DEVICE constexpr explicit uniform_int_distribution(const param_type& both)
      : base(both.first, both.second) {}

  /// The next value.
  template <class Engine>
  RAMJET_HOST_DEVICE Int operator()(Engine& engine) {
    return (*this)(engine, this->param());
  }

  /// The next value, with other parameters for this call alone.
  template <class Engine>
  RAMJET_HOST_DEVICE Int operator()(Engine& engine, const param_type& both) {
    if constexpr (std::is_integral_v<Int>) {
      return detail::draw_integer(engine, both.first, both.second);
    } else {
      // Generic code fills arrays of floats this way, and Thrust lets it.
      return Int(detail::draw_between(engine, double(both.first), double(both.second) + 1));
    }
  }

  /// The lower end of the range.
  RAMJET_HOST_DEVICE constexpr Int a() const { return this->param().first; }
  /// The upper end.
  RAMJET_HOST_DEVICE constexpr Int b() const { return this->param().second; }
  /// The same as `a()`.
  RAMJET_HOST_DEVICE constexpr Int min() const { return a(); }
  /// The same as `b()`.
  RAMJET_HOST_DEVICE constexpr Int max() const { return b(); }
};

}  // namespace ramjet::random

namespace ramjet {
using random::uniform_int_distribution;
}  // namespace ramjet
