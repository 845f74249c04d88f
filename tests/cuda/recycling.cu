// device_vector recycles its memory, and keeps what programs rely on. long/exhaustion.cu has the full card.
#include <ramjet/device_malloc_allocator.h>

#include <catch2/generators/catch_generators.hpp>
#include <future>
#include <memory>
#include <thread>

#include "cuda/graphs.cuh"
#include "cuda/recycling.cuh"

using ramjet::device_vector;
using ramjet::no_init;
using ramjet::cuda::release_memory;
using ramjet::detail::gpu::driver_function;

namespace {

constexpr std::size_t megabyte = 1'000'000;

struct streamed_allocator : ramjet::device_allocator<int> {
  cudaStream_t on = nullptr;
  ramjet::cuda::par_t system() const { return ramjet::cuda::par_nosync.on(on); }
};

struct alignas(1024) wide {
  int value;
};

/// A second context on device 0, which is current from the start.
class second_context {
 public:
  second_context() { driver_function<void**, void*, int, unsigned, int>("cuCtxCreate")(&handle_, nullptr, 0, 0, 0); }
  second_context(const second_context&) = delete;
  ~second_context() {
    driver_function<void*>("cuCtxDestroy")(handle_);
    leave();
  }

  void enter() const { ramjet::detail::gpu::driver().set_current(handle_); }
  void leave() const { ramjet::detail::gpu::driver().set_current(first_); }
  bool is_current() const { return ramjet::detail::gpu::current_context() == handle_; }

 private:
  void *first_ = ramjet::detail::gpu::current_context(), *handle_ = nullptr;
};

}  // namespace

TEST_CASE("an ended vector's block serves a later one of about its size, and is cleared") {
  const std::size_t n = GENERATE(std::size_t{100}, megabyte);
  release_memory();
  const block_mark first(device_vector<int>(n, 7));
  CHECK(first.is_allocated());
  for (const std::size_t size : {n + 1, n / 2}) CHECK(block_mark(device_vector<int>(size)) != first);
  release_memory();

  const block_mark second(device_vector<int>(n, 7));
  const device_vector<float> smaller(n - n / 10), beside(n - n / 10);
  CHECK(block_mark(smaller) == second);
  CHECK(block_mark(beside) != second);
  CHECK(smaller.capacity() == smaller.size());
  CHECK_SAME(smaller, std::vector<float>(smaller.size()));
}

TEST_CASE("the smallest block that fits is taken, and it keeps its full size") {
  release_memory();
  const block_mark small = ended_vector(100 * megabyte), large = ended_vector(105 * megabyte);
  CHECK(ended_vector(99 * megabyte) == small);
  CHECK(ended_vector(101 * megabyte) == large);
  CHECK(ended_vector(105 * megabyte) == large);
}

TEST_CASE("a recycled block is one from cudaMalloc") {
  const block_mark cached = ended_vector(4 * megabyte);
  void *block = ramjet::device_allocator<char>().allocate(4 * megabyte).get(), *plain = nullptr;
  CHECK(block_mark(block) == cached);
  REQUIRE_CUDA(cudaMalloc(&plain, 4 * megabyte));
  cudaIpcMemHandle_t handle;
  CHECK(cudaIpcGetMemHandle(&handle, block) == cudaIpcGetMemHandle(&handle, plain));
  cudaGetLastError();  // some systems have no IPC
  REQUIRE_CUDA(cudaFree(plain));
  REQUIRE_CUDA(cudaFree(block));
  CHECK(ended_vector(4 * megabyte).id != cached.id);
}

TEST_CASE("the end of a vector waits for every stream", "[no_sanitizer]") {
  const std::size_t n = GENERATE(std::size_t{1}, megabyte);
  const stream other;
  for (int round = 0; round < 3; ++round) {
    block_mark used;
    {
      device_vector<int> v(n);
      CHECK(v[0] == 0);
      used = block_mark(v);
      store_later<<<1, 1, 0, other>>>(v.data().get(), 5, 30);
      CHECK(other.busy());
    }
    CHECK_FALSE(other.busy());
    CHECK(used.is_allocated());
  }
}

TEST_CASE("making a vector of a recycled block waits for its zeros, and for no other stream", "[no_sanitizer]") {
  const stream other;
  device_vector<int> flag(1);
  store_later<<<1, 1, 0, other>>>(flag.data().get(), 1, 0);  // loading a kernel may wait
  const block_mark cached = ended_vector(64 * megabyte);
  store_later<<<1, 1, 0, other>>>(flag.data().get(), 1, 100);
  const device_vector<char> v(64 * megabyte);
  CHECK(cudaStreamQuery(nullptr) == cudaSuccess);
  CHECK(other.busy());
  CHECK(block_mark(v) == cached);
}

