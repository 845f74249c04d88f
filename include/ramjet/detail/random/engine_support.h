// What engines and distributions share: word masks, and their state as text. Not for users.
#pragma once

#include <ramjet/detail/config.h>

#include <iosfwd>
#include <limits>
#include <type_traits>

namespace ramjet::detail {

template <class UInt, std::size_t Bits>
inline constexpr UInt low_bits = UInt(UInt(~UInt(0)) >> (std::numeric_limits<UInt>::digits - Bits));

/// Writes the fields with spaces between, so that they read back exactly, whatever the stream's format.
template <class Stream, class First, class... Rest>
Stream& write_fields(Stream& out, const First& first, const Rest&... rest) {
  const auto flags = out.flags(Stream::dec);
  const auto precision = out.precision(std::numeric_limits<First>::max_digits10);
  out.width(0);
  if constexpr (std::is_integral_v<First>) {
    out << +first;  // a byte is a number here, not a character
  } else {
    out << first;
  }
  out.precision(precision);
  out.flags(flags);
  if constexpr (sizeof...(Rest) != 0) detail::write_fields(out.put(out.widen(' ')), rest...);
  return out;
}

/// Reads what `write_fields` wrote. Bad input sets the stream's fail bit and changes no field.
template <class Stream, class First, class... Rest>
Stream& read_fields(Stream& in, First& first, Rest&... rest) {
  std::conditional_t<std::is_integral_v<First> && sizeof(First) == 1, int, First> parsed = first;
  const auto flags = in.flags(Stream::dec | Stream::skipws);
  in >> parsed;
  in.flags(flags);
  if constexpr (sizeof...(Rest) != 0) detail::read_fields(in, rest...);
  if (in) first = static_cast<First>(parsed);
  return in;
}

}  // namespace ramjet::detail
