// The types in which numbers add up, and totals and counts that do not fit.
#include <ramjet/histogram.h>
#include <ramjet/inner_product.h>
#include <ramjet/iterator/constant_iterator.h>
#include <ramjet/iterator/transform_output_iterator.h>
#include <ramjet/ranges/reduce.h>
#include <ramjet/ranges/scan.h>
#include <ramjet/ranges/views.h>
#include <ramjet/run_length.h>
#include <ramjet/segmented.h>
#include <ramjet/transform_scan.h>

#include <climits>
#include <iterator>
#include <sstream>

#include "support/testing.h"

using ramjet::device_vector;
using std::overflow_error;

namespace {

constexpr i64 big = 5'000'000'000;

struct same_byte {
  RAMJET_HOST_DEVICE u8 operator()(u8 x) const { return x; }
};

struct halved {
  template <class T>
  RAMJET_HOST_DEVICE T operator()(T x) const {
    return x / 2;
  }
};

}  // namespace

TEST_CASE("sums of bytes have the type of a wider output") {
  for (const i64 n : {300, 70001}) {
    CAPTURE(n);
    const device_vector<u8> items(n, 200);
    const device_vector<i64> offsets{0, n};
    const ramjet::constant_iterator<int> keys(7);
    const auto first = items.begin(), last = items.end();
    device_vector<i64> sums(n);
    const auto out = sums.begin();
    const auto holds = [&](i64 start, i64 count) {
      CHECK_SAME(out, out + count, tabulated(count, [=](i64 i) { return 200 * (start + i); }));
      sums.assign(sums.size(), -1);
    };
    ramjet::inclusive_scan(first, last, out);
    holds(1, n);
    ramjet::inclusive_scan(first, last, out, u8{200}, std::plus<>{});
    holds(2, n);
    ramjet::exclusive_scan(first, last, out);
    holds(0, n);
    ramjet::transform_inclusive_scan(first, last, out, same_byte{}, ramjet::plus<>{});
    holds(1, n);
    ramjet::inclusive_scan_by_key(keys, keys + n, first, out);
    holds(1, n);
    ramjet::exclusive_scan_by_key(keys, keys + n, first, out);
    holds(0, n);
    ramjet::reduce_by_key(keys, keys + n, first, ramjet::make_discard_iterator(), out);
    holds(n, 1);
    ramjet::segmented_reduce(first, offsets.begin(), offsets.end(), out);
    holds(n, 1);
    ramjet::segmented_inclusive_scan(first, offsets.begin(), offsets.end(), out);
    holds(1, n);
    ramjet::segmented_exclusive_scan(first, offsets.begin(), offsets.end(), out);
    holds(0, n);

    ramjet::inclusive_scan(first, last, out, ramjet::plus<u8>{});
    CHECK_SAME(sums, tabulated(n, [](i64 i) { return 200 * (i + 1) % 256; }));
  }
}

TEST_CASE("a narrow init does not narrow a scan") {
  const device_vector<i64> wide{big, 7, 1}, offsets{0, 3};
  device_vector<i64> sums(3);
  ramjet::exclusive_scan(wide.begin(), wide.end(), sums.begin(), -1);
  CHECK_SAME(sums, std::vector<i64>{-1, big - 1, big + 6});
  ramjet::segmented_reduce(wide.begin(), offsets.begin(), offsets.end(), sums.begin(), 1);
  CHECK(sums[0] == big + 9);

  const device_vector<u32> words(3, UINT32_MAX);
  ramjet::ranges::exclusive_scan(words, sums.begin(), -1);
  CHECK_SAME(sums, std::vector<i64>{-1, UINT32_MAX - 1, i64{2} * UINT32_MAX - 1});

  const device_vector<float> reals{0.5F, 0x1p30F, 0.25F};
  device_vector<double> real_sums(3);
  ramjet::exclusive_scan(reals.begin(), reals.end(), real_sums.begin(), 1);
  CHECK_SAME(real_sums, std::vector{1.0, 1.5, 0x1p30 + 1.5});
}

TEST_CASE("integers add up exactly on their way to a real output or a proxy") {
  const device_vector<int> items{INT_MAX, INT_MAX, 1, -INT_MAX, -INT_MAX, -5};
  device_vector<float> reals(6);
  ramjet::inclusive_scan(items.begin(), items.end(), reals.begin());
  CHECK_SAME(reals, std::vector{0x1p31F, 0x1p32F, 0x1p32F, 0x1p31F, 1.0F, -4.0F});

  device_vector<u64> halves(6);
  ramjet::inclusive_scan(items.begin(), items.end(), ramjet::make_transform_output_iterator(halves.begin(), halved{}));
  CHECK(halves[1] == u64{INT_MAX});
  CHECK(halves[5] == static_cast<u64>(-2));
}

TEST_CASE("sums and counts know the type of an inserter") {
  const std::vector<u8> ones(300, 1);
  std::vector<int> sums;
  ramjet::inclusive_scan(ones.begin(), ones.end(), std::back_inserter(sums));
  CHECK(sums.back() == 300);

  std::vector<u8> values, counts;
  const auto encode = [&](int n) {
    ramjet::run_length_encode(ones.begin(), ones.begin() + n, std::back_inserter(values), std::back_inserter(counts));
  };
  encode(255);
  CHECK(counts == std::vector<u8>{255});
  CHECK_THROWS_AS(encode(256), overflow_error);
}

