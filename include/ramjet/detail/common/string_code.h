// Strings are sorted as integers, a few bytes at a time. Among strings that are known to start alike, one is chosen as
// the pivot, and each gets an offset-value code (Conner, 1977): where it leaves the pivot, and the bytes from there on.
//
//   string          side   offset   value        with the pivot "http://b.org/index"
//   http://a.org/   below       7   "a.org/"     below the pivot, a later offset is a later string
//   http://b.org/a  below      13   "a", ends
//   http://c.org/   above       7   "c.org/"     above it, an earlier one
//
// Codes are in the order of their strings, and only strings whose codes tie need another round. A shared prefix of any
// length costs one round, and as in quicksort every round splits the strings at least at the pivot.
#pragma once

#include <ramjet/detail/base/string_view.h>
#include <ramjet/detail/common/key_order.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

/// How many of the first `count` bytes of `a` and `b` are equal before the first that is not.
RAMJET_HOST_DEVICE inline std::size_t common_prefix(const char* a, const char* b, std::size_t count) {
  for (std::size_t i = 0; i < count && a != b; i += 8) {
    const std::uint64_t x = detail::load_word(a + i, count - i), y = detail::load_word(b + i, count - i);
    if (x != y) return i + detail::first_different_byte(x, y);
  }
  return count;
}

/// The format of a code, in the low bits of a word:
///
///   | side and offset, 10 bits | value, up to 6 bytes | how many of those the string has, or 7 if it goes on |
class string_code {
 public:
  /// Leaves at least `spare_bits` of the word free.
  RAMJET_HOST_DEVICE explicit string_code(bool descending, int spare_bits = 0)
      : value_bytes_(static_cast<unsigned>(64 - spare_bits - place_bits - count_bits) / 8),
        flip_(descending ? (std::uint64_t{1} << bits()) - 1 : 0) {}

  RAMJET_HOST_DEVICE unsigned bits() const { return place_bits + 8 * value_bytes_ + count_bits; }

  /// `common` is the length of the prefix that `text` and `pivot` have in common.
  RAMJET_HOST_DEVICE std::uint64_t of(string_view text, string_view pivot, std::size_t common) const {
    if (common == text.size() && common == pivot.size()) return of_pivot();
    const bool above = common == pivot.size() || (common < text.size() && static_cast<std::uint8_t>(text[common]) >
                                                                              static_cast<std::uint8_t>(pivot[common]));
    const unsigned step = step_of(common);
    const string_view rest = text.substr(offset_of(step));
    const std::uint64_t value = reversed(detail::load_word(rest.data(), rest.size())) >> (64 - 8 * value_bytes_);
    return joined(above ? last_place - step : step, value, rest.size() > value_bytes_ ? goes_on : rest.size());
  }
  RAMJET_HOST_DEVICE std::uint64_t of(string_view text, string_view pivot) const {
    return of(text, pivot, detail::common_prefix(text.data(), pivot.data(), detail::min(text.size(), pivot.size())));
  }
  RAMJET_HOST_DEVICE std::uint64_t of_pivot() const { return joined(last_step + 1, 0, 0); }

  /// Whether all strings with this code are equal.
  RAMJET_HOST_DEVICE bool is_final(std::uint64_t code) const { return ((code ^ flip_) & goes_on) != goes_on; }

  /// How many bytes the strings with a code that is not final are known to share.
  RAMJET_HOST_DEVICE std::size_t shared_bytes(std::uint64_t code) const {
    const auto place = static_cast<unsigned>((code ^ flip_) >> (bits() - place_bits)) & last_place;
    return offset_of(detail::min(place, last_place - place)) + value_bytes_;
  }

 private:
  static constexpr int place_bits = 10, count_bits = 3;
  static constexpr unsigned last_place = (1U << place_bits) - 1, last_step = last_place / 2 - 1, goes_on = 7;

  // Offsets below 256 are exact. Larger ones are rounded down to five bits, like a float.
  RAMJET_HOST_DEVICE static std::size_t offset_of(unsigned step) {
    return step < 256 ? step : std::size_t{16 + step % 16} << (step / 16 - 12);
  }
  RAMJET_HOST_DEVICE static unsigned step_of(std::size_t offset) {
    if (offset < 256) return static_cast<unsigned>(offset);
    unsigned shift = 4;
    while (offset >> shift >= 32) ++shift;
    return detail::min(16 * (shift + 11) + static_cast<unsigned>(offset >> shift), last_step);
  }

  RAMJET_HOST_DEVICE static std::uint64_t reversed(std::uint64_t word) {
#ifdef __CUDA_ARCH__
    return std::uint64_t{__byte_perm(static_cast<unsigned>(word), 0, 0x0123)} << 32 |
           __byte_perm(static_cast<unsigned>(word >> 32), 0, 0x0123);
#else
    return __builtin_bswap64(word);
#endif
  }

  RAMJET_HOST_DEVICE std::uint64_t joined(std::uint64_t place, std::uint64_t value, std::uint64_t count) const {
    return ((place << 8 * value_bytes_ | value) << count_bits | count) ^ flip_;
  }

  unsigned value_bytes_;
  std::uint64_t flip_;
};

/// Where to take the pivot among `count` strings: at a hashed place, which no regular input makes a bad one each time.
RAMJET_HOST_DEVICE inline index_t pivot_place(index_t count) {
  return static_cast<index_t>((static_cast<std::uint64_t>(count) * 0x9e3779b97f4a7c15 >> 24) %
                              static_cast<std::uint64_t>(count));
}

}  // namespace ramjet::detail
RAMJET_DETAIL_END
