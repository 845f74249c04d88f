#pragma once

#include <ramjet/detail/random/engine_support.h>

namespace ramjet::random {

/// Gives the first `R` of every `P` values of `Engine`, which weakens the correlations between them.
template <class Engine, std::size_t P, std::size_t R>
class discard_block_engine {
 public:
  /// The engine that is adapted.
  using base_type = Engine;
  using result_type = typename Engine::result_type;

  static constexpr std::size_t block_size = P;     ///< Values drawn in a round.
  static constexpr std::size_t used_block = R;     ///< Those of them that are given.
  static constexpr result_type min = Engine::min;  ///< The least value.
  static constexpr result_type max = Engine::max;  ///< The greatest value.

  RAMJET_HOST_DEVICE constexpr discard_block_engine() : base_() {}
  RAMJET_HOST_DEVICE constexpr explicit discard_block_engine(const Engine& engine) : base_(engine) {}
  RAMJET_HOST_DEVICE constexpr explicit discard_block_engine(result_type value) : base_(value) {}

  /// Restarts the sequence.
  RAMJET_HOST_DEVICE constexpr void seed() {
    base_.seed();
    used_ = 0;
  }
  RAMJET_HOST_DEVICE constexpr void seed(result_type value) {
    base_.seed(value);
    used_ = 0;
  }

  /// The next value.
  RAMJET_HOST_DEVICE constexpr result_type operator()() {
    if (used_ >= R) {
      base_.discard(P - R);
      used_ = 0;
    }
    ++used_;
    return base_();
  }

  /// Skips `count` values, in linear time.
  RAMJET_HOST_DEVICE constexpr void discard(unsigned long long count) {
    while (count-- != 0) (*this)();
  }

  /// The engine underneath.
  RAMJET_HOST_DEVICE constexpr const Engine& base() const { return base_; }

  friend RAMJET_HOST_DEVICE constexpr bool operator==(const discard_block_engine& x, const discard_block_engine& y) {
    return x.base_ == y.base_ && x.used_ == y.used_;
  }
  template <class Char, class Traits>
  friend std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out,
                                                      const discard_block_engine& e) {
    return detail::write_fields(out, e.base_, e.used_);
  }
  template <class Char, class Traits>
  friend std::basic_istream<Char, Traits>& operator>>(std::basic_istream<Char, Traits>& in, discard_block_engine& e) {
    return detail::read_fields(in, e.base_, e.used_);
  }

 private:
  Engine base_;
  unsigned used_ = 0;
};

}  // namespace ramjet::random

namespace ramjet {
using random::discard_block_engine;
}  // namespace ramjet
