#include <ramjet/count.h>
#include <ramjet/equal.h>
#include <ramjet/extrema.h>
#include <ramjet/find.h>
#include <ramjet/inner_product.h>
#include <ramjet/iterator/counting_iterator.h>
#include <ramjet/iterator/transform_iterator.h>
#include <ramjet/iterator/zip_iterator.h>
#include <ramjet/logical.h>
#include <ramjet/mismatch.h>
#include <ramjet/reduce.h>
#include <ramjet/transform_reduce.h>

#include <cmath>

#include "support/intervals.h"
#include "support/testing.h"

using ramjet::device_vector;

namespace {

struct product_of_row {
  RAMJET_HOST_DEVICE u64 operator()(const ramjet::tuple<u32, u8>& row) const {
    return u64{ramjet::get<0>(row)} * ramjet::get<1>(row);
  }
};

struct above {
  u32 limit;
  RAMJET_HOST_DEVICE bool operator()(const u32& x) const { return x > limit; }
};

}  // namespace

TEMPLATE_TEST_CASE("reduce and count agree with a loop at any alignment", "", u8, u32, u64) {
  using T = TestType;
  for (const i64 n : sizes()) {
    const auto items = random_items<T>(n + 3, 1, 200);
    const device_vector<T> in = items;
    for (const i64 skip : {0, 3}) {
      CAPTURE(n, skip);
      const auto first = in.begin() + skip;
      const auto host = items.begin() + skip;
      CHECK(ramjet::reduce(first, first + n, T{}, ramjet::plus<T>{}) == std::accumulate(host, host + n, T{}));
      CHECK(ramjet::reduce(first, first + n, u64{7}) == std::accumulate(host, host + n, u64{7}));
      CHECK(ramjet::count(first, first + n, 10) == std::count(host, host + n, 10));
    }
  }
}

TEMPLATE_TEST_CASE("reduce keeps the order of its operands, for types of any size", "", affine<2>, affine<3>,
                   affine<16>, affine<256>) {
  using T = TestType;
  for (const i64 n : sizeof(T) < 16 ? sizes() : small_sizes()) {
    CAPTURE(n);
    const auto items = random_items<T>(n);
    const device_vector<T> in = items;
    CHECK(ramjet::reduce(in.begin(), in.end(), T(9)) == std::accumulate(items.begin(), items.end(), T(9)));
  }
}

TEST_CASE("reduce shows its operator only neighbours") {
  for (const i64 n : {i64{1}, i64{5000}, i64{3'000'001}}) {
    const stray_flag strays;
    CHECK(ramjet::reduce(ramjet::device, unit_intervals(1), unit_intervals(n + 1), interval{0, 1}, strays.join()) ==
          interval{0, n + 1});
    CHECK_FALSE(strays.raised());
  }
}

TEST_CASE("a floating-point sum has the same bits every time") {
  const device_vector<float> in = tabulated(
      1'000'000, [](i64 i) { return std::ldexp(1.F + static_cast<float>(i % 7), static_cast<int>(mix(i) % 30)); });
  const float first = ramjet::reduce(in.begin(), in.end());
  for (int run = 0; run < 10; ++run) CHECK(ramjet::reduce(in.begin(), in.end()) == first);
}

TEST_CASE("transform_reduce, inner_product and count_if") {
  for (const i64 n : sizes()) {
    CAPTURE(n);
    const auto a = random_items<u32>(n);
    const auto b = random_items<u8>(n, 2);
    const device_vector<u32> da = a;
    const device_vector<u8> db = b;
    const u64 expected =
        std::inner_product(a.begin(), a.end(), b.begin(), u64{1}, std::plus<>{}, std::multiplies<u64>{});
    const auto rows = ramjet::make_zip_iterator(da.begin(), db.begin());
    CHECK(ramjet::inner_product(da.begin(), da.end(), db.begin(), u64{1}) == expected);
    CHECK(ramjet::transform_reduce(rows, rows + n, product_of_row{}, u64{1}, ramjet::plus<>{}) == expected);
    CHECK(ramjet::count_if(da.begin(), da.end(), above{1U << 30}) ==
          std::count_if(a.begin(), a.end(), above{1U << 30}));
  }
}

TEMPLATE_TEST_CASE("the extrema are the first of their equals", "", u32, affine<4>, affine<256>) {
  using T = TestType;
  for (const i64 n : sizeof(T) <= 16 ? sizes() : small_sizes()) {
    CAPTURE(n);
    const auto items = random_items<T>(n, 1, 5000);
    const device_vector<T> in = items;
    const auto smallest = in.begin() + (std::min_element(items.begin(), items.end()) - items.begin());
    const auto largest = in.begin() + (std::max_element(items.begin(), items.end()) - items.begin());
    CHECK(ramjet::minmax_element(in.begin(), in.end()) == ramjet::make_pair(smallest, largest));
    if constexpr (sizeof(T) < 16) {
      CHECK(ramjet::min_element(in.begin(), in.end()) == smallest);
      CHECK(ramjet::max_element(in.begin(), in.end()) == largest);
      CHECK(ramjet::min_element(in.begin(), in.end(), ramjet::greater<>{}) == largest);
    }
  }
}

TEMPLATE_TEST_CASE("find and mismatch stop at the first hit", "", u8, u32) {
  auto all = sizes();
  if (on_gpu) all.push_back(40'000'003);
  for (const i64 n : all) {
    device_vector<TestType> in(n, 2);
    const device_vector<TestType> twos = in;
    CHECK(ramjet::find(in.begin(), in.end(), 1) == in.end());
    CHECK(ramjet::equal(in.begin(), in.end(), twos.begin()));
    CHECK(ramjet::none_of(in.begin(), in.end(), is_odd{}));
    CHECK(ramjet::all_of(in.begin(), in.end(), ramjet::not_fn(is_odd{})));
    for (i64 at = n - 1; at >= 0; at = at == 0 ? -1 : at * 2 / 5) {
      CAPTURE(n, at);
      in[at] = 1;
      CHECK(ramjet::find(in.begin(), in.end(), 1) - in.begin() == at);
      CHECK(ramjet::mismatch(in.begin(), in.end(), twos.begin()) ==
            ramjet::make_pair(in.begin() + at, twos.begin() + at));
      CHECK(ramjet::any_of(in.begin(), in.end(), is_odd{}));
    }
  }
}
