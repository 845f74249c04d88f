// Detects read-only outputs: those that are const, or that yield a temporary copy in which a write would be lost.
// `Value` is the type that is assigned, or `void` if that is not known.
#pragma once

#include <ramjet/detail/base/addressless.h>
#include <ramjet/detail/base/proxy.h>
#include <ramjet/tuple.h>

namespace ramjet::detail {

// `Value` is the type that is assigned, or `void` if that is not known.

/// The assignment only replaces the bytes of a temporary `T`.
template <class T, class Value>
concept overwritten = std::is_same_v<T, Value> && !std::is_empty_v<T> && std::is_trivially_assignable_v<T, Value>;

/// A heuristic for a value type with a user-written assignment: it is default-constructible or has a destructor, and
/// does not convert to a number, as a proxy would.
template <class T>
concept copied_by_hand =
    (std::is_default_constructible_v<T> || !std::is_trivially_destructible_v<T>) && !std::is_convertible_v<T, int>;

/// A heuristic that tells a value from a proxy. A proxy holds an address, so it cannot be constructed from the value
/// that it is assigned.
template <class T, class Value>
concept stands_for_itself =
    (std::is_same_v<T, Value> ? copied_by_hand<T>
                              : std::is_convertible_v<std::conditional_t<std::is_void_v<Value>, int, Value>, T>) ||
    addressless<T>;

/// As in the standard's `indirectly_writable`, a type that is assignable while `const` is a proxy that writes through.
template <class T, class Value>
concept assigns_through = std::is_assignable_v<const T, std::conditional_t<std::is_void_v<Value>, T, Value>> ||
                          (std::is_void_v<Value> && std::is_assignable_v<const T, int>);

template <class T, class Value>
concept mere_copy =
    overwritten<T, Value> || (!std::is_empty_v<T> && stands_for_itself<T, Value> && !assigns_through<T, Value>);

template <class T, class Value>
concept needs_mutable =
    (std::is_same_v<T, Value> || std::is_assignable_v<T&, Value> || addressless<T>) && !assigns_through<T, Value>;

/// A `Value` cannot be stored through this item, since it is constant or only a copy.
template <class Item, class Value = void, class T = std::remove_cvref_t<Item>>
struct read_only_item : std::bool_constant<std::is_scalar_v<T> && (std::is_const_v<std::remove_reference_t<Item>> ||
                                                                   !std::is_reference_v<Item>)> {};

template <class Item, class Value, class T>
  requires(std::is_class_v<T> && std::is_reference_v<Item> && std::is_const_v<std::remove_reference_t<Item>>)
struct read_only_item<Item, Value, T> : std::bool_constant<needs_mutable<T, Value>> {};

template <class Item, class Value, class T>
  requires(std::is_class_v<T> && !std::is_reference_v<Item> && !is_tuple<T>)
struct read_only_item<Item, Value, T> : std::bool_constant<mere_copy<T, Value>> {};

/// What a member of a tuple is assigned when the tuple is assigned a `Value`.
template <std::size_t I, class Value>
struct member_value : std::type_identity<void> {};
template <std::size_t I, class Value>
  requires is_tuple<Value> && (I < std::tuple_size<Value>::value)
struct member_value<I, Value> : raw_value_of<typename std::tuple_element<I, Value>::type> {};

template <class Indices, class Value, class... Members>
inline constexpr bool has_read_only_member = false;
template <std::size_t... I, class Value, class... Members>
inline constexpr bool has_read_only_member<std::index_sequence<I...>, Value, Members...> =
    (read_only_item<typename raw_type<Members>::type, typename member_value<I, Value>::type>::value || ...);

template <class Item, class Value, template <class...> class Tuple, class... Members>
  requires(!std::is_reference_v<Item> && is_tuple<Tuple<Members...>>)
struct read_only_item<Item, Value, Tuple<Members...>>
    : std::bool_constant<has_read_only_member<std::index_sequence_for<Members...>, Value, Members...>> {};

/// A `counting_iterator` or a `constant_iterator`. In a zip it is only there to be read, and no data is behind it.
template <class Iterator>
concept only_counts =
    std::is_arithmetic_v<typename Iterator::base_type> ||
    (std::is_arithmetic_v<typename Iterator::base_type::base_type> && requires(Iterator it) { it.value(); });

template <class Output, class Value>
RAMJET_HOST_DEVICE constexpr bool is_read_only();

template <class Iterators, class Value, class Indices = std::make_index_sequence<tuple_size<Iterators>::value>>
inline constexpr bool read_only_zip = false;
template <class... Iterators, class Value, std::size_t... I>
inline constexpr bool read_only_zip<tuple<Iterators...>, Value, std::index_sequence<I...>> =
    (only_counts<Iterators> && ...) ||
    ((!only_counts<Iterators> && detail::is_read_only<Iterators, typename member_value<I, Value>::type>()) || ...);

/// Whether a `Value` that is written to `Output` would be refused or lost.
template <class Output, class Value>
RAMJET_HOST_DEVICE constexpr bool is_read_only() {
  using item = item_t<Output>;
  if constexpr (requires { typename Output::iterator_tuple; }) {
    return read_only_zip<typename Output::iterator_tuple, Value>;
  } else if constexpr (requires { typename item::stores_to; }) {  // our proxies that convert on the way
    return detail::is_read_only<typename item::stores_to, value_t<typename item::stores_to>>();
  } else if constexpr (requires {
                         requires row_proxy<item> && has_category<typename Output::base_type>;
                         requires std::is_same_v<item, item_t<typename Output::base_type>>;
                       }) {  // a zip behind a reverse_iterator or the like
    return detail::is_read_only<typename Output::base_type, Value>();
  } else if constexpr (std::is_class_v<item> && !is_tuple<item> &&
                       !std::is_same_v<std::remove_const_t<item>, value_t<Output>>) {
    return overwritten<item, Value>;  // not the iterator's value type, so a proxy
  } else {
    return read_only_item<item, Value>::value;
  }
}

}  // namespace ramjet::detail
