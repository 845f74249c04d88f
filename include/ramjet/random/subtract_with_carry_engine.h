#pragma once

#include <ramjet/random/linear_congruential_engine.h>

namespace ramjet::random {

/// Marsaglia and Zaman's engine x[i] = (x[i - S] - x[i - R] - borrow) mod 2^W.
template <class UInt, std::size_t W, std::size_t S, std::size_t R>
class subtract_with_carry_engine {
 public:
  using result_type = UInt;

  static constexpr std::size_t word_size = W;             ///< The bits in a value.
  static constexpr std::size_t short_lag = S;             ///< How far back the nearer operand is.
  static constexpr std::size_t long_lag = R;              ///< How far back the farther one is.
  static constexpr UInt min = 0;                          ///< The least value.
  static constexpr UInt max = detail::low_bits<UInt, W>;  ///< The greatest value.
  static constexpr UInt default_seed = UInt(19780503);    ///< Used if none is given.

  RAMJET_HOST_DEVICE constexpr explicit subtract_with_carry_engine(UInt value = default_seed) { seed(value); }

  /// Restarts the sequence; 0 means the default seed. Each word of state takes one draw of a seeding engine, as in
  /// Thrust. The standard takes two for words over 32 bits, so only narrower engines give its sequence.
  RAMJET_HOST_DEVICE constexpr void seed(UInt value = default_seed) {
    linear_congruential_engine<std::uint64_t, 40014, 0, 2147483563> seeder(value != 0 ? value : default_seed);
    for (UInt& word : ring_) word = UInt(seeder() & max);
    oldest_ = 0;
    borrow_ = ring_[R - 1] == 0;
  }

  /// The next value.
  RAMJET_HOST_DEVICE constexpr UInt operator()() {
    const UInt recent = at(R - S), old = ring_[oldest_];
    const UInt next = UInt((recent - old - UInt(borrow_)) & max);
    borrow_ = recent < old || (recent == old && borrow_);
    ring_[oldest_] = next;
    if (++oldest_ == R) oldest_ = 0;
    return next;
  }

  /// Skips `count` values, in linear time.
  RAMJET_HOST_DEVICE constexpr void discard(unsigned long long count) {
    while (count-- != 0) (*this)();
  }

  friend RAMJET_HOST_DEVICE constexpr bool operator==(const subtract_with_carry_engine& x,
                                                      const subtract_with_carry_engine& y) {
    for (unsigned i = 0; i < R; ++i) {
      if (x.at(i) != y.at(i)) return false;
    }
    return x.borrow_ == y.borrow_;
  }
  template <class Char, class Traits>
  friend std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out,
                                                      const subtract_with_carry_engine& e) {
    for (unsigned i = 0; i < R; ++i) detail::write_fields(out, e.at(i)).put(out.widen(' '));
    return detail::write_fields(out, e.borrow_);
  }
  template <class Char, class Traits>
  friend std::basic_istream<Char, Traits>& operator>>(std::basic_istream<Char, Traits>& in,
                                                      subtract_with_carry_engine& e) {
    subtract_with_carry_engine parsed;
    for (UInt& word : parsed.ring_) detail::read_fields(in, word);
    if (detail::read_fields(in, parsed.borrow_)) e = parsed;
    return in;
  }

 private:
  // The state in order of age, oldest first.
  RAMJET_HOST_DEVICE constexpr UInt at(unsigned i) const {
    return ring_[oldest_ + i < R ? oldest_ + i : oldest_ + i - unsigned{R}];
  }

  UInt ring_[R] = {};
  unsigned oldest_ = 0;
  bool borrow_ = false;
};

/// The engine under `ranlux24`; the sequence of `std::ranlux24_base`.
using ranlux24_base = subtract_with_carry_engine<std::uint32_t, 24, 10, 24>;

/// The engine under `ranlux48`. It is seeded differently from `std::ranlux48_base`.
using ranlux48_base = subtract_with_carry_engine<std::uint64_t, 48, 5, 12>;

}  // namespace ramjet::random

namespace ramjet {
using random::ranlux24_base;
using random::ranlux48_base;
using random::subtract_with_carry_engine;
}  // namespace ramjet
