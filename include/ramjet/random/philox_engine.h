#pragma once

#include <ramjet/detail/random/engine_support.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::random {

/// The counter-based engine of Salmon, Moraes, Dror and Shaw (2011), with the sequences of C++26's
/// `std::philox_engine`. Each block of `N` values is a keyed hash of a counter of `N` words of `W` bits, so the engine
/// jumps anywhere in constant time, and neighbouring seeds or counters give unrelated values. `Constants` are a
/// multiplier and a key increment for each pair of words.
template <class UInt, std::size_t W, std::size_t N, std::size_t Rounds, UInt... Constants>
class philox_engine {
  static_assert((N == 2 || N == 4) && sizeof...(Constants) == N && Rounds > 0,
                "ramjet: a philox_engine has 2 or 4 words, as many constants, and at least one round");
  static_assert(W > 0 && W <= 64 && W <= std::numeric_limits<UInt>::digits, "ramjet: the word size does not fit");
  using word = std::conditional_t<W <= 32, std::uint32_t, std::uint64_t>;  // `uint_fast32_t` has 64 bits
  using wide = std::conditional_t<W <= 32, std::uint64_t, __uint128_t>;
  static constexpr word mask = detail::low_bits<word, W>;

 public:
  using result_type = UInt;

  static constexpr std::size_t word_size = W;                         ///< The bits in each value.
  static constexpr std::size_t word_count = N;                        ///< The values in a block.
  static constexpr std::size_t round_count = Rounds;                  ///< The rounds of the hash.
  static constexpr UInt min = 0;                                      ///< The least value.
  static constexpr UInt max = mask;                                   ///< The greatest value.
  static constexpr UInt default_seed = static_cast<UInt>(20111115U);  ///< Used if none is given.

  RAMJET_HOST_DEVICE constexpr philox_engine() : philox_engine(default_seed) {}
  RAMJET_HOST_DEVICE constexpr explicit philox_engine(UInt value) { key_[0] = static_cast<word>(value) & mask; }

  /// Restarts the sequence, with `value` as the key.
  RAMJET_HOST_DEVICE constexpr void seed(UInt value = default_seed) { *this = philox_engine(value); }

  /// Jumps to the start of a block. The most significant word comes first, so `set_counter({i})` starts stream `i`.
  RAMJET_HOST_DEVICE constexpr void set_counter(const UInt (&counter)[N]) { jump_to(counter); }
  /// The same for a `std::array` or a `cuda::std::array`.
  template <template <class, std::size_t> class Array>
  RAMJET_HOST_DEVICE constexpr void set_counter(const Array<UInt, N>& counter) {
    jump_to(counter);
  }

  /// The next value.
  RAMJET_HOST_DEVICE constexpr UInt operator()() {
    if (++index_ == N) {
      next_block();
      index_ = 0;
    }
    word value = block_[0];  // a variable index would move the engine from registers to local memory
    for (std::size_t i = 1; i < N; ++i) value = index_ == i ? block_[i] : value;
    return static_cast<UInt>(value);
  }

  /// Skips `count` values, in constant time.
  RAMJET_HOST_DEVICE constexpr void discard(unsigned long long count) {
    const unsigned long long within = index_ + count % N, blocks = count / N + within / N;
    index_ = static_cast<unsigned>(within % N);
    if (blocks == 0) return;
    add_to_counter(blocks - 1);
    next_block();
  }

  friend RAMJET_HOST_DEVICE constexpr bool operator==(const philox_engine& x, const philox_engine& y) {
    bool same = x.index_ == y.index_;
    for (std::size_t i = 0; i < N; ++i) same = same && x.counter_[i] == y.counter_[i] && x.key_[i / 2] == y.key_[i / 2];
    return same;
  }
  template <class Char, class Traits>
  friend std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out, const philox_engine& e) {
    return with_fields(e, [&](const auto&... fields) -> auto& { return detail::write_fields(out, fields...); });
  }
  template <class Char, class Traits>
  friend std::basic_istream<Char, Traits>& operator>>(std::basic_istream<Char, Traits>& in, philox_engine& e) {
    philox_engine read;
    with_fields(read, [&](auto&... fields) -> auto& { return detail::read_fields(in, fields...); });
    if (read.index_ >= N) in.setstate(std::basic_istream<Char, Traits>::failbit);
    if (!in) return in;
    for (word& each : read.counter_) {  // the current block came from the counter before this one
      each = (each - 1) & mask;
      if (each != mask) break;
    }
    read.next_block();
    e = read;
    return in;
  }

 private:
  template <class Engine, class F>
  static auto& with_fields(Engine& e, F f) {
    if constexpr (N == 2) {
      return f(e.key_[0], e.counter_[0], e.counter_[1], e.index_);
    } else {
      return f(e.key_[0], e.key_[1], e.counter_[0], e.counter_[1], e.counter_[2], e.counter_[3], e.index_);
    }
  }

  template <class Words>
  RAMJET_HOST_DEVICE constexpr void jump_to(const Words& counter) {
    for (std::size_t i = 0; i < N; ++i) counter_[i] = static_cast<word>(counter[N - 1 - i]) & mask;
    index_ = N - 1;
  }

  RAMJET_HOST_DEVICE constexpr void add_to_counter(unsigned long long amount) {
    wide carry = amount;
    for (word& each : counter_) {
      carry += each;
      each = static_cast<word>(carry) & mask;
      carry >>= W;
    }
  }

  /// Hashes the counter into `block_`, and steps the counter.
  RAMJET_HOST_DEVICE constexpr void next_block() {
    constexpr word constants[] = {static_cast<word>(Constants)...};
    for (std::size_t i = 0; i < N; ++i) block_[i] = counter_[i];
    for (word round = 0; round < Rounds; ++round) {
      word mixed[N] = {};
      for (std::size_t i = 0; i < N; i += 2) {
        const wide product = wide{block_[N - 2 - i]} * constants[i];
        const word key = (key_[i / 2] + round * constants[i + 1]) & mask;
        mixed[i] = static_cast<word>(product >> W) ^ key ^ block_[i + 1];
        mixed[i + 1] = static_cast<word>(product) & mask;
      }
      for (std::size_t i = 0; i < N; ++i) block_[i] = mixed[i];
    }
    add_to_counter(1);
  }

  word key_[N / 2] = {}, counter_[N] = {}, block_[N] = {};  // the least significant word comes first
  unsigned index_ = N - 1;                                  // of the last value taken from `block_`
};

/// Philox on four 32-bit words; the sequence of `std::philox4x32`.
using philox4x32 = philox_engine<std::uint_fast32_t, 32, 4, 10, 0xCD9E8D57, 0x9E3779B9, 0xD2511F53, 0xBB67AE85>;

/// Philox on four 64-bit words; the sequence of `std::philox4x64`.
using philox4x64 = philox_engine<std::uint_fast64_t, 64, 4, 10, 0xCA5A826395121157, 0x9E3779B97F4A7C15,
                                 0xD2E7470EE14C6C93, 0xBB67AE8584CAA73B>;

}  // namespace ramjet::random

namespace ramjet {
using random::philox4x32;
using random::philox4x64;
using random::philox_engine;
}  // namespace ramjet
RAMJET_DETAIL_END
