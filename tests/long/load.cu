// Many threads and streams at once, on a busy GPU. RAMJET_LOAD_CALLS in the environment sets how many calls they make.
#include <malloc.h>
#include <ramjet/binary_search.h>
#include <ramjet/buffer.h>
#include <ramjet/histogram.h>
#include <ramjet/iterator/constant_iterator.h>
#include <ramjet/iterator/discard_iterator.h>
#include <ramjet/partition.h>
#include <ramjet/random.h>
#include <ramjet/segmented.h>
#include <ramjet/set_operations.h>
#include <ramjet/shuffle.h>
#include <ramjet/sort.h>
#include <ramjet/system/cuda/memory.h>
#include <ramjet/tabulate.h>
#include <ramjet/top_k.h>

#include <chrono>
#include <cstdio>
#include <fstream>
#include <thread>

#include "long/support.cuh"

using namespace ramjet::placeholders;
using ramjet::cuda::par_t;

namespace {

constexpr i64 longest = 300'000;
constexpr int kinds = 15;

/// Catch2's assertions are not for other threads.
std::atomic<i64> calls = 0, wrong_on_host = 0;
__device__ unsigned long long wrong_on_device = 0;

void expect(bool holds) { wrong_on_host += !holds; }
void expect(cudaError_t status) { expect(status == cudaSuccess); }

template <class Test>
__global__ void expect_kernel(i64 n, Test holds) {
  for (i64 i = blockIdx.x * 256 + threadIdx.x; i < n; i += gridDim.x * 256) {
    if (!holds(i)) atomicAdd(&wrong_on_device, 1ULL);
  }
}

void check_nothing_was_wrong() {
  unsigned long long count = 0;
  REQUIRE_CUDA(cudaDeviceSynchronize());
  REQUIRE_CUDA(cudaMemcpyFromSymbol(&count, wrong_on_device, sizeof count));
  CHECK(count == 0);
  CHECK(wrong_on_host == 0);
}

/// A permutation of the numbers below `n`.
struct strided {
  i64 n, shift;
  RAMJET_HOST_DEVICE u32 operator()(i64 i) const { return static_cast<u32>((i * 1000003 + shift) % n); }
};

/// Two calls: one makes an input in `a`, and the other's result is checked in order on the stream.
void run_job(int kind, const par_t& exec, u32* a, i64 n, u64 seed) {
  u32* const out = a + longest;
  const strided make{n, static_cast<i64>(seed % longest)};
  const auto counted = ramjet::make_counting_iterator(0U);
  const auto check = [&](i64 count, auto holds) {
    expect_kernel<<<static_cast<unsigned>(count / 2048 + 1), 256, 0, ramjet::cuda::stream(exec)>>>(count, holds);
  };
  const auto is_counted = [=] __device__(i64 i) { return a[i] == i; };
  const auto halves = ramjet::make_transform_iterator(ramjet::make_counting_iterator<i64>(0), _1 * n / 2);
  ramjet::tabulate(exec, a, a + n, make);
  calls += 2;
  switch (kind) {
    case 0:
      ramjet::inclusive_scan(exec, a, a + n, out);
      return check(n, [=] __device__(i64 i) { return out[i] == (i > 0 ? out[i - 1] : 0) + a[i]; });
    case 1: ramjet::sort(exec, a, a + n); return check(n, is_counted);
    case 2: ramjet::sort(exec, a, a + n, _1 < _2); return check(n, is_counted);
    case 3:
      ramjet::nth_element(exec, a, a + n / 3, a + n);
      return check(n, [=] __device__(i64 i) { return (a[i] < n / 3) == (i < n / 3) && a[n / 3] == n / 3; });
    case 4:
      ramjet::segmented_sort(exec, a, halves, halves + 3);
      return check(n - 1, [=] __device__(i64 i) { return i + 1 == n / 2 || a[i] < a[i + 1]; });
    case 5:
      ramjet::segmented_reduce(exec, a, halves, halves + 3, out);
      return check(1, [=] __device__(i64) { return out[0] + out[1] == static_cast<u32>(n * (n - 1) / 2); });
    case 6:
      ramjet::histogram(exec, a, a + n, out, out + 8, _1 % 8);
      return check(8, [=] __device__(i64 bin) { return out[bin] == (n - bin + 7) / 8; });
    case 7:
      ramjet::lower_bound(exec, counted, counted + n, a, a + n, out);
      return check(n, [=] __device__(i64 i) { return out[i] == a[i]; });
    // The rest wait under any policy.
    case 8: return expect(ramjet::find(exec, a, a + n, make(n / 3)) - a == n / 3);
    case 9:
      ++calls;
      ramjet::shuffle(exec, a, a + n, ramjet::default_random_engine(static_cast<u32>(seed)));
      return expect(ramjet::reduce(exec, a, a + n, i64{0}) == n * (n - 1) / 2);
    case 10:
      expect(ramjet::stable_partition(exec, a, a + n, is_odd{}) - a == n / 2);
      return check(n, [=] __device__(i64 i) { return is_odd{}(a[i]) == (i < n / 2); });
    case 11: {
      const auto keys = ramjet::make_transform_iterator(counted, _1 / 2);
      expect(ramjet::reduce_by_key(exec, keys, keys + n, a, ramjet::make_discard_iterator(), out).second - out ==
             n - n / 2);
      return check(n / 2, [=] __device__(i64 i) { return out[i] == a[2 * i] + a[2 * i + 1]; });
    }
    case 12:
      expect(ramjet::set_union(exec, counted, counted + n / 2, counted + n / 3, counted + n, a) - a == n);
      return check(n, is_counted);
    case 13: {
      ramjet::buffer<u32> odds(static_cast<std::size_t>(n), ramjet::cuda::stream(exec));
      u32* const kept = odds.data().get();
      expect(ramjet::copy_if(exec, a, a + n, kept, is_odd{}) - kept == n / 2);
      return check(n / 2, [=] __device__(i64 i) { return is_odd{}(kept[i]); });
    }
    default: return expect(ramjet::get_iterator_value(exec, a + n / 2) == make(n / 2));
  }
}

void run_as_graph(int kind, cudaStream_t on, u32* a, i64 n, u64 seed) {
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t replay = nullptr;
  expect(cudaStreamBeginCapture(on, cudaStreamCaptureModeThreadLocal));
  run_job(kind, ramjet::cuda::par_nosync.on(on), a, n, seed);
  expect(cudaStreamEndCapture(on, &graph));
  expect(cudaGraphInstantiate(&replay, graph));
  expect(cudaGraphLaunch(replay, on));
  expect(cudaGraphExecDestroy(replay));
  expect(cudaGraphDestroy(graph));
}

/// Goes through the staging threads, both ways.
void make_round_trip(cudaStream_t on, u32 value) {
  const par_t exec(on);
  std::vector<u32> sent(2'200'000, value), back(sent.size());
  ramjet::buffer<u32> away(sent.size(), on);
  ramjet::two_system_copy(ramjet::host, exec, sent.begin(), sent.end(), away.begin());
  ramjet::two_system_copy(exec, ramjet::host, away.begin(), away.end(), back.begin());
  expect(back == sent);
  calls += 2;
}

/// Memory that passes from stream to stream, and from thread to thread, while work on it is still queued.
class worker {
 public:
  worker() { expect(cudaEventCreateWithFlags(&queued_, cudaEventDisableTiming)); }
  worker(const worker&) = delete;
  ~worker() { cudaEventDestroy(queued_); }

