#include <ramjet/adjacent_difference.h>
#include <ramjet/copy.h>
#include <ramjet/fill.h>
#include <ramjet/for_each.h>
#include <ramjet/gather.h>
#include <ramjet/generate.h>
#include <ramjet/iterator/discard_iterator.h>
#include <ramjet/iterator/transform_iterator.h>
#include <ramjet/iterator/zip_iterator.h>
#include <ramjet/replace.h>
#include <ramjet/reverse.h>
#include <ramjet/scatter.h>
#include <ramjet/sequence.h>
#include <ramjet/swap.h>
#include <ramjet/tabulate.h>
#include <ramjet/transform.h>
#include <ramjet/zip_function.h>

#include "support/testing.h"

using ramjet::device_vector;

namespace {

struct triple {
  template <class T>
  RAMJET_HOST_DEVICE T operator()(T x) const {
    return static_cast<T>(3 * x + 1);
  }
};

struct index_by_address {
  const u32* first;
  RAMJET_HOST_DEVICE u32 operator()(const u32& item) const { return static_cast<u32>(&item - first); }
};

struct add_into_third {
  template <class Row>
  RAMJET_HOST_DEVICE void operator()(Row row) const {
    ramjet::get<2>(row) = ramjet::get<0>(row) + ramjet::get<1>(row);
  }
};

struct sum_and_product {
  RAMJET_HOST_DEVICE ramjet::tuple<u32, u64> operator()(u32 a, u8 b) const { return {a + b, u64{a} * b}; }
};

struct increment {
  RAMJET_HOST_DEVICE void operator()(u32& x) { ++x; }
};

struct seven {
  RAMJET_HOST_DEVICE int operator()() const { return 7; }
};

}  // namespace

TEMPLATE_TEST_CASE("transform and fill write their range and nothing else, at any alignment", "", u8, u16, u32, u64) {
  using T = TestType;
  auto all = sizes();
  if (on_gpu) all.push_back(9'000'001);
  for (const i64 n : all) {
    const auto items = random_items<T>(n + 8);
    const device_vector<T> in = items;
    for (const auto& [from, to] : {std::pair{0, 0}, {1, 1}, {3, 0}, {2, 5}}) {
      CAPTURE(n, from, to);
      std::vector<T> expected(items.size(), 9);
      device_vector<T> out = expected;
      std::transform(items.begin() + from, items.begin() + from + n, expected.begin() + to, triple{});
      CHECK(ramjet::transform(in.begin() + from, in.begin() + from + n, out.begin() + to, triple{}) ==
            out.begin() + to + n);
      CHECK_SAME(out, expected);
      std::fill_n(expected.begin() + from, n, T{5});
      CHECK(ramjet::fill_n(out.begin() + from, n, 5) == out.begin() + from + n);
      CHECK_SAME(out, expected);
    }
  }
}

TEST_CASE("transform takes two inputs, zips, and its own output") {
  for (const i64 n : sizes()) {
    CAPTURE(n);
    const auto a = random_items<u32>(n);
    const auto b = random_items<u8>(n, 2);
    device_vector<u32> da = a, sums(a.size());
    const device_vector<u8> db = b;
    device_vector<u64> products(a.size());
    const auto in = ramjet::make_zip_iterator(da.begin(), db.begin());
    ramjet::transform(in, in + n, ramjet::make_zip_iterator(sums.begin(), products.begin()),
                      ramjet::make_zip_function(sum_and_product{}));
    const auto expected = tabulated(n, [&](i64 i) { return a[i] + b[i]; });
    CHECK_SAME(sums, expected);
    CHECK_SAME(products, tabulated(n, [&](i64 i) { return u64{a[i]} * b[i]; }));
    ramjet::transform(ramjet::device, da.begin(), da.end(), db.begin(), da.begin(), ramjet::plus<>{});
    CHECK_SAME(da, expected);
  }
}

