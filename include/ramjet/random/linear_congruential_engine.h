#pragma once

#include <ramjet/detail/random/engine_support.h>

namespace ramjet::random {

/// The engine x = (A * x + C) mod M, where M = 0 stands for one more than the largest `UInt`.
/// Its state is one word and it skips ahead quickly, so each thread can cheaply have its own part of one sequence.
template <class UInt, UInt A, UInt C, UInt M>
class linear_congruential_engine {
 public:
  using result_type = UInt;

  static constexpr UInt multiplier = A;        ///< Of the state, in each step.
  static constexpr UInt increment = C;         ///< Added to that product.
  static constexpr UInt modulus = M;           ///< Of that sum.
  static constexpr UInt min = C == 0 ? 1 : 0;  ///< The least value.
  static constexpr UInt max = UInt(M - 1u);    ///< The greatest value.
  static constexpr UInt default_seed = 1;      ///< Used if none is given.

  RAMJET_HOST_DEVICE constexpr explicit linear_congruential_engine(UInt value = default_seed) { seed(value); }

  /// Restarts the sequence. A seed that would give only zeros is taken as 1.
  RAMJET_HOST_DEVICE constexpr void seed(UInt value = default_seed) {
    state_ = reduce(value);
    if (state_ == 0 && reduce(C) == 0) state_ = 1;
  }

  /// The next value.
  RAMJET_HOST_DEVICE constexpr UInt operator()() {
    if constexpr (M > 0xffffffff && !power_of_two && C == 0 && A != 0 && M % (A ? A : 1) < M / (A ? A : 1)) {
      // Schrage's method spares a 128-bit division.
      const UInt gain = A * (state_ % (M / A)), loss = (M % A) * (state_ / (M / A));
      return state_ = gain - loss + (gain < loss ? M : 0);
    } else {
      return state_ = multiply_add(reduce(A), state_, reduce(C));
    }
  }

  /// Skips `count` values, in logarithmic time.
  RAMJET_HOST_DEVICE constexpr void discard(unsigned long long count) {
    // x -> a * x + c takes 1, 2, 4, ... steps at once.
    for (UInt a = reduce(A), c = reduce(C); count != 0; count /= 2) {
      if (count % 2 != 0) state_ = multiply_add(a, state_, c);
      if constexpr (C != 0) c = multiply_add(a, c, c);
      a = multiply_add(a, a, 0);
    }
  }

  friend RAMJET_HOST_DEVICE constexpr bool operator==(const linear_congruential_engine& x,
                                                      const linear_congruential_engine& y) {
    return x.state_ == y.state_;
  }
  template <class Char, class Traits>
  friend std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out,
                                                      const linear_congruential_engine& e) {
    return detail::write_fields(out, e.state_);
  }
  template <class Char, class Traits>
  friend std::basic_istream<Char, Traits>& operator>>(std::basic_istream<Char, Traits>& in,
                                                      linear_congruential_engine& e) {
    return detail::read_fields(in, e.state_);
  }

 private:
  static constexpr bool power_of_two = (M & max) == 0;

  RAMJET_HOST_DEVICE static constexpr UInt reduce(UInt x) {
    if constexpr (power_of_two) {
      return x & max;
    } else {
      return x % M;
    }
  }

  // (a * x + c) mod M, for arguments below M.
  RAMJET_HOST_DEVICE static constexpr UInt multiply_add(UInt a, UInt x, UInt c) {
    if constexpr (power_of_two) {
      return UInt((std::uint64_t{a} * x + c) & max);
    } else if constexpr (M == 0x7fffffff) {
      // 2^31 is 1 modulo M, so the high bits fold onto the low ones with no division.
      const std::uint64_t product = std::uint64_t{a} * x + c;
      const std::uint32_t folded = std::uint32_t(product & M) + std::uint32_t(product >> 31);
      const std::uint32_t lowered = folded - std::uint32_t{M};
      return lowered < folded ? lowered : folded;
    } else {
      using wide = std::conditional_t<(std::uint64_t{M} >> 32) == 0, std::uint64_t, __uint128_t>;
      return UInt((wide{a} * x + c) % M);
    }
  }

  UInt state_ = 0;
};

/// Park and Miller's "minimal standard" of 1988; the sequence of `std::minstd_rand0`.
using minstd_rand0 = linear_congruential_engine<std::uint32_t, 16807, 0, 0x7fffffff>;

/// The "minimal standard" with the better multiplier of 1993; the sequence of `std::minstd_rand`.
using minstd_rand = linear_congruential_engine<std::uint32_t, 48271, 0, 0x7fffffff>;

}  // namespace ramjet::random

namespace ramjet {
using random::linear_congruential_engine;
using random::minstd_rand;
using random::minstd_rand0;
}  // namespace ramjet
