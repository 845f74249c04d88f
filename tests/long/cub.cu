// What needs no interop/thrust.h: CUB's algorithms on Ramjet's iterators, and Thrust's on Ramjet's values.
#include <ramjet/buffer.h>
#include <ramjet/complex.h>
#include <ramjet/iterator/constant_iterator.h>
#include <ramjet/iterator/permutation_iterator.h>
#include <ramjet/iterator/transform_iterator.h>
#include <ramjet/iterator/transform_output_iterator.h>
#include <ramjet/iterator/zip_iterator.h>
#include <thrust/device_vector.h>
#include <thrust/inner_product.h>

#include <cub/cub.cuh>

#include "cuda/support.cuh"

namespace {

constexpr int n = 70001;
const std::vector<int> items = random_items<int>(n, 1, 1000);

struct twice {
  __host__ __device__ int operator()(int x) const { return 2 * x; }
};

struct increment {
  __device__ void operator()(int& x) const { ++x; }
};

struct subtract_second {
  __device__ void operator()(const auto& row) const { ramjet::get<0>(row) -= ramjet::get<1>(row); }
};

/// Calls `algorithm(scratch, bytes)` twice, as CUB asks.
void run(auto algorithm) {
  std::size_t bytes = 0;
  REQUIRE_CUDA(algorithm(nullptr, bytes));
  ramjet::buffer<char> scratch(bytes);
  REQUIRE_CUDA(algorithm(scratch.data().get(), bytes));
}

#define RUN(algorithm, ...) \
  run([&](void* scratch, std::size_t& bytes) { return algorithm(scratch, bytes, __VA_ARGS__); })

}  // namespace

TEST_CASE("CUB reduces, scans and counts Ramjet's iterators") {
  const ramjet::device_vector<int> in = items;
  ramjet::device_vector<int> out(n), one(1);
  const auto doubled = ramjet::make_transform_iterator(in.begin(), twice{});
  RUN(cub::DeviceReduce::Sum, doubled, one.begin(), n);
  CHECK(one[0] == 2 * std::accumulate(items.begin(), items.end(), 0));

  const auto backwards = ramjet::make_permutation_iterator(in.rbegin(), ramjet::counting_iterator<int>(0));
  RUN(cub::DeviceScan::InclusiveSum, backwards, ramjet::make_transform_output_iterator(out.begin(), twice{}), n);
  int sum = 0;
  CHECK_SAME(out, tabulated(n, [&](i64 i) { return sum += 2 * items.rbegin()[i]; }));

  const ramjet::device_vector<int> offsets{0, 10, n};
  RUN(cub::DeviceSegmentedReduce::Sum, ramjet::constant_iterator<int>(3), out.data(), 2, offsets.begin(),
      offsets.begin() + 1);
  CHECK_SAME(out.begin(), out.begin() + 2, std::vector<int>{30, 3 * (n - 10)});

  ramjet::device_vector<int> bins(2);
  RUN(cub::DeviceHistogram::HistogramEven, in.begin(), bins.data().get(), 3, 0, 1000, n);
  CHECK(bins[0] == std::count_if(items.begin(), items.end(), [](int x) { return x < 500; }));
}

TEST_CASE("CUB selects, sorts and encodes Ramjet's iterators") {
  ramjet::device_vector<int> keys = items, out(n), counts(n), found(1);
  RUN(cub::DeviceSelect::If, keys.cbegin(), out.begin(), found.begin(), n, is_odd{});
  std::vector<int> expected;
  std::copy_if(items.begin(), items.end(), std::back_inserter(expected), is_odd{});
  CHECK_SAME(out.begin(), out.begin() + found[0], expected);

  ramjet::device_vector<int> a = items, b = items;
  RUN(cub::DeviceMergeSort::StableSortPairs, keys.begin(), ramjet::make_zip_iterator(a.begin(), b.begin()), n,
      ramjet::less<int>{});
  expected = items;
  std::sort(expected.begin(), expected.end());
  CHECK_SAME(keys, expected);
  CHECK_SAME(b, expected);

  RUN(cub::DeviceRunLengthEncode::Encode, keys.begin(), out.begin(), counts.begin(), found.begin(), n);
  CHECK(counts[0] == std::count(items.begin(), items.end(), expected[0]));
  expected.erase(std::unique(expected.begin(), expected.end()), expected.end());
  CHECK_SAME(out.begin(), out.begin() + found[0], expected);
}

TEST_CASE("CUB gives a functor the elements behind Ramjet's references") {
  ramjet::device_vector<int> a = items, b(n);
  REQUIRE_CUDA(cub::DeviceTransform::Transform(a.cbegin(), b.begin(), n, twice{}));
  REQUIRE_CUDA(cub::DeviceFor::ForEach(b.begin(), b.end(), increment{}));
  REQUIRE_CUDA(cub::DeviceFor::ForEachN(ramjet::make_zip_iterator(b.begin(), a.begin()), n, subtract_second{}));
  CHECK_SAME(b, tabulated(n, [](std::size_t i) { return items[i] + 1; }));
}

TEST_CASE("Thrust's inner calls are not led astray by a value type of Ramjet's") {
  using number = ramjet::complex<float>;
  const thrust::device_vector<number> a(10, number(1, 2)), b(10, number(1, -2));
  CHECK(thrust::inner_product(a.begin(), a.end(), b.begin(), number(0)) == number(50));
}
