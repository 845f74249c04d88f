#include <ramjet/async.h>

#include <cmath>

#include "cuda/graphs.cuh"

namespace async = ramjet::async;
using ramjet::device_vector;
using ramjet::cuda::par;
using ramjet::cuda::par_nosync;

namespace {

/// Sorts, keeps one of each item, puts the odd ones first, and adds up their running totals. It sets itself up without
/// the library, so that a captured call can be the first.
struct chain {
  static constexpr i64 n = 300'000;
  u32* items = nullptr;
  i64* results = nullptr;

  chain();
  chain(const chain&) = delete;
  ~chain() {
    cudaFree(items);
    cudaFreeHost(results);
  }

  void enqueue(const ramjet::cuda::par_t& exec) const {
    ramjet::sort(exec, items, items + n);
    async::unique(exec, items, items + n, results);
    async::stable_partition(exec, items, async::end(items, results, n), is_odd{}, results + 1);
    const auto odd_end = async::end(items, results + 1, n);
    ramjet::inclusive_scan(exec, items, odd_end, items);
    async::reduce(exec, items, odd_end, i64{0}, results + 2);
  }
  void check(const replay& run, cudaStream_t on, u64 limit) const;
};

chain::chain() {
  REQUIRE_CUDA(cudaMalloc(&items, n * sizeof(u32)));
  REQUIRE_CUDA(cudaMemset(items, 0, n * sizeof(u32)));
  REQUIRE_CUDA(cudaMallocHost(&results, 3 * sizeof(i64)));
}

void chain::check(const replay& run, cudaStream_t on, u64 limit) const {
  auto expected = random_items<u32>(n, limit, limit);
  REQUIRE_CUDA(cudaMemcpy(items, expected.data(), n * sizeof(u32), cudaMemcpyDefault));
  run(on);
  std::sort(expected.begin(), expected.end());
  expected.erase(std::unique(expected.begin(), expected.end()), expected.end());
  CHECK(results[0] == std::ssize(expected));
  std::erase_if(expected, std::not_fn(is_odd{}));
  CHECK(results[1] == std::ssize(expected));
  std::partial_sum(expected.begin(), expected.end(), expected.begin());
  CHECK(results[2] == std::accumulate(expected.begin(), expected.end(), i64{0}));
}

struct counting_allocator {
  using value_type = char;
  int* calls;

  char* allocate(std::size_t bytes) const {
    ++*calls;
    char* block = nullptr;
    cudaMalloc(&block, bytes);
    return block;
  }
  static void deallocate(char* block, std::size_t /*bytes*/) { cudaFree(block); }
};

}  // namespace

