// inner_join, left_join and is_in. More types of key are in long/join_types.cpp.
#include <ramjet/async.h>
#include <ramjet/iterator/string_iterator.h>
#include <ramjet/ranges/join.h>

#include <cmath>

#include "support/draws.h"
#include "support/joins.h"

#ifdef __CUDACC__
#include "cuda/graphs.cuh"
#endif

using ramjet::device_vector;
using ramjet::detail::wanted;
using std::vector;

namespace {

/// Cuts the left side short, until the result is quick to check.
void limit_pairs(vector<u64>& left, const vector<u64>& right) {
  std::map<u64, i64> counts;
  for (const u64 key : right) ++counts[key];
  i64 pairs = 0;
  const auto fits = [&](u64 key) { return (pairs += counts[key]) < (on_gpu ? 400000 : 40000); };
  left.erase(std::find_if_not(left.begin(), left.end(), fits), left.end());
}

template <class Item, class Key>
bool matches(Item item, Key key) {
  bool found = false;
  ramjet::is_in(ramjet::seq, &item, &item + 1, &key, &key + 1, &found);
  return found;
}

}  // namespace

TEST_CASE("joins list their pairs by left row and then by right row") {
  device_vector<u64> left{5, 7, 5, 9}, right{7, 5, 8, 5};
  device_vector<int> left_rows, right_rows(100);
  ramjet::inner_join(left.begin(), left.end(), right.begin(), right.end(), left_rows, right_rows);
  CHECK_SAME(left_rows, vector{0, 0, 1, 2, 2});
  CHECK_SAME(right_rows, vector{1, 3, 0, 1, 3});
  ramjet::ranges::left_join(ramjet::device, left, right, left_rows, right_rows);
  CHECK_SAME(left_rows, vector{0, 0, 1, 2, 2, 3});
  CHECK_SAME(right_rows, vector{1, 3, 0, 1, 3, -1});
  device_vector<int> found(4);
  CHECK(ramjet::ranges::is_in(ramjet::device, left, right, found.begin()) == found.end());
  CHECK_SAME(found, vector{1, 1, 1, 0});
}

TEST_CASE("joins and lookups agree with a map on keys of every spread") {
  for (u64 seed = 0; seed < 40; ++seed) {
    CAPTURE(seed);
    properties::draws random(seed, on_gpu ? 30000 : 6000);
    properties::key_source source(random);
    const auto keys = [&](i64 n) {
      return tabulated(n, [&](i64 i) { return source(static_cast<u64>(i), random.bits(), 64); });
    };
    const vector<u64> right = keys(random.size<u64>());
    vector<u64> left = keys(random.size<u64>());
    for (u64& key : left) {
      if (!right.empty() && random.one_in(2)) key = right[random.bits() % right.size()];
    }
    device_vector<u64> items = left, set = right;
    joins::check_lookups<wanted::presence>(items.begin(), set.begin(), left, right);
    joins::check_lookups<wanted::first>(items.begin(), set.begin(), left, right);
    limit_pairs(left, right);
    joins::check(left, right);
  }
}

TEST_CASE("joins take empty sides, and reserve no key") {
  const vector<u64> none, ends{0, ~u64{0}, 1, ~u64{0} - 1, 0};
  joins::check(none, none);
  joins::check(ends, none);
  joins::check(none, ends);
  joins::check(ends, ends);
  joins::check(ends, vector<u64>{0});
  joins::check(ends, vector<u64>{~u64{0}});
}

TEST_CASE("the pairs of a hot key are shared out") {
  // In so large a set, a run of 65,535 keys is the first that a match cannot count by itself.
  for (const std::size_t hot : {65534U, 65535U}) {
    vector<u64> right = random_items<u64>(65536), left = random_items<u64>(4500);
    std::fill(right.end() - static_cast<i64>(hot), right.end(), 42);
    left[1] = left[4499] = 42;
    joins::check(left, right);
  }
  joins::check(vector<u64>(2100, 3), vector<u64>(17, 3));
}

