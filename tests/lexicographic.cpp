#include <ramjet/binary_search.h>
#include <ramjet/iterator/zip_iterator.h>
#include <ramjet/sort.h>

#include <bit>
#include <cmath>

#include "support/ordering.h"

using ramjet::device_vector;
using ramjet::greater;
using ramjet::less;
using ramjet::lexicographic;

namespace {

bool below(float a, float b) { return std::isnan(b) ? !std::isnan(a) : a < b; }

/// Few values, with both zeros and NaNs of both signs.
std::vector<float> reals(i64 n) {
  const std::vector<float> pool{-0.0F, 0.0F, NAN, -NAN, -1.5F, 2.0F, INFINITY, -INFINITY};
  return gathered(pool, random_items<int>(n, 3, pool.size()));
}

std::vector<u32> bits_of(const std::vector<float>& items) {
  return tabulated(std::ssize(items), [&](i64 i) { return std::bit_cast<u32>(items.data()[i]); });
}

}  // namespace

TEST_CASE("lexicographic sorts each column in its own direction") {
  for (const i64 n : {0, 1, 100, 5000, 40000}) {
    CAPTURE(n);
    const auto major = random_items<short>(n, 1, 300);
    const auto minor = reals(n);
    const auto order = sorted(positions(n), [a = major.data(), b = minor.data()](int i, int j) {
      return a[i] != a[j] ? a[i] < a[j] : below(b[j], b[i]);
    });
    device_vector<short> first = major;
    device_vector<float> second = minor;
    device_vector<int> origins = positions(n);
    const auto rows = ramjet::make_zip_iterator(first.begin(), second.begin());
    const auto up_and_down = lexicographic(less<>{}, greater<float>{});
    ramjet::sort_by_key(rows, rows + n, origins.begin(), up_and_down);
    CHECK_SAME(origins, order);
    CHECK_SAME(first, gathered(major, order));
    CHECK_SAME(bits_of(to_host(second.begin(), second.end())), bits_of(gathered(minor, order)));
    CHECK(ramjet::is_sorted(rows, rows + n, up_and_down));
    if (n >= 100) CHECK_FALSE(ramjet::is_sorted(rows, rows + n, lexicographic(less<>{}, less<>{})));
  }
}

TEST_CASE("any comparison may stand for a column") {
  constexpr i64 n = 6000;
  const auto major = random_items<int>(n, 1, 300);
  const auto minor = reals(n);
  const auto order = sorted(positions(n), [a = major.data(), b = minor.data()](int i, int j) {
    return a[i] / 16 != a[j] / 16 ? a[i] < a[j] : below(b[j], b[i]);
  });
  device_vector<int> first = major;
  device_vector<float> second = minor;
  const auto rows = ramjet::make_zip_iterator(first.begin(), second.begin());
  const auto coarse_then_down = lexicographic(coarse_less{}, greater<>{});
  ramjet::sort(rows, rows + n, coarse_then_down);
  CHECK_SAME(first, gathered(major, order));

  const auto earlier = std::count_if(major.begin(), major.end(), [](int x) { return x < 160; });
  CHECK(ramjet::lower_bound(rows, rows + n, ramjet::make_tuple(165, NAN), coarse_then_down) - rows == earlier);
}

TEST_CASE("lexicographic is a comparison for the standard library too") {
  const auto order = lexicographic(greater<>{}, less<>{});
  CHECK(order(std::pair(2, 5), std::pair(1, 0)));
  CHECK(order(std::tuple(1, 0), std::tuple(1, 5)));
  CHECK_FALSE(order(std::tuple(1, 5), std::tuple(1, 5)));
}
