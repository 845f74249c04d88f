// Extended lambdas, whose types the host may not see, and iterators that are not ours.
#include <ramjet/copy.h>
#include <ramjet/count.h>
#include <ramjet/extrema.h>
#include <ramjet/for_each.h>
#include <ramjet/generate.h>
#include <ramjet/iterator/counting_iterator.h>
#include <ramjet/iterator/transform_iterator.h>
#include <ramjet/iterator/zip_iterator.h>
#include <ramjet/transform.h>
#include <ramjet/transform_scan.h>
#include <ramjet/unique.h>

#include <span>

#include "cuda/support.cuh"

using ramjet::device_vector;

namespace {

template <class Iterator>
__global__ void read_items(Iterator it, int* out) {
  Iterator copy;
  copy = it + threadIdx.x;
  out[threadIdx.x] = ramjet::get<0>(*copy) + ramjet::get<1>(*copy);
}

/// Has only what a kernel needs, and not even the standard's type names.
struct every_other {
  int* address;

  __device__ int& operator[](std::ptrdiff_t i) const { return address[2 * i]; }
  RAMJET_HOST_DEVICE every_other operator+(std::ptrdiff_t n) const { return {address + 2 * n}; }
  RAMJET_HOST_DEVICE std::ptrdiff_t operator-(every_other other) const { return (address - other.address) / 2; }
  RAMJET_HOST_DEVICE every_other& operator++() { return *this = *this + 1; }
  __device__ int& operator*() const { return *address; }
  RAMJET_HOST_DEVICE bool operator==(every_other other) const { return address == other.address; }
};

}  // namespace

TEST_CASE("a __device__ lambda's result keeps its true type in every algorithm") {
  constexpr int n = 100'000;
  const double scale = 0.5;
  const auto index = ramjet::make_counting_iterator(0);
  const auto halves = ramjet::make_transform_iterator(index, [=] __device__(int i) { return scale * floor(i / 3.0); });
  const auto expected = tabulated(n, [&](i64 i) { return scale * floor(static_cast<double>(i) / 3); });
  device_vector<double> out(n), sums(n);
  std::vector<double> host(n);

  ramjet::copy(halves, halves + n, out.begin());
  CHECK_SAME(out, expected);
  ramjet::two_system_copy(ramjet::device, ramjet::host, halves, halves + n, host.begin());
  CHECK(host == expected);
  CHECK(ramjet::reduce(halves, halves + n, 0.0) == std::accumulate(expected.begin(), expected.end(), 0.0));
  CHECK(ramjet::max_element(halves, halves + n) - halves == n - 1);
  CHECK(ramjet::count_if(halves, halves + n, [] __device__(auto x) { return x == 0.5; }) == 3);

  ramjet::exclusive_scan(halves, halves + n, out.begin());
  std::exclusive_scan(expected.begin(), expected.end(), host.begin(), 0.0);
  CHECK_SAME(out, host);
  ramjet::exclusive_scan_by_key(halves, halves + n, halves, out.begin());
  CHECK_SAME(out, tabulated(n, [&](i64 i) { return expected[i] * static_cast<double>(i % 3); }));

  const auto distinct = tabulated(n / 3 + 1, [&](i64 i) { return scale * static_cast<double>(i); });
  CHECK_SAME(out.begin(), ramjet::unique_copy(halves, halves + n, out.begin()), distinct);
  CHECK_SAME(out.begin(), ramjet::reduce_by_key(halves, halves + n, halves, out.begin(), sums.begin()).first, distinct);
  CHECK(sums[3] == 4.5);
}

TEST_CASE("__device__ lambdas nest, and may return structs") {
  constexpr int n = 50'000;
  const auto index = ramjet::make_counting_iterator<u64>(0);
  const auto maps = ramjet::make_transform_iterator(index, [] __device__(u64 i) { return affine<10>(i); });
  const auto rows = ramjet::make_zip_iterator(maps, index);
  device_vector<affine<10>> out(n, affine<10>(0));
  ramjet::transform_inclusive_scan(
      rows, rows + n, out.begin(), [] __device__(auto row) { return ramjet::get<0>(row); },
      [] __device__(auto a, auto b) { return a + b; });
  auto expected = tabulated(n, [](i64 i) { return affine<10>(static_cast<u64>(i)); });
  std::partial_sum(expected.begin(), expected.end(), expected.begin());
  CHECK_SAME(out, expected);

  device_vector<float> v(3);
  ramjet::generate(v.begin(), v.end(), [] __device__ { return 1.5F; });
  ramjet::for_each(v.begin(), v.end(), [] __device__(float& x) { x *= 3; });
  ramjet::transform(v.begin(), v.end(), v.begin(), [] __device__(float x) { return x / 2; });
  CHECK_SAME(v, std::vector{2.25F, 2.25F, 2.25F});
  const auto stated = ramjet::make_transform_iterator(v.begin(), [] __device__(float x) -> double { return 2 * x; });
  CHECK(ramjet::reduce(stated, stated + 3) == 13.5);
  CHECK(ramjet::get_iterator_value(ramjet::device, stated) == 4.5);
}

TEST_CASE("iterators that hold lambdas can be passed to a kernel") {
  const int step = 10;
  const auto index = ramjet::make_counting_iterator(0);
  const auto tens = ramjet::make_transform_iterator(index, [=] __device__(int i) { return step * i; });
  const auto shifted = ramjet::make_transform_iterator(index, [=] __host__ __device__(int i) { return step + i; });
  STATIC_CHECK(std::is_trivially_copyable_v<decltype(tens)> &&
               std::is_trivially_copyable_v<decltype(ramjet::make_zip_iterator(tens, index))>);
  device_vector<int> out(3);
  read_items<<<1, 3>>>(ramjet::make_zip_iterator(shifted, tens), out.data().get());
  CHECK_SAME(out, std::vector{10, 21, 32});
  CHECK(shifted[2] == 12);
}

TEST_CASE("any iterator that works in a kernel is used as it is") {
  device_vector<int> v{1, 2, 3, 4, 5, 6};
  const std::span<int> span(v.data().get(), v.size());
  ramjet::inclusive_scan(ramjet::device, span.begin(), span.end(), span.begin(), std::plus<>{});
  CHECK_SAME(v, std::vector{1, 3, 6, 10, 15, 21});
  const auto negated = ramjet::make_transform_iterator(span.rbegin(), std::negate<int>{});
  CHECK(ramjet::reduce(ramjet::device, negated, negated + 2, 0, std::plus<>{}) == -36);
  const every_other first{span.data()};
  ramjet::transform(ramjet::device, first, first + 3, first, std::negate<>{});
  CHECK(ramjet::reduce(ramjet::device, first, first + 3) == -22);
}