TEST_CASE("keys that are made to collide still find their matches") {
  REQUIRE(ramjet::detail::hash_key(joins::unscrambled(12345)) == 12345);
  const auto one_bucket = tabulated(3000, [](i64 i) { return joins::unscrambled(static_cast<u64>(i)); });
  joins::check(one_bucket, vector<u64>(one_bucket.begin() + 500, one_bucket.end()));
  const auto one_tag = tabulated(100, [](i64 i) { return joins::unscrambled(static_cast<u64>(i) << 32); });
  joins::check(one_tag, vector<u64>(one_tag.begin() + 50, one_tag.end()));
}

TEST_CASE("strings are keys") {
  const auto words = [](i64 n, u64 seed) {
    return tabulated(n, [=](i64 i) {
      const u64 kind = mix(static_cast<u64>(i) + (seed << 32)) % 900;
      return std::string(kind % 21, kind % 2 == 0 ? '\0' : '\xff') + (kind < 30 ? "" : std::to_string(kind));
    });
  };
  const vector<std::string> left = words(2500, 1), right = words(1000, 2);
  joins::text_column a(left), b(right);
  joins::check(ramjet::make_string_iterator(a.chars.begin(), a.offsets.begin()),
               ramjet::make_string_iterator(b.chars.begin(), b.offsets.begin()), left, right);
}

TEST_CASE("a join that cannot be held throws, and leaves its vectors alone") {
  const vector<int> keys(256, 1);
  vector<std::int8_t> narrow{1, 2};
  vector<u8> bytes{3};
  vector<int> wide{4};
  CHECK_THROWS_AS(ramjet::ranges::inner_join(keys, keys, narrow, bytes), std::length_error);
  CHECK_THROWS_AS(ramjet::ranges::left_join(keys, keys, wide, bytes), std::length_error);  // 255 stands for -1
  CHECK_THROWS_AS(ramjet::ranges::inner_join(keys, keys, wide, wide), std::invalid_argument);
  CHECK((narrow == vector<std::int8_t>{1, 2} && bytes == vector<u8>{3} && wide == vector{4}));
  ramjet::ranges::inner_join(keys, keys, wide, bytes);
  CHECK((bytes.size() == 65536 && bytes.back() == 255));

  if (!on_gpu) return;  // a sanitizer would end the program at so large a request
  device_vector<u64> hot(1 << 20, 1);
  device_vector<int> left_rows{1, 2}, right_rows{3};
  CHECK_THROWS_AS(ramjet::inner_join(hot.begin(), hot.end(), hot.begin(), hot.end(), left_rows, right_rows),
                  std::bad_alloc);
  CHECK_SAME(left_rows, vector{1, 2});
  CHECK_SAME(right_rows, vector{3});
}

TEST_CASE("numbers of two types match only if they have one value") {
  CHECK((matches(-0.0, 0.0) && matches(std::nan("1"), -std::nan("2")) && matches(std::nanf(""), std::nan(""))));
  CHECK((matches(7, 7U) && !matches(-1, ~0U) && !matches(~0U, -1)));
  CHECK((matches(i64{1} << 53, 0x1p53) && !matches((i64{1} << 53) + 1, 0x1p53) && !matches(INT64_MAX, 0x1p63)));
  CHECK((matches(-0.0, 0) && !matches(0.5, 0) && !matches(std::nan(""), 0) && !matches(1e300, 0)));
  CHECK((matches(0.5, 0.5F) && !matches(0.1, 0.1F) && matches(-0x1p-140, -0x1p-140F) && !matches(1e-300, 0.0F)));
}