  u32* memory() { return memory_.data().get(); }

  /// Several jobs on one kind of stream.
  void run_burst(u64 seed, cudaStream_t shared, bool captures) {
    const auto draw = [&](u64 limit) { return (seed = mix(seed)) % limit; };
    const cudaStream_t lasting[] = {nullptr, cudaStreamPerThread, cudaStreamLegacy, shared};
    const u64 choice = draw(8);
    const bool own = choice >= std::size(lasting);
    cudaStream_t on = own ? nullptr : lasting[choice];
    if (own) expect(cudaStreamCreateWithPriority(&on, cudaStreamNonBlocking, -static_cast<int>(choice % 2)));
    expect(cudaStreamWaitEvent(on, queued_));
    for (int job = 0; job < 20; ++job) {
      const auto kind = static_cast<int>(draw(3) > 0 ? draw(8) : draw(kinds));
      const auto n = static_cast<i64>(2 + draw((longest - 2) >> draw(12)));
      if (own && captures && kind < 8 && draw(40) == 0) {
        run_as_graph(kind, on, memory(), n, seed);
      } else {
        run_job(kind, par_t(on, draw(8) == 0), memory(), n, seed);
      }
    }
    if (draw(300) == 0) make_round_trip(on, static_cast<u32>(seed));
    expect(cudaEventRecord(queued_, on));
    if (own) expect(cudaStreamDestroy(on));
    expect(cudaGetLastError());
  }

