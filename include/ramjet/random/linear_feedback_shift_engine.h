#pragma once

#include <ramjet/detail/random/engine_support.h>

namespace ramjet::random {

/// A Tausworthe engine on words of `W` bits, with the trinomial x^K + x^Q + 1, that moves `S` bits a step.
template <class UInt, std::size_t W, std::size_t K, std::size_t Q, std::size_t S>
class linear_feedback_shift_engine {
 public:
  using result_type = UInt;

  static constexpr std::size_t word_size = W;             ///< The bits in a value.
  static constexpr std::size_t exponent1 = K;             ///< The degree of the feedback trinomial.
  static constexpr std::size_t exponent2 = Q;             ///< The power of its middle term.
  static constexpr std::size_t step_size = S;             ///< How far the register shifts in a draw.
  static constexpr UInt min = 0;                          ///< The least value.
  static constexpr UInt max = detail::low_bits<UInt, W>;  ///< The greatest value.
  static constexpr UInt default_seed = UInt(341);         ///< Used if none is given.

  RAMJET_HOST_DEVICE constexpr explicit linear_feedback_shift_engine(UInt value = default_seed) : state_(value) {}

  /// Restarts the sequence. A seed below 2^(W - K) leaves the register empty, and gives only zeros.
  RAMJET_HOST_DEVICE constexpr void seed(UInt value = default_seed) { state_ = value; }

  /// The next value.
  RAMJET_HOST_DEVICE constexpr UInt operator()() {
    const UInt feedback = UInt((state_ ^ (state_ << Q)) & max);
    const UInt kept = UInt(state_ >> (W - K) << (W - K));
    return state_ = UInt(((kept << S) & max) ^ (feedback >> (K - S)));
  }

  /// Skips `count` values, in linear time.
  RAMJET_HOST_DEVICE constexpr void discard(unsigned long long count) {
    while (count-- != 0) (*this)();
  }

  friend RAMJET_HOST_DEVICE constexpr bool operator==(const linear_feedback_shift_engine& x,
                                                      const linear_feedback_shift_engine& y) {
    return x.state_ == y.state_;
  }
  template <class Char, class Traits>
  friend std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out,
                                                      const linear_feedback_shift_engine& e) {
    return detail::write_fields(out, e.state_);
  }
  template <class Char, class Traits>
  friend std::basic_istream<Char, Traits>& operator>>(std::basic_istream<Char, Traits>& in,
                                                      linear_feedback_shift_engine& e) {
    return detail::read_fields(in, e.state_);
  }

 private:
  UInt state_;
};

}  // namespace ramjet::random

namespace ramjet {
using random::linear_feedback_shift_engine;
}  // namespace ramjet
