// Chooses the route and the digits for a step of the host's radix sort, from the extent of its keys' ranks and a sample
// of them.
#pragma once

#include <ramjet/detail/serial/merge_sort.h>

#include <bit>
#include <cstdint>
#include <cstring>
#include <functional>

namespace ramjet::detail::serial {

/// A split writes to this many buckets at once. Each needs a line of the cache and an entry of the TLB.
inline constexpr int split_bits = 10;
/// A pass within the cache writes to no more lines at once than its first level holds.
inline constexpr int cached_digit_bits = 9, most_cached_digits = 3;
/// A bucket of this size and its spare stay in a core's own cache.
inline constexpr std::size_t cached_bucket_bytes = 512 << 10;

/// `std::bit_width`, also of 128 bits.
template <class Bits>
int width_of(Bits x) {
  if constexpr (sizeof(Bits) > 8) {
    if (x >> 64 != 0) return 128 - std::countl_zero(static_cast<std::uint64_t>(x >> 64));
  }
  return 64 - std::countl_zero(static_cast<std::uint64_t>(x));
}

/// Maps ranks to numbers below `values`, by `field` or by `logarithm`.
template <class Bits>
struct radix_digit {
  Bits origin;
  int shift;
  unsigned values;
  bool logarithmic = false;
  unsigned at_origin = 0;

  /// Some bits of the distance from `origin`.
  unsigned field(Bits rank) const {
    return static_cast<unsigned>(static_cast<Bits>(rank - origin) >> shift) & (values - 1);
  }

  /// The `k`th field of the same width above this one.
  radix_digit above(int k) const { return {origin, shift + k * std::countr_zero(values), values}; }

  /// The distance as a float with `shift` bits of fraction, whose steps are finest near `origin`.
  unsigned logarithm(Bits rank) const {
    const unsigned below = rank < origin;  // negates by a mask, since a branch could not be predicted
    const auto distance = static_cast<Bits>(((rank - origin) ^ -static_cast<Bits>(below)) + below);
    const int dropped = serial::width_of(distance >> shift | 1) - 1;
    const auto steps = static_cast<unsigned>(dropped << shift) + static_cast<unsigned>(distance >> dropped);
    return at_origin + (steps ^ -below) + below;
  }
};

struct byte_digit {
  static constexpr unsigned values = 256;
  std::size_t byte;

  template <class Bits>
  unsigned field(Bits rank) const {
    return static_cast<std::uint8_t>(rank >> 8 * byte);
  }
};

template <class Bits>
struct rank_extent {
  Bits min, max;
  Bits varying;  ///< the bits that the ranks do not all share

  /// The two must have a rank in common.
  void join(const rank_extent& other) {
    *this = {detail::min(min, other.min), detail::max(max, other.max), static_cast<Bits>(varying | other.varying)};
  }

  /// Less `min`, the ranks differ only in the bits from `low` up to `top`.
  int top() const { return serial::width_of(max - min); }
  int low() const { return serial::width_of(varying & (~varying + 1)) - 1; }

  bool varies_in(std::size_t byte) const { return byte_digit{byte}.field(varying) != 0; }
  int varying_bytes() const {
    int count = 0;
    for (std::size_t byte = 0; byte < sizeof(Bits); ++byte) count += varies_in(byte);
    return count;
  }
};

enum class radix_route {
  split,   ///< by `digit`, whose buckets are then sorted one by one
  digits,  ///< `passes` from `digit` up, and then the ties
  bytes,   ///< a pass for each byte that varies
  merges
};

template <class Bits>
struct radix_plan {
  radix_route route;
  radix_digit<Bits> digit = {};
  int passes = 1;
  bool finishes = true;  ///< only equal keys tie on its digits
};

/// Plans for `n` rows whose ranks are not all equal.
template <class Bits>
class radix_planner {
 public:
  template <class RankAt>
  radix_planner(index_t n, std::size_t row_bytes, const rank_extent<Bits>& seen, RankAt rank_at)
      : n_(n),
        bytes_(static_cast<std::size_t>(n) * row_bytes),
        seen_(seen),
        samples_(detail::min(n / 4, most_samples)) {
    for (index_t i = 0, step = n / samples_; i < samples_; ++i) sample_[i] = rank_at(i * step);
  }

  /// By the top digit. If its buckets are uneven, by the widest one, or by the logarithm of the distance from the
  /// middle of the crowd. That costs more, so it has to part the rows twice as well, unless most of them share one
  /// bucket.
  radix_plan<Bits> split() {
    const radix_plan<Bits> usual = top_digit(), widest = top_digits(radix_route::split, split_bits, 1);
    if (usual.finishes || !uneven(usual.digit)) return usual;
    if (widest.finishes) return widest;
    radix_digit<Bits> digit{densest_rank(), n_ > 32768 ? 2 : 0, 0, true};
    digit.at_origin = -digit.logarithm(seen_.min);
    digit.values = digit.logarithm(seen_.max) + 1;
    const index_t linear_buckets = even_buckets(widest.digit, equal_keys::count);
    const bool pays = even_buckets(digit, equal_keys::count) >= 2 * linear_buckets || linear_buckets < 2;
    return pays ? radix_plan<Bits>{radix_route::split, digit, 1, false} : widest;
  }