TEST_CASE("a vector that grows has its old items in place when it returns") {
  const auto items = random_items<int>(5'000'000);
  device_vector<int> v = items;
  v.resize(v.size() + 1, no_init);
  CHECK(cudaStreamQuery(nullptr) == cudaSuccess);
  v.pop_back();
  v.shrink_to_fit();
  v.insert(v.end(), v.begin(), v.end());
  CHECK_SAME(v, tabulated(10'000'000, [&](i64 i) { return items[static_cast<std::size_t>(i) % items.size()]; }));
}

TEST_CASE("a vector with a stream recycles after that stream's work", "[no_sanitizer]") {
  const stream first, second;
  block_mark used;
  {
    device_vector<int, streamed_allocator> v(megabyte, streamed_allocator{{}, first});
    used = block_mark(v);
    store_later<<<1, 1, 0, first>>>(v.data().get(), 5, 30);
  }
  const device_vector<int, streamed_allocator> v(megabyte, streamed_allocator{{}, second});
  REQUIRE_CUDA(cudaDeviceSynchronize());
  CHECK(block_mark(v) == used);
  CHECK(v[0] == 0);
}

TEST_CASE("device_malloc_allocator and over-aligned items do not recycle") {
  const block_mark plain{device_vector<int, ramjet::device_malloc_allocator<int>>(megabyte)};
  const block_mark aligned{device_vector<wide>(1000)};
  CHECK((plain.id != 0 && aligned.id != 0));
  CHECK_FALSE(plain.is_allocated());
  CHECK_FALSE(aligned.is_allocated());
}

TEST_CASE("the cache holds at most 2% of the card, and drops its oldest blocks first") {
  release_memory();
  const std::size_t limit = card_bytes() / 50, bytes = limit / 9 * 2;
  std::vector<block_mark> marks;
  {
    std::vector<device_vector<char>> vectors;
    for (int i = 0; i < 6; ++i) marks.emplace_back(vectors.emplace_back(bytes, no_init));
    for (auto& each : vectors) each = device_vector<char>();
  }
  CHECK_FALSE(ended_vector(limit + 1).is_allocated());
  for (std::size_t i = 0; i < marks.size(); ++i) CHECK(marks[i].is_allocated() == (i >= 2));

  // The smallest block can keep a page of 2 MiB mapped.
  marks.clear();
  const std::size_t pages = limit >> 21;
  {
    std::vector<device_vector<char>> vectors;
    for (std::size_t i = 0; i < pages + 10; ++i) marks.emplace_back(vectors.emplace_back(1, no_init));
  }
  CHECK(static_cast<std::size_t>(std::ranges::count_if(marks, &block_mark::is_allocated)) == pages - 1);
}

TEST_CASE("release_memory empties the cache, and leaves live vectors alone") {
  ended_vector(megabyte);
  const device_vector<char> live(megabyte, 3);
  const block_mark small = ended_vector(10), large = ended_vector(10 * megabyte);
  release_memory();
  CHECK_FALSE(small.is_allocated());
  CHECK_FALSE(large.is_allocated());
  CHECK_SAME(live, std::vector<char>(megabyte, 3));
  CHECK(ended_vector(10).is_allocated());
}

TEST_CASE("threads never hold the same block, even while one of them empties the cache") {
  const auto work = [](int id) {
    int wrong = 0;
    for (int round = 0; round < 100; ++round) {
      const int n = 1000 << (round + id) % 3 * 5;
      device_vector<int> v(static_cast<std::size_t>(n));
      wrong += ramjet::reduce(v.begin(), v.end()) != 0;
      ramjet::fill(v.begin(), v.end(), id);
      if (id == 1 && round % 10 == 0) release_memory();
      wrong += ramjet::reduce(v.begin(), v.end()) != id * n;
    }
    return wrong;
  };
  std::vector<std::future<int>> threads;
  for (int id = 1; id <= 8; ++id) threads.push_back(std::async(std::launch::async, work, id));
  for (auto& each : threads) CHECK(each.get() == 0);
}

TEST_CASE("a thread that has never used CUDA ends a vector, and another takes its block") {
  auto v = std::make_unique<device_vector<char>>(12'345'678);
  const block_mark used(*v);
  std::thread([&] { v.reset(); }).join();
  CHECK(std::async(std::launch::async, ended_vector, 12'345'678).get() == used);
}

