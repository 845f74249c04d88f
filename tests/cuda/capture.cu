// A call under capture is safe wherever a kernel launch is.
#include <ramjet/async.h>
#include <ramjet/histogram.h>
#include <ramjet/mr/device_memory_resource.h>
#include <ramjet/mr/pool.h>
#include <ramjet/universal_vector.h>

#include <catch2/generators/catch_generators.hpp>
#include <deque>
#include <future>
#include <latch>

#include "cuda/graphs.cuh"

using ramjet::device_vector;
using ramjet::cuda::par;
using ramjet::cuda::par_nosync;
using ramjet::cuda::par_t;

namespace {

struct ascending {
  RAMJET_HOST_DEVICE bool operator()(u32 a, u32 b) const { return a < b; }
};

/// Two sorts and a scan, so scratch arrays and boards, on items of its own.
struct job {
  device_vector<u32> items, sums;
  std::vector<u32> expected;

  job(i64 n, u64 seed) : sums(static_cast<std::size_t>(n)), expected(random_items<u32>(n, seed, 1 << 20)) {
    items = expected;
    std::vector<i64> counts(1 << 20);
    for (const u32 x : expected) ++counts[x];
    auto out = expected.begin();
    for (u32 x = 0; x < counts.size(); ++x) out = std::fill_n(out, counts[x], x);
    std::partial_sum(expected.begin(), expected.end(), expected.begin());
  }

  void enqueue(const par_t& exec) {
    ramjet::copy(exec, items.begin(), items.end(), sums.begin());
    ramjet::sort(exec, sums.begin(), sums.end(), ramjet::greater<u32>{});
    ramjet::sort(exec, sums.begin(), sums.end(), ascending{});
    ramjet::inclusive_scan(exec, sums.begin(), sums.end(), sums.begin());
  }

  /// Also clears the result, for the next replay.
  std::string fault() {
    const std::string found = difference(sums, expected);
    ramjet::fill(sums.begin(), sums.end(), 0U);
    return found;
  }
};

std::deque<job> jobs(int count, i64 n) {
  std::deque<job> made;
  for (int i = 0; i < count; ++i) made.emplace_back(n, static_cast<u64>(i));
  return made;
}

void check_replays(cudaGraph_t graph, cudaStream_t on, std::deque<job>& all) {
  const replay first(graph), second(graph);
  cudaGraphDestroy(graph);
  for (const replay* run : {&first, &second, &first}) {
    (*run)(on);
    for (job& each : all) CHECK(each.fault() == "");
  }
}

void follow(cudaStream_t later, cudaStream_t earlier) {
  cudaEvent_t event = nullptr;
  REQUIRE_CUDA(cudaEventCreateWithFlags(&event, cudaEventDisableTiming));
  REQUIRE_CUDA(cudaEventRecord(event, earlier));
  REQUIRE_CUDA(cudaStreamWaitEvent(later, event));
  cudaEventDestroy(event);
}

/// The blocks of scratch memory that graphs hold.
int held_blocks() {
  using block = ramjet::detail::gpu::graph_block;
  int count = 0;
  ramjet::detail::gpu::free_list<block>::of_current_context().has([&](const block& each) {
    count += each.held_by_graph() ? 1 : 0;
    return false;
  });
  return count;
}

/// CUDA lets go of a destroyed graph's memory on a thread of its own.
int settled_blocks() {
  std::this_thread::sleep_for(std::chrono::milliseconds(50));
  return held_blocks();
}

__global__ void count_down(cudaGraphConditionalHandle again, int* rounds) {
  cudaGraphSetConditional(again, ++*rounds % 3 != 0 ? 1 : 0);
}

enum class nest { child, branch, loop };

/// A graph with what `work` enqueues on `on` one level down. A loop goes round three times, and counts in `rounds`.
template <class Work>
cudaGraph_t nested(nest kind, cudaStream_t on, int* rounds, Work work) {
  cudaGraph_t graph = nullptr;
  cudaGraphNode_t node = nullptr;
  REQUIRE_CUDA(cudaGraphCreate(&graph, 0));
  if (kind == nest::child) {
    cudaGraph_t child = capture(on, work);
    REQUIRE_CUDA(cudaGraphAddChildGraphNode(&node, graph, nullptr, 0, child));
    cudaGraphDestroy(child);
    return graph;
  }
  cudaGraphNodeParams parameters{};
  parameters.type = cudaGraphNodeTypeConditional;
  parameters.conditional.type = kind == nest::loop ? cudaGraphCondTypeWhile : cudaGraphCondTypeIf;
  parameters.conditional.size = 1;
  REQUIRE_CUDA(cudaGraphConditionalHandleCreate(&parameters.conditional.handle, graph, 1, cudaGraphCondAssignDefault));
#if CUDART_VERSION >= 13000
  REQUIRE_CUDA(cudaGraphAddNode(&node, graph, nullptr, nullptr, 0, &parameters));
#else
  REQUIRE_CUDA(cudaGraphAddNode(&node, graph, nullptr, 0, &parameters));
#endif
  cudaGraph_t body = parameters.conditional.phGraph_out[0];
  REQUIRE_CUDA(cudaStreamBeginCaptureToGraph(on, body, nullptr, nullptr, 0, cudaStreamCaptureModeGlobal));
  work();
  if (kind == nest::loop) count_down<<<1, 1, 0, on>>>(parameters.conditional.handle, rounds);
  REQUIRE_CUDA(cudaStreamEndCapture(on, &body));
  return graph;
}

}  // namespace

