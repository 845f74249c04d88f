// Estimates from a sample how many different keys a range has.
#pragma once

#include <ramjet/detail/common/key_hash.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

/// What a sample of `size` keys held: so many different ones, of which some came once and some twice.
struct key_sample {
  int size = 0, different = 0, once = 0, twice = 0;

  /// Two to four times the root of `n`, up to `most`. If each key has eight items, such a sample holds 16 pairs.
  RAMJET_HOST_DEVICE static int size_for(index_t n, int most) {
    int wanted = 2;
    while (wanted < most && index_t{wanted} * wanted < 4 * n) wanted *= 2;
    return static_cast<int>(detail::min<index_t>(detail::min(wanted, most), n));
  }

  /// Each of `size` equal parts of the range gives one key, from a place that no period of the data would follow.
  RAMJET_HOST_DEVICE static index_t position(int i, index_t part_length) {
    const auto fraction = static_cast<__uint128_t>(detail::scramble(static_cast<std::uint64_t>(i) + 1));
    return i * part_length + static_cast<index_t>(fraction * static_cast<std::uint64_t>(part_length) >> 64);
  }

  /// Takes in a key that has been seen `before` times.
  RAMJET_HOST_DEVICE void count(int before) {
    different += before == 0;
    once += (before == 0) - (before == 1);
    twice += (before == 1) - (before == 2);
  }

  /// Chao's estimate. It is close for keys that are equally common, and too low for others.
  RAMJET_HOST_DEVICE index_t expected_keys() const { return different + index_t{once} * once / (2 * twice + 2); }
};

}  // namespace ramjet::detail
RAMJET_DETAIL_END