TEST_CASE("a functor that takes a reference gets the element itself") {
  const i64 n = sizes().back();
  device_vector<u32> in(n), out(n);
  ramjet::transform(in.begin(), in.end(), out.begin(), index_by_address{in.data().get()});
  CHECK_SAME(out, tabulated(n, [](i64 i) { return static_cast<u32>(i); }));
}

TEST_CASE("for_each visits each item once") {
  for (const i64 n : sizes()) {
    CAPTURE(n);
    const auto a = random_items<u32>(n);
    device_vector<u32> da = a, db = a, out(a.size());
    CHECK(ramjet::for_each_n(db.begin(), n, increment{}) == db.end());
    const auto rows = ramjet::make_zip_iterator(da.begin(), db.begin(), out.begin());
    CHECK(ramjet::for_each(rows, rows + n, add_into_third{}) == rows + n);
    CHECK_SAME(out, tabulated(n, [&](i64 i) { return 2 * a[i] + 1; }));
  }
}

TEST_CASE("sequence, tabulate, generate and copy") {
  for (const i64 n : sizes()) {
    CAPTURE(n);
    device_vector<int> v(n);
    device_vector<double> wider(n);
    ramjet::sequence(v.begin(), v.end());
    CHECK_SAME(v, tabulated(n, [](i64 i) { return static_cast<int>(i); }));
    ramjet::sequence(v.begin(), v.end(), 5, -2);
    CHECK(ramjet::copy(v.begin(), v.end(), wider.begin()) == wider.end());
    CHECK_SAME(wider, tabulated(n, [](i64 i) { return 5.0 - 2.0 * static_cast<double>(i); }));
    ramjet::tabulate(v.begin(), v.end(), triple{});
    CHECK_SAME(v, tabulated(n, [](i64 i) { return static_cast<int>(3 * i + 1); }));
    ramjet::generate(v.begin(), v.end(), seven{});
    CHECK_SAME(v, std::vector<int>(n, 7));
    CHECK(ramjet::copy_n(v.begin(), n, ramjet::make_discard_iterator()) == ramjet::make_discard_iterator(n));
  }
}

TEMPLATE_TEST_CASE("elementwise algorithms take structs without a default constructor", "", affine<2>, affine<3>,
                   affine<64>) {
  using T = TestType;
  const i64 n = sizeof(T) < 16 ? sizes().back() : small_sizes().back();
  auto items = random_items<T>(n);
  device_vector<T> v = items;
  ramjet::transform(v.begin(), v.end(), v.begin(), v.begin(), ramjet::plus<T>{});
  std::transform(items.begin(), items.end(), items.begin(), items.begin(), std::plus<>{});
  ramjet::reverse(v.begin(), v.end());
  std::reverse(items.begin(), items.end());
  ramjet::fill(v.begin() + 1, v.begin() + n / 2, T(3));
  std::fill(items.begin() + 1, items.begin() + n / 2, T(3));
  CHECK_SAME(v, items);
}

TEST_CASE("conditional writes leave the other outputs alone") {
  for (const i64 n : sizes()) {
    CAPTURE(n);
    const auto a = random_items<u32>(n, 1, 10), marks = random_items<u32>(n, 2);
    const device_vector<u32> in = a, stencil = marks;
    device_vector<u32> out;
    const auto check = [&](auto expected) {
      CHECK_SAME(out, tabulated(n, [&](i64 i) -> u32 { return expected(a[i], marks[i] % 2 != 0); }));
      out = in;
    };
    out = in;
    CHECK(ramjet::transform_if(in.begin(), in.end(), out.begin(), triple{}, is_odd{}) == out.end());
    check([](u32 x, bool) { return x % 2 ? 3 * x + 1 : x; });
    ramjet::transform_if(in.begin(), in.end(), in.begin(), stencil.begin(), out.begin(), ramjet::plus<u32>{}, is_odd{});
    check([](u32 x, bool marked) { return marked ? 2 * x : x; });
    ramjet::replace(out.begin(), out.end(), 3U, 77U);
    check([](u32 x, bool) { return x == 3 ? 77 : x; });
    ramjet::replace_if(out.begin(), out.end(), stencil.begin(), is_odd{}, 77);
    check([](u32 x, bool marked) { return marked ? 77 : x; });
    CHECK(ramjet::replace_copy(in.begin(), in.end(), out.begin(), 4U, 78U) == out.end());
    check([](u32 x, bool) { return x == 4 ? 78 : x; });
    ramjet::replace_copy_if(in.begin(), in.end(), stencil.begin(), out.begin(), is_odd{}, 79U);
    check([](u32 x, bool marked) { return marked ? 79 : x; });
  }
}

