// From what a user's function returns to the number of a histogram's bin.
#pragma once

#include <ramjet/core/proxy.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

/// Past the end of every histogram.
inline constexpr std::uint64_t no_bin = UINT64_MAX;

/// A negative number lands past the end too, so one comparison tests both bounds.
template <class Number>
RAMJET_HOST_DEVICE std::uint64_t bin_number(const Number& number) {
  if constexpr (tagged_proxy<Number>) {
    return detail::bin_number(detail::raw(number));
  } else if constexpr (std::is_enum_v<Number>) {
    return detail::bin_number(static_cast<std::underlying_type_t<Number>>(number));
  } else if constexpr (std::is_floating_point_v<Number> || sizeof(Number) > sizeof(no_bin)) {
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
