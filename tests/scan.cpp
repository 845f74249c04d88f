#include <ramjet/iterator/reverse_iterator.h>
#include <ramjet/iterator/transform_output_iterator.h>
#include <ramjet/scan.h>
#include <ramjet/transform_scan.h>

#include "support/intervals.h"
#include "support/testing.h"

using ramjet::device_vector;

namespace {

struct is_ten {
  RAMJET_HOST_DEVICE u32 operator()(u8 x) const { return x == 10; }
};

}  // namespace

TEMPLATE_TEST_CASE("sums agree with the standard's at any alignment, also in place", "", u8, u16, u32, i64) {
  using T = TestType;
  for (const i64 n : sizes()) {
    const auto items = random_items<T>(n + 4, 1, 200);
    for (const auto& [from, to] : {std::pair{0, 0}, {1, 3}}) {
      CAPTURE(n, from, to);
      device_vector<T> in = items, out = items;
      auto expected = items;
      std::partial_sum(items.begin() + from, items.begin() + from + n, expected.begin() + to);
      CHECK(ramjet::inclusive_scan(in.begin() + from, in.begin() + from + n, out.begin() + to) == out.begin() + to + n);
      CHECK_SAME(out, expected);
      expected = items;
      std::exclusive_scan(items.begin() + from, items.begin() + from + n, expected.begin() + from, T{});
      ramjet::exclusive_scan(in.begin() + from, in.begin() + from + n, in.begin() + from);
      CHECK_SAME(in, expected);
    }
  }
}

TEMPLATE_TEST_CASE("scans keep the order of their operands, for types of any size", "", affine<2>, affine<3>,
                   affine<16>, affine<256>) {
  using T = TestType;
  for (const i64 n : sizeof(T) < 16 ? sizes() : small_sizes()) {
    CAPTURE(n);
    auto items = random_items<T>(n);
    device_vector<T> in = items, out = items;
    auto expected = items;
    std::partial_sum(items.begin(), items.end(), expected.begin());
    ramjet::inclusive_scan(in.begin(), in.end(), out.begin());
    CHECK_SAME(out, expected);
    std::exclusive_scan(items.begin(), items.end(), expected.begin(), T(4));
    ramjet::exclusive_scan(in.begin(), in.end(), out.begin(), T(4));
    CHECK_SAME(out, expected);
  }
}

TEST_CASE("scans show their operator only neighbours") {
  for (const i64 n : sizes()) {
    CAPTURE(n);
    const stray_flag strays;
    device_vector<interval> out(n);
    ramjet::inclusive_scan(unit_intervals(1), unit_intervals(n + 1), out.begin(), strays.join());
    CHECK_SAME(out, tabulated(n, [](i64 i) { return interval{1, i + 2}; }));
    ramjet::inclusive_scan(unit_intervals(1), unit_intervals(n + 1), out.begin(), interval{0, 1}, strays.join());
    CHECK_SAME(out, tabulated(n, [](i64 i) { return interval{0, i + 2}; }));
    ramjet::exclusive_scan(unit_intervals(1), unit_intervals(n + 1), out.begin(), interval{0, 1}, strays.join());
    CHECK_SAME(out, tabulated(n, [](i64 i) { return interval{0, i + 1}; }));
    CHECK_FALSE(strays.raised());
  }
}

TEST_CASE("transform scans and fancy iterators") {
  for (const i64 n : sizes()) {
    CAPTURE(n);
    const auto text = random_items<u8>(n, 1, 20);
    const device_vector<u8> in = text;
    device_vector<u32> out(n);
    std::vector<u32> expected(n);
    std::transform_inclusive_scan(text.begin(), text.end(), expected.begin(), std::plus<>{}, is_ten{});
    ramjet::transform_inclusive_scan(in.begin(), in.end(), out.begin(), is_ten{}, ramjet::plus<>{});
    CHECK_SAME(out, expected);
    std::transform_inclusive_scan(text.begin(), text.end(), expected.begin(), std::plus<>{}, is_ten{}, 5U);
    ramjet::transform_inclusive_scan(in.begin(), in.end(), out.begin(), is_ten{}, 5U, ramjet::plus<>{});
    CHECK_SAME(out, expected);
    std::transform_exclusive_scan(text.rbegin(), text.rend(), expected.rbegin(), 5U, std::plus<>{}, is_ten{});
    std::transform(expected.begin(), expected.end(), expected.begin(), std::negate<>{});
    ramjet::transform_exclusive_scan(in.rbegin(), in.rend(),
                                     ramjet::make_transform_output_iterator(out.rbegin(), ramjet::negate<>{}), is_ten{},
                                     5U, ramjet::plus<>{});
    CHECK_SAME(out, expected);
  }
}

TEST_CASE("an exclusive scan under a typed operator adds up in that type") {
  const device_vector<u8> in{200, 200, 200};
  device_vector<int> out(3);
  ramjet::exclusive_scan(in.begin(), in.end(), out.begin(), 0, ramjet::plus<int>{});
  CHECK_SAME(out, std::vector{0, 200, 400});
  ramjet::exclusive_scan(in.begin(), in.end(), out.begin(), u8{0}, ramjet::plus<u8>{});
  CHECK_SAME(out, std::vector{0, 200, 144});
}
