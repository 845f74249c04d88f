// An item's rank is its position after a stable sort. Ties go by position, so no two items share a rank, and a random
// sample brackets any rank equally well whatever the data (Floyd and Rivest, 1975).
#pragma once

#include <ramjet/detail/config.h>

#include <cmath>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

/// The ranks [low, high).
struct window {
  index_t low, high;

  RAMJET_HOST_DEVICE index_t size() const { return high - low; }
};

/// The most ranks that `primitive::rank` finds in one call.
inline constexpr index_t widest_window = 4096;

/// A pseudorandom number below `limit`.
RAMJET_HOST_DEVICE inline index_t draw_below(index_t limit, std::uint64_t seed) {
  seed = (seed + 0x9e3779b97f4a7c15U) * 0xd6e8feb86659fd93U;
  seed = (seed ^ seed >> 32) * 0xd6e8feb86659fd93U;
  return static_cast<index_t>((seed >> 32) * static_cast<std::uint64_t>(limit) >> 32);
}

/// A stratified sample: one random item from each of 2^`bits` equal parts of `n` items.
struct sample {
  index_t n;
  int bits;
  std::uint64_t seed;

  RAMJET_HOST_DEVICE index_t size() const { return index_t{1} << bits; }

  RAMJET_HOST_DEVICE index_t operator()(index_t stretch) const {
    const index_t begin = stretch * n >> bits, end = (stretch + 1) * n >> bits;
    return begin + detail::draw_below(end - begin, seed + static_cast<std::uint64_t>(stretch));
  }

  /// The ranks within the sample of two pivots that enclose `wanted`, in all but one case in some thousands. A rank
  /// outside the sample means that there is no pivot on that side.
  RAMJET_HOST_DEVICE window pivots(window wanted) const { return {bound(wanted.low, -1), bound(wanted.high, 1)}; }

  /// An upper bound on the number of items between those pivots, which fails about as rarely.
  RAMJET_HOST_DEVICE index_t room(window wanted) const {
    const window ranks = pivots(wanted);
    const index_t gaps = detail::min(ranks.high, size()) - detail::max<index_t>(ranks.low, -1);
    return detail::min(n, (gaps + 4 * static_cast<index_t>(sqrtf(static_cast<float>(gaps))) + 10) * ((n >> bits) + 1));
  }

 private:
  RAMJET_HOST_DEVICE index_t bound(index_t rank, float side) const {
    const float share = static_cast<float>(rank) / static_cast<float>(n), mean = share * static_cast<float>(size());
    return static_cast<index_t>(floorf(mean + side * (3.5F * sqrtf(fabsf(mean * (1 - share))) + 2)));
  }
};

}  // namespace ramjet::detail
RAMJET_DETAIL_END