TEST_CASE("branches on streams that come and go share no scratch memory") {
  const stream origin;
  auto all = jobs(4, 100'000);
  cudaGraph_t graph = capture(origin, [&] {
    const stream joined;
    for (job& each : all) {
      const stream side;  // CUDA gives each the handle of the one before
      follow(side, origin);
      each.enqueue(par_nosync.on(side));
      follow(joined, side);
    }
    follow(origin, joined);
  });
  check_replays(graph, origin, all);
}

TEST_CASE("branches made by editing one stream's dependencies share no scratch memory") {
  const stream s;
  auto all = jobs(4, 100'000);
  cudaGraph_t graph = capture(s, [&] {
    for (job& each : all) {
#if CUDART_VERSION >= 13000
      REQUIRE_CUDA(cudaStreamUpdateCaptureDependencies(s, nullptr, nullptr, 0, cudaStreamSetCaptureDependencies));
#else
      REQUIRE_CUDA(cudaStreamUpdateCaptureDependencies(s, nullptr, 0, cudaStreamSetCaptureDependencies));
#endif
      each.enqueue(par_nosync.on(s));
    }
  });
  check_replays(graph, s, all);
}

TEST_CASE("threads capture branches at once, each on its own default stream") {
  const stream origin;
  auto all = jobs(6, 100'000);
  cudaEvent_t events[7] = {};
  for (cudaEvent_t& event : events) REQUIRE_CUDA(cudaEventCreateWithFlags(&event, cudaEventDisableTiming));
  // A thread's default stream goes with the thread, so each stays until the capture has ended.
  std::latch enqueued(6), ended(1);
  std::vector<std::thread> threads;
  const auto branch = [&](std::size_t i) {
    cudaStreamWaitEvent(cudaStreamPerThread, events[6]);
    for (int round = 0; round < 5; ++round) all[i].enqueue(par_nosync.on(cudaStreamPerThread));
    cudaEventRecord(events[i], cudaStreamPerThread);
    enqueued.count_down();
    ended.wait();
  };
  cudaGraph_t graph = capture(origin, [&] {
    cudaEventRecord(events[6], origin);
    for (std::size_t i = 0; i < all.size(); ++i) threads.emplace_back(branch, i);
    enqueued.wait();
    for (std::size_t i = 0; i < all.size(); ++i) cudaStreamWaitEvent(origin, events[i]);
  });
  ended.count_down();
  for (std::thread& thread : threads) thread.join();
  for (cudaEvent_t event : events) cudaEventDestroy(event);
  check_replays(graph, origin, all);
}

TEST_CASE("calls that follow each other share scratch memory, whatever their streams") {
  const stream s, other;
  auto all = jobs(5, 100'000);
  const int before = settled_blocks();
  int after_one = 0;
  device_vector<int> between(1);
  cudaGraph_t graph = capture(s, [&] {
    for (job& each : all) {
      follow(other, s);
      each.enqueue(par_nosync.on(after_one == 0 ? cudaStream_t{s} : cudaStream_t{other}));
      if (after_one == 0) after_one = held_blocks();
      follow(s, other);
      for (int i = 0; i < 30; ++i) ramjet::fill_n(par_nosync.on(s), between.begin(), 1, i);
    }
  });
  CHECK(after_one > before);
  CHECK(held_blocks() == after_one);
  check_replays(graph, s, all);
}

TEST_CASE("child graphs, conditional bodies and loops take scratch memory of any size") {
  const auto kind = GENERATE(nest::child, nest::branch, nest::loop);
  const i64 n = GENERATE(100'000, 9'000'000);
  CAPTURE(kind, n);
  const stream s;
  job work(n, 1);
  device_vector<int> rounds(1);
  ramjet::mr::unsynchronized_pool_resource<ramjet::device_memory_resource> pool;
  for (const par_t& exec : {par_nosync.on(s), par_nosync(&pool).on(s)}) {
    const int before = settled_blocks();
    cudaGraph_t graph = nested(kind, s, rounds.data().get(), [&] { work.enqueue(exec); });
    const int held = held_blocks();
    replay{graph}(s);
    CHECK(work.fault() == "");
    {
      const replay again(graph);
      cudaGraphDestroy(graph);
      CHECK(settled_blocks() == held);
      again(s);
      CHECK(work.fault() == "");
    }
    CHECK(settled_blocks() == before);
  }
  CHECK(rounds[0] == (kind == nest::loop ? 12 : 0));
}

TEST_CASE("a conditional body may work on managed memory") {
  const stream s;
  const auto items = random_items<u32>(100'000, 1, 100);
  ramjet::universal_vector<u32> in = items, out(in.size()), counts(100, 7);
  const bool copies = GENERATE(true, false);
  CAPTURE(copies);
  cudaGraph_t graph = nested(nest::branch, s, nullptr, [&] {
    if (copies) ramjet::copy(par_nosync.on(s), in.begin(), in.end(), out.begin());
    if (!copies) ramjet::histogram(par_nosync.on(s), in.begin(), in.end(), counts.begin(), counts.end());
  });
  replay{graph}(s);
  cudaGraphDestroy(graph);
  if (copies) CHECK_SAME(out, items);
  if (!copies)
    CHECK_SAME(counts, tabulated(100, [&](i64 bin) { return static_cast<u32>(std::ranges::count(items, bin)); }));
}

TEST_CASE("other threads transfer, allocate and call while one captures") {
  const stream captured, other;
  auto all = jobs(1, 100'000);
  const auto elsewhere = [&](i64 n) {
    const auto items = random_items<u32>(n);
    std::vector<u32> back(items.size());
    device_vector<u32> v(items.size(), ramjet::no_init);
    ramjet::two_system_copy(ramjet::host, par.on(other), items.begin(), items.end(), v.begin());
    ramjet::sort(par.on(other), v.begin(), v.end());
    ramjet::two_system_copy(par.on(other), ramjet::host, v.begin(), v.end(), back.begin());
    return std::ranges::is_sorted(back) && v[0] == std::ranges::min(items) &&
           std::reduce(back.begin(), back.end()) == std::reduce(items.begin(), items.end());
  };
  cudaGraph_t graph = capture(captured, [&] {
    all[0].enqueue(par_nosync.on(captured));
    for (const i64 n : {1000, 2 << 20, 5'000'001}) CHECK(std::async(std::launch::async, elsewhere, n).get());
  });
  check_replays(graph, captured, all);
}
