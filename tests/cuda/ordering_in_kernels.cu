#include <ramjet/binary_search.h>
#include <ramjet/copy.h>
#include <ramjet/iterator/counting_iterator.h>
#include <ramjet/iterator/transform_iterator.h>
#include <ramjet/merge.h>
#include <ramjet/random.h>
#include <ramjet/set_operations.h>
#include <ramjet/shuffle.h>
#include <ramjet/sort.h>

#include <cmath>

#include "support/ordering.h"

using ramjet::device_vector;

namespace {

template <class T>
T* address(device_vector<T>& v) {
  return ramjet::raw_pointer_cast(v.data());
}

template <class Policy>
__global__ void sort_kernel(Policy exec, float* keys, int* values, int n) {
  ramjet::stable_sort_by_key(exec, keys, keys + n, values);
}

template <class Policy>
__global__ void combine_kernel(Policy exec, int* out) {
  const int a[] = {1, 3, 3, 5}, b[] = {3, 4};
  out = ramjet::merge(exec, a, a + 4, b, b + 2, out);
  out = ramjet::set_symmetric_difference(exec, a, a + 4, b, b + 2, out);
  out = ramjet::upper_bound(exec, a, a + 4, b, b + 2, out);
  *out++ = static_cast<int>(ramjet::lower_bound(exec, a, a + 4, 4) - a);
  *out++ = static_cast<int>(ramjet::equal_range(exec, a, a + 4, 3).first - a);
  *out++ = ramjet::binary_search(exec, a, a + 4, 2);
  *out = ramjet::is_sorted(exec, a, a + 4);
}

__global__ void shuffle_kernel(int* items, int n) {
  ramjet::shuffle(ramjet::seq, items, items + n, ramjet::default_random_engine(5));
}

template <class Policy>
void check_in_kernel(Policy exec) {
  for (const int n : {0, 1, 20, 128, 129, 1000}) {
    CAPTURE(n);
    const float choices[] = {2, -NAN, 0.0F, -0.0F, NAN, -1};
    const auto keys = tabulated(n, [&](i64 i) { return choices[mix(static_cast<u64>(i)) % 6]; });
    device_vector<float> k = keys;
    device_vector<int> v = positions(n);
    sort_kernel<<<1, 1>>>(exec, address(k), address(v), n);
    const auto below = [](float a, float b) { return std::isnan(b) ? !std::isnan(a) : a < b; };
    CHECK_SAME(v, sorted(positions(n), by_key_in(keys, below)));
  }
  device_vector<int> out(16);
  combine_kernel<<<1, 1>>>(exec, address(out));
  CHECK_SAME(out, std::vector{1, 3, 3, 3, 4, 5, /**/ 1, 3, 4, 5, /**/ 3, 3, /**/ 3, 1, 0, 1});
}

}  // namespace

TEST_CASE("sorts, merges and searches run inside a kernel") {
  check_in_kernel(ramjet::seq);
  check_in_kernel(ramjet::device);
}

TEST_CASE("a shuffle inside a kernel matches the host's") {
  auto expected = positions(100);
  device_vector<int> v = expected;
  ramjet::shuffle(expected.begin(), expected.end(), ramjet::default_random_engine(5));
  shuffle_kernel<<<1, 1>>>(address(v), 100);
  CHECK_SAME(v, expected);
}

TEST_CASE("sorts, merges and searches take __device__ lambdas that do not state their result") {
  constexpr int n = 10000;
  const auto numbers = ramjet::make_counting_iterator(0);
  const auto halves = ramjet::make_transform_iterator(numbers, [] __device__(int i) { return i * 0.5; });
  device_vector<double> out(2 * n);
  ramjet::merge(halves, halves + n, halves, halves + n, out.begin());
  CHECK_SAME(out, tabulated(2 * n, [](i64 i) { return static_cast<double>(i - i % 2) / 4; }));
  CHECK(ramjet::set_intersection(halves, halves + n, numbers, numbers + n, out.begin()) - out.begin() == n / 2);
  CHECK(ramjet::lower_bound(halves, halves + n, 10.25) - halves == 21);

  device_vector<int> v = positions(n);
  ramjet::sort(v.begin(), v.end(), [] __device__(int a, int b) { return a > b; });
  CHECK_SAME(v.rbegin(), v.rend(), positions(n));
}

TEST_CASE("sorts can be captured in a graph, so they never wait") {
  const auto items = random_items<u32>(50000);
  device_vector<u32> a(items.size()), b(items.size());
  cudaStream_t stream = nullptr;
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t ready = nullptr;
  REQUIRE(cudaStreamCreate(&stream) == cudaSuccess);
  REQUIRE(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal) == cudaSuccess);
  ramjet::sort(ramjet::cuda::par_nosync.on(stream), a.begin(), a.end());
  ramjet::stable_sort(ramjet::cuda::par_nosync.on(stream), b.begin(), b.end(), coarse_less{});
  REQUIRE(cudaStreamEndCapture(stream, &graph) == cudaSuccess);
  REQUIRE(cudaGraphInstantiate(&ready, graph) == cudaSuccess);

  ramjet::copy(items.begin(), items.end(), a.begin());
  ramjet::copy(items.begin(), items.end(), b.begin());
  CHECK(cudaGraphLaunch(ready, stream) == cudaSuccess);
  CHECK(cudaStreamSynchronize(stream) == cudaSuccess);
  CHECK_SAME(a, sorted(items));
  CHECK_SAME(b, sorted(items, coarse_less{}));
  cudaGraphExecDestroy(ready);
  cudaGraphDestroy(graph);
  cudaStreamDestroy(stream);
}
