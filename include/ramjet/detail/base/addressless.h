// Which types cannot refer to anything outside themselves.
#pragma once

#include <ramjet/detail/config.h>

#include <type_traits>
#include <utility>

namespace ramjet::detail {

/// A tuple or a pair, ours or the standard's.
template <class T>
inline constexpr bool is_tuple = false;
template <template <class...> class Tuple, class... Members>
inline constexpr bool is_tuple<Tuple<Members...>> = requires { std::tuple_size<Tuple<Members...>>::value; };

/// A number, real or complex, or a type whose alignment is too small for it to hold a pointer.
template <class T>
concept too_plain_for_address =
    std::is_arithmetic_v<T> || std::is_enum_v<T> || alignof(T) < alignof(void*) || requires(T z) { z.imag(); };

// Initialisers with which to probe the members of an aggregate.
struct plain_member {
  template <class T>
    requires(too_plain_for_address<T> && !std::is_empty_v<T>)
  RAMJET_HOST_DEVICE operator T() const;
};
struct any_member {
  template <class T>
  RAMJET_HOST_DEVICE operator T() const;
};

/// Whether all members of the aggregate `T` after the `Known` ones are `too_plain_for_address`. It probes by aggregate
/// initialisation, one more member at a time, and answers false beyond 32.
template <class T, class... Known>
RAMJET_HOST_DEVICE constexpr bool has_plain_members() {
  if constexpr (sizeof...(Known) < 32 && requires { T{Known{}..., plain_member{}}; }) {
    return detail::has_plain_members<T, Known..., plain_member>();
  } else {
    return sizeof...(Known) > 0 && !requires { T{Known{}..., any_member{}}; };
  }
}

/// The test for a default constructor rules out reference members.
template <class T>
concept plain_aggregate = std::is_aggregate_v<T> && !std::is_union_v<T> && std::is_default_constructible_v<T> &&
                          detail::has_plain_members<T>();

template <class T>
concept plain_object =
    !std::is_reference_v<T> && !std::is_empty_v<T> && (too_plain_for_address<T> || plain_aggregate<T>);

/// True if a `T` is sure to hold no pointer or reference.
template <class T>
inline constexpr bool addressless = plain_object<T>;
template <template <class...> class Tuple, class... Members>
  requires is_tuple<Tuple<Members...>>
inline constexpr bool addressless<Tuple<Members...>> = (addressless<Members> && ...);

}  // namespace ramjet::detail
