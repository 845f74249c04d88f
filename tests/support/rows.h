// Plain loops that give what the algorithms on rows should.
#pragma once

#include <ramjet/segmented_top_k.h>

#include "segments.h"

/// `order_of`, counted from each segment's start. Places outside the segments have `outside`.
template <class T, class Compare>
std::vector<int> argsort_of(const std::vector<T>& keys, const layout& shape, Compare less, int outside = -7) {
  const auto order = order_of(keys, shape, less);
  std::vector<int> within(keys.size(), outside);
  shape.for_each([&](int begin, int end) {
    std::transform(order.begin() + begin, order.begin() + end, within.begin() + begin,
                   [=](int i) { return i - begin; });
  });
  return within;
}

/// The first `k` of each segment's sorted positions.
inline std::vector<int> first_of_each(const std::vector<int>& sorted, const layout& shape, int k) {
  std::vector<int> first;
  shape.for_each([&](int begin, int end) {
    for (int rank = 0; rank < k; ++rank) first.push_back(rank < end - begin ? sorted.data()[begin + rank] : -1);
  });
  return first;
}

inline layout equal_rows(int rows, int length) {
  return laid_out("equal rows", rows, [=](u64) { return length; });
}

/// Scores that are random, rising, falling, full of ties, mostly minus infinity, or high in one column of every 32.
inline std::vector<std::vector<float>> kinds_of_scores(i64 n) {
  const auto made = [n](auto score) {
    return tabulated(n, [&](i64 i) { return static_cast<float>(score(static_cast<u64>(i))); });
  };
  return {made([](u64 i) { return mix(i) % 1'000'000; }),
          made([](u64 i) { return i; }),
          made([](u64 i) { return -static_cast<i64>(i); }),
          made([](u64 i) { return mix(i) % 3; }),
          made([](u64 i) { return mix(i) % 900 == 0 ? static_cast<float>(i % 77) : -INFINITY; }),
          made([](u64 i) { return i % 32 == 5 ? 1000 + i : mix(i) % 1000; })};
}

/// Checks the positions for each k that gives no more than some million places. `keys` shows the items of `on_host`.
template <class Keys, class Offsets, class T, class Compare, class OnHost>
void check_top_positions(Keys keys, Offsets offsets, const std::vector<T>& on_host, const layout& shape,
                         std::initializer_list<int> ks, Compare comp, OnHost host_comp) {
  const auto sorted = argsort_of(on_host, shape, host_comp);
  for (const int k : ks) {
    if (shape.segments() * k > (on_gpu ? 1'000'000 : 50'000)) continue;
    CAPTURE(shape.name, shape.segments(), shape.items(), k);
    ramjet::device_vector<int> found(static_cast<std::size_t>(shape.segments() * k), -7);
    ramjet::segmented_top_k(keys, offsets, offsets + shape.segments() + 1, k, ramjet::make_discard_iterator(),
                            found.begin(), comp);
    CHECK_SAME(found, first_of_each(sorted, shape, k));
  }
}
