// Selection and counting in a graph, with awkward items, and inside a kernel.
#include <ramjet/histogram.h>
#include <ramjet/iterator/counting_iterator.h>
#include <ramjet/iterator/discard_iterator.h>
#include <ramjet/iterator/transform_iterator.h>
#include <ramjet/run_length.h>
#include <ramjet/sort.h>
#include <ramjet/top_k.h>

#include "cuda/support.cuh"
#include "support/ordering.h"

using ramjet::device_vector;

namespace {

__global__ void select_in_thread(u32* items, int n, u32* best) {
  ramjet::top_k(ramjet::seq, items, items + n, 3, best);
  ramjet::nth_element(ramjet::seq, items, items + n / 2, items + n);
}

}  // namespace

TEST_CASE("captured selections and a histogram replay on new data") {
  constexpr i64 n = 2'100'000, few = 10, many = 20'000;
  const stream s;
  const auto exec = ramjet::cuda::par_nosync.on(s);
  device_vector<u32> v(n), best(few), more(many), counts(3);
  device_vector<int> order(many);
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t replay = nullptr;
  REQUIRE_CUDA(cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal));
  ramjet::top_k(exec, v.begin(), v.end(), few, best.begin(), ramjet::less<u32>{});
  ramjet::top_k(exec, v.begin(), v.end(), many, more.begin(), ramjet::less<u32>{});
  ramjet::argsort(exec, v.begin(), v.begin() + many, order.begin());
  ramjet::histogram(exec, v.begin(), v.end(), counts.begin(), counts.end());
  ramjet::nth_element(exec, v.begin(), v.begin() + many, v.end());
  ramjet::partial_sort(exec, v.begin(), v.begin() + few, v.begin() + many);
  REQUIRE_CUDA(cudaStreamEndCapture(s, &graph));
  REQUIRE_CUDA(cudaGraphInstantiate(&replay, graph, 0));
  for (const u64 seed : {1, 2}) {
    const auto items = random_items<u32>(n, seed, 500'000 * seed);
    v = items;
    REQUIRE_CUDA(cudaGraphLaunch(replay, s));
    REQUIRE_CUDA(cudaStreamSynchronize(s));
    auto expected = items;
    std::partial_sort(expected.begin(), expected.begin() + many + 1, expected.end());
    const std::vector<u32> first_few(expected.begin(), expected.begin() + few);
    CHECK_SAME(best, first_few);
    CHECK_SAME(more, std::vector<u32>(expected.begin(), expected.begin() + many));
    CHECK_SAME(order, sorted(positions(many), by_key_in(items)));
    CHECK_SAME(counts, tabulated(3, [&](i64 bin) { return static_cast<u32>(std::ranges::count(items, bin)); }));
    CHECK(v[many] == expected[many]);
    CHECK_SAME(v.begin(), v.begin() + few, first_few);
  }
  cudaGraphExecDestroy(replay);
  cudaGraphDestroy(graph);
}

TEST_CASE("items of 1 KiB, of one byte, and of a type that the host cannot see") {
  const auto items = tabulated(9001, [](i64 i) { return affine<256>(static_cast<u64>(i) << 16); });
  const auto expected = sorted(items);
  device_vector<affine<256>> large(items), best(3, items[0]);
  ramjet::top_k(large.begin(), large.end(), 3, best.begin(), ramjet::less<>{});
  CHECK_SAME(best, std::vector(expected.begin(), expected.begin() + 3));

  constexpr i64 n = 3'000'001;
  const auto bytes = random_items<u8>(n);
  device_vector<u8> v(bytes);
  ramjet::nth_element(v.begin() + 1, v.begin() + n / 3, v.end());
  const auto after = to_host(v.begin() + 1, v.end());
  const auto nth = after.begin() + (n / 3 - 1);
  CHECK(*std::max_element(after.begin(), nth) <= *nth);
  CHECK(*std::min_element(nth, after.end()) == *nth);
  CHECK(std::accumulate(after.begin(), after.end(), i64{bytes[0]}) ==
        std::accumulate(bytes.begin(), bytes.end(), i64{0}));

  const auto thirds = ramjet::make_transform_iterator(ramjet::make_counting_iterator<i64>(0),
                                                      [] __device__(i64 i) { return i / 3 << 32; });
  device_vector<i64> values(4), counts(4);
  ramjet::run_length_encode(thirds, thirds + 10, values.begin(), counts.begin());
  CHECK_SAME(values, tabulated(4, [](i64 i) { return i << 32; }));
  CHECK_SAME(counts, std::vector<i64>{3, 3, 3, 1});
}

TEST_CASE("argsort of a few numbers is stable") {
  const auto items = random_items<u32>(3001, 1, 100);
  const device_vector<u32> v(items);
  device_vector<int> order(v.size());
  ramjet::argsort(v.begin(), v.end(), order.begin());
  CHECK_SAME(order, sorted(positions(3001), by_key_in(items)));
}

TEST_CASE("one thread of a kernel can select") {
  const auto items = random_items<u32>(301);
  const auto expected = sorted(items);
  device_vector<u32> v(items), best(3);
  select_in_thread<<<1, 1>>>(v.data().get(), 301, best.data().get());
  CHECK_SAME(best, std::vector<u32>(expected.rbegin(), expected.rbegin() + 3));
  CHECK(v[150] == expected[150]);
}