TEST_CASE("cudaDeviceReset leaves no stale block to hand out or to free") {
  for (const bool releases : {false, true}) {
    REQUIRE_CUDA(cudaDeviceReset());
    const block_mark before = ended_vector(4 * megabyte);
    REQUIRE_CUDA(cudaDeviceReset());
    void* own = nullptr;  // most likely at the same address
    REQUIRE_CUDA(cudaMalloc(&own, 4 * megabyte));
    const block_mark mine(own);
    if (releases) release_memory();
    const block_mark after = ended_vector(4 * megabyte);
    CHECK(after.id != before.id);
    CHECK(after.address != own);
    CHECK(ended_vector(4 * megabyte) == after);
    CHECK(mine.is_allocated());
    REQUIRE_CUDA(cudaFree(own));
  }
}

TEST_CASE("a vector that outlives cudaDeviceReset does not put a block into the cache twice") {
  REQUIRE_CUDA(cudaDeviceReset());
  {
    const device_vector<char> stale(4 * megabyte, no_init);
    REQUIRE_CUDA(cudaDeviceReset());
    ended_vector(4 * megabyte);
  }
  const device_vector<char> a(4 * megabyte), b(4 * megabyte);
  CHECK(a.data() != b.data());
  CHECK(cudaGetLastError() == cudaSuccess);
}

TEST_CASE("vectors end, and wait, while another thread captures", "[no_sanitizer]") {
  const stream captured, other;
  device_vector<int> target(1);
  store_later<<<1, 1>>>(target.data().get(), 0, 0);
  release_memory();
  const auto elsewhere = [&] {
    block_mark used;
    {
      device_vector<int> v(megabyte, no_init);
      used = block_mark(v);
      store_later<<<1, 1, 0, other>>>(v.data().get(), 5, 30);
    }
    const ramjet::detail::gpu::beside_captures for_the_query;
    return !other.busy() && ended_vector(4 * megabyte) == used;
  };
  cudaGraph_t graph = capture(captured, [&] {
    store_later<<<1, 1, 0, captured>>>(target.data().get(), 9, 0);
    CHECK(std::async(std::launch::async, elsewhere).get());
  });
  replay{graph}(captured);
  cudaGraphDestroy(graph);
  CHECK(target[0] == 9);
}

TEST_CASE("a thread that captures cannot make a vector, whether or not a block is cached") {
  const stream s;
  for (const bool cached : {false, true}) {
    release_memory();
    if (cached) ended_vector(megabyte);
    REQUIRE_CUDA(cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal));
    CHECK_THROWS_AS(device_vector<char>(megabyte, no_init), ramjet::system_error);
    cudaGraph_t graph = nullptr;
    CHECK(cudaStreamEndCapture(s, &graph) == cudaErrorStreamCaptureInvalidated);
    cudaGetLastError();
  }
}

TEST_CASE("each context has a cache of its own, and a vector waits for its own context", "[no_sanitizer]") {
  release_memory();
  const block_mark at_home = ended_vector(4 * megabyte);
  {
    const second_context second;
    REQUIRE(second.is_current());
    const stream theirs;
    auto v = std::make_unique<device_vector<int>>(megabyte);
    const block_mark abroad(*v);
    CHECK(abroad != at_home);
    store_later<<<1, 1, 0, theirs>>>(v->data().get(), 5, 30);
    second.leave();
    v.reset();
    CHECK_FALSE(second.is_current());
    CHECK_FALSE(theirs.busy());
    CHECK(ended_vector(4 * megabyte) == at_home);
    second.enter();
    CHECK(ended_vector(4 * megabyte) == abroad);

    second.leave();
    release_memory();
    CHECK_FALSE(abroad.is_allocated());
    second.enter();
    CHECK(ended_vector(4 * megabyte).is_allocated());
  }
  release_memory();  // with a block of the destroyed context on record
  CHECK(cudaGetLastError() == cudaSuccess);
}

TEST_CASE("a block goes back to its own device") {
  int devices = 0, current = -1;
  REQUIRE_CUDA(cudaGetDeviceCount(&devices));
  if (devices < 2) SKIP("needs two GPUs");
  REQUIRE_CUDA(cudaSetDevice(1));
  auto v = std::make_unique<device_vector<char>>(4 * megabyte);
  const block_mark abroad(*v);
  REQUIRE_CUDA(cudaSetDevice(0));
  v.reset();
  REQUIRE_CUDA(cudaGetDevice(&current));
  CHECK(current == 0);
  CHECK(ended_vector(4 * megabyte) != abroad);
  release_memory();
  REQUIRE_CUDA(cudaSetDevice(1));
  CHECK(ended_vector(4 * megabyte) == abroad);
  REQUIRE_CUDA(cudaSetDevice(0));
}
