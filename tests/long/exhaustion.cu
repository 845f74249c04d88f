// A card that is full, or whose context is lost, and what the library leaves to the program.
#include <ramjet/adjacent_difference.h>
#include <ramjet/buffer.h>
#include <ramjet/mr/pool.h>
#include <ramjet/sequence.h>
#include <ramjet/sort.h>
#include <ramjet/system/cuda/memory.h>

#include <functional>
#include <thread>

#include "cuda/graphs.cuh"
#include "cuda/recycling.cuh"
#include "long/support.cuh"

using ramjet::device_vector;
using ramjet::cuda::par_nosync;

namespace {

constexpr i64 mebibyte = 1 << 20, n = 64 * mebibyte;

/// Takes the device's memory, but for `spared` bytes.
class ballast {
 public:
  explicit ballast(i64 spared) {
    for (i64 bytes = i64{1} << 40; bytes >= mebibyte; bytes /= 2) {
      void* block = nullptr;
      while (free_device_bytes() - bytes >= spared &&
             cudaMalloc(&block, static_cast<std::size_t>(bytes)) == cudaSuccess)
        blocks_.push_back(block);
    }
    static_cast<void>(cudaGetLastError());
  }
  ballast(const ballast&) = delete;
  ~ballast() {
    for (void* block : blocks_) cudaFree(block);
  }

 private:
  std::vector<void*> blocks_;
};

void count_down(device_vector<u32>& v) { ramjet::sequence(v.begin(), v.end(), static_cast<u32>(n - 1), ~0U); }

u64 out_of_sequence(const device_vector<u32>& v, bool up) {
  return faults_in(n, [up, at = v.data().get()] __device__(i64 i) { return at[i] == (up ? i : n - 1 - i); });
}

struct with_destructor {
  int value = 0;
  RAMJET_HOST_DEVICE ~with_destructor() { value = -1; }
};

/// Takes 2 KiB of local memory in each thread, more than a context reserves at first.
struct deep_stack {
  __device__ void operator()(u32& x) const {
    volatile u32 table[512];
    for (u32 i = 0; i < 512; ++i) table[i] = i;
    x = table[x % 512];
  }
};

__global__ void trap_kernel() { __trap(); }

}  // namespace

TEST_CASE("the pool keeps a sort's memory for the next, until it is released", "[no_sanitizer]") {
  device_vector<u32> v(n);
  std::vector<u32> on_host(n / 16);
  const auto use_every_cache = [&] {
    ramjet::sort(v.begin(), v.end());
    ramjet::copy(v.begin(), v.begin() + n / 16, on_host.begin());
    const stream work;
    cudaGraph_t graph = nullptr;
    REQUIRE_CUDA(cudaStreamBeginCapture(work, cudaStreamCaptureModeGlobal));
    ramjet::sort(par_nosync.on(work), v.begin(), v.begin() + n / 16);
    REQUIRE_CUDA(cudaStreamEndCapture(work, &graph));
    REQUIRE_CUDA(cudaGraphDestroy(graph));
    return ramjet::reduce(v.begin(), v.end());
  };
  use_every_cache();                                           // loads the kernels
  std::this_thread::sleep_for(std::chrono::milliseconds(50));  // CUDA lets go of a graph's objects in its own time
  ramjet::cuda::release_memory();
  CHECK(pool_bytes(cudaMemPoolAttrReservedMemCurrent) == 0);
  const i64 free_at_first = free_device_bytes();

  CHECK(use_every_cache() == 0);
  const i64 kept = pool_bytes(cudaMemPoolAttrReservedMemCurrent);
  CHECK(kept >= 4 * n);
  ramjet::sort(v.begin(), v.end());
  CHECK(pool_bytes(cudaMemPoolAttrReservedMemCurrent) == kept);
  std::this_thread::sleep_for(std::chrono::milliseconds(50));
  if (has_gpu_alone()) CHECK(free_device_bytes() <= free_at_first - kept - 16 * mebibyte);
  ramjet::cuda::release_memory();
  if (has_gpu_alone()) CHECK(free_device_bytes() >= free_at_first);
}

TEST_CASE("what a call has finished with is there for the program's own allocations", "[no_sanitizer]") {
  if (!has_gpu_alone()) SKIP("needs RAMJET_GPU_ALONE=1");
  device_vector<u32> v(n);
  ramjet::cuda::release_memory();
  const ballast rest(6 * n);
  const auto fits_after = [](const std::function<void()>& call) {
    call();
    void* block = nullptr;
    return cudaMalloc(&block, 5 * n) == cudaSuccess && cudaFree(block) == cudaSuccess;
  };
  CHECK(fits_after([&] { ramjet::sort(v.begin(), v.end()); }));
  CHECK(fits_after([&] { ramjet::adjacent_difference(v.begin(), v.end(), v.begin()); }));
  CHECK(fits_after([&] { v.erase(v.begin()); }));

  ramjet::sort(par_nosync, v.begin(), v.end());
  CHECK_NOTHROW(device_vector<char>(5 * n, ramjet::no_init));
  static_cast<void>(ramjet::buffer<char>(4 * n));
  CHECK_NOTHROW(device_vector<char>(5 * n, ramjet::no_init));

  store_later<<<1, 1>>>(v.data().get(), 0U, 20);
  ramjet::sort(par_nosync, v.begin(), v.begin() + n / 4 * 3);
  CHECK_NOTHROW(ramjet::sort(v.begin(), v.end()));
  CHECK(cudaGetLastError() == cudaSuccess);
}

