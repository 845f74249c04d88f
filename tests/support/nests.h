// The item types and the iterators of the property tests. A nest's `place(t, n, item_at)` lays out device memory, and
// returns an iterator whose item `i` is `item_at(i)`.
#pragma once

#include "trial.h"

#include <ramjet/iterator/permutation_iterator.h>
#include <ramjet/iterator/reverse_iterator.h>
#include <ramjet/iterator/transform_iterator.h>
#include <ramjet/iterator/transform_output_iterator.h>
#include <ramjet/iterator/zip_iterator.h>

#include <limits>

namespace properties {

/// Comparisons see only the first word, so the others show which of two equal records is which. `+` is associative and
/// does not commute.
template <class Word, int Words>
struct record {
  static_assert(Words >= 3);
  Word word[Words];

  RAMJET_HOST_DEVICE friend record operator+(const record& a, const record& b) {
    record sum{};
    for (int i = 0; i < Words; ++i) sum.word[i] = static_cast<Word>(a.word[i] + b.word[i]);
    sum.word[0] = static_cast<Word>(sum.word[0] + u64{a.word[1]} * b.word[2]);
    return sum;
  }
  RAMJET_HOST_DEVICE friend bool operator==(const record& a, const record& b) { return a.word[0] == b.word[0]; }
  RAMJET_HOST_DEVICE friend bool operator<(const record& a, const record& b) { return a.word[0] < b.word[0]; }
  RAMJET_HOST_DEVICE friend bool operator>(const record& a, const record& b) { return b < a; }
};

template <class T>
struct item_traits {
  static constexpr int key_bits = 8 * sizeof(T);

  static T make(u64 key, [[maybe_unused]] u64 noise) {
    if constexpr (std::is_floating_point_v<T>) {
      using limits = std::numeric_limits<T>;
      const T special[] = {0, limits::infinity(), limits::quiet_NaN(), limits::denorm_min()};
      if (mix(key) % 64 < 4) return noise % 2 ? special[mix(key) % 4] : -special[mix(key) % 4];
      return std::bit_cast<T>(static_cast<std::conditional_t<sizeof(T) == 4, u32, u64>>(key));
    } else {
      return static_cast<T>(key);
    }
  }
};

template <class Word, int Words>
struct item_traits<record<Word, Words>> {
  static constexpr int key_bits = 8 * sizeof(Word);

  static record<Word, Words> make(u64 key, u64 noise) {
    record<Word, Words> made{{static_cast<Word>(key)}};
    for (int i = 1; i < Words; ++i) made.word[i] = static_cast<Word>(noise = mix(noise));
    return made;
  }
};

template <class A, class B>
struct item_traits<ramjet::tuple<A, B>> {
  static constexpr int low_bits = std::min(item_traits<B>::key_bits, 32);
  static constexpr int key_bits = std::min(item_traits<A>::key_bits + low_bits, 64);

  static ramjet::tuple<A, B> make(u64 key, u64 noise) {
    return {item_traits<A>::make(key >> low_bits, noise), item_traits<B>::make(key, noise)};
  }
};

template <class T>
T any_item(trial& t) {
  const u64 key = t.bits();
  return item_traits<T>::make(key, t.bits());
}

/// A range of the case's keys, of any length.
template <class Nest>
auto some_keys(trial& t) {
  return t.keys<Nest>(t.size<typename Nest::value>());
}

/// `std::exclusive_scan`, which in some standard libraries fails in place.
template <class Item, class T>
void exclusive_sums(const Item* first, const Item* last, T* out, T sum) {
  for (; first != last; ++first) *out++ = std::exchange(sum, static_cast<T>(sum + *first));
}

/// The positions below `n`, in a random order.
inline i64* random_order(trial& t, i64 n) {
  i64* const order = t.host_array<i64>(n);
  std::iota(order, order + n, 0);
  for (i64 i = 1; i < n; ++i) std::swap(order[i], order[t.below(i + 1)]);
  return order;
}

template <class T>
struct direct {
  using value = T;

  static T* place(trial& t, i64 n, auto item_at) { return t.device_array<T>(n, item_at); }
};

template <class Base>
struct reversed {
  using value = typename Base::value;

  static auto place(trial& t, i64 n, auto item_at) {
    return ramjet::make_reverse_iterator(Base::place(t, n, [=](i64 i) { return item_at(n - 1 - i); }) + n);
  }
};

template <class Base>
struct permuted {
  using value = typename Base::value;

  static auto place(trial& t, i64 n, auto item_at) {
    const i64* const owner = random_order(t, n);
    int* const index = t.host_array<int>(n);
    for (i64 i = 0; i < n; ++i) index[owner[i]] = static_cast<int>(i);
    const auto items = Base::place(t, n, [=](i64 i) { return item_at(owner[i]); });
    return ramjet::make_permutation_iterator(items, t.device_array<int>(n, [=](i64 i) { return index[i]; }));
  }
};

template <class A, class B>
struct zipped {
  using value = ramjet::tuple<typename A::value, typename B::value>;

  static auto place(trial& t, i64 n, auto item_at) {
    const auto first = A::place(t, n, [=](i64 i) { return ramjet::get<0>(item_at(i)); });
    return ramjet::make_zip_iterator(first, B::place(t, n, [=](i64 i) { return ramjet::get<1>(item_at(i)); }));
  }
};

/// Changes an integer or a record, and changes it back.
template <class T>
struct flip {
  RAMJET_HOST_DEVICE T operator()(T item) const {
    if constexpr (std::is_integral_v<T>) {
      return static_cast<T>(~item);
    } else {
      item.word[0] ^= 0x55;
      return item;
    }
  }
};

/// For inputs.
template <class Base>
struct computed {
  using value = typename Base::value;

  static auto place(trial& t, i64 n, auto item_at) {
    const flip<value> f;
    return ramjet::make_transform_iterator(Base::place(t, n, [=](i64 i) { return f(item_at(i)); }), f);
  }
};

/// For outputs.
template <class Base>
struct converted {
  using value = typename Base::value;

  static auto place(trial& t, i64 n, auto item_at) {
    const flip<value> f;
    return ramjet::make_transform_output_iterator(Base::place(t, n, [=](i64 i) { return f(item_at(i)); }), f);
  }
};

using bytes = direct<u8>;
using shorts = direct<u16>;
using ints = direct<int>;
using words = direct<u32>;
using longs = direct<u64>;
using odd_records = direct<record<u8, 3>>;
using quads = direct<record<u8, 4>>;  // loaded as words, and aligned as bytes
using triples = direct<record<u32, 3>>;
using wide_records = direct<record<u64, 25>>;

}  // namespace properties
