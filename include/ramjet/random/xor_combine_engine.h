#pragma once

#include <ramjet/detail/random/engine_support.h>

namespace ramjet::detail {

/// The largest `UInt` of the form (x << x_shift) ^ (y << y_shift), where x <= x_max and y <= y_max.
template <class UInt>
RAMJET_HOST_DEVICE constexpr UInt largest_xor(std::uint64_t x_max, std::size_t x_shift, std::uint64_t y_max,
                                              std::size_t y_shift) {
  if (x_shift < y_shift) return detail::largest_xor<UInt>(y_max, y_shift, x_max, x_shift);
  // Take each bit from x if it can be, since y is then free to supply all the lower ones.
  std::uint64_t x = 0, y = 0;
  for (std::size_t i = 8 * sizeof(UInt); i-- > y_shift;) {
    const std::uint64_t bit = std::uint64_t{1} << i;
    if (i >= x_shift && (x | bit) >> x_shift <= x_max) {
      x |= bit;
    } else if ((y | bit) >> y_shift <= y_max) {
      y |= bit;
    }
  }
  return UInt(x ^ y);
}

}  // namespace ramjet::detail

namespace ramjet::random {

/// The exclusive or of two engines' values, each counted from zero and shifted left.
template <class Engine1, std::size_t S1, class Engine2, std::size_t S2 = 0>
class xor_combine_engine {
  using result1 = typename Engine1::result_type;
  using result2 = typename Engine2::result_type;

 public:
  using base1_type = Engine1;  ///< The first engine.
  using base2_type = Engine2;  ///< The second engine.
  using result_type = std::conditional_t<(sizeof(result1) < sizeof(result2)), result2, result1>;

  static constexpr std::size_t shift1 = S1;  ///< How far left the first engine's values go.
  static constexpr std::size_t shift2 = S2;  ///< The same for the second's.
  static constexpr result_type min = 0;      ///< The least value.
  /// The greatest value.
  static constexpr result_type max =
      detail::largest_xor<result_type>(Engine1::max - Engine1::min, S1, Engine2::max - Engine2::min, S2);

  RAMJET_HOST_DEVICE constexpr xor_combine_engine() : first_(), second_() {}
  RAMJET_HOST_DEVICE constexpr xor_combine_engine(const Engine1& first, const Engine2& second)
      : first_(first), second_(second) {}
  RAMJET_HOST_DEVICE constexpr xor_combine_engine(result_type value)
      : first_(result1(value)), second_(result2(value)) {}

  /// Restarts both engines.
  RAMJET_HOST_DEVICE constexpr void seed() {
    first_.seed();
    second_.seed();
  }
  RAMJET_HOST_DEVICE constexpr void seed(result_type value) {
    first_.seed(result1(value));
    second_.seed(result2(value));
  }

  /// The next value.
  RAMJET_HOST_DEVICE constexpr result_type operator()() {
    const auto x = result_type(first_() - Engine1::min), y = result_type(second_() - Engine2::min);
    return result_type((x << S1) ^ (y << S2));
  }

  /// Skips `count` values, as fast as the two engines do.
  RAMJET_HOST_DEVICE constexpr void discard(unsigned long long count) {
    first_.discard(count);
    second_.discard(count);
  }

  /// The first engine.
  RAMJET_HOST_DEVICE constexpr const Engine1& base1() const { return first_; }
  /// The second engine.
  RAMJET_HOST_DEVICE constexpr const Engine2& base2() const { return second_; }

  friend RAMJET_HOST_DEVICE constexpr bool operator==(const xor_combine_engine& x, const xor_combine_engine& y) {
    return x.first_ == y.first_ && x.second_ == y.second_;
  }
  template <class Char, class Traits>
  friend std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out,
                                                      const xor_combine_engine& e) {
    return detail::write_fields(out, e.first_, e.second_);
  }
  template <class Char, class Traits>
  friend std::basic_istream<Char, Traits>& operator>>(std::basic_istream<Char, Traits>& in, xor_combine_engine& e) {
    return detail::read_fields(in, e.first_, e.second_);
  }

 private:
  Engine1 first_;
  Engine2 second_;
};

}  // namespace ramjet::random

namespace ramjet {
using random::xor_combine_engine;
}  // namespace ramjet