TEST_CASE("an async join writes up to its capacity, and counts all pairs") {
  const vector<u64> left = random_items<u64>(5000, 1, 70), right = random_items<u64>(900, 2, 90);
  device_vector<u64> on_left = left, on_right = right;
  device_vector<int> left_rows, right_rows;
  for (const auto lengths : {std::array<i64, 3>{4100, 800, 50000}, {5000, 900, 20001}, {9, 0, 20}, {0, 5, 0}}) {
    const i64 n = lengths[0], size = lengths[1], capacity = lengths[2];
    CAPTURE(n, size, capacity);
    device_vector<i64> counts{n, size, -1};
    const auto left_end = ramjet::async::end(on_left.begin(), counts.data(), 5000);
    const auto right_end = ramjet::async::end(on_right.begin(), counts.data() + 1, 900);
    for (const joins::join_kind kind : {joins::join_kind::inner, joins::join_kind::left}) {
      left_rows.assign(50001, -7);
      right_rows = left_rows;
      const auto run = [&](auto... all) {
        kind == joins::join_kind::left ? ramjet::async::left_join(all...) : ramjet::async::inner_join(all...);
      };
      run(ramjet::device, on_left.begin(), left_end, on_right.begin(), right_end, left_rows.begin(), right_rows.begin(),
          capacity, counts.data() + 2);
      auto wanted =
          joins::expected(kind, vector(left.begin(), left.begin() + n), vector(right.begin(), right.begin() + size));
      CHECK(counts[2] == std::ssize(wanted.left));
      for (vector<int>* rows : {&wanted.left, &wanted.right}) {
        rows->resize(std::min(rows->size(), static_cast<std::size_t>(capacity)));
        rows->resize(50001, -7);
      }
      CHECK_SAME(left_rows, wanted.left);
      CHECK_SAME(right_rows, wanted.right);
    }

    left_rows.assign(5000, -7);
    ramjet::is_in(ramjet::device, on_left.begin(), left_end, on_right.begin(), right_end, left_rows.begin());
    CHECK_SAME(left_rows, tabulated(5000, [&](i64 i) {
                 return i < n ? int{std::count(right.begin(), right.begin() + size, left.data()[i]) > 0} : -7;
               }));
  }
}

TEST_CASE("async joins take ranges") {
  namespace async = ramjet::async;
  device_vector<u64> left{5, 7, 5, 9}, right{7, 5, 8, 5};
  device_vector<int> left_rows(3), right_rows(4);
  device_vector<i64> counts{2, 3, -1};
  const auto items = async::take(left, counts.data()), keys = async::take(right, counts.data() + 1);
  async::left_join(ramjet::device, items, keys, left_rows, right_rows, counts.data() + 2);
  CHECK(counts[2] == 2);
  CHECK_SAME(right_rows, vector{1, 0, 0, 0});
  async::is_in(ramjet::device, items, keys, right_rows);
  CHECK_SAME(right_rows, vector{1, 1, 0, 0});
}

#ifdef __CUDACC__
TEST_CASE("a graph of a join chooses between a large table and searches in each replay") {
  constexpr i64 size = 1700000;
  const auto key = [](i64 row) { return static_cast<u64>(row) * 1000 + mix(static_cast<u64>(row)) % 1000; };
  device_vector<u64> left(size), right = tabulated(size, key);
  device_vector<int> left_rows(size), right_rows(size);
  device_vector<i64> counts{0, size, -1};
  const stream on;
  const cudaGraph_t graph = capture(on, [&] {
    ramjet::async::inner_join(ramjet::cuda::par.on(on), left.begin(),
                              ramjet::async::end(left.begin(), counts.data(), size), right.begin(),
                              ramjet::async::end(right.begin(), counts.data() + 1, size), left_rows.begin(),
                              right_rows.begin(), size, counts.data() + 2);
  });
  const replay run(graph);
  cudaGraphDestroy(graph);
  for (const i64 stride : {1, 654323, 1}) {
    const i64 n = size - stride;
    const auto rows = tabulated(n, [=](i64 i) { return static_cast<int>(i * stride % size); });
    const auto keys = tabulated(n, [&](i64 i) { return key(rows.data()[i]); });
    ramjet::copy(keys.begin(), keys.end(), left.begin());
    counts[0] = n;
    run(on);
    CHECK(counts[2] == n);
    CHECK_SAME(right_rows.begin(), right_rows.begin() + n, rows);
  }
}
#endif
