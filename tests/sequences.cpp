// The standard's algorithms that move items along a range, or match one sequence against another.
#include <ramjet/ranges/match.h>
#include <ramjet/ranges/rearrange.h>

#include <limits>

#include "support/ordering.h"

using ramjet::device_vector;

namespace {

/// Places at which to cut `n` items: the ends, near them, and in between.
std::vector<i64> cuts(i64 n) {
  std::vector<i64> all{0, 1, n / 20, n / 5, n / 2, n - 1, n};
  std::erase_if(all, [n](i64 cut) { return cut < 0 || cut > n; });
  return all;
}

std::vector<i64> lengths() { return {0, 1, 2, 33, 1025, on_gpu ? 300007 : 20011}; }

i64 found_at(const std::vector<u8>& text, const std::vector<u8>& pattern) {
  const device_vector<u8> on_device = text, wanted = pattern;
  return ramjet::search(on_device.begin(), on_device.end(), wanted.begin(), wanted.end()) - on_device.begin();
}

}  // namespace

TEST_CASE("rotate and the shifts move items as the standard's do") {
  for (const i64 n : lengths()) {
    const auto items = random_items<u32>(n);
    for (const i64 cut : cuts(n)) {
      CAPTURE(n, cut);
      device_vector<u32> v = items;
      auto expected = items;
      std::rotate(expected.begin(), expected.begin() + cut, expected.end());
      CHECK(ramjet::rotate(v.begin(), v.begin() + cut, v.end()) == v.end() - cut);
      CHECK_SAME(v, expected);
      v = items;
      CHECK_SAME(v.begin(), ramjet::shift_left(v.begin(), v.end(), cut), std::vector(items.begin() + cut, items.end()));
      v = items;
      CHECK_SAME(ramjet::shift_right(v.begin(), v.end(), cut), v.end(), std::vector(items.begin(), items.end() - cut));
    }
  }
  device_vector<u32> v{1, 2, 3};
  CHECK(ramjet::shift_left(v.begin(), v.end(), 7) == v.begin());
  CHECK(ramjet::shift_right(v.begin(), v.end(), 7) == v.end());
  CHECK_THROWS_AS(ramjet::shift_left(v.begin(), v.end(), -1), std::invalid_argument);
  CHECK_THROWS_AS(ramjet::rotate(v.begin(), v.end(), v.begin() + 1), std::invalid_argument);
  CHECK_SAME(v, std::vector<u32>{1, 2, 3});
}

TEST_CASE("inplace_merge is stable") {
  for (const i64 n : {0, 1, 33, 20011}) {
    for (const i64 cut : cuts(n)) {
      auto items = random_items<u32>(n, 2, 1000);
      std::stable_sort(items.begin(), items.begin() + cut, coarse_less{});
      std::stable_sort(items.begin() + cut, items.end(), coarse_less{});
      device_vector<u32> v = items;
      CHECK(ramjet::ranges::inplace_merge(v, v.begin() + cut, coarse_less{}) == v.end());
      CHECK_SAME(v, sorted(items, coarse_less{}));
    }
  }
}

TEST_CASE("adjacent_find finds the first of two equal neighbours") {
  for (const i64 n : lengths()) {
    for (const i64 cut : cuts(n)) {
      auto items = positions(n);
      if (cut > 0 && cut < n) items.data()[cut] = items.data()[cut - 1];
      const device_vector<int> v = items;
      CHECK(ramjet::ranges::adjacent_find(v) - v.begin() == std::ranges::adjacent_find(items) - items.begin());
    }
  }
  const device_vector<int> v{1, 2, 5, 4, 3};
  CHECK(ramjet::adjacent_find(v.begin(), v.end(), ramjet::greater<int>{}) == v.begin() + 2);
}

