// From what a user's function returns to the number of a histogram's bin.
#pragma once

#include <ramjet/detail/base/numbers.h>

#include <cstring>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

/// Past the end of every histogram.
inline constexpr std::uint64_t no_bin = UINT64_MAX;

/// Tests the bit pattern, since fast math takes a negative subnormal for zero, and may take a NaN for anything.
template <class Bits, class Real>
RAMJET_HOST_DEVICE std::uint64_t bin_of_real(Real real) {
  constexpr auto limit = __builtin_bit_cast(Bits, static_cast<Real>(INT64_MAX));
  constexpr auto negative_zero = __builtin_bit_cast(Bits, -Real{0});
  Bits bits;
  memcpy(&bits, &real, sizeof bits);
  return bits < limit || bits == negative_zero ? static_cast<std::uint64_t>(real) : no_bin;
}

/// Whether to read a `Number` through `Real`. A half float or a user's number may be negative or too large, which a
/// direct conversion to an integer would hide.
template <class Number, class Real>
concept read_as =
    !integer_number<Number> && !std::is_same_v<Number, long double> && std::is_constructible_v<Real, const Number&>;

/// A negative number lands past the end too, so one comparison tests both bounds.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Number>
RAMJET_HOST_DEVICE std::uint64_t bin_number(const Number& number) {
  if constexpr (tagged_proxy<Number>) {
    return detail::bin_number(detail::raw(number));
  } else if constexpr (std::is_enum_v<Number>) {
    return detail::bin_number(static_cast<std::underlying_type_t<Number>>(number));
  } else if constexpr (read_as<Number, float> &&
                       (sizeof(Number) <= 2 || std::is_same_v<Number, float> || !read_as<Number, double>)) {
    return detail::bin_of_real<std::uint32_t>(static_cast<float>(number));
  } else if constexpr (read_as<Number, double>) {
    return detail::bin_of_real<std::uint64_t>(static_cast<double>(number));
  } else if constexpr (any_number<Number> && sizeof(Number) > sizeof(no_bin)) {
    return number >= 0 && number < static_cast<Number>(INT64_MAX) ? static_cast<std::uint64_t>(number) : no_bin;
  } else {
    return static_cast<std::uint64_t>(number);
  }
}

struct own_bin {
  using only_reads = void;

  template <class Number>
  RAMJET_HOST_DEVICE Number operator()(const Number& number) const {
    return number;
  }
};

}  // namespace ramjet::detail
RAMJET_DETAIL_END
