// Checks a sort whose length is on the device.
#pragma once

#include <ramjet/async.h>

#include "cuda/support.cuh"
#include "support/ordering.h"

/// Sorts the first `n` of `capacity` rows with `sort(keys, last, values)`, and checks all of them.
template <class Key, class Value, class Compare, class Sort>
void check_front(i64 n, i64 capacity, Compare less, Sort sort) {
  CAPTURE(n, capacity);
  const auto keys = random_items<Key>(capacity, 1, u64{1} << 18);
  const auto values = tabulated(capacity, [](i64 i) { return Value(static_cast<u32>(i)); });
  auto order = positions(capacity);
  std::stable_sort(order.begin(), order.begin() + std::clamp<i64>(n, 0, capacity), by_key_in(keys, less));
  ramjet::device_vector<Key> sorted_keys = keys;
  ramjet::device_vector<Value> sorted_values = values;
  const ramjet::device_vector<i64> count(1, n);
  sort(sorted_keys.begin(), ramjet::async::end(sorted_keys.begin(), count.data(), capacity), sorted_values.begin());
  CHECK_SAME(sorted_keys, gathered(keys, order));
  CHECK_SAME(sorted_values, gathered(values, order));
}

template <class Key, class Value, class Compare>
void check_lengths(Compare less) {
  for (const auto& [n, capacity] : {std::pair<i64, i64>{0, 0},
                                    {5, 1},
                                    {2, 2},
                                    {100, 300},
                                    {-1, 9000},
                                    {0, 90001},
                                    {1, 90001},
                                    {33, 90001},
                                    {3000, 90001},
                                    {10007, 90001},
                                    {40000, 90001},
                                    {90001, 90001}}) {
    check_front<Key, Value>(n, capacity, less, [=](auto keys, auto last, auto values) {
      ramjet::sort_by_key(ramjet::cuda::par, keys, last, values, less);
    });
  }
}
