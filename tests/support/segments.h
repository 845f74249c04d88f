// Ways to lay out segments, and plain loops over them.
#pragma once

#include "ordering.h"

struct layout {
  std::string name;
  std::vector<int> offsets;

  i64 segments() const { return std::ssize(offsets) - 1; }
  /// Three more than the last offset: items outside every segment must be left alone.
  i64 items() const { return offsets.back() + 3; }

  template <class F>
  void for_each(F f) const {
    for (std::size_t s = 0; s + 1 < offsets.size(); ++s) f(offsets[s], offsets[s + 1]);
  }
};

template <class Length>
layout laid_out(const char* name, i64 segments, Length length, int first = 0) {
  layout made{name, {first}};
  for (u64 s = 0; s < static_cast<u64>(segments); ++s)
    made.offsets.push_back(made.offsets.back() + static_cast<int>(length(s)));
  return made;
}

/// The larger ones have about `n` items.
inline std::vector<layout> layouts(int n) {
  const auto all = static_cast<u64>(n);
  const auto below = [](u64 limit) { return [=](u64 s) { return mix(s) % limit; }; };
  return {
      laid_out("no segments", 0, below(1), 2),
      laid_out("only empty ones", n / 4, below(1), 1),
      laid_out("a few", 5, below(9), 3),
      laid_out(
          "one", 1, [=](u64) { return n; }, 1),
      laid_out("tiny", n / 2, below(5), 7),
      laid_out("short", n / 40, below(80)),
      laid_out("whole rows", n / 512, [](u64 s) { return 32 << s % 7; }),
      laid_out(
          "of every size", n / 1000, [](u64 s) { return mix(s) % (u64{2} << s % 14); }, 33),
      laid_out("few and even", 700, below(all / 350)),
      laid_out("long", 3, [=](u64 s) { return all / 7 << s; }),
      laid_out("one huge among tiny", n / 4, [=](u64 s) { return s == all / 9 ? all / 2 : mix(s) % 4; }),
      laid_out(
          "mostly empty", n / 2, [](u64 s) { return mix(s) % 1000 == 0 ? s % 2000 : 0; }, 5),
  };
}

template <class T, class Total, class Op = std::plus<>>
std::vector<Total> totals_of(const std::vector<T>& items, const layout& shape, Total init, Op op = {}) {
  std::vector<Total> totals;
  shape.for_each([&](int begin, int end) {
    totals.push_back(std::accumulate(items.begin() + begin, items.begin() + end, init, op));
  });
  return totals;
}

/// Where each item comes from when every segment is sorted stably.
template <class T, class Compare = std::less<>>
std::vector<int> order_of(const std::vector<T>& keys, const layout& shape, Compare less = {}) {
  auto order = positions(std::ssize(keys));
  shape.for_each(
      [&](int begin, int end) { std::stable_sort(order.begin() + begin, order.begin() + end, by_key_in(keys, less)); });
  return order;
}
