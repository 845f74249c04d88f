// What the tests of sorts, merges and searches share.
#pragma once

#include "testing.h"

/// Looks at the upper bits only, so the lower ones show which of two equal items came first.
struct coarse_less {
  template <class A, class B>
  RAMJET_HOST_DEVICE bool operator()(A a, B b) const {
    return a / 16 < b / 16;
  }
};

/// The sizes at which the standard library's sort, built without optimisation, is still quick.
inline std::vector<i64> sort_sizes() {
  auto all = sizes();
  std::erase_if(all, [](i64 n) { return n > 100000; });
  if (on_gpu) all.insert(all.end(), {4864, 4865, 7936, 7937});
  return all;
}

inline std::vector<int> positions(i64 n, int first = 0) {
  return tabulated(n, [=](i64 i) { return first + static_cast<int>(i); });
}

template <class T, class Compare = std::less<>>
std::vector<T> sorted(std::vector<T> items, Compare less = {}) {
  std::stable_sort(items.begin(), items.end(), less);
  return items;
}

/// `items[i]` for each i of `order`.
template <class T>
std::vector<T> gathered(const std::vector<T>& items, const std::vector<int>& order) {
  return tabulated(std::ssize(order), [&](i64 i) { return items.data()[order.data()[i]]; });
}

/// Compares positions by the keys at them.
template <class T, class Compare = std::less<>>
auto by_key_in(const std::vector<T>& keys, Compare less = {}) {
  return [at = keys.data(), less](int i, int j) { return less(at[i], at[j]); };
}