TEST_CASE("gather and scatter follow their indices, and ignore those that the stencil rejects") {
  for (const i64 n : sizes()) {
    CAPTURE(n);
    const auto items = random_items<u32>(n);
    const auto index = tabulated(n, [&](i64 i) { return static_cast<int>((i * 1000003 + 5) % n); });
    const device_vector<u32> in = items;
    const device_vector<int> indices = index;
    device_vector<u32> out(n), back(n);
    CHECK(ramjet::gather(indices.begin(), indices.end(), in.begin(), out.begin()) == out.end());
    CHECK_SAME(out, tabulated(n, [&](i64 i) { return items[index[i]]; }));
    ramjet::scatter(out.begin(), out.end(), indices.begin(), back.begin());
    CHECK_SAME(back, items);

    const device_vector<int> even_only = tabulated(n, [&](i64 i) { return i % 2 ? -2'000'000'000 : index[i]; });
    const device_vector<bool> even = tabulated(n, [](i64 i) -> u8 { return i % 2 == 0; });
    out.assign(n, 0);
    back.assign(n, 0);
    ramjet::gather_if(even_only.begin(), even_only.end(), even.begin(), in.begin(), out.begin());
    CHECK_SAME(out, tabulated(n, [&](i64 i) { return i % 2 ? 0 : items[index[i]]; }));
    ramjet::scatter_if(in.begin(), in.end(), even_only.begin(), even.begin(), back.begin());
    std::vector<u32> expected(n);
    for (i64 i = 0; i < n; i += 2) expected[index[i]] = items[i];
    CHECK_SAME(back, expected);
  }
}

TEST_CASE("reverse and swap_ranges exchange whole rows of a zip") {
  for (const i64 n : sizes()) {
    CAPTURE(n);
    auto a = random_items<u32>(n), b = random_items<u32>(n, 2);
    device_vector<u32> da = a, db = b;
    const auto rows = ramjet::make_zip_iterator(da.begin(), db.begin());
    ramjet::reverse(rows, rows + n);
    CHECK(ramjet::swap_ranges(da.begin(), da.end(), db.begin()) == db.end());
    CHECK_SAME(da, std::vector<u32>(b.rbegin(), b.rend()));
    CHECK(ramjet::reverse_copy(db.begin(), db.end(), da.begin()) == da.end());
    CHECK_SAME(da, a);
  }
}

TEMPLATE_TEST_CASE("adjacent_difference, also in place", "", u8, u32) {
  for (const i64 n : sizes()) {
    CAPTURE(n);
    auto items = random_items<TestType>(n);
    device_vector<TestType> in = items, out(n);
    std::adjacent_difference(items.begin(), items.end(), items.begin());
    CHECK(ramjet::adjacent_difference(in.begin(), in.end(), out.begin()) == out.end());
    CHECK_SAME(out, items);
    ramjet::adjacent_difference(in.begin(), in.end(), in.begin(), ramjet::minus<>{});
    CHECK_SAME(in, items);
  }
}

TEST_CASE("a negative size is refused") {
  device_vector<int> v(4, 1);
  CHECK_THROWS_AS(ramjet::fill_n(v.begin(), -1, 0), std::invalid_argument);
  CHECK_THROWS_AS(ramjet::fill(v.end(), v.begin(), 0), std::invalid_argument);
  CHECK_SAME(v, std::vector<int>(4, 1));
}
