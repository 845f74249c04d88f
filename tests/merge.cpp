#include <ramjet/iterator/constant_iterator.h>
#include <ramjet/iterator/counting_iterator.h>
#include <ramjet/iterator/discard_iterator.h>
#include <ramjet/merge.h>
#include <ramjet/set_operations.h>

#include <iterator>
#include <list>
#include <sstream>

#include "support/ordering.h"

using ramjet::device_vector;

// Checks the algorithm `name` on `a` and `b`, whose copies on the device are `da` and `db`.
#define CHECK_COMBINED(name, ...)                                                                               \
  do {                                                                                                          \
    auto expected = a;                                                                                          \
    expected.clear();                                                                                           \
    std::name(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(expected), __VA_ARGS__);               \
    INFO(#name);                                                                                                \
    CHECK_SAME(out.begin(), ramjet::name(da.begin(), da.end(), db.begin(), db.end(), out.begin(), __VA_ARGS__), \
               expected);                                                                                       \
  } while (false)

// Checks `name`_by_key, where each key's value is its position in `keys`, and the second range starts at `split`.
#define CHECK_BY_KEY(name, ...)                                                                                    \
  do {                                                                                                             \
    std::vector<int> order;                                                                                        \
    std::name(all.begin(), all.begin() + split, all.begin() + split, all.end(), std::back_inserter(order),         \
              by_key_in(keys));                                                                                    \
    const auto ends = ramjet::name##_by_key(k.begin(), k.begin() + split, k.begin() + split, k.end(), __VA_ARGS__, \
                                            keys_out.begin(), values_out.begin());                                 \
    INFO(#name);                                                                                                   \
    CHECK_SAME(keys_out.begin(), ends.first, gathered(keys, order));                                               \
    CHECK_SAME(values_out.begin(), ends.second, order);                                                            \
  } while (false)

namespace {

template <class T, class Compare>
void check_all(const std::vector<T>& a, const std::vector<T>& b, Compare less) {
  const device_vector<T> da = a, db = b;
  device_vector<T> out(a.size() + b.size(), T(0));
  CHECK_COMBINED(merge, less);
  CHECK_COMBINED(set_union, less);
  CHECK_COMBINED(set_intersection, less);
  if constexpr (sizeof(T) < 100) {
    CHECK_COMBINED(set_difference, less);
    CHECK_COMBINED(set_symmetric_difference, less);
  }
}

/// Sorted by `coarse_less`, in runs of about `mean` equal items that can be told apart.
std::vector<u32> marked_runs(i64 n, u64 mean, u64 seed) {
  u32 key = 0;
  return tabulated(n, [&](i64 i) {
    const u64 draw = mix(static_cast<u64>(i) + (seed << 40));
    if (draw % mean == 0) key += 1 + (draw >> 63);
    return static_cast<u32>(key * 16 + (draw >> 40) % 16);
  });
}

}  // namespace

TEST_CASE("merges and set operations treat equal items as the standard library does") {
  for (const i64 n : sort_sizes()) {
    for (const u64 mean : {1, 3, 5000}) {
      CAPTURE(n, mean);
      check_all(marked_runs(n, mean, 1), marked_runs(n, mean, 2), coarse_less{});
      check_all(marked_runs(n / 7, mean, 1), marked_runs(n, 2 * mean, 2), coarse_less{});
      check_all(marked_runs(n, 3 * mean, 1), marked_runs(n / 3, mean, 2), coarse_less{});
    }
  }
  const i64 many = sizes().back() / 4;
  check_all(marked_runs(many, 40, 1), marked_runs(many, 41, 2), coarse_less{});
}

TEMPLATE_TEST_CASE("merges and set operations take small and large types", "", u8, affine<3>, affine<256>) {
  for (const i64 n : small_sizes()) {
    CAPTURE(n);
    check_all(sorted(random_items<TestType>(n / 2)), sorted(random_items<TestType>(n / 3, 2)), std::less<>{});
  }
}

TEMPLATE_TEST_CASE("ranges may start anywhere, and nothing beside the output is written", "", u8, affine<3>) {
  const auto items = sorted(random_items<TestType>(9000));
  const device_vector<TestType> in = items;
  for (const int skip : {1, 2, 7, 21}) {
    for (const int n : {1, 20, 8900}) {
      CAPTURE(skip, n);
      std::vector<TestType> expected(2 * items.size(), TestType(1));
      device_vector<TestType> out = expected;
      const auto a = items.begin() + skip, b = a + 2 * skip;
      const auto da = in.begin() + skip, db = da + 2 * skip;
      std::set_union(a, a + n, b, b + n, expected.begin() + skip);
      ramjet::set_union(da, da + n, db, db + n, out.begin() + skip, std::less<>{});
      CHECK_SAME(out, expected);
    }
  }
}

TEST_CASE("the forms by key bring each key's own value along") {
  for (const int split : {0, 1, 500, 30011}) {
    CAPTURE(split);
    auto keys = runs(split, 4);
    for (const u32 key : runs(split / 2 + 1, 2)) keys.push_back(key);
    const auto all = positions(std::ssize(keys));
    const device_vector<u32> k = keys;
    const device_vector<int> v = all;
    const auto second = ramjet::make_counting_iterator<i64>(split);  // of another type than the first
    device_vector<u32> keys_out(keys.size());
    device_vector<int> values_out(keys.size());

    CHECK_BY_KEY(merge, v.begin(), second);
    CHECK_BY_KEY(set_union, v.begin(), second);
    CHECK_BY_KEY(set_intersection, v.begin());
    CHECK_BY_KEY(set_difference, v.begin(), v.begin() + split);
    CHECK_BY_KEY(set_symmetric_difference, v.begin(), v.begin() + split);
  }
}

TEST_CASE("set operations take computed ranges, and count into a discard_iterator") {
  const i64 n = on_gpu ? (i64{1} << 32) + 1 : 50000;
  const auto numbers = ramjet::make_counting_iterator<i64>(0);
  const auto nowhere = ramjet::make_discard_iterator();
  CHECK(ramjet::set_union(numbers, numbers + n, numbers + 9, numbers + (n + 5), nowhere) - nowhere == n + 5);

  const auto sevens = ramjet::make_constant_iterator<i64>(7);
  device_vector<i64> out(3);
  CHECK_SAME(out.begin(), ramjet::set_difference(sevens, sevens + n, sevens + 2, sevens + n, out.begin()),
             std::vector<i64>{7, 7});
}

#ifndef __CUDACC__
TEST_CASE("on the host, merges and set operations take single-pass iterators") {
  using words = std::istream_iterator<std::string>;
  const std::list<std::string> list{"b", "c", "c"};
  std::vector<std::string> out;
  std::istringstream text("a c d"), again("a c d");
  ramjet::merge(ramjet::host, words(text), words(), list.begin(), list.end(), std::back_inserter(out));
  CHECK(out == std::vector<std::string>{"a", "b", "c", "c", "c", "d"});

  out.clear();
  const std::list<int> values{1, 2, 3};
  std::vector<int> kept;
  ramjet::set_union_by_key(ramjet::host, words(again), words(), list.begin(), list.end(), values.begin(),
                           values.begin(), std::back_inserter(out), std::back_inserter(kept));
  CHECK(out == std::vector<std::string>{"a", "b", "c", "c", "d"});
  CHECK(kept == std::vector{1, 1, 2, 3, 3});
}
#endif
