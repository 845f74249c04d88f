#include <ramjet/binary_search.h>
#include <ramjet/iterator/counting_iterator.h>
#include <ramjet/iterator/zip_iterator.h>
#include <ramjet/random.h>
#include <ramjet/shuffle.h>

#include <cmath>
#include <forward_list>
#include <map>
#include <random>

#include "support/ordering.h"

using ramjet::device_vector;

namespace {

struct own_policy : ramjet::device_execution_policy<own_policy> {};

struct below_pointee {
  bool operator()(int item, const int* value) const { return item < *value; }
};

/// How many standard deviations the counts are, by Pearson's test, from being even over `kinds` kinds.
template <class Counts>
double unevenness(const Counts& counts, double kinds, double trials) {
  double sum = -trials;
  for (const auto& [kind, count] : counts) sum += count * (count * kinds / trials);
  return std::abs(sum - (kinds - 1)) / std::sqrt(2 * (kinds - 1));
}

enum class spread { ascending, descending, nearly_ascending, partly_scattered, scattered };

/// `count` needles from 0 to `limit`.
template <class T>
std::vector<T> needles_of(spread kind, i64 count, i64 limit) {
  return tabulated(count, [=](i64 i) {
    const u64 draw = mix(static_cast<u64>(i));
    const bool stray = kind == spread::scattered || (kind == spread::nearly_ascending && draw >> 58 == 0) ||
                       (kind == spread::partly_scattered && i > count - count / 100);
    if (stray) return static_cast<T>(draw % static_cast<u64>(limit));
    return static_cast<T>((kind == spread::descending ? count - 1 - i : i) * limit / count);
  });
}

/// Searches `n` items that are 1, 1, 1, 3, 3, 3 and so on, and start `offset` items into an array.
template <class T>
void check_triples(i64 n, i64 offset, i64 count, spread kind) {
  CAPTURE(n, offset, count, kind);
  const device_vector<T> items = tabulated(n + offset, [=](i64 i) { return static_cast<T>((i - offset) / 3 * 2 + 1); });
  const auto needles = needles_of<T>(kind, count, n * 3 / 4 + 4);
  const auto below = [=](T x) { return std::min(x / 2 * 3, static_cast<T>(n)); };
  const auto each = [&](auto result) {
    return tabulated(count, [&](i64 i) -> T { return result(needles.data()[i]); });
  };
  const auto first = items.begin() + offset, last = items.end();
  device_vector<T> v = needles, out(count);

  ramjet::upper_bound(first, last, v.begin(), v.end(), out.begin());
  CHECK_SAME(out, each([&](T x) { return below(x + 1); }));
  ramjet::binary_search(first, last, v.begin(), v.end(), out.begin());
  CHECK_SAME(out, each([&](T x) { return below(x) < below(x + 1); }));
  ramjet::lower_bound(first, last, v.begin(), v.end(), v.begin());
  CHECK_SAME(v, each(below));
}

/// Finds an item's position from its address.
struct position_below {
  const u32* first;
  RAMJET_HOST_DEVICE bool operator()(const u32& item, u32 position) const { return &item - first < position; }
};

}  // namespace

TEST_CASE("searches for many values") {
  for (const i64 n : sizes()) {
    CAPTURE(n);
    auto items = runs(n, 3);
    for (u32& item : items) item = 2 * item + 1;
    const i64 count = std::min<i64>(n + 3, 5000);
    const auto values = random_items<u32>(count, 1, static_cast<u64>(n + 3));
    const auto each = [&](auto search) {
      return tabulated(count, [&](i64 i) -> i64 { return search(values.data()[i]); });
    };
    const auto first = items.begin(), last = items.end();
    const device_vector<u32> in = items, v = values;
    device_vector<i64> out(count);

    CHECK_SAME(out.begin(), ramjet::lower_bound(in.begin(), in.end(), v.begin(), v.end(), out.begin()),
               each([&](u32 x) { return std::lower_bound(first, last, x) - first; }));
    CHECK_SAME(out.begin(), ramjet::upper_bound(in.begin(), in.end(), v.begin(), v.end(), out.begin(), coarse_less{}),
               each([&](u32 x) { return std::upper_bound(first, last, x, coarse_less{}) - first; }));
    CHECK_SAME(out.begin(), ramjet::binary_search(in.begin(), in.end(), v.begin(), v.end(), out.begin()),
               each([&](u32 x) { return std::binary_search(first, last, x); }));
  }
}

TEMPLATE_TEST_CASE("searches for values in any order, also in place", "", u32, i64) {
  const i64 count = on_gpu ? 270001 : 301;
  for (const spread kind : {spread::ascending, spread::descending, spread::nearly_ascending, spread::scattered}) {
    for (const i64 n : {i64{1}, i64{1024}, count + 1, 4 * count + 1}) check_triples<TestType>(n, n % 2, count, kind);
  }
  if (!on_gpu) return;
  check_triples<TestType>(16 * count, 0, count, spread::nearly_ascending);  // few needles in each window
  const i64 many = sizes().back() / (sizeof(TestType) == 4 ? 1 : 4);
  for (const spread kind : {spread::partly_scattered, spread::scattered}) check_triples<TestType>(many, 0, many, kind);
}