TEST_CASE("a chain is captured as the first call of a context, and replays on new data") {
  for (const unsigned flags : {cudaStreamDefault, cudaStreamNonBlocking}) {
    REQUIRE_CUDA(cudaDeviceReset());
    cudaStream_t s = nullptr;
    REQUIRE_CUDA(cudaStreamCreateWithFlags(&s, flags));
    const chain job;
    cudaGraph_t graph = capture(s, [&] { job.enqueue(par_nosync.on(s)); });
    const replay run(graph);
    for (const u64 limit : {1'000'000, 1, 100, 200'000}) job.check(run, s, limit);
    cudaGraphDestroy(graph);
    cudaStreamDestroy(s);
  }
}

TEST_CASE("clones and instances of a graph keep its scratch memory, which is never the allocator's") {
  const stream s;
  const chain job, other;
  int calls = 0;
  counting_allocator allocator{&calls};
  cudaGraph_t graph = capture(s, [&] { job.enqueue(par_nosync(allocator).on(s)); }), clone = nullptr;
  CHECK(calls == 0);
  REQUIRE_CUDA(cudaGraphClone(&clone, graph));
  const replay first(graph), second(graph), cloned(clone);
  cudaGraphDestroy(graph);
  cudaGraphDestroy(clone);

  graph = capture(s, [&] { other.enqueue(par_nosync.on(s)); });
  const replay unrelated(graph);
  cudaGraphDestroy(graph);
  u64 limit = 50'000;
  for (const replay* run : {&first, &second, &cloned}) {
    job.check(*run, s, limit += 50'000);
    other.check(unrelated, s, limit + 1);
  }
}

TEST_CASE("branches of a graph do not share scratch memory") {
  const stream s, branch;
  const chain left, right;
  cudaEvent_t event = nullptr;
  REQUIRE_CUDA(cudaEventCreateWithFlags(&event, cudaEventDisableTiming));
  const auto follow = [&](cudaStream_t later, cudaStream_t earlier) {
    cudaEventRecord(event, earlier);
    cudaStreamWaitEvent(later, event);
  };
  cudaGraph_t graph = capture(s, [&] {
    follow(branch, s);
    left.enqueue(par_nosync.on(s));
    right.enqueue(par_nosync.on(branch));
    follow(s, branch);
  });
  const replay both(graph);
  for (const u64 limit : {1'000'000, 300'000}) {
    left.check(both, s, limit);
    right.check(both, s, limit + 1);
  }
  cudaGraphDestroy(graph);
  cudaEventDestroy(event);
}

TEST_CASE("the memory of destroyed graphs serves new ones") {
  const stream s;
  const chain job;
  const auto blocks_after = [&](int graphs) {
    for (int i = 0; i < graphs; ++i) cudaGraphDestroy(capture(s, [&] { job.enqueue(par_nosync.on(s)); }));
    auto& blocks = ramjet::detail::gpu::free_list<ramjet::detail::gpu::graph_block>::of_current_context();
    int count = 0;
    blocks.take([&](const auto& /*block*/) { return ++count < 0; });
    return count;
  };
  const int before = blocks_after(1);
  CHECK(blocks_after(200) - before < 200);
}

TEST_CASE("a blocking call during capture throws, adds nothing, and leaves the capture usable") {
  const stream s, other;
  device_vector<u32> v(100'000, 1);
  std::vector<u32> on_host(v.size());
  cudaGraph_t graph = capture(s, [&] {
    CHECK_THROWS_AS(ramjet::fill(par.on(s), v.begin(), v.end(), 2U), std::logic_error);
    CHECK_THROWS_AS(ramjet::sort(par.on(s), v.begin(), v.end()), std::logic_error);
    CHECK_THROWS_AS(ramjet::reduce(par_nosync.on(s), v.begin(), v.end()), std::logic_error);
    CHECK_THROWS_AS(ramjet::stable_partition(par_nosync.on(s), v.begin(), v.end(), is_odd{}), std::logic_error);
    CHECK_THROWS_AS(ramjet::get_iterator_value(par_nosync.on(s), v.begin()), std::logic_error);
    CHECK_THROWS_AS(ramjet::two_system_copy(par_nosync.on(s), ramjet::host, v.begin(), v.end(), on_host.begin()),
                    std::logic_error);
    CHECK(ramjet::reduce(par.on(other), v.begin(), v.end()) == 100'000);  // no part of the capture
    ramjet::fill(par_nosync.on(s), v.begin(), v.end(), 3U);
  });
  std::size_t nodes = 0;
  REQUIRE_CUDA(cudaGraphGetNodes(graph, nullptr, &nodes));
  CHECK(nodes == 1);
  replay{graph}(s);
  CHECK(ramjet::reduce(v.begin(), v.end()) == 300'000);
  cudaGraphDestroy(graph);
}

TEST_CASE("deterministic sums of mixed magnitudes have the same bits in 50 runs") {
  const stream s, noisy;
  int calls = 0;
  const auto exec = par_nosync(counting_allocator{&calls}).deterministic().on(s);
  for (const i64 n : {1'000'000, 12'000'001}) {
    const device_vector<float> x = tabulated(n, [](i64 i) {
      const u64 bits = mix(static_cast<u64>(i));
      return std::ldexp(static_cast<float>(bits % 2001) - 1000, static_cast<int>(bits >> 32 & 31) - 16);
    });
    const device_vector<u32> keys = runs(n, 400'000);
    device_vector<float> sums(2 * n + 1000), expected;
    device_vector<u32> noise(n), firsts(1000);
    device_vector<i64> count(1);
    const auto work = [&](const auto& with) {
      ramjet::inclusive_scan(with, x.begin(), x.end(), sums.begin());
      ramjet::exclusive_scan_by_key(with, keys.begin(), keys.end(), x.begin(), sums.begin() + n, 0.5F);
      async::reduce_by_key(with, keys.begin(), keys.end(), x.begin(), firsts.begin(), sums.begin() + 2 * n,
                           count.data());
      async::reduce(with, x.begin(), x.end(), 0.0F, sums.end() - 1);
    };
    work(exec);
    REQUIRE_CUDA(cudaDeviceSynchronize());
    expected = sums;
    cudaGraph_t graph = capture(s, [&] { work(exec); });
    const replay captured(graph);
    cudaGraphDestroy(graph);

    const auto* before = reinterpret_cast<const u32*>(expected.data().get());
    const auto* after = reinterpret_cast<const u32*>(sums.data().get());
    for (int run = 0; run < 50; ++run) {
      ramjet::fill(par.on(s), sums.begin(), sums.end(), 0.0F);
      if (run % 3 == 1) ramjet::inclusive_scan(par_nosync.on(noisy), noise.begin(), noise.end(), noise.begin());
      run % 3 == 2 ? captured(s) : work(par.deterministic().on(s));
      REQUIRE(ramjet::equal(par.on(s), before, before + sums.size(), after));
    }
  }
  CHECK(calls > 0);
}
