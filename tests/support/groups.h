// Keys that send a grouping down each of its routes, and its expected results from std::map.
#pragma once

#include <ramjet/group.h>

#include <map>

#include "testing.h"

/// Enough for every route, and few enough for std::map without optimisation.
inline constexpr i64 grouped_items = on_gpu ? 530'003 : 70'001;
/// The same for an operator that is no plain sum.
inline constexpr i64 many_grouped_items = on_gpu ? 2'100'001 : grouped_items;

enum class spread {
  one,          ///< a single key
  few,          ///< they fit in any table
  more,         ///< on the GPU they need partitions
  all,          ///< no key repeats
  zipf,         ///< a few hot keys, and a long tail
  in_runs,      ///< equal keys are neighbours
  late_hot,     ///< the second half has one key
  seems_few,    ///< the sample finds few keys, and no other key repeats
  seems_more,   ///< the same, where the sample asks for partitions
  seems_all,    ///< the sample finds no key twice, and all the rest are one key
  hidden_tail,  ///< the sample finds few keys, and misses a tail that spills from the tables
};

inline constexpr spread all_spreads[] = {spread::one,        spread::few,       spread::more,       spread::all,
                                         spread::zipf,       spread::in_runs,   spread::late_hot,   spread::seems_few,
                                         spread::seems_more, spread::seems_all, spread::hidden_tail};

/// Which of `n` items a sample reads.
inline std::vector<bool> sampled_items(i64 n) {
  using ramjet::detail::key_sample;
  std::vector<bool> sampled(static_cast<std::size_t>(n));
  const int size = key_sample::size_for(n, 4096);
  for (int i = 0; i < size; ++i) sampled[static_cast<std::size_t>(key_sample::position(i, n / size))] = true;
  return sampled;
}

/// The number of each item's key.
inline std::vector<u64> key_numbers(i64 n, spread kind) {
  const auto sampled = sampled_items(n);
  return tabulated(n, [&](i64 i) -> u64 {
    const auto own = static_cast<u64>(i);
    const u64 bits = mix(own);
    const bool seen = sampled[own];
    switch (kind) {
      case spread::one: return 1;
      case spread::few: return bits % 37;
      case spread::more: return bits % 3000;
      case spread::all: return bits;
      case spread::zipf: return bits % 20000 >> mix(~own) % 15;
      case spread::in_runs: return mix(own / 50) % 1500;
      case spread::late_hot: return i < n / 2 ? bits % 5000 : 3;
      case spread::seems_few: return seen ? bits % 5 : bits;
      case spread::seems_more: return seen ? bits % 3000 : bits;
      case spread::seems_all: return seen ? bits : 2;
      case spread::hidden_tail: return seen || mix(~own) % 12 != 0 ? bits % 20 : bits;
    }
    return 0;
  });
}

/// Scatters a key's number over all bits. Numbers 0 and 1 give the patterns that a table might reserve.
template <class Key>
Key scattered_key(u64 number) {
  return static_cast<Key>(number < 2 ? 0 - number : mix(number));
}

template <class Make>
auto keys_from(const std::vector<u64>& numbers, Make make) {
  return tabulated(std::ssize(numbers), [&](i64 i) { return make(numbers.data()[i]); });
}

template <class Key, class Total>
struct groups {
  std::vector<Key> keys;
  std::vector<Total> totals;
};

/// Each key's values, combined from left to right.
template <class Total, class Key, class Value, class Op, class Less = std::less<>>
groups<Key, Total> grouped(const std::vector<Key>& keys, const std::vector<Value>& values, Op op, Less less = {}) {
  std::map<Key, Total, Less> totals(less);
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const auto [place, is_new] = totals.try_emplace(keys[i], static_cast<Total>(values[i]));
    if (!is_new) place->second = op(place->second, static_cast<Total>(values[i]));
  }
  groups<Key, Total> made;
  for (const auto& [key, total] : totals) made.keys.push_back(key), made.totals.push_back(total);
  return made;
}

/// Runs `group_reduce` into outputs that have no room to spare.
template <class Key, class Value, class Total, class... Op>
void check_group_reduce(const std::vector<Key>& keys, const std::vector<Value>& values,
                        const groups<Key, Total>& expected, Op... op) {
  const ramjet::device_vector<Key> keys_in = keys;
  const ramjet::device_vector<Value> values_in = values;
  ramjet::device_vector<Key> keys_out(expected.keys.rbegin(), expected.keys.rend());
  ramjet::device_vector<Total> totals(expected.totals.rbegin(), expected.totals.rend());
  const auto ends =
      ramjet::group_reduce(keys_in.begin(), keys_in.end(), values_in.begin(), keys_out.begin(), totals.begin(), op...);
  CHECK_SAME(keys_out.begin(), ends.first, expected.keys);
  CHECK_SAME(totals.begin(), ends.second, expected.totals);
  CHECK_SAME(keys_in, keys);
}

/// `group_count`, `distinct` and `factorize` of the keys.
template <class Key, class Less = std::less<>>
void check_keys_alone(const std::vector<Key>& keys, Less less = {}) {
  const auto expected = grouped<int>(keys, std::vector<int>(keys.size(), 1), std::plus<>{}, less);
  const ramjet::device_vector<Key> in = keys;
  ramjet::device_vector<Key> counted(expected.keys.size()), different = counted, named = counted;
  ramjet::device_vector<int> counts(counted.size()), codes(keys.size());

  const auto ends = ramjet::group_count(in.begin(), in.end(), counted.begin(), counts.begin());
  CHECK_SAME(counted.begin(), ends.first, expected.keys);
  CHECK_SAME(counts.begin(), ends.second, expected.totals);
  CHECK_SAME(different.begin(), ramjet::distinct(in.begin(), in.end(), different.begin()), expected.keys);
  CHECK_SAME(named.begin(), ramjet::factorize(in.begin(), in.end(), codes.begin(), named.begin()), expected.keys);
  CHECK_SAME(
      codes, tabulated(std::ssize(keys), [&](i64 i) {
        return static_cast<int>(std::ranges::lower_bound(expected.keys, keys.data()[i], less) - expected.keys.begin());
      }));
}