  /// The quickest route for one thread.
  radix_plan<Bits> any_route() {
    const radix_plan<Bits> linear = top_digit(), by_bytes{radix_route::bytes};
    const int bytes = seen_.varying_bytes();
    if (linear.finishes) return linear;
    if (bytes <= 2 && n_ >= 64) return by_bytes;
    if (!cached()) {  // Four passes beat a split if the rows are not far beyond the cache, or the buckets are uneven.
      return bytes <= 4 && (!far_beyond_cache() || uneven(linear.digit)) ? by_bytes : split();
    }

    // An uneven top digit wastes bits. To look for ties costs as much as a pass, and to sort many as much as another.
    const int width = detail::min(distinct_bits(), cached_digit_bits);
    const int wanted =
        distinct_bits() + serial::width_of(linear.digit.values / even_buckets(linear.digit, equal_keys::skip) / 2);
    const auto passes_for = [&](int bits) { return detail::ceil_div(bits, width); };
    const int all = passes_for(seen_.top() - seen_.low()), enough = detail::min(passes_for(wanted), most_cached_digits);
    if (n_ >= 256 && bytes <= detail::min(all, passes_for(wanted + 2) + 1)) return by_bytes;
    const int passes = all <= detail::min(enough + 1, most_cached_digits) ? all : enough;
    const radix_plan<Bits> by_digits = top_digits(radix_route::digits, width, passes);
    if (by_digits.finishes || 2 * even_buckets(by_digits.digit, equal_keys::skip) >= by_digits.digit.values)
      return by_digits;

    // The keys crowd even in the lowest of those digits. Few rows do not pay for the counters of many bytes, and a
    // split of some thousands would leave tiny buckets.
    if (n_ < 160) return {radix_route::merges};
    return bytes <= (n_ < 8192 ? 8 : 4) ? by_bytes : split();
  }

 private:
  static constexpr index_t most_samples = 64;
  /// A digit that parts the rows less than so many even buckets would is hardly worth its pass.
  static constexpr index_t few_buckets = 32;
  /// Equal keys make a bucket longer, but as ties they leave nothing to sort.
  enum class equal_keys { count, skip };

  /// With two more bits than it takes to number the rows, at most a quarter tie with another.
  int distinct_bits() const { return serial::width_of(n_ - 1) + 2; }

  bool cached() const { return bytes_ <= cached_bucket_bytes; }
  bool far_beyond_cache() const { return bytes_ > 4 * cached_bucket_bytes; }

  /// The digits are narrower than `widest` if the keys have fewer bits that vary.
  radix_plan<Bits> top_digits(radix_route route, int widest, int passes) const {
    const int width = detail::min(widest, detail::ceil_div(seen_.top() - seen_.low(), passes));
    const int shift = detail::max(seen_.top() - passes * width, seen_.low());
    return {route, {seen_.min, shift, 1U << width}, passes, shift == seen_.low()};
  }

  /// Narrower if the widest would leave tiny buckets, unless that finishes the keys.
  radix_plan<Bits> top_digit() const {
    const radix_plan<Bits> widest = top_digits(radix_route::split, detail::min(distinct_bits(), split_bits), 1);
    return widest.finishes || far_beyond_cache() ? widest : top_digits(radix_route::split, 8, 1);
  }

  /// How many even buckets would part the rows as well as `digit` does.
  index_t even_buckets(const radix_digit<Bits>& digit, equal_keys equal) const {
    struct {
      std::uint8_t count, last;
    } buckets[1 << split_bits];
    std::memset(buckets, 0, digit.values * sizeof buckets[0]);
    index_t tied_pairs = 0;
    for (index_t i = 0; i < samples_; ++i) {
      auto& [count, last] = buckets[digit.logarithmic ? digit.logarithm(sample_[i]) : digit.field(sample_[i])];
      if (equal == equal_keys::count || count == 0 || sample_[last] != sample_[i]) tied_pairs += count++;
      last = static_cast<std::uint8_t>(i);
    }
    return tied_pairs <= 2 ? digit.values : samples_ * (samples_ - 1) / 2 / (tied_pairs - 2);  // two may be chance
  }

  bool uneven(const radix_digit<Bits>& digit) const { return even_buckets(digit, equal_keys::count) < few_buckets; }

  /// The middle of the quarter of the sample that lies closest together.
  Bits densest_rank() {
    std::less<> less;
    serial::insertion_sort(&sample_[0], 0, samples_, less);
    const index_t quarter = samples_ / 4;
    const auto span_from = [&](index_t i) { return sample_[i + quarter] - sample_[i]; };
    index_t best = 0;
    for (index_t i = 1; i + quarter < samples_; ++i) best = span_from(i) < span_from(best) ? i : best;
    return sample_[best + quarter / 2];
  }

  index_t n_;
  std::size_t bytes_;
  rank_extent<Bits> seen_;
  index_t samples_;
  Bits sample_[most_samples];
};

}  // namespace ramjet::detail::serial
