// How numbers and tuples of them sort under `less` and `greater`: the two zeros tie, and all NaNs tie above
// every number.
#pragma once

#include <ramjet/core/foreign.h>
#include <ramjet/core/rebuild.h>
#include <ramjet/tuple.h>

#include <cstring>
#include <cuda/functional>
#include <functional>
#include <limits>

struct __half;         // NOLINT(bugprone-reserved-identifier)
struct __nv_bfloat16;  // NOLINT(bugprone-reserved-identifier)

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

template <class T, class... Choices>
concept one_of = (std::is_same_v<T, Choices> || ...);

template <class T>
concept sorts_as_number = std::is_arithmetic_v<T> || one_of<T, __half, __nv_bfloat16, __int128_t, __uint128_t>;

/// The stored bits of a float's significand; 0 for an integer.
template <class T>
inline constexpr int fraction_bits = std::is_floating_point_v<T> ? std::numeric_limits<T>::digits - 1 : 0;
template <>
inline constexpr int fraction_bits<__half> = 10;
template <>
inline constexpr int fraction_bits<__nv_bfloat16> = 7;

/// A number that a radix sort can take: any but `long double`, whose bits differ between machines.
template <class T>
concept ranked_number = sorts_as_number<T> && (fraction_bits<T> == 0 || sizeof(T) <= 8);

template <class T>
inline constexpr bool is_number_tuple = false;
template <ranked_number First, ranked_number... Rest>
inline constexpr bool is_number_tuple<tuple<First, Rest...>> = true;
template <ranked_number First, ranked_number Second>
inline constexpr bool is_number_tuple<pair<First, Second>> = true;

template <class Compare, class Key, template <class> class... Standard>
concept one_of_standard = (one_of<Compare, Standard<Key>, Standard<void>> || ...);

template <class Compare, class Key>
concept standard_less = one_of_standard<Compare, Key, std::less, ::cuda::std::less>;
template <class Compare, class Key>
concept standard_greater = one_of_standard<Compare, Key, std::greater, ::cuda::std::greater>;

template <std::size_t Bytes>
using unsigned_of = std::conditional_t<
    Bytes <= 2, std::conditional_t<Bytes == 1, std::uint8_t, std::uint16_t>,
    std::conditional_t<Bytes == 4, std::uint32_t, std::conditional_t<Bytes == 8, std::uint64_t, __uint128_t>>>;

/// The order as a comparison, and as an unsigned rank whose digits a radix sort can take.
template <class Key, bool Descending>
struct number_order {
  using key = Key;
  using bits = unsigned_of<sizeof(Key)>;
  static constexpr bool descending = Descending;

  RAMJET_DETAIL_COPIES
  RAMJET_HOST_DEVICE bool operator()(Key a, Key b) const { return Descending ? below(b, a) : below(a, b); }

  RAMJET_DETAIL_COPIES
  RAMJET_HOST_DEVICE static bits rank(Key number) {
    constexpr bits all = static_cast<bits>(-1), sign = all - all / 2;
    bits pattern;
    memcpy(&pattern, &number, sizeof pattern);
    if constexpr (fraction_bits<Key> > 0) {
      constexpr auto infinity = static_cast<bits>(sign - (bits{1} << fraction_bits<Key>));
      const auto size = static_cast<bits>(pattern & ~sign);
      pattern = static_cast<bits>(size > infinity ? sign + infinity + 1 : pattern & sign ? sign - size : sign + size);
    } else if constexpr (std::is_signed_v<Key> || std::is_same_v<Key, __int128_t>) {
      pattern ^= sign;
    }
    return Descending ? static_cast<bits>(~pattern) : pattern;
  }

 private:
  RAMJET_DETAIL_COPIES
  RAMJET_HOST_DEVICE static bool below(Key a, Key b) {
    if constexpr (std::is_floating_point_v<Key>) {
      return a == a && !(a >= b);                   // NOLINT(misc-redundant-expression)
    } else if constexpr (fraction_bits<Key> > 0) {  // a program may have turned off the half floats' operators
      return number_order<Key, false>::rank(a) < number_order<Key, false>::rank(b);
    } else {
      return a < b;
    }
  }
};

/// Tuples of numbers, or rows that stand for them, in the order of their first members that do not tie.
template <class Key, bool Descending>
struct tuple_order {
  using key = Key;
  static constexpr bool descending = Descending;

  RAMJET_DETAIL_COPIES
  template <std::size_t I = 0, class A, class B>
  RAMJET_HOST_DEVICE bool operator()(const A& a, const B& b) const {
    using number = typename tuple_element<I, Key>::type;
    const number_order<number, Descending> less;
    const number x = get<I>(a), y = get<I>(b);
    if constexpr (I + 1 < tuple_size<Key>::value) {
      return less(x, y) || (!less(y, x) && this->template operator()<I + 1>(a, b));
    } else {
      return less(x, y);
    }
  }
};

template <class Compare>
concept ranks_keys = std::is_same_v<Compare, number_order<typename Compare::key, Compare::descending>> &&
                     ranked_number<typename Compare::key>;

template <class Compare>
concept ranks_tuples = std::is_same_v<Compare, tuple_order<typename Compare::key, Compare::descending>>;

/// The comparison by which a sort of `Key`s really goes.
RAMJET_DETAIL_COPIES
template <class Key, class Compare>
RAMJET_HOST_DEVICE auto sort_order([[maybe_unused]] const Compare& less) {
  constexpr bool down = standard_greater<Compare, Key>, standard = down || standard_less<Compare, Key>;
  if constexpr (standard && sorts_as_number<Key>) {
    return number_order<Key, down>{};
  } else if constexpr (standard && is_number_tuple<Key>) {
    return tuple_order<Key, down>{};
  } else if constexpr (known_foreign<Compare>) {
    return detail::sort_order<Key>(detail::native(less));
  } else {
    return less;
  }
}

}  // namespace ramjet::detail
RAMJET_DETAIL_END