TEST_CASE("search finds what the standard's does") {
  for (u64 seed = 0; seed < 200; ++seed) {
    // A short unit repeats, with rare slips, so that long parts of the pattern match in many places.
    const auto unit = random_items<u8>(static_cast<i64>(1 + mix(seed) % 4), seed, 2);
    const auto text = tabulated(3000, [&](i64 i) {
      const auto at = static_cast<u64>(i);
      return static_cast<u8>(unit[at % unit.size()] ^ (mix(at + (seed << 20)) % 90 == 0));
    });
    const auto start = text.begin() + static_cast<i64>(mix(seed + 1) % 2700);
    std::vector<u8> pattern(start, start + static_cast<i64>(1 + mix(seed + 2) % 300));
    if (seed % 3 == 0) pattern[mix(seed + 3) % pattern.size()] ^= 1;
    CAPTURE(seed);
    CHECK(found_at(text, pattern) == std::ranges::search(text, pattern).begin() - text.begin());
  }
  CHECK(found_at({1, 2}, {}) == 0);
  CHECK(found_at({}, {}) == 0);
  CHECK(found_at({1, 2}, {1, 2, 3}) == 2);
  CHECK(found_at({1, 2}, {1, 2}) == 0);
}

TEST_CASE("search takes linear time on input that repeats itself") {
  constexpr i64 size = 20000, n = 50 * size;  // trying each position would take 10^10 comparisons
  auto text = tabulated(n, [](i64 i) { return static_cast<u8>(i % size == 0); });
  const std::vector<u8> zeros(size, 0);
  CHECK(found_at(text, zeros) == n);
  text.push_back(0);
  CHECK(found_at(text, zeros) == n - size + 1);
}

TEST_CASE("search takes a predicate that is no equivalence") {
  const device_vector<int> text{5, 1, 5, 1, 1, 1}, limits{2, 2};
  const auto below = ramjet::ranges::search(text, limits, ramjet::less<>{});
  CHECK((below.begin() == text.begin() + 3 && below.size() == 2));
}

TEST_CASE("includes counts equal items") {
  for (const i64 n : {0, 1, 33, 20011}) {
    const auto all = sorted(random_items<u32>(n, 3, 5000));
    auto some = all;
    std::erase_if(some, is_odd{});
    const device_vector<u32> whole = all;
    device_vector<u32> part = some;
    CHECK(ramjet::includes(whole.begin(), whole.end(), part.begin(), part.end()));
    some.push_back(some.empty() ? 0 : some.back());
    part = some;
    CHECK(ramjet::ranges::includes(whole, part) == std::ranges::includes(all, some));
  }
}

TEST_CASE("lexicographical_compare is decided by the first difference, and then by the lengths") {
  for (const i64 n : lengths()) {
    const auto items = random_items<float>(n, 4, 100);
    const device_vector<float> v = items;
    for (const i64 cut : cuts(n)) {
      CHECK(ramjet::lexicographical_compare(v.begin(), v.begin() + cut, v.begin(), v.end()) == (cut < n));
      CHECK_FALSE(ramjet::lexicographical_compare(v.begin(), v.end(), v.begin(), v.begin() + cut));
      if (cut == n) continue;
      device_vector<float> greater(v.begin(), v.begin() + cut + 1);
      greater.back() = std::numeric_limits<float>::quiet_NaN();
      CHECK(ramjet::ranges::lexicographical_compare(v, greater));
      CHECK_FALSE(ramjet::ranges::lexicographical_compare(greater, v));
    }
  }
}

TEST_CASE("the ranges forms of rotate and the shifts return the items that moved") {
  device_vector<u32> v{1, 2, 3, 4, 5};
  CHECK_SAME(ramjet::ranges::rotate(v, v.begin() + 2), std::vector<u32>{1, 2});
  CHECK_SAME(ramjet::ranges::shift_left(v, 1), std::vector<u32>{4, 5, 1, 2});
  CHECK_SAME(ramjet::ranges::shift_right(v, 3), std::vector<u32>{4, 5});
}
