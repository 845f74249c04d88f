#pragma once

#include <ramjet/pair.h>
#include <ramjet/tuple.h>
#include <ramjet/type_traits/is_contiguous_iterator.h>

namespace ramjet {

/// Specialise as true for a type that may be copied byte by byte although it is not trivially copyable.
template <class T>
struct proclaim_trivially_relocatable : std::false_type {};

/// Whether a `T` may be copied byte by byte, within a system or between two.
template <class T>
struct is_trivially_relocatable
    : std::bool_constant<std::is_trivially_copyable_v<T> || proclaim_trivially_relocatable<T>::value> {};

/// The value of `is_trivially_relocatable`.
template <class T>
inline constexpr bool is_trivially_relocatable_v = is_trivially_relocatable<T>::value;

template <class... Ts>
struct is_trivially_relocatable<tuple<Ts...>> : std::bool_constant<(is_trivially_relocatable_v<Ts> && ...)> {};

template <class A, class B>
struct is_trivially_relocatable<pair<A, B>> : is_trivially_relocatable<tuple<A, B>> {};

/// Whether a `To` may be made from the bytes of a `From`.
template <class From, class To>
using is_trivially_relocatable_to = std::conjunction<std::is_same<From, To>, is_trivially_relocatable<To>>;

/// The value of `is_trivially_relocatable_to`.
template <class From, class To>
inline constexpr bool is_trivially_relocatable_to_v = is_trivially_relocatable_to<From, To>::value;

/// Whether a copy between the two iterators may be one `memcpy`.
template <class From, class To>
struct is_indirectly_trivially_relocatable_to : std::false_type {};

template <class From, class To>
  requires(is_contiguous_iterator_v<From> && is_contiguous_iterator_v<To>)
struct is_indirectly_trivially_relocatable_to<From, To>
    : is_trivially_relocatable_to<std::iter_value_t<From>, std::iter_value_t<To>> {};

/// The value of `is_indirectly_trivially_relocatable_to`.
template <class From, class To>
inline constexpr bool is_indirectly_trivially_relocate_to_v = is_indirectly_trivially_relocatable_to<From, To>::value;

namespace detail {

template <class T>
concept plain = is_trivially_relocatable_v<T>;

template <class From, class To>
concept copies_as_bytes = is_indirectly_trivially_relocate_to_v<From, To>;

}  // namespace detail
}  // namespace ramjet

/// Declares, at global scope, that a type may be copied byte by byte.
#define RAMJET_PROCLAIM_TRIVIALLY_RELOCATABLE(...) \
  template <>                                      \
  struct ramjet::proclaim_trivially_relocatable<__VA_ARGS__> : ::std::true_type {};
