#include <ramjet/count.h>
#include <ramjet/iterator/constant_iterator.h>
#include <ramjet/iterator/discard_iterator.h>
#include <ramjet/partition.h>
#include <ramjet/pool_allocator.h>
#include <ramjet/reduce.h>
#include <ramjet/scan.h>
#include <ramjet/system/cuda/error.h>
#include <ramjet/universal_vector.h>

#include <catch2/matchers/catch_matchers_string.hpp>

#include "cuda/support.cuh"

using Catch::Matchers::ContainsSubstring;
using ramjet::device_vector;

namespace {

void check_library_works() {
  device_vector<int> v(100'000, 1);
  ramjet::inclusive_scan(v.begin(), v.end(), v.begin());
  CHECK(ramjet::count_if(v.begin(), v.end(), is_odd{}) == 50'000);
}

}  // namespace

TEST_CASE("running out of memory throws a bad_alloc that names the call, and the next call works") {
  CHECK_THROWS_AS(device_vector<char>(std::size_t{1} << 46), std::bad_alloc);
  device_vector<int> v(10);
  const auto huge = [&] { ramjet::stable_partition(v.begin(), v.begin() + (i64{1} << 42), is_odd{}); };
  CHECK_THROWS_AS(huge(), std::bad_alloc);
  CHECK_THROWS_WITH(huge(), ContainsSubstring("ramjet::stable_partition"));
  CHECK(cudaGetLastError() == cudaSuccess);
  check_library_works();
}

TEST_CASE("a failed CUDA call throws a system_error that names the call, and the next call works") {
  const device_vector<int> v(10);
  cudaStream_t capturing = nullptr;
  REQUIRE_CUDA(cudaStreamCreate(&capturing));
  REQUIRE_CUDA(cudaStreamBeginCapture(capturing, cudaStreamCaptureModeRelaxed));  // which forbids the default stream
  std::error_code code;
  try {
    ramjet::count(v.begin(), v.end(), 0);
  } catch (const ramjet::system_error& error) {
    code = error.code();
    CHECK_THAT(error.what(), ContainsSubstring("ramjet::count"));
  }
  CHECK(code == std::error_code(cudaErrorStreamCaptureImplicit, ramjet::cuda_category()));
  cudaGraph_t graph = nullptr;
  if (cudaStreamEndCapture(capturing, &graph) == cudaSuccess) cudaGraphDestroy(graph);
  cudaStreamDestroy(capturing);
  static_cast<void>(cudaGetLastError());
  check_library_works();
}

TEST_CASE("an error that the program left pending stays the program's") {
  const device_vector<int> ones(100, 1);
  REQUIRE(cudaSetDevice(99) != cudaSuccess);
  CHECK(ramjet::reduce(ones.begin(), ones.end()) == 100);
  check_library_works();
  CHECK(cudaGetLastError() == cudaErrorInvalidDevice);
}

TEMPLATE_TEST_CASE("a pending error stays through every operation of a vector", "", device_vector<int>,
                   (device_vector<int, ramjet::pool_allocator<int>>), ramjet::universal_vector<int>) {
  const auto staged = random_items<int>(3'000'000);
  REQUIRE(cudaSetDevice(99) != cudaSuccess);
  {
    TestType v(3, 1), other = staged;
    CHECK_SAME(other, staged);
    v.push_back(2);
    v.insert(v.begin(), 2, 3);
    v.erase(v.begin() + 1);
    v.resize(6);
    v.shrink_to_fit();
    v[1] = v.front();
    other = v;
    CHECK(other == v);
    CHECK_SAME(other, std::vector{3, 3, 1, 1, 2, 0});
  }
  CHECK(cudaGetLastError() == cudaErrorInvalidDevice);
}

TEST_CASE("the library works after cudaDeviceReset") {
  for (int round = 0; round < 2; ++round) {
    check_library_works();
    device_vector<int> v{1, 2, 3};
    CHECK(ramjet::stable_partition(v.begin(), v.end(), is_odd{}) == v.begin() + 2);
    v = device_vector<int>();
    if (round == 0) REQUIRE_CUDA(cudaDeviceReset());
  }
}
