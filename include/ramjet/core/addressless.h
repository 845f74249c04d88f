// Which types cannot refer to anything outside themselves.
#pragma once

#include <ramjet/core/config.h>

#include <type_traits>
#include <utility>

namespace ramjet::detail {

/// A tuple or a pair, ours or the standard's.
template <class T>
inline constexpr bool is_tuple = false;
template <template <class...> class Tuple, class... Members>
inline constexpr bool is_tuple<Tuple<Members...>> = requires { std::tuple_size<Tuple<Members...>>::value; };

/// True if a `T` is sure to hold no pointer or reference: it is made of numbers, or is not aligned for an address.
template <class T>
inline constexpr bool addressless =
    !std::is_reference_v<T> && !std::is_empty_v<T> &&
    (std::is_arithmetic_v<T> || std::is_enum_v<T> || alignof(T) < alignof(void*) || requires(T z) { z.imag(); });
template <template <class...> class Tuple, class... Members>
  requires is_tuple<Tuple<Members...>>
inline constexpr bool addressless<Tuple<Members...>> = (addressless<Members> && ...);

}  // namespace ramjet::detail
