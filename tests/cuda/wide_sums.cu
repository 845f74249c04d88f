// Wide sums of half floats and of what a __device__ lambda returns, in async calls, and past 2^32 items.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <ramjet/async.h>
#include <ramjet/histogram.h>
#include <ramjet/iterator/transform_iterator.h>

#include "support/testing.h"

using ramjet::device_vector;
using std::overflow_error;

namespace {

/// The host cannot see the type of these items, since `f` does not state it.
template <class F>
auto hidden(F f) {
  return ramjet::make_transform_iterator(ramjet::counting_iterator<int>(0), f);
}

}  // namespace

TEST_CASE("reduce widens items that the host cannot see") {
  constexpr int n = 70001;
  const auto bytes = hidden([] __device__(int) { return u8{200}; });
  const auto words = hidden([] __device__(int) { return UINT32_MAX; });
  const auto reals = hidden([] __device__(int) { return 1e38; });
  CHECK(ramjet::reduce(bytes, bytes + n, 1) == 200 * n + 1);
  CHECK(ramjet::reduce(words, words + n, 0U) == 0U - n);
  CHECK_THROWS_AS(ramjet::reduce(words, words + n, 0), overflow_error);
  CHECK_THROWS_AS(ramjet::reduce(reals, reals + n, 0.0F), overflow_error);
  CHECK(ramjet::inner_product(bytes, bytes + n, words, i64{0}) == i64{200} * UINT32_MAX * n);
}

TEST_CASE("scans widen items that the host cannot see") {
  constexpr int n = 70001;
  const auto bytes = hidden([] __device__(int) { return u8{200}; });
  const auto halves = hidden([] __device__(int) { return 0.5; });
  const ramjet::constant_iterator<int> keys(7);
  const device_vector<int> offsets{0, n};
  device_vector<i64> sums(n);
  ramjet::inclusive_scan(bytes, bytes + n, sums.begin());
  CHECK_SAME(sums, tabulated(n, [](i64 i) { return 200 * (i + 1); }));
  ramjet::exclusive_scan_by_key(keys, keys + n, bytes, sums.begin(), u8{1});
  CHECK_SAME(sums, tabulated(n, [](i64 i) { return 200 * i + 1; }));

  device_vector<float> reals(n);
  ramjet::exclusive_scan(halves, halves + n, reals.begin(), 1);
  CHECK_SAME(reals, tabulated(n, [](i64 i) { return 1 + static_cast<float>(i) / 2; }));
  ramjet::segmented_reduce(halves, offsets.begin(), offsets.end(), reals.begin(), 1);
  CHECK(reals[0] == 1 + n / 2.0F);
}

TEST_CASE("an async total has the type of its result") {
  const auto exec = ramjet::cuda::par_nosync;
  const device_vector<u8> ones(300, 1);
  device_vector<int> count{299};
  device_vector<i64> total(1);
  ramjet::async::reduce(exec, ones.begin(), ramjet::async::end(ones.begin(), count.data(), 300), total.data());
  CHECK(total[0] == 299);
  count[0] = 0;
  const auto words = hidden([] __device__(int) { return UINT32_MAX; });
  ramjet::async::reduce(exec, words, ramjet::async::end(words, count.data(), 300), -4, total.data());
  CHECK(total[0] == -4);
  ramjet::async::count(exec, ones.begin(), ones.end(), 1, count.data());
  CHECK(count[0] == 300);
}

TEMPLATE_TEST_CASE("half floats add up as floats, and are skipped as bins if out of range", "", __half, __nv_bfloat16) {
  const device_vector<TestType> ones(5000, TestType(1.0F));
  device_vector<float> sums(5000);
  ramjet::inclusive_scan(ones.begin(), ones.end(), sums.begin());
  CHECK_SAME(sums, tabulated(5000, [](i64 i) { return static_cast<float>(i + 1); }));
  CHECK(ramjet::reduce(ones.begin(), ones.end(), 0.0) == 5000);

  const std::vector<float> samples{-7.0F, -0.5F, NAN, INFINITY, -INFINITY, -0.0F, 0.5F, 1.0F, 2.75F, 3.0F};
  const std::vector<TestType> on_host(samples.begin(), samples.end());
  const device_vector<TestType> on_device = on_host;
  std::vector<int> expected(3);
  device_vector<int> counts(3);
  ramjet::histogram(on_host.begin(), on_host.end(), expected.begin(), expected.end());
  ramjet::histogram(on_device.begin(), on_device.end(), counts.begin(), counts.end());
  CHECK(expected == std::vector{2, 1, 1});
  CHECK_SAME(counts, expected);
}

TEST_CASE("totals and counts of more than 2^32 items do not wrap round", "[no_sanitizer]") {
  constexpr i64 n = (i64{1} << 32) + 5;
  const ramjet::constant_iterator<u32> most(UINT32_MAX), zeros(0);
  CHECK_THROWS_AS(ramjet::reduce(most, most + n, u64{0}), overflow_error);
  device_vector<u32> counts(1);
  CHECK_THROWS_AS(ramjet::histogram(zeros, zeros + n, counts.begin(), counts.end()), overflow_error);
  ramjet::histogram(most, most + n, counts.begin(), counts.end());
  CHECK(counts[0] == 0);
}
