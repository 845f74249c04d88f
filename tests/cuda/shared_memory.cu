// How the kernels share a multiprocessor's memory with each other, and a file with the user's own kernels.
#include "support/testing.h"

#include <ramjet/merge.h>
#include <ramjet/scan.h>

namespace {

__global__ void users_kernel(int* out) {
  __shared__ int fixed[4];
  extern __shared__ int sized_at_launch[];
  fixed[threadIdx.x] = sized_at_launch[threadIdx.x] = *out;
  __syncthreads();
  *out = fixed[blockIdx.x] + sized_at_launch[blockIdx.x];
}

struct alignas(128) line {
  int value, misaligned = 0;

  RAMJET_HOST_DEVICE int fault() const { return misaligned | static_cast<int>(opaque_address() % 128); }
  RAMJET_HOST_DEVICE bool operator<(const line& other) const {
    return fault() + other.fault() == 0 && value < other.value;
  }
  RAMJET_HOST_DEVICE line operator+(const line& other) const { return {value + other.value, fault() | other.fault()}; }
  bool operator==(const line&) const = default;

 private:
  RAMJET_HOST_DEVICE std::size_t opaque_address() const {
    const volatile auto address = reinterpret_cast<std::size_t>(this);
    return address;
  }
};

}  // namespace

TEST_CASE("our dynamic shared memory does not pad a user's kernel") {
  cudaFuncAttributes found{};
  REQUIRE(cudaFuncGetAttributes(&found, users_kernel) == cudaSuccess);
  CHECK(found.sharedSizeBytes == 16);
}

TEST_CASE("items in shared memory are aligned as their type asks") {
  const int n = 5000;
  const auto rising = [](i64 i) { return line{static_cast<int>(i)}; };
  const auto items = tabulated(n, rising);
  const ramjet::device_vector<line> in(items.begin(), items.end());
  ramjet::device_vector<line> out(2 * n, line{0});

  CHECK_SAME(out.begin(), ramjet::inclusive_scan(in.begin(), in.end(), out.begin()),
             tabulated(n, [](i64 i) { return line{static_cast<int>(i * (i + 1) / 2)}; }));
  ramjet::merge(in.begin(), in.end(), in.begin(), in.end(), out.begin());
  CHECK_SAME(out, tabulated(2 * n, [&](i64 i) { return rising(i / 2); }));
}

TEST_CASE("tiles are sized so that several fit on a multiprocessor of any card") {
  using ramjet::detail::gpu::multiprocessor;
  CHECK(multiprocessor{228 << 10, 2048}.tile_budget(6) == 36 << 10);  // sm_90
  CHECK(multiprocessor{228 << 10, 2048}.tile_budget(5) == 44 << 10);
  CHECK(multiprocessor{164 << 10, 2048}.tile_budget(6) == 25 << 10);  // sm_80
  CHECK(multiprocessor{100 << 10, 1536}.tile_budget(6) == 15 << 10);  // sm_86, sm_89 and sm_120
  CHECK(multiprocessor{64 << 10, 1024}.tile_budget(6) == 14 << 10);   // sm_75, which has threads for four blocks
}
