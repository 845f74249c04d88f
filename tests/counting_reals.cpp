#include <ramjet/iterator/transform_iterator.h>
#include <ramjet/ranges.h>

#include <cmath>
#include <limits>

#include "support/testing.h"

#ifdef __CUDACC__
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#define REALS float, double, __half, __nv_bfloat16
#else
#define REALS float, double
#endif

namespace {

struct as_double {
  template <class T>
  RAMJET_HOST_DEVICE double operator()(T x) const {
    return static_cast<double>(x);
  }
};

}  // namespace

TEMPLATE_TEST_CASE("n steps of a counting_iterator of reals are n items", "[iterators]", REALS) {
  using T = TestType;
  for (const double from : {0.0, 0.1, -0.3, -7.7, 2047.5, 1e-30, 3e9, 1e17}) {
    const auto start = static_cast<T>(from);
    const ramjet::counting_iterator<T> first(start);
    for (const i64 n : {i64{0}, i64{1}, i64{4}, i64{4099}, (i64{1} << 24) + 1, (i64{1} << 53) + 1}) {
      CAPTURE(from, n);
      CHECK(((first + n) - first == n && (first - n) - first == -n && first + n - n == first));
      CHECK((first + n < first + (n + 1) && std::next(first + n) != first + n));
    }

    constexpr i64 n = 4099;
    auto want = tabulated(n, [&](i64 i) { return as_double{}(static_cast<T>(as_double{}(start) + double(i))); });
    const auto items = ramjet::make_transform_iterator(first, as_double{});
    CHECK_SAME(ramjet::device_vector<double>(items, items + n), want);
    CHECK(std::vector<double>(items, items + n) == want);
    CHECK(as_double{}((first + 4).base()) == want[4]);

    std::reverse(want.begin(), want.end());
    const auto backwards = ramjet::make_reverse_iterator(items + n);
    CHECK_SAME(ramjet::device_vector<double>(backwards, backwards + n), want);
    const auto rows = ramjet::make_zip_iterator(first, ramjet::counting_iterator<int>(0));
    CHECK((rows + n) - rows == n);
  }
}

TEMPLATE_TEST_CASE("counting_iterators of reals that were made apart form a range", "[iterators]", REALS) {
  const auto at = [](double x) { return ramjet::counting_iterator<TestType>(static_cast<TestType>(x)); };
  for (const double from : {0.0, 0.1, 0.3, -2.7, 7.9}) {
    CAPTURE(from);
    CHECK((at(from + 4) - at(from) == 4 && at(from) - at(from + 4) == -4 && at(from) + 4 == at(from + 4)));
    CHECK((at(from + 4) + 2) - (at(from) - 1) == 7);
  }
  CHECK(at(4.5) - at(0) == 4);
}

TEST_CASE("a long count of floats keeps its length in an algorithm") {
  constexpr i64 n = (i64{1} << 24) + 3;
  const ramjet::counting_iterator<float> first(0.1F);
  CHECK(ramjet::count_if(first, first + n, ramjet::placeholders::_1 > 0.0F) == n);
  CHECK(ramjet::counting_iterator<float>(-0x1p25F)[(1 << 25) + 1] == 1);
}

TEST_CASE("views::iota of reals has the items below its bound") {
  namespace views = ramjet::views;
  const auto items = [](auto view) { return ramjet::ranges::to<std::vector<double>>(view); };
  CHECK(items(views::iota(0.1, 4.1)) == std::vector{0.1, 1.1, 2.1, 3.1});
  CHECK(items(views::iota(0.5, 4)) == std::vector{0.5, 1.5, 2.5, 3.5});
  CHECK(items(views::iota(0.1) | views::take(4) | views::reverse) == std::vector{3.1, 2.1, 1.1, 0.1});
  CHECK(views::iota(0.1F, 4.1).size() == 4);
  CHECK(views::iota(0.0F, (1 << 24) + 1).size() == (1 << 24) + 1);
  CHECK(views::iota(2.5, 2.5).size() == 0);
  CHECK_THROWS_AS(views::iota(2.5, 2.0), std::invalid_argument);
  CHECK_THROWS_AS(views::iota(0.0, std::numeric_limits<double>::infinity()), std::invalid_argument);
}
