#include <ramjet/copy.h>
#include <ramjet/detail/algorithm/early_steps.h>
#include <ramjet/detail/cuda/runtime/arena.h>
#include <ramjet/fill.h>
#include <ramjet/find.h>
#include <ramjet/iterator/permutation_iterator.h>
#include <ramjet/iterator/transform_iterator.h>
#include <ramjet/reduce.h>
#include <ramjet/scan.h>
#include <ramjet/system/cuda/staging.h>

#include <thread>

#include "cuda/support.cuh"

using ramjet::device_vector;
using ramjet::cuda::par;
using ramjet::cuda::par_nosync;

namespace {

struct tell_where {
  RAMJET_HOST_DEVICE int operator()(int x) const {
#ifdef __CUDA_ARCH__
    return x + 1000;
#else
    return x;
#endif
  }
};

struct on_my_stream : ramjet::cuda::execution_policy<on_my_stream> {
  cudaStream_t handle;
  friend cudaStream_t get_stream(const on_my_stream& exec) { return exec.handle; }
};

}  // namespace

TEST_CASE("get_iterator_value runs on the device, in order on the policy's stream") {
  const stream s;
  device_vector<int> v{1, 0};
  int* raw = v.data().get();
  const auto fancy = ramjet::make_transform_iterator(ramjet::make_permutation_iterator(raw, raw), tell_where{});
  CHECK(ramjet::get_iterator_value(par.on(s), fancy) == 1000);
  store_later<<<1, 1, 0, s>>>(raw + 1, 7, 50);
  CHECK(ramjet::get_iterator_value(par.on(s), fancy) == 1007);
  store_later<<<1, 1, 0, s>>>(raw + 1, 8, 50);
  CHECK(ramjet::get_iterator_value(on_my_stream{{}, s}, raw + 1) == 8);
}

TEST_CASE("par waits, par_nosync does not, and neither waits for another stream", "[no_sanitizer]") {
  const stream mine, other;
  device_vector<int> v(1'000'000, 1), flag(1);
  ramjet::cuda::par_t exec = par.on(mine);
  const auto work = [&] {
    ramjet::fill(exec, v.begin(), v.end(), 1);
    ramjet::inclusive_scan(exec, v.begin(), v.end(), v.begin());
  };
  work();
  CHECK(ramjet::reduce(exec, v.begin(), v.end(), 0, ramjet::maximum<>{}) == 1'000'000);

  store_later<<<1, 1, 0, other>>>(flag.data().get(), 1, 1000);
  work();
  CHECK_FALSE(mine.busy());
  CHECK(ramjet::reduce(exec, v.begin(), v.end(), 0, ramjet::maximum<>{}) == 1'000'000);
  exec = par_nosync.on(other);
  work();
  CHECK(other.busy());
  CHECK(ramjet::reduce(exec, v.begin(), v.end(), 0, ramjet::maximum<>{}) == 1'000'000);
}

TEST_CASE("the policies of a call's steps keep its settings") {
  namespace detail = ramjet::detail;
  const stream on;
  std::allocator<char> unused;
  const auto exec = par(unused).on(on).deterministic();
  detail::gpu::arena lent(exec, nullptr, 0);

  const auto early = detail::for_early_steps(exec), copy = detail::gpu::stock_copy(exec, false);
  for (const auto& step : {early, copy, lent.borrower(), detail::gpu::without_memory(exec)}) {
    CHECK(get_stream(step) == get_stream(exec));
    CHECK(is_deterministic(step));
  }
  CHECK(own_scratch(early).owner == &unused);
  CHECK(own_scratch(copy).owner == &unused);
  CHECK(!is_deterministic(detail::for_early_steps(par)));
}

TEST_CASE("a captured scan replays on new data") {
  const stream s;
  device_vector<u32> in(300'000), out(in.size());
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t replay = nullptr;
  REQUIRE_CUDA(cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal));
  ramjet::inclusive_scan(par_nosync.on(s), in.begin(), in.end(), out.begin());
  CHECK_THROWS_AS(ramjet::reduce(par.on(s), in.begin(), in.end()), std::logic_error);
  REQUIRE_CUDA(cudaStreamEndCapture(s, &graph));
  REQUIRE_CUDA(cudaGraphInstantiate(&replay, graph, 0));
  for (const u64 seed : {1, 2, 3}) {
    auto items = random_items<u32>(300'000, seed);
    in = items;
    REQUIRE_CUDA(cudaGraphLaunch(replay, s));
    REQUIRE_CUDA(cudaStreamSynchronize(s));
    std::partial_sum(items.begin(), items.end(), items.begin());
    CHECK_SAME(out, items);
  }
  cudaGraphExecDestroy(replay);
  cudaGraphDestroy(graph);
}

TEST_CASE("many threads and short-lived streams share the library's caches") {
  constexpr int n = 200'000, threads = 24, rounds = 40;
  std::vector<device_vector<int>> data(threads, device_vector<int>(n));
  std::atomic<int> wrong = 0;
  std::vector<std::thread> workers;
  for (int id = 0; id < threads; ++id) {
    workers.emplace_back([&, id] {
      auto& v = data[id];
      for (int round = 1; round <= rounds; ++round) {
        cudaStream_t s = nullptr;
        wrong += cudaStreamCreateWithFlags(&s, cudaStreamNonBlocking) != cudaSuccess;
        ramjet::fill(par_nosync.on(s), v.begin(), v.end(), round + id);
        ramjet::inclusive_scan(par_nosync.on(s), v.begin(), v.end(), v.begin());
        wrong += ramjet::find(par.on(s), v.begin(), v.end(), n * (round + id)) != v.end() - 1;
        cudaStreamDestroy(s);
      }
    });
  }
  for (std::thread& worker : workers) worker.join();
  CHECK(wrong == 0);
}

TEST_CASE("large transfers of pageable memory arrive whole, with staging threads or without") {
  const auto items = random_items<u32>(20'000'003);
  const stream s;
  device_vector<u32> v(items.size());
  for (const int threads : {0, 1, 8}) {
    ramjet::cuda::set_staging_threads(threads);
    ramjet::fill(v.begin(), v.end(), 0);
    store_later<<<1, 1, 0, s>>>(v.data().get(), 1U, 20);
    ramjet::two_system_copy(ramjet::host, par.on(s), items.begin(), items.end(), v.begin());
    CHECK(ramjet::reduce(v.begin(), v.end()) == std::accumulate(items.begin(), items.end(), 0U));
    std::vector<u32> back(items.size());
    ramjet::copy(v.begin(), v.end(), back.begin());
    CHECK((back == items));
  }
}
