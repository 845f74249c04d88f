// Matches keys of two types by their values. The usual conversions would match -1 with the greatest unsigned integer,
// and 2^53 + 1 with the double below it. So a key is converted to the other side's type, and then checked.
#pragma once

#include <ramjet/detail/common/key_hash.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

template <class T>
inline constexpr bool has_members = false;
template <class... Members>
inline constexpr bool has_members<tuple<Members...>> = true;
template <class First, class Second>
inline constexpr bool has_members<pair<First, Second>> = true;

template <class A, class B>
concept parallel_tuples = has_members<A> && has_members<B> && tuple_size<A>::value == tuple_size<B>::value;

template <class Tuple>
using places_of = std::make_index_sequence<tuple_size<Tuple>::value>;

/// The type in which a set of `Key`s is kept, if `Item`s are to be looked up in it. It has no `type` if they cannot be.
template <class Item, class Key>
struct set_key : std::common_type<Item, Key> {};
template <class Item, class Key>
  requires(any_number<Item> && any_number<Key>)
struct set_key<Item, Key> : std::type_identity<Key> {};
template <template <class...> class A, class... Items, template <class...> class B, class... Keys>
  requires parallel_tuples<A<Items...>, B<Keys...>> && (requires { typename set_key<Items, Keys>::type; } && ...)
struct set_key<A<Items...>, B<Keys...>> : std::type_identity<B<typename set_key<Items, Keys>::type...>> {};

/// A real as a double or a long double, without loss.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <real_number T>
RAMJET_HOST_DEVICE auto widest_real(const T& number) {
  if constexpr (sizeof(T) < sizeof(double)) {
    return detail::widened_exactly(static_cast<float>(number));
  } else {
    return number;
  }
}

/// The float nearest to `number`. The processor's own conversion may flush a subnormal.
RAMJET_HOST_DEVICE inline float narrowed_exactly(double number) {
  const double size = number < 0 ? -number : number;
  if (!(size < 0x1p-126)) return static_cast<float>(number);
  return __builtin_bit_cast(float, static_cast<std::uint32_t>(size * 0x1p149) | (number < 0 ? 1U << 31 : 0));
}

/// The `Key` that has the value of `item` if there is one, and otherwise any.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Key, class Item>
RAMJET_HOST_DEVICE std::conditional_t<std::is_same_v<Key, Item>, const Key&, Key> nearest_key(const Item& item) {
  if constexpr (std::is_same_v<Key, Item>) {
    return item;
  } else if constexpr (parallel_tuples<Key, Item>) {
    return [&]<std::size_t... I>(std::index_sequence<I...>) {
      return Key(detail::nearest_key<typename tuple_element<I, Key>::type>(get<I>(item))...);
    }(places_of<Key>{});
  } else if constexpr (integer_number<Key> && real_number<Item>) {
    const auto real = detail::widest_real(item);
    constexpr auto limit = 2 * static_cast<decltype(real)>(__uint128_t{1} << (value_bits<Key> - 1));
    return real >= (signed_integer<Key> ? -limit : 0) && real < limit ? static_cast<Key>(real) : Key{};
  } else if constexpr (real_number<Key> && real_number<Item> && sizeof(Key) < sizeof(double)) {
    return static_cast<Key>(detail::narrowed_exactly(static_cast<double>(detail::widest_real(item))));
  } else if constexpr (real_number<Key> && real_number<Item>) {
    return static_cast<Key>(detail::widest_real(item));
  } else if constexpr (half_float<Key>) {
    return static_cast<Key>(static_cast<float>(item));
  } else {
    return detail::convert<Key>(item);
  }
}

/// Whether `key`, which is the `nearest_key` of `item`, has its value.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Key, class Item>
RAMJET_HOST_DEVICE bool is_exactly([[maybe_unused]] const Key& key, [[maybe_unused]] const Item& item) {
  if constexpr (parallel_tuples<Key, Item>) {
    return [&]<std::size_t... I>(std::index_sequence<I...>) {
      return (detail::is_exactly(get<I>(key), get<I>(item)) && ...);
    }(places_of<Key>{});
  } else if constexpr (std::is_same_v<Key, Item> || !any_number<Key> || !any_number<Item>) {
    return true;
  } else if constexpr (integer_number<Key> && integer_number<Item>) {
    return static_cast<Item>(key) == item && (key > Key{}) == (item > Item{});
  } else if constexpr (integer_number<Item>) {
    return detail::nearest_key<Item>(key) == item && detail::is_exactly(item, key);
  } else {
    using real = wider_t<wider_t<double, Key>, Item>;
    const number_order<real, false> less;
    const real a = detail::nearest_key<real>(key), b = detail::nearest_key<real>(item);
    return !less(a, b) && !less(b, a);
  }
}

/// The order of `sort`, also for tuples that mix numbers with other members.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <std::size_t I = 0, class Key>
RAMJET_HOST_DEVICE bool key_before([[maybe_unused]] const Key& a, [[maybe_unused]] const Key& b) {
  if constexpr (!has_members<Key>) {
    return detail::sort_order<Key>(::cuda::std::less<Key>{})(a, b);
  } else if constexpr (I == tuple_size<Key>::value) {
    return false;
  } else {
    return detail::key_before(get<I>(a), get<I>(b)) ||
           (!detail::key_before(get<I>(b), get<I>(a)) && detail::key_before<I + 1>(a, b));
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Key>
RAMJET_HOST_DEVICE bool keys_tie(const Key& a, const Key& b) {
  if constexpr (hashed_key<Key>) {
    return detail::same_key(a, b);
  } else {
    return !detail::key_before(a, b) && !detail::key_before(b, a);
  }
}

}  // namespace ramjet::detail
RAMJET_DETAIL_END
