// Hashing and equality of keys, in agreement with the order of key_order.h: the two zeros are one key, as are all NaNs.
#pragma once

#include <ramjet/detail/base/string_view.h>
#include <ramjet/detail/common/key_order.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

/// Spreads every bit of `x` over the whole result. It is a bijection.
RAMJET_HOST_DEVICE constexpr std::uint64_t scramble(std::uint64_t x) {
  x = (x ^ x >> 32) * 0x9e3779b97f4a7c15;
  x = (x ^ x >> 29) * 0xbf58476d1ce4e5b9;
  return x ^ x >> 32;
}

/// `hash(key, seed)` and `same(a, b)` for the kinds of key that a hash table can take.
template <class Key>
struct key_hash {};

template <class Key>
concept hashed_key = requires { &key_hash<Key>::same; };

template <ranked_number Key>
struct key_hash<Key> {
  using order = number_order<Key, false>;

  RAMJET_HOST_DEVICE static std::uint64_t hash(const Key& key, std::uint64_t seed) {
    const auto rank = order::rank(key);
    if constexpr (sizeof(rank) > 8) seed = detail::scramble(seed ^ static_cast<std::uint64_t>(rank >> 64));
    return detail::scramble(seed ^ static_cast<std::uint64_t>(rank));
  }
  RAMJET_HOST_DEVICE static bool same(const Key& a, const Key& b) { return order::rank(a) == order::rank(b); }
};

template <>
struct key_hash<string_view> {
  RAMJET_HOST_DEVICE static std::uint64_t hash(string_view key, std::uint64_t seed) {
    return detail::scramble(seed ^ detail::hash_bytes(key));
  }
  RAMJET_HOST_DEVICE static bool same(string_view a, string_view b) { return a == b; }
};

template <class Key, class Places = std::make_index_sequence<tuple_size<Key>::value>>
struct members_hash;

template <class Key, std::size_t... I>
struct members_hash<Key, std::index_sequence<I...>> {
  RAMJET_HOST_DEVICE static std::uint64_t hash(const Key& key, std::uint64_t seed) {
    ((seed = key_hash<typename tuple_element<I, Key>::type>::hash(get<I>(key), seed)), ...);
    return seed;
  }
  RAMJET_HOST_DEVICE static bool same(const Key& a, const Key& b) {
    return (key_hash<typename tuple_element<I, Key>::type>::same(get<I>(a), get<I>(b)) && ...);
  }
};

template <hashed_key... Members>
struct key_hash<tuple<Members...>> : members_hash<tuple<Members...>> {};
template <hashed_key First, hashed_key Second>
struct key_hash<pair<First, Second>> : members_hash<pair<First, Second>> {};

template <hashed_key Key>
RAMJET_HOST_DEVICE std::uint64_t hash_key(const Key& key) {
  return key_hash<Key>::hash(key, 0);
}

/// Whether neither key sorts before the other.
template <hashed_key Key>
RAMJET_HOST_DEVICE bool same_key(const Key& a, const Key& b) {
  return key_hash<Key>::same(a, b);
}

}  // namespace ramjet::detail
RAMJET_DETAIL_END