TEMPLATE_TEST_CASE("reduce throws only if the whole total does not fit", "", std::int8_t, int, i64) {
  using T = TestType;
  constexpr T most = std::numeric_limits<T>::max();
  for (const i64 each : {1, 35001}) {
    CAPTURE(each);
    const device_vector<T> items = tabulated(2 * each, [&](i64 i) { return static_cast<T>(i < each ? most : -most); });
    const auto first = items.begin(), middle = first + each, last = items.end();
    CHECK(ramjet::reduce(first, last, most) == most);
    CHECK(ramjet::reduce(middle, middle + 1, T{-1}) == -most - 1);
    CHECK_THROWS_AS(ramjet::reduce(first, middle, T{1}), overflow_error);
    CHECK_THROWS_AS(ramjet::reduce(middle, last, T{-2}), overflow_error);
    CHECK_THROWS_AS(ramjet::reduce(middle, last, u64{0}), overflow_error);
  }
}

TEST_CASE("reduce adds wide items to a narrow init") {
  const device_vector<i64> wide{big, 7, -big};
  CHECK(ramjet::reduce(wide.begin(), wide.end(), 0) == 7);
  CHECK_THROWS_AS(ramjet::reduce(wide.begin(), wide.end() - 1, 0, std::plus<>{}), overflow_error);
  CHECK(ramjet::reduce(wide.begin(), wide.end() - 1, 0, ramjet::plus<int>{}) == static_cast<int>(big + 7));

  const device_vector<double> reals{1e300, -1e300, 0.5, INFINITY};
  CHECK(ramjet::reduce(reals.begin(), reals.end() - 1, 0.0F) == 0.5F);
  CHECK(ramjet::reduce(reals.begin(), reals.end(), 0.0F) == INFINITY);
  CHECK_THROWS_AS(ramjet::reduce(reals.begin(), reals.begin() + 1, 0.0F), overflow_error);
}

TEST_CASE("placeholders name no type, and a stream iterator does") {
  using namespace ramjet::placeholders;
  const device_vector<u8> ones(300, 1);
  device_vector<i64> sums(300);
  ramjet::inclusive_scan(ones.begin(), ones.end(), sums.begin(), _1 + _2);
  CHECK(sums.back() == 300);

  const std::vector<u8> bytes{200, 200};
  std::ostringstream text;
  ramjet::inclusive_scan(bytes.begin(), bytes.end(), std::ostream_iterator<int>(text, " "));
  CHECK(text.str() == "200 400 ");
}

TEST_CASE("only unsigned words wrap round, and only in their own type") {
  const device_vector<u8> bytes(300, 1);
  CHECK(ramjet::reduce(bytes.begin(), bytes.begin() + 255) == 255);
  CHECK_THROWS_AS(ramjet::reduce(bytes.begin(), bytes.end()), overflow_error);
  CHECK(ramjet::reduce(bytes.begin(), bytes.end(), u8{0}, ramjet::plus<u8>{}) == 44);

  const device_vector<u32> words(3, UINT32_MAX);
  CHECK(ramjet::reduce(words.begin(), words.end()) == UINT32_MAX - 2);
  CHECK(ramjet::inner_product(words.begin(), words.end(), words.begin(), 0U) == 3);
  CHECK(ramjet::reduce(words.begin(), words.end(), u64{0}) == u64{3} * UINT32_MAX);
  CHECK_THROWS_AS(ramjet::reduce(words.begin(), words.end(), 0), overflow_error);

  CHECK_THROWS_AS(ramjet::ranges::reduce(words, 0), overflow_error);
  CHECK_THROWS_AS(ramjet::ranges::reduce(words | ramjet::views::filter(is_odd{}), 0), overflow_error);
  CHECK(ramjet::ranges::reduce(words | ramjet::views::take(1), -5) == UINT32_MAX - 5);

  const device_vector<int> negative{-3, 2};
  CHECK_THROWS_AS(ramjet::ranges::reduce(negative | ramjet::views::filter(is_odd{}), 0U), overflow_error);
}

TEST_CASE("inner_product keeps all the bits of its products") {
  const device_vector<int> a{INT_MAX, INT_MAX, 3}, b{INT_MAX, -INT_MAX, 4};
  CHECK(ramjet::inner_product(a.begin(), a.end(), b.begin(), 0) == 12);
  CHECK_THROWS_AS(ramjet::inner_product(a.begin(), a.begin() + 1, b.begin(), 0), overflow_error);
  CHECK(ramjet::inner_product(a.begin(), a.begin() + 1, b.begin(), i64{0}, std::plus<>{}, std::multiplies<>{}) ==
        i64{INT_MAX} * INT_MAX);
  const device_vector<i64> wide{big};
  CHECK_THROWS_AS(ramjet::inner_product(wide.begin(), wide.end(), wide.begin(), i64{0}), overflow_error);
}

TEMPLATE_TEST_CASE("a count that its output cannot hold throws", "", std::int8_t, u16) {
  constexpr i64 most = std::numeric_limits<TestType>::max();
  const device_vector<int> ones(most + 1, 1);
  device_vector<int> values(1);
  device_vector<TestType> counts(2);
  ramjet::histogram(ones.begin(), ones.end() - 1, counts.begin(), counts.end());
  CHECK_SAME(counts, std::vector<TestType>{0, most});
  CHECK_THROWS_AS(ramjet::histogram(ones.begin(), ones.end(), counts.begin(), counts.end()), overflow_error);
  ramjet::run_length_encode(ones.begin(), ones.end() - 1, values.begin(), counts.begin());
  CHECK(counts[0] == most);
  CHECK_THROWS_AS(ramjet::run_length_encode(ones.begin(), ones.end(), values.begin(), counts.begin()), overflow_error);
}
