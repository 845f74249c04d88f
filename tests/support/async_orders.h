// Merges, set operations, searches and `top_k` with their lengths on the device, against the standard library.
#pragma once

#include <ramjet/async.h>
#include <ramjet/iterator/counting_iterator.h>

#include "support/testing.h"

/// `n` items, and then up to its capacity `filler`s, which no call may read or overwrite.
template <class T>
struct partly_filled {
  std::vector<T> items;
  ramjet::device_vector<T> all;
  ramjet::device_vector<i64> count;

  partly_filled(const std::vector<T>& from, i64 spare, T filler)
      : items(from), all(padded(from, std::ssize(from) + spare, filler)), count(1, std::ssize(from)) {}

  static std::vector<T> padded(std::vector<T> start, i64 size, T filler) {
    start.resize(static_cast<std::size_t>(size), filler);
    return start;
  }
  i64 capacity() const { return std::ssize(all); }
  auto begin() { return all.begin(); }
  auto end() { return ramjet::async::end(all.begin(), count.data(), capacity()); }
};

template <class T>
partly_filled<T> sorted_items(i64 n, i64 spare, u64 seed) {
  auto items = random_items<T>(n, seed, static_cast<u64>(2 * n + 1));
  std::sort(items.begin(), items.end());
  return {items, spare, T{0}};
}

template <class T, class Compare>
void check_merge(partly_filled<T>& a, partly_filled<T>& b, Compare less) {
  const i64 capacity = a.capacity() + b.capacity();
  ramjet::device_vector<T> out(static_cast<std::size_t>(capacity), T{1});
  std::vector<T> expected;
  std::merge(a.items.begin(), a.items.end(), b.items.begin(), b.items.end(), std::back_inserter(expected));
  const auto end = ramjet::merge(ramjet::device, a.begin(), a.end(), b.begin(), b.end(), out.begin(), less);
  CHECK_SAME(out, a.padded(expected, capacity, T{1}));
  CHECK(ramjet::is_sorted_until(ramjet::device, out.begin(), end) - out.begin() == std::ssize(expected));
}

/// The union's length replaces the second count, which it may exceed.
template <class T>
void check_union(partly_filled<T>& a, partly_filled<T>& b) {
  const i64 capacity = a.capacity() + b.capacity();
  ramjet::device_vector<T> out(static_cast<std::size_t>(capacity), T{1});
  std::vector<T> expected;
  std::set_union(a.items.begin(), a.items.end(), b.items.begin(), b.items.end(), std::back_inserter(expected));
  ramjet::async::set_union(ramjet::device, a.begin(), a.end(), b.begin(), b.end(), out.begin(), b.count.data());
  CHECK(b.count[0] == std::ssize(expected));
  CHECK_SAME(out, a.padded(expected, capacity, T{1}));
  b.count[0] = std::ssize(b.items);
}

template <class T>
void check_searches(partly_filled<T>& sorted, partly_filled<T>& values) {
  ramjet::device_vector<i64> out(values.all.size(), -1);
  const auto expected = tabulated(values.capacity(), [&](i64 i) -> i64 {
    if (i >= std::ssize(values.items)) return -1;
    return std::lower_bound(sorted.items.begin(), sorted.items.end(), values.items[i]) - sorted.items.begin();
  });
  ramjet::lower_bound(ramjet::device, sorted.begin(), sorted.end(), values.begin(), values.end(), out.begin());
  CHECK_SAME(out, expected);
}

template <class T, class Compare>
void check_top_k(partly_filled<T>& keys, i64 k, Compare comp) {
  CAPTURE(k);
  auto order = tabulated(std::ssize(keys.items), [](i64 i) { return i; });
  std::stable_sort(order.begin(), order.end(), [&](i64 i, i64 j) { return comp(keys.items[i], keys.items[j]); });
  order.resize(static_cast<std::size_t>(std::min(k, std::ssize(order))));
  ramjet::device_vector<T> best(static_cast<std::size_t>(k));
  ramjet::device_vector<i64> positions(best.size(), -1), written(1, -1);
  ramjet::async::top_k_by_key(ramjet::device, keys.begin(), keys.end(), ramjet::counting_iterator<i64>(0), k,
                              best.begin(), positions.begin(), comp, written.data());
  CHECK(written[0] == std::ssize(order));
  CHECK_SAME(positions, partly_filled<i64>::padded(order, k, -1));
  CHECK_SAME(best.begin(), best.begin() + std::ssize(order),
             tabulated(std::ssize(order), [&](i64 i) { return keys.items[order[i]]; }));
}
