// top_k, argsort, nth_element and partial_sort.
#include <ramjet/iterator/counting_iterator.h>
#include <ramjet/iterator/transform_iterator.h>
#include <ramjet/sort.h>
#include <ramjet/top_k.h>

#include <bit>
#include <cmath>
#include <limits>

#include "support/ordering.h"

using ramjet::device_vector;

namespace {

/// Either side of each change of method.
std::vector<i64> lengths() { return {0, 1, 33, 1025, 4097, 8193, 70001}; }

std::vector<i64> ranks_in(i64 n) {
  std::vector<i64> ranks{0, 1, 100, 4096, 4097, n / 2, n - 2, n - 1, n};
  std::erase_if(ranks, [=](i64 rank) { return rank < 0 || rank > n; });
  return ranks;
}

/// Random, rising, falling, all equal, and of few kinds, all under `coarse_less`.
std::vector<std::vector<u32>> shapes(i64 n) {
  return {random_items<u32>(n), tabulated(n, [](i64 i) { return static_cast<u32>(i); }),
          tabulated(n, [=](i64 i) { return static_cast<u32>(n - i); }), random_items<u32>(n, 2, 16),
          random_items<u32>(n, 3, 48)};
}

template <class T>
std::vector<T> head(const std::vector<T>& items, i64 count) {
  return {items.begin(), items.begin() + count};
}

/// Whether `after` has the items of `before`, and none of them twice.
bool is_rearranged(const std::vector<u32>& before, const std::vector<u32>& after) {
  const auto add_hash = [](u64 sum, u32 item) { return sum + mix(item); };
  return std::accumulate(before.begin(), before.end(), u64{0}, add_hash) ==
         std::accumulate(after.begin(), after.end(), u64{0}, add_hash);
}

/// Floats by their bits, among them zeros and NaNs of both signs.
std::vector<u32> awkward_floats(i64 n) {
  constexpr float nan = std::numeric_limits<float>::quiet_NaN(), infinity = std::numeric_limits<float>::infinity();
  const std::vector<float> kinds{0.F, -0.F, nan, -nan, infinity, -infinity, 1.F, -1.F};
  return tabulated(n, [&](i64 i) { return std::bit_cast<u32>(kinds[mix(static_cast<u64>(i)) % kinds.size()]); });
}

struct as_float {
  RAMJET_HOST_DEVICE float operator()(u32 bits) const {
    float number = 0;
    memcpy(&number, &bits, sizeof number);
    return number;
  }
};

}  // namespace

TEST_CASE("top_k and argsort agree with a stable sort, and leave the input alone") {
  for (const i64 n : lengths()) {
    for (const auto& items : shapes(n)) {
      const device_vector<u32> keys(items);
      const auto order = sorted(positions(n), by_key_in(items, coarse_less{}));
      const auto expected = gathered(items, order);
      device_vector<int> indices(keys.size());
      CHECK(ramjet::argsort(keys.begin(), keys.end(), indices.begin(), coarse_less{}) == indices.end());
      CHECK_SAME(indices, order);
      for (const i64 k : ranks_in(n)) {
        CAPTURE(n, k, head(items, std::min<i64>(n, 2)));
        device_vector<u32> best(static_cast<std::size_t>(k));
        device_vector<int> places(best.size());
        const auto ends = ramjet::top_k_by_key(keys.begin(), keys.end(), ramjet::make_counting_iterator(0), k,
                                               best.begin(), places.begin(), coarse_less{});
        CHECK((ends.first == best.end() && ends.second == places.end()));
        CHECK_SAME(best, head(expected, k));
        CHECK_SAME(places, head(order, k));
      }
      CHECK_SAME(keys, items);
    }
  }
}

