// The random choices of one case of a property test. All of them follow from its seed.
#pragma once

#include "testing.h"

#include <bit>

namespace properties {

class draws {
 public:
  draws(u64 seed, i64 largest) : state_(mix(seed)), largest_(largest) {}

  u64 bits() { return mix(state_++); }
  i64 below(i64 limit) { return static_cast<i64>(bits() % static_cast<u64>(limit)); }
  bool one_in(i64 cases) { return below(cases) == 0; }

  /// From 0 to `most`, with every magnitude as likely as any other.
  i64 spread_to(i64 most) {
    const i64 high = i64{1} << below(static_cast<i64>(std::bit_width(static_cast<u64>(most))) + 1), low = high / 2;
    return low + below(std::min(high, most + 1) - low);
  }

  /// Like `spread_to`, but most often at, or one beside, the end of a tile or a length at which some path changes.
  i64 edge_to(i64 most, i64 item_bytes = 4) {
    i64 n = spread_to(most), unit = 1;
    switch (below(6)) {
      case 0: unit = static_cast<i64>(std::bit_floor(static_cast<u64>(n) | 1)); break;  // most thresholds
      case 1: unit = 32 << below(8); break;                                             // warps and batches
      case 2: unit = (one_in(2) ? 248 : 256) * (1 + 2 * below(16)); break;              // tiles of merges and sorts
      case 3: unit = (44 << 10) / (item_bytes + 2); break;                              // sorts by rank
      default: return n;
    }
    if (n < unit / 4) return n;
    n = std::max<i64>(n / unit, 1) * unit;
    return std::min(n + below(3) - 1, most);
  }

  /// A length for a range of `T`. Items of over 8 bytes take no more memory than those of 8.
  template <class T>
  i64 size() {
    constexpr i64 bytes = sizeof(T);
    return edge_to(largest_ * 8 / std::max<i64>(bytes, 8), bytes);
  }

  /// A length for a second range: as often like the first's as not.
  template <class T>
  i64 size_beside(i64 first) {
    return one_in(2) ? size<T>() : first - spread_to(first);
  }

  /// From 0 to `n`, often near either end.
  i64 position(i64 n) { return one_in(3) ? below(n + 1) : one_in(2) ? edge_to(n) : n - edge_to(n); }

 private:
  u64 state_;
  i64 largest_;
};

/// One way for keys to be spread. The ranges of a case share it, so that they have keys in common.
class key_source {
 public:
  explicit key_source(draws& random)
      : kind_(static_cast<kind>(random.below(kinds))),
        base_(random.one_in(2) ? random.bits() : 0),
        variety_(1 + static_cast<u64>(random.spread_to(1 << 16))),
        width_(random.below(64)),
        shift_(random.one_in(2) ? random.below(64) : 0) {}

  /// Key `i`, for a type that keeps only the lowest `key_bits`. `noise` is random.
  u64 operator()(u64 i, u64 noise, int key_bits) {
    const i64 width = width_ % key_bits;
    const u64 more = mix(noise), narrow = more & ((u64{1} << width) - 1), choice = noise % variety_;
    switch (kind_) {
      case kind::uniform: return noise;
      case kind::few_bits: return base_ + (narrow << shift_ % key_bits);
      case kind::sparse_bits: return noise & more & mix(more);
      case kind::few_values: return mix(base_ + choice);
      case kind::dense_values: return base_ + choice;
      case kind::runs: return mix(run_ += choice == 0);
      case kind::rising: return base_ + i / variety_;
      case kind::falling: return base_ - i / variety_;
      case kind::nearly_rising: return choice == 0 ? more : i;
      case kind::outliers: return choice == 0 ? more : base_ + narrow / 256;
      case kind::clumps: return mix(base_ + choice) << width | narrow;
    }
    return 0;
  }

 private:
  enum class kind {
    uniform,
    few_bits,
    sparse_bits,
    few_values,
    dense_values,
    runs,
    rising,
    falling,
    nearly_rising,
    outliers,
    clumps
  };
  static constexpr int kinds = static_cast<int>(kind::clumps) + 1;

  kind kind_;
  u64 base_, variety_, run_ = 0;
  i64 width_, shift_;
};

}  // namespace properties