TEST_CASE("a comparison that takes a reference sees the item itself") {
  const device_vector<u32> items(1000), v = random_items<u32>(on_gpu ? 1100001 : 301, 1, 1000);
  device_vector<u32> out(v.size());
  ramjet::lower_bound(items.begin(), items.end(), v.begin(), v.end(), out.begin(),
                      position_below{ramjet::raw_pointer_cast(items.data())});
  CHECK((out == v));
}

TEST_CASE("searches for one value, which may have another type") {
  const std::vector items{1, 3, 3, 3, 4, 8};
  const device_vector<int> v = items;
  for (const int n : {0, 1, 5, 6}) {
    for (const double x : {0.0, 1.0, 2.5, 3.0, 3.5, 8.0, 9.0}) {
      CAPTURE(n, x);
      const auto [low, high] = std::equal_range(items.begin(), items.begin() + n, x);
      const auto first = v.begin(), last = first + n;
      const auto range = ramjet::make_pair(first + (low - items.begin()), first + (high - items.begin()));
      CHECK((ramjet::lower_bound(first, last, x) == range.first));
      CHECK((ramjet::upper_bound(first, last, x) == range.second));
      CHECK((ramjet::equal_range(first, last, x) == range));
      CHECK((ramjet::equal_range(own_policy{}, first, last, x) == range));
      CHECK(ramjet::binary_search(first, last, x) == (low != high));
      CHECK(ramjet::binary_search(own_policy{}, first, last, x) == (low != high));
    }
  }
  CHECK(ramjet::upper_bound(v.begin(), v.end(), v[2]) - v.begin() == 4);
}

TEST_CASE("searches take zips, structs, pointers as values, forward iterators and long ranges") {
  const device_vector<int> major{1, 1, 2, 2}, minor{5, 7, 0, 6};
  const auto rows = ramjet::make_zip_iterator(major.begin(), minor.begin());
  CHECK(ramjet::lower_bound(rows, rows + 4, ramjet::make_tuple(2, 1)) - rows == 3);

  const auto structs = sorted(random_items<affine<256>>(100));
  const device_vector<affine<256>> s = structs;
  CHECK(ramjet::binary_search(s.begin(), s.end(), structs[40]));

  static const int targets[3] = {};
  const device_vector<const int*> pointers{targets, targets + 1, targets + 2};
  CHECK(ramjet::lower_bound(pointers.begin(), pointers.end(), targets + 1) - pointers.begin() == 1);

  const std::forward_list<int> list{1, 3, 3, 8};
  const int eight = 8;
  CHECK(*ramjet::lower_bound(ramjet::host, list.begin(), list.end(), &eight, below_pointee{}) == 8);
  CHECK(ramjet::equal_range(list.begin(), list.end(), 3).second == std::next(list.begin(), 3));

  const auto numbers = ramjet::make_counting_iterator<i64>(0);
  CHECK(*ramjet::upper_bound(numbers, numbers + (i64{1} << 40), i64{1} << 35) == (i64{1} << 35) + 1);
}

TEST_CASE("a shuffle is a permutation, and the same on every system") {
  for (const i64 n : sort_sizes()) {
    CAPTURE(n);
    auto expected = positions(n);
    ramjet::shuffle(ramjet::seq, expected.begin(), expected.end(), std::mt19937(7));
    CHECK_SAME(sorted(expected), positions(n));

    std::mt19937 engine(7);
    device_vector<int> v = positions(n);
    ramjet::shuffle(v.begin(), v.end(), engine);
    CHECK_SAME(v, expected);
    const auto numbers = ramjet::make_counting_iterator(0);
    ramjet::shuffle_copy(numbers, numbers + n, v.begin(), engine);
    if (n > 30) CHECK(difference(v, expected) != "");  // the engine has moved on
  }
}

TEST_CASE("a seed keeps its order") {
  auto items = positions(8);
  ramjet::shuffle(ramjet::host, items.begin(), items.end(), std::mt19937(7));
  CHECK(items == std::vector{1, 6, 7, 0, 4, 3, 2, 5});
}

TEST_CASE("every order of a few items is equally likely") {
  ramjet::default_random_engine engine;
  constexpr int trials = 12000;
  int orders = 1;
  for (int n = 2; n <= 5; ++n) {
    std::map<std::vector<int>, int> counts;
    for (int trial = 0; trial < trials; ++trial) {
      auto items = positions(n);
      ramjet::shuffle(ramjet::host, items.begin(), items.end(), engine);
      ++counts[items];
    }
    CHECK(unevenness(counts, orders *= n, trials) < 5);
  }
}

TEST_CASE("neighbours land independently of each other") {
  constexpr int n = 1 << 17, bins = 16;
  device_vector<int> v = positions(n);
  ramjet::shuffle(v.begin(), v.end(), ramjet::default_random_engine(3));
  const auto items = to_host(v.begin(), v.end());
  std::map<std::tuple<std::size_t, int, int>, int> counts;
  for (std::size_t i = 0; i < n; i += 2) ++counts[{i / (n / bins), items[i] / (n / bins), items[i + 1] % bins}];
  CHECK(unevenness(counts, bins * bins * bins, n / 2.0) < 5);
}