TEST_CASE("on a full card a call throws bad_alloc, loses nothing, and works once there is room", "[no_sanitizer]") {
  if (!has_gpu_alone()) SKIP("needs RAMJET_GPU_ALONE=1");
  device_vector<u32> v(n);
  for (const i64 spared : {i64{0}, n / 4}) {
    CAPTURE(spared);
    count_down(v);
    ramjet::cuda::release_memory();
    {
      const ballast rest(spared);
      CHECK_THROWS_AS(ramjet::sort(v.begin(), v.end()), std::bad_alloc);
      CHECK_THROWS_AS(ramjet::adjacent_difference(v.begin(), v.end(), v.begin()), std::bad_alloc);
      CHECK_THROWS_AS(v.push_back(1), std::bad_alloc);
      CHECK_THROWS_AS(v.erase(v.begin()), std::bad_alloc);
      CHECK_THROWS_AS(ramjet::buffer<u32>(n), std::bad_alloc);
      if (spared == 0) CHECK_THROWS_AS(ramjet::inclusive_scan(v.begin(), v.end(), v.begin()), std::bad_alloc);
      CHECK(pool_bytes(cudaMemPoolAttrReservedMemCurrent) == 0);
      CHECK(cudaGetLastError() == cudaSuccess);
    }
    CHECK(out_of_sequence(v, false) == 0);
    ramjet::sort(v.begin(), v.end());
    CHECK(out_of_sequence(v, true) == 0);
  }
}

TEST_CASE("cached vectors give way before any allocation of the library fails", "[no_sanitizer]") {
  if (!has_gpu_alone()) SKIP("needs RAMJET_GPU_ALONE=1");
  const auto cached_bytes = card_bytes() / 60, bytes = cached_bytes / 2;
  const stream s;
  device_vector<u32> v(bytes / 16);
  const auto sort_in_graph = [&] {
    cudaGraphDestroy(capture(s, [&] { ramjet::sort(par_nosync.on(s), v.begin(), v.end()); }));
  };
  ramjet::mr::unsynchronized_pool_resource<ramjet::device_memory_resource> pool;
  const std::pair<const char*, std::function<void()>> calls[] = {
      {"a vector of another size", [&] { device_vector<char>{}.reserve(bytes); }},
      {"device_malloc", [&] { ramjet::device_free(ramjet::device_malloc(bytes)); }},
      {"a buffer", [&] { static_cast<void>(ramjet::buffer<char>(bytes)); }},
      {"scratch memory", [&] { ramjet::sort(par_nosync.on(s), v.begin(), v.end()); }},
      {"a tile state", [&] { ramjet::inclusive_scan(v.begin(), v.end(), v.begin()); }},
      {"a graph's memory", sort_in_graph},
      {"an mr pool", [&] { ramjet::sort(ramjet::cuda::par(&pool), v.begin(), v.end()); }},
      {"a kernel's local memory", [&] { ramjet::for_each(v.begin(), v.end(), deep_stack{}); }},
  };
  ramjet::sort(v.begin(), v.end());  // loads the kernels
  ramjet::inclusive_scan(v.begin(), v.end(), v.begin());
  std::size_t stack = 0;
  REQUIRE_CUDA(cudaDeviceGetLimit(&stack, cudaLimitStackSize));
  ramjet::for_each(v.begin(), v.end(), deep_stack{});
  REQUIRE_CUDA(cudaDeviceSetLimit(cudaLimitStackSize, stack));  // gives that kernel's local memory back
  for (const auto& [name, call] : calls) {
    INFO(name);
    std::this_thread::sleep_for(std::chrono::milliseconds(50));  // CUDA lets go of a graph's objects in its own time
    ramjet::cuda::release_memory();
    const block_mark cached = ended_vector(cached_bytes);
    const ballast rest(0);
    REQUIRE(cached.is_allocated());
    CHECK_NOTHROW(call());
    CHECK_FALSE(cached.is_allocated());
    CHECK(cudaGetLastError() == cudaSuccess);
    REQUIRE_CUDA(cudaDeviceSynchronize());
  }
}

TEST_CASE("destructors throw nothing after a kernel's fault", "[no_sanitizer]") {
  if (!std::getenv("RAMJET_SPOIL_CONTEXT"))
    SKIP("no test can follow this one: run it alone, with RAMJET_SPOIL_CONTEXT=1");
  device_vector<with_destructor> objects(1000);
  device_vector<u32, ramjet::pool_allocator<u32>> pooled(n);
  const ramjet::buffer<u32> raw(1000);
  store_later<<<1, 1>>>(pooled.data().get(), 0U, 20);
  trap_kernel<<<1, 1>>>();
  CHECK_THROWS_AS(ramjet::sort(pooled.begin(), pooled.end()), ramjet::system_error);
}
