// Sorts that have no room for a second copy.
#include <ramjet/iterator/reverse_iterator.h>
#include <ramjet/iterator/zip_iterator.h>
#include <ramjet/sort.h>

#include "cuda/graphs.cuh"
#include "long/big_jobs.cuh"
#include "support/limited_memory.h"
#include "support/ordering.h"

using ramjet::device_vector;

namespace {

template <class T, class Make>
__global__ void fill_kernel(T* items, i64 n, Make make) {
  for (i64 i = blockIdx.x * i64{256} + threadIdx.x; i < n; i += gridDim.x * i64{256})
    items[i] = static_cast<T>(make(i));
}

template <class T, class Make>
void fill(device_vector<T>& items, Make make) {
  fill_kernel<<<2048, 256>>>(items.data().get(), std::ssize(items), make);
}

double seconds_of(const std::function<void()>& call) {
  REQUIRE_CUDA(cudaDeviceSynchronize());
  const auto start = std::chrono::steady_clock::now();
  call();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

struct no_order {
  RAMJET_HOST_DEVICE bool operator()(u32 a, u32 b) const { return mix(u64{a} << 32 | b) % 2 == 0; }
};

template <class Key, bool WithValues>
void check_time(const char* name, std::size_t n) {
  device_vector<Key> keys(n);
  device_vector<u32> values(WithValues ? n : 0);
  const auto time_with = [&](std::size_t eighths) {
    limited_memory memory(n / 8 * eighths * (sizeof(Key) + (WithValues ? sizeof(u32) : 0)));
    double seconds = 0;
    for (int run = 0; run < 2; ++run) {  // the first loads the kernels
      fill(keys, scattered{});
      seconds = seconds_of([&] {
        if constexpr (WithValues) {
          ramjet::sort_by_key(ramjet::cuda::par(memory), keys.begin(), keys.end(), values.begin());
        } else {
          ramjet::sort(ramjet::cuda::par(memory), keys.begin(), keys.end());
        }
      });
    }
    return seconds;
  };
  const double roomy = time_with(10), cramped = time_with(1);
  std::printf("%-10s %6.2f ms with a copy, %6.2f ms with an eighth\n", name, roomy * 1e3, cramped * 1e3);
  CHECK(cramped <= 3 * roomy);
}

}  // namespace

TEST_CASE("a sort by slabs takes zips, wide values and ranges that are not contiguous") {
  constexpr i64 n = 1'000'003;
  const auto high = random_items<u32>(n, 1, 5), low = random_items<u32>(n, 2, 1000);
  const auto order = sorted(positions(n), [&](int i, int j) {
    return std::pair(high.data()[i], low.data()[i]) < std::pair(high.data()[j], low.data()[j]);
  });
  const auto wide = tabulated(n, [](i64 i) { return affine<10>(static_cast<u64>(i)); });
  device_vector<u32> highs = high, lows(low.rbegin(), low.rend());
  device_vector<affine<10>> values = wide;
  const auto keys = ramjet::make_zip_iterator(highs.begin(), lows.rbegin());
  limited_memory memory(n / 8 * (8 + sizeof(affine<10>)));
  ramjet::sort_by_key(ramjet::cuda::par(memory), keys, keys + n, values.begin());
  CHECK(memory.refused > 0);
  CHECK_SAME(highs, gathered(high, order));
  CHECK_SAME(lows.rbegin(), lows.rend(), gathered(low, order));
  CHECK_SAME(values, gathered(wide, order));
}

TEST_CASE("a sort by slabs loses nothing if its comparison is no order") {
  constexpr i64 n = 2'000'003;
  device_vector<u32> keys(n);
  fill(keys, own_index{});
  limited_memory memory(n / 8 * sizeof(u32));
  ramjet::sort(ramjet::cuda::par(memory), keys.begin(), keys.end(), no_order{});
  ramjet::sort(keys.begin(), keys.end());
  CHECK_SAME(keys, tabulated(n, [](i64 i) { return static_cast<u32>(i); }));
}

TEST_CASE("a long sort with an eighth of the memory takes at most three times as long", "[no_sanitizer]") {
  if (!has_gpu_alone()) SKIP("needs RAMJET_GPU_ALONE=1");
  constexpr std::size_t n = 1 << 30;  // the slabs of a much shorter range are too short for the sort's full speed
  ramjet::cuda::release_memory();
  if (free_device_bytes() < static_cast<i64>(20 * n)) SKIP("the GPU has too little free memory");
  check_time<u32, false>("u32", n);
  check_time<u64, false>("u64", n);
  check_time<u32, true>("u32 pairs", n);
}

TEST_CASE("a sort on a full card needs no wait, and can be captured", "[no_sanitizer]") {
  if (!has_gpu_alone()) SKIP("needs RAMJET_GPU_ALONE=1");
  constexpr i64 n = 1 << 28;
  const stream on;
  device_vector<u64> keys(n, ramjet::no_init);
  const u64* const at = keys.data().get();
  const auto hashed = [at] __device__(i64 i) { return mix(at[i]); };
  const auto check = [&](const std::function<void()>& sort) {
    fill(keys, scattered{});
    const u64 digest = sum_over(n, hashed);
    sort();
    REQUIRE_CUDA(cudaStreamSynchronize(on));
    CHECK(faults_in(n - 1, [at] __device__(i64 i) { return at[i] <= at[i + 1]; }) == 0);
    CHECK(sum_over(n, hashed) == digest);
  };
  ramjet::cuda::release_memory();
  const device_vector<char> ballast(static_cast<std::size_t>(free_device_bytes() - 4 * n), ramjet::no_init);
  const auto enqueue = [&] { ramjet::sort(ramjet::cuda::par_nosync.on(on), keys.begin(), keys.end()); };
  check(enqueue);
  const cudaGraph_t graph = capture(on, enqueue);
  const replay run(graph);
  cudaGraphDestroy(graph);
  for (int again = 0; again < 2; ++again) check([&] { run(on); });
}

TEST_CASE("60 GB are sorted with 80 GB of memory", "[no_sanitizer]") {
  if (!has_gpu_alone()) SKIP("needs RAMJET_GPU_ALONE=1");
  constexpr i64 gigabyte = 1'000'000'000, n = 60 * gigabyte / 8;
  ramjet::cuda::release_memory();
  if (free_device_bytes() < 70 * gigabyte) SKIP("the GPU has too little free memory");
  const device_vector<char> ballast(static_cast<std::size_t>(std::max<i64>(free_device_bytes() - 80 * gigabyte, 0)),
                                    ramjet::no_init);
  device_vector<u64> keys(n, ramjet::no_init);
  fill(keys, scattered{});
  const u64* const at = keys.data().get();
  const auto hashed = [at] __device__(i64 i) { return mix(at[i]); };
  const u64 digest = sum_over(n, hashed);
  std::printf("60 GB: %.2f s\n", seconds_of([&] { ramjet::sort(keys.begin(), keys.end()); }));
  CHECK(faults_in(n - 1, [at] __device__(i64 i) { return at[i] <= at[i + 1]; }) == 0);
  CHECK(sum_over(n, hashed) == digest);
  ramjet::cuda::release_memory();
}