 private:
  ramjet::device_vector<u32> memory_{2 * longest, ramjet::no_init};
  cudaEvent_t queued_ = nullptr;
};

/// New threads make about `count` calls, while this one runs `meanwhile` again and again.
template <class Meanwhile>
void run_wave(std::vector<worker>& workers, i64 count, bool captures, Meanwhile meanwhile) {
  static std::atomic<u64> bursts = 0;
  const stream shared;
  const i64 target = calls + count;
  std::vector<std::jthread> threads;
  for (worker& each : workers) {
    threads.emplace_back([&] {
      while (calls < target) each.run_burst(++bursts, shared, captures);
    });
  }
  while (calls < target) meanwhile();
}

/// Each block fills a multiprocessor's shared memory, so that no other runs there, until `*stop` or for `nanoseconds`.
__global__ void hog_kernel(const volatile bool* stop, u64 nanoseconds) {
  const auto now = [] {
    u64 time = 0;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(time));
    return time;
  };
  for (const u64 end = now() + nanoseconds; now() < end && !(stop && *stop);) __nanosleep(50'000);
}

void hog(cudaStream_t on, int spared, const bool* stop, u64 nanoseconds) {
  const int bytes = ramjet::detail::gpu::device_attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin);
  const int blocks = ramjet::detail::gpu::device_attribute(cudaDevAttrMultiProcessorCount) - spared;
  REQUIRE_CUDA(cudaFuncSetAttribute(hog_kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes));
  hog_kernel<<<static_cast<unsigned>(std::max(blocks, 1)), 1, static_cast<std::size_t>(bytes), on>>>(stop, nanoseconds);
  REQUIRE_CUDA(cudaGetLastError());
}

/// In MiB. Pinned memory is part of what is resident.
struct footprint {
  i64 device, pool, heap, resident;
};

footprint measure_footprint() {
  REQUIRE_CUDA(cudaDeviceSynchronize());
  malloc_trim(0);
  i64 pages = 0, resident_pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> resident_pages;
  const auto heap = mallinfo2();
  return {-free_device_bytes() >> 20, pool_bytes(cudaMemPoolAttrReservedMemCurrent) >> 20,
          static_cast<i64>(heap.uordblks + heap.hblkhd) >> 20, resident_pages * sysconf(_SC_PAGESIZE) >> 20};
}

}  // namespace

TEST_CASE("mixed calls from threads and streams that come and go are right, and memory does not grow",
          "[no_sanitizer]") {
  const char* const setting = std::getenv("RAMJET_LOAD_CALLS");
  const i64 wanted = setting ? std::stoll(setting) : 40'000, waves = std::max<i64>(wanted / 20'000, 4);
  mallopt(M_MMAP_THRESHOLD, 1 << 20);  // or the heap of each thread would keep this test's own large vectors
  REQUIRE_CUDA(cudaSetDeviceFlags(cudaDeviceScheduleYield));  // there are more threads than cores
  std::vector<worker> workers(48);
  const stream busy;
  make_round_trip(busy, 0);
  footprint early{};
  const auto start = std::chrono::steady_clock::now();
  const i64 calls_before = calls;
  for (i64 wave = 1; wave <= waves; ++wave) {
    run_wave(workers, wanted / waves, true, [&] {
      if (wave % 2 == 0) hog(busy, 16, nullptr, 500'000);
      REQUIRE_CUDA(cudaStreamSynchronize(busy));
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    });
    check_nothing_was_wrong();
    if (wave == waves / 4 + 1) early = measure_footprint();
  }

  const footprint late = measure_footprint();
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
  std::printf("%ld calls in %.1f s. Growth in MiB: device %ld, pool %ld, heap %ld, resident %ld\n",
              calls - calls_before, time.count(), late.device - early.device, late.pool - early.pool,
              late.heap - early.heap, late.resident - early.resident);
  // Caches follow the peak of what is in use at once, which a long run may still raise a little.
  CHECK(pool_bytes(cudaMemPoolAttrUsedMemCurrent) == 0);
  CHECK(late.pool - early.pool <= 64);
  if (has_gpu_alone()) CHECK(late.device - early.device <= 96);
  CHECK(late.heap - early.heap <= 8);
  CHECK(late.resident - early.resident <= 48);
}

TEST_CASE("memory can be released while other threads are in the midst of calls", "[no_sanitizer]") {
  std::vector<worker> workers(8);
  run_wave(workers, 5'000, false, ramjet::cuda::release_memory);
  check_nothing_was_wrong();
}

TEST_CASE("calls on several streams finish while another kernel holds all multiprocessors but one", "[no_sanitizer]") {
  worker workers[3];
  const stream busy, streams[3];
  ramjet::device_vector<bool> stop(1);
  for (int kind = 0; kind < kinds; ++kind) {
    for (const bool waits : {true, false}) {
      CAPTURE(kind, waits);
      const auto run_all = [&] {
        std::vector<std::jthread> threads;
        for (int i = 0; i < 3; ++i) {
          threads.emplace_back([&, i] {
            for (const i64 n : {i64{3000}, longest}) run_job(kind, par_t(streams[i], waits), workers[i].memory(), n, 1);
            expect(cudaStreamSynchronize(streams[i]));
          });
        }
      };
      run_all();  // loading a kernel waits for those that run
      expect(cudaMemsetAsync(stop.data().get(), 0, 1, busy));
      hog(busy, 1, stop.data().get(), 2'000'000'000);
      run_all();
      CHECK(busy.busy());
      expect(cudaMemsetAsync(stop.data().get(), 1, 1, streams[0]));
      REQUIRE_CUDA(cudaDeviceSynchronize());
    }
  }
  check_nothing_was_wrong();
}
