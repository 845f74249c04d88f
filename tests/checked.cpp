// RAMJET_CHECKED on every backend. host/checked_everywhere.cpp takes each algorithm in turn.
#define RAMJET_CHECKED

#include <ramjet/binary_search.h>
#include <ramjet/gather.h>
#include <ramjet/iterator/transform_iterator.h>
#include <ramjet/merge.h>
#include <ramjet/reverse.h>
#include <ramjet/segmented.h>
#include <ramjet/transform_reduce.h>

#include "support/rejected.h"
#include "support/testing.h"

using ramjet::device_vector;

TEST_CASE("a checked build rejects offsets that decrease or are negative, and writes nothing") {
  const device_vector<int> items(10, 1);
  device_vector<int> offsets{0, 4, 4, 10}, sums(3, -1);
  const auto reduce = [&] { ramjet::segmented_reduce(items.begin(), offsets.begin(), offsets.end(), sums.begin()); };

  for (const std::vector<int>& bad : {std::vector{0, 5, 4, 10}, {0, 4, 10, 9}, {-1, 4, 4, 10}}) {
    offsets = bad;
    REJECTED("segmented_reduce: `offsets_first` is negative or decreases", reduce());
  }
  CHECK_SAME(sums, std::vector{-1, -1, -1});

  offsets = std::vector{0, 4, 4, 10};
  reduce();
  CHECK_SAME(sums, std::vector{4, 0, 6});
}

TEST_CASE("a checked build rejects a negative count or index") {
  device_vector<int> counts{1, -1, 2}, out(3, 7);
  const auto expand = [&] { ramjet::expand(counts.begin(), counts.end(), counts.begin(), out.begin()); };
  const auto gather = [&] { ramjet::gather(counts.begin(), counts.end(), counts.begin(), out.begin()); };
  REJECTED("expand: `counts_first` has a negative count at position 1", expand());
  REJECTED("gather: `first` has a negative index at position 1", gather());
  CHECK_SAME(out, std::vector{7, 7, 7});
  counts[1] = 0;
  expand();
  CHECK_SAME(out, std::vector{1, 2, 2});
  gather();
  CHECK_SAME(out, std::vector{0, 1, 2});
}

TEST_CASE("a checked build finds one pair out of order in a long range") {
  constexpr int n = 100'000;
  const device_vector<int> sorted = tabulated(n, [](i64 i) { return static_cast<int>(i); });
  device_vector<int> swapped = sorted, out(2 * n);
  swapped[70'001] = 70'002;
  swapped[70'002] = 70'001;
  const auto merge = [&](const device_vector<int>& b) {
    return ramjet::merge(sorted.begin(), sorted.end(), b.begin(), b.end(), out.begin());
  };
  REJECTED("merge: `first2` is out of order at position 70001", merge(swapped));
  CHECK(merge(sorted) == out.end());

  const auto search = [&](int count) {
    return ramjet::lower_bound(swapped.begin(), swapped.end(), sorted.begin(), sorted.begin() + count, out.begin());
  };
  REJECTED("lower_bound: `first` is out of order at position 70001", search(n));
  REJECTED("lower_bound: `first` is out of order", ramjet::lower_bound(swapped.begin(), swapped.end(), 70'002));
  search(70'002);  // which all partition the range
  CHECK(out[70'001] == 70'001);
  CHECK(ramjet::lower_bound(swapped.begin(), swapped.end(), 70'003) - swapped.begin() == 70'003);
}

TEST_CASE("a checked build rejects overlap, a backward range and a narrow init") {
  device_vector<i64> v{5'000'000'000, 7, 1};
  REJECTED("copy: `out` overlaps `first`", ramjet::copy(v.begin(), v.end() - 1, v.begin() + 1));
  REJECTED("reverse_copy: `out` overlaps `first`", ramjet::reverse_copy(v.begin(), v.end(), v.begin()));
  REJECTED("reduce: `last` comes before `first`", ramjet::reduce(v.end(), v.begin()));
  REJECTED("reduce: `init` has a narrower type", ramjet::reduce(v.begin(), v.end(), 0, ramjet::maximum<>{}));
  CHECK(ramjet::reduce(v.begin(), v.end()) == 5'000'000'008);
}

#ifdef __CUDACC__
TEST_CASE("a checked build names an argument in the wrong kind of memory") {
  device_vector<i64> on_device(4, 1);
  std::vector<i64> on_host(4, 2);
  i64 *const d = on_device.data().get(), *const h = on_host.data();
  const auto negated = ramjet::make_transform_iterator(ramjet::make_reverse_iterator(d + 4), ramjet::negate<i64>{});
  REJECTED("reduce: `first` points to GPU memory", ramjet::reduce(d, d + 4));
  REJECTED("reduce: `first` points to GPU memory", ramjet::reduce(ramjet::host, negated, negated + 4));
  REJECTED("copy: `out` points to GPU memory", ramjet::copy(h, h + 4, d));
  REJECTED("copy: `out` points to GPU memory", ramjet::copy(on_device.begin(), on_device.begin() + 2, d + 2));

  int reaches_pageable = 0;
  cudaDeviceGetAttribute(&reaches_pageable, cudaDevAttrPageableMemoryAccess, 0);
  if (reaches_pageable) {
    CHECK(ramjet::reduce(ramjet::device, h, h + 4) == 8);
  } else {
    REJECTED("reduce: `first` points to pageable host memory", ramjet::reduce(ramjet::device, h, h + 4));
    REJECTED("reverse_copy: `out` points to pageable host memory", ramjet::reverse_copy(ramjet::device, d, d + 4, h));
  }
  CHECK(ramjet::reduce(ramjet::device, h, h) == 0);
  ramjet::copy(ramjet::device, h, h + 4, d);  // a transfer, which can reach any memory
  CHECK(ramjet::reduce(ramjet::device, d, d + 4) == 8);
}

int sum_of_halves(const device_vector<int>& v) {
  return ramjet::transform_reduce(v.begin(), v.end(), [] __device__(int x) { return x * 0.5; }, 0, ramjet::plus<int>{});
}

TEST_CASE("a checked build sees that init narrows what a __device__ lambda returns") {
  REJECTED("transform_reduce: `init` has a narrower type", sum_of_halves(device_vector<int>(3)));
}

__global__ void linger() {
  for (const auto start = clock64(); clock64() - start < 50'000'000;) {
  }
}

TEST_CASE("a checked call waits, unless it is being captured", "[no_sanitizer]") {
  const device_vector<int> indices{1, 0};
  device_vector<int> out(2);
  cudaStream_t stream = nullptr;
  cudaStreamCreate(&stream);
  const auto gather = [&] {
    ramjet::gather(ramjet::cuda::par_nosync.on(stream), indices.begin(), indices.end(), indices.begin(), out.begin());
  };
  linger<<<1, 1, 0, stream>>>();
  ramjet::copy(ramjet::cuda::par_nosync.on(stream), indices.begin(), indices.end(), out.begin());
  CHECK(cudaStreamQuery(stream) == cudaSuccess);

  cudaGraph_t graph = nullptr;
  cudaGraphExec_t replay = nullptr;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  gather();
  REQUIRE(cudaStreamEndCapture(stream, &graph) == cudaSuccess);
  cudaGraphInstantiate(&replay, graph);
  cudaGraphLaunch(replay, stream);
  CHECK_SAME(out, std::vector{0, 1});
  cudaGraphExecDestroy(replay);
  cudaGraphDestroy(graph);
  cudaStreamDestroy(stream);
}
#endif