TEST_CASE("nth_element and partial_sort put the right items in front, and lose none") {
  for (const i64 n : lengths()) {
    for (const auto& items : shapes(n)) {
      const auto expected = sorted(items, coarse_less{});
      for (const i64 k : ranks_in(n)) {
        CAPTURE(n, k, head(items, std::min<i64>(n, 2)));
        device_vector<u32> v(items);
        ramjet::nth_element(v.begin(), v.begin() + k, v.end(), coarse_less{});
        auto after = to_host(v.begin(), v.end());
        CHECK(is_rearranged(items, after));
        if (const auto nth = after.begin() + k; k < n) {
          CHECK(*nth / 16 == expected.data()[k] / 16);
          CHECK(std::none_of(after.begin(), nth, [&](u32 x) { return coarse_less{}(*nth, x); }));
          CHECK(std::none_of(nth, after.end(), [&](u32 x) { return coarse_less{}(x, *nth); }));
        }

        v = items;
        ramjet::partial_sort(v.begin(), v.begin() + k, v.end(), coarse_less{});
        after = to_host(v.begin(), v.end());
        CHECK(is_rearranged(items, after));
        CHECK(std::equal(after.begin(), after.begin() + k, expected.begin(),
                         [](u32 a, u32 b) { return a / 16 == b / 16; }));
      }
    }
  }
}

TEST_CASE("top_k of many items from a long range keeps the earliest ties") {
  constexpr i64 n = on_gpu ? 2'500'001 : 70001, k = n / 10;
  const auto items = random_items<u32>(n, 1, 400);
  std::vector<int> expected;
  for (u32 rank = 0; std::ssize(expected) < k; ++rank) {
    for (int i = 0; i < n; ++i) {
      if (items.data()[i] / 16 == rank) expected.push_back(i);
    }
  }
  const device_vector<u32> keys(items);
  device_vector<u32> best(k);
  device_vector<int> places(k);
  ramjet::top_k_by_key(keys.begin(), keys.end(), ramjet::make_counting_iterator(0), k, best.begin(), places.begin(),
                       coarse_less{});
  CHECK_SAME(places, head(expected, k));
  CHECK_SAME(best, gathered(items, head(expected, k)));
}

TEST_CASE("top_k puts NaNs first and keeps the zeros in their order") {
  constexpr i64 n = 70001;
  const auto bits = awkward_floats(n);
  const auto expected = sorted(bits, [](u32 a, u32 b) {
    const float x = as_float{}(a), y = as_float{}(b);
    return std::isnan(x) ? !std::isnan(y) : x > y;
  });
  const device_vector<u32> source(bits);
  const auto floats = ramjet::make_transform_iterator(source.begin(), as_float{});
  for (const i64 k : {i64{10}, n / 10, n + 5}) {
    device_vector<float> best(static_cast<std::size_t>(std::min(k, n)));
    CHECK(ramjet::top_k(floats, floats + n, k, best.begin()) == best.end());
    const auto found = to_host(best.begin(), best.end());
    CHECK(std::equal(found.begin(), found.end(), expected.begin(),
                     [](float a, u32 b) { return std::bit_cast<u32>(a) == b; }));
  }
}

TEST_CASE("a negative k, a position outside the range and too narrow an index are errors") {
  device_vector<u32> v(random_items<u32>(257));
  device_vector<int> places(v.size());
  CHECK_THROWS_AS(ramjet::top_k_by_key(v.begin(), v.end(), ramjet::make_counting_iterator(0), -1, v.begin(),
                                       places.begin(), coarse_less{}),
                  std::invalid_argument);
  CHECK_THROWS_AS(ramjet::nth_element(v.begin(), v.end(), v.end() - 1, coarse_less{}), std::invalid_argument);
  std::vector<u8> narrow(257);
  const auto index = ramjet::make_counting_iterator(0);
  CHECK_THROWS_AS(ramjet::argsort(ramjet::seq, index, index + 257, narrow.begin()), std::length_error);
  ramjet::argsort(ramjet::seq, index, index + 256, narrow.begin(), ramjet::greater<>{});
  CHECK(narrow[0] == 255);
}
