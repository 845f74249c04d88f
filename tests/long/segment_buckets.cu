// The bucket sort of segments, on keys that suit it and on keys that make it give way to merges.
#include <cuda_fp16.h>

#include <cstring>

#include "support/rows.h"

using ramjet::device_vector;

namespace {

std::vector<layout> long_layouts() {
  return {equal_rows(3, 4096), equal_rows(2, 9000),
          laid_out(
              "similar", 60, [](u64 s) { return 250 + mix(s) % 500; }, 5),
          laid_out("with gaps", 40, [](u64 s) { return s % 4 == 0 ? 1500 + s : s % 4 - 1; })};
}

/// Spread out, bell-shaped, with ties, tiny, and with each number that has no place of its own among the buckets.
std::vector<std::vector<double>> kinds_of_reals(i64 n) {
  const auto made = [n](auto real) { return tabulated(n, [&](i64 i) -> double { return real(static_cast<u64>(i)); }); };
  const auto even = [](u64 i) { return static_cast<double>(mix(i) % 2'000'001) / 1000 - 1000; };
  std::vector<std::vector<double>> kinds{made(even), made([=](u64 i) { return even(i) + even(~i) + even(i << 32); }),
                                         made([=](u64 i) { return std::floor(even(i) / 4); }),
                                         made([=](u64 i) { return even(i) * 1e-42; }), made([](u64) { return 7; })};
  for (const double odd : {-0.0, double{NAN}, -double{INFINITY}, 3e38})
    kinds.push_back(made([=](u64 i) {
      return i % 500 == 7 ? odd : i % 500 == 3 ? 0.0 : i % 500 == 9 ? -odd : even(i);
    }));
  return kinds;
}

/// The order of the library's sorts, in which NaNs come last.
template <class T>
bool below(T a, T b) {
  if constexpr (std::is_integral_v<T>) {
    return a < b;
  } else {
    const auto x = static_cast<double>(a), y = static_cast<double>(b);
    return x < y || (!std::isnan(x) && std::isnan(y));
  }
}

template <bool WithValues, bool Descending, class T>
void check_sort(const std::vector<T>& keys, const layout& shape) {
  CAPTURE(shape.name);
  const auto order = order_of(keys, shape, [](T a, T b) { return Descending ? below(b, a) : below(a, b); });
  const std::conditional_t<Descending, ramjet::greater<T>, ramjet::less<T>> comp;
  const device_vector<int> offsets = shape.offsets;
  device_vector<T> items = keys;
  if constexpr (WithValues) {
    device_vector<int> values = positions(shape.items());
    ramjet::segmented_sort_by_key(items.begin(), offsets.begin(), offsets.end(), values.begin(), comp);
    CHECK_SAME(values, order);
  } else {
    ramjet::segmented_sort(items.begin(), offsets.begin(), offsets.end(), comp);
  }
  const auto found = to_host(items.begin(), items.end()), expected = gathered(keys, order);
  CHECK(std::memcmp(found.data(), expected.data(), found.size() * sizeof(T)) == 0);
}

template <class T>
std::vector<T> as(const std::vector<double>& reals) {
  return {reals.begin(), reals.end()};
}

}  // namespace

TEST_CASE("long segments of reals are sorted stably, and keep their bits") {
  for (const layout& shape : long_layouts()) {
    for (const auto& reals : kinds_of_reals(shape.items())) {
      check_sort<false, true>(as<float>(reals), shape);
      check_sort<true, false>(as<float>(reals), shape);
      check_sort<false, false>(reals, shape);
      check_sort<false, false>(as<__half>(reals), shape);
    }
  }
}

TEST_CASE("long segments of integers are sorted stably, whatever their range") {
  for (const layout& shape : long_layouts()) {
    for (const u64 limit : {0, 3, 300, 30'000}) {
      CAPTURE(limit);
      check_sort<false, true>(random_items<i64>(shape.items(), 1, limit), shape);
      check_sort<true, true>(random_items<std::int16_t>(shape.items(), 2, limit), shape);
    }
  }
}
