// Everything that orders numbers puts them as a stable sort does in which the zeros tie, and NaNs tie above the rest.
#include <ramjet/ranges.h>
#include <ramjet/segmented.h>
#include <ramjet/sort.h>
#include <ramjet/top_k.h>

#include <array>
#include <cmath>

#include "support/ordering.h"

#ifdef __CUDACC__
#include <cuda_fp16.h>
#endif

namespace {

template <class T>
struct numbered {
  T key;
  int position;
};

/// `Compare` is `less<>` or `greater<>`.
template <class T, class Compare>
void check_zeros_and_nans(i64 n, Compare comp) {
  CAPTURE(n);
  namespace ranges = ramjet::ranges;
  const float kinds[] = {2, -NAN, 1, NAN, 0.F, -0.F, INFINITY, -INFINITY};
  const auto numbers =
      tabulated(n, [&](i64 i) { return kinds[i < 4 ? static_cast<u64>(i) : mix(static_cast<u64>(i)) % 8]; });
  const auto ahead = [&](float a, float b) {
    return comp(std::pair(std::isnan(a), std::isnan(a) ? 0 : a), std::pair(std::isnan(b), std::isnan(b) ? 0 : b));
  };
  const auto by_number = by_key_in(numbers, ahead);
  const auto order = sorted(positions(n), by_number);
  const auto items = tabulated(n, [&](i64 i) { return T(numbers.data()[i]); });
  const auto records = tabulated(n, [&](i64 i) { return numbered<T>{items.data()[i], static_cast<int>(i)}; });

  ramjet::device_vector<T> keys = items, best = items;
  const ramjet::device_vector<int> all = positions(n), offsets{0, static_cast<int>(n)};
  ramjet::device_vector<int> found = all;
  ramjet::argsort(keys.begin(), keys.end(), found.begin(), comp);
  CHECK_SAME(found, order);
  for (const i64 k : std::array{i64{3}, n / 9, n - 1}) {
    const auto ends = ramjet::top_k_by_key(keys.begin(), keys.end(), all.begin(), k, best.begin(), found.begin(), comp);
    CHECK_SAME(found.begin(), ends.second, std::vector(order.begin(), order.begin() + k));
  }
  found = all;
  ramjet::stable_sort_by_key(keys.begin(), keys.end(), found.begin(), comp);
  CHECK_SAME(found, order);
  keys = items;
  found = all;
  ramjet::segmented_sort_by_key(keys.begin(), offsets.begin(), offsets.end(), found.begin(), comp);
  CHECK_SAME(found, order);

  ramjet::device_vector<numbered<T>> rows = records;
  const auto positions_in_rows = [&] {
    const auto copy = to_host(rows.begin(), rows.end());
    return tabulated(n, [&](i64 i) { return copy.data()[i].position; });
  };
  ranges::sort(rows, comp, &numbered<T>::key);
  CHECK_SAME(positions_in_rows(), order);

  // These two are not stable, so each place need only hold an item that ties with the right one.
  const auto ties_with_sorted = [&](i64 begin, i64 end, auto number_at) {
    for (i64 i = begin; i < end; ++i) {
      const float right = numbers.data()[order.data()[i]];
      if (ahead(number_at(i), right) || ahead(right, number_at(i))) return false;
    }
    return true;
  };
  for (const i64 nth : std::array{n / 8, n / 4, n / 2, n - n / 4}) {
    CAPTURE(nth);
    keys = items;
    ramjet::nth_element(keys.begin(), keys.begin() + nth, keys.end(), comp);
    auto result = to_host(keys.begin(), keys.end());
    const auto in_result = [&](i64 i) { return static_cast<float>(result.data()[i]); };
    CHECK(ties_with_sorted(nth, nth + 1, in_result));
    CHECK(std::ranges::none_of(positions(n), [&](int i) {
      return ahead(in_result(std::max<i64>(i, nth)), in_result(std::min<i64>(i, nth)));
    }));
    keys = items;
    ramjet::partial_sort(keys.begin(), keys.begin() + nth, keys.end(), comp);
    result = to_host(keys.begin(), keys.end());
    CHECK(ties_with_sorted(0, nth, in_result));
    rows = records;
    ranges::partial_sort(rows, rows.begin() + nth, comp, &numbered<T>::key);
    CHECK(ties_with_sorted(0, nth, [&, at = positions_in_rows()](i64 i) { return numbers.data()[at.data()[i]]; }));
  }
}

}  // namespace

TEST_CASE("zeros and NaNs have one order under less") {
  for (const i64 n : {4, 300, 5000, 100000}) check_zeros_and_nans<float>(n, ramjet::less<>{});
}

TEST_CASE("zeros and NaNs have one order under greater, as half floats too") {
#ifdef __CUDACC__
  using number = __half;
#else
  using number = double;
#endif
  for (const i64 n : {4, 300, 5000, 100000}) check_zeros_and_nans<number>(n, std::greater<>{});
}
