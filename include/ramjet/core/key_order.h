// How numbers sort under `less` and `greater`: the two zeros tie, and all NaNs tie above every number.
#pragma once

#include <ramjet/core/rebuild.h>

#include <cstring>
#include <cuda/functional>
#include <functional>
#include <limits>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

template <class Compare, class Key, template <class> class... Standard>
concept one_of_standard = ((std::is_same_v<Compare, Standard<Key>> || std::is_same_v<Compare, Standard<void>>) || ...);

template <class Compare, class Key>
concept ascending_numbers = std::is_arithmetic_v<Key> && one_of_standard<Compare, Key, std::less, ::cuda::std::less>;

template <class Compare, class Key>
concept descending_numbers =
    std::is_arithmetic_v<Key> && one_of_standard<Compare, Key, std::greater, ::cuda::std::greater>;

template <std::size_t Bytes>
using unsigned_of = std::conditional_t<
    Bytes == 1, std::uint8_t,
    std::conditional_t<Bytes == 2, std::uint16_t, std::conditional_t<Bytes == 4, std::uint32_t, std::uint64_t>>>;

/// The order as a comparison, and as an unsigned rank whose digits a radix sort can take.
template <class Key, bool Descending>
struct number_order {
  using key = Key;
  using bits = unsigned_of<sizeof(Key)>;
  static constexpr bool descending = Descending, has_rank = sizeof(Key) == sizeof(bits);

  RAMJET_DETAIL_COPIES
  RAMJET_HOST_DEVICE bool operator()(Key a, Key b) const { return Descending ? below(b, a) : below(a, b); }

  RAMJET_DETAIL_COPIES
  RAMJET_HOST_DEVICE static bits rank(Key number) {
    bits pattern;
    memcpy(&pattern, &number, sizeof pattern);
    return join_ties(encode(pattern));
  }

  /// One to one, and in order but for ties. Adding to a float's code wraps the negative NaNs round to the positive.
  RAMJET_DETAIL_COPIES
  RAMJET_HOST_DEVICE static constexpr bits encode(bits pattern) {
    const bits flipped = floating && (pattern & sign) ? all : sign;
    return static_cast<bits>(((pattern ^ flipped) - nans) ^ reversed);
  }
  RAMJET_DETAIL_COPIES
  RAMJET_HOST_DEVICE static constexpr bits decode(bits code) {
    const auto flipped = static_cast<bits>((code ^ reversed) + nans);
    return static_cast<bits>(flipped ^ (floating && !(flipped & sign) ? all : sign));
  }
  /// Gives codes that tie one rank. The highest code stays all ones, since radix sorts pad with it.
  RAMJET_DETAIL_COPIES
  RAMJET_HOST_DEVICE static constexpr bits join_ties(bits code) {
    if constexpr (floating) {
      constexpr bits zero = encode(0), minus_zero = encode(sign), nan = encode(static_cast<bits>(sign - nans));
      if (code == minus_zero) return zero;
      return Descending ? detail::greatest(code, nan) : code >= nan ? all : code;
    } else {
      return code;
    }
  }

 private:
  static constexpr bool floating = std::is_floating_point_v<Key>;
  static constexpr bits all = static_cast<bits>(-1), reversed = Descending ? all : 0;
  static constexpr bits sign = std::is_signed_v<Key> ? all - all / 2 : 0;
  static constexpr bits nans = floating ? (bits{1} << (std::numeric_limits<Key>::digits - 1)) - 1 : 0;  // of each sign

  RAMJET_DETAIL_COPIES
  RAMJET_HOST_DEVICE static bool below(Key a, Key b) {
    if constexpr (floating) {
      return a == a && !(a >= b);  // NOLINT(misc-redundant-expression)
    } else {
      return a < b;
    }
  }
};

template <class Compare>
concept ranks_keys =
    std::is_same_v<Compare, number_order<typename Compare::key, Compare::descending>> && Compare::has_rank;

/// The comparison by which a sort of `Key`s really goes.
RAMJET_DETAIL_COPIES
template <class Key, class Compare>
RAMJET_HOST_DEVICE auto sort_order([[maybe_unused]] const Compare& less) {
  if constexpr (ascending_numbers<Compare, Key> || descending_numbers<Compare, Key>) {
    return number_order<Key, descending_numbers<Compare, Key>>{};
  } else {
    return less;
  }
}

}  // namespace ramjet::detail
RAMJET_DETAIL_END
