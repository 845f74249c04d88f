// Lengths on the device that reach each path of the merges, the searches and `top_k`, and a query as one graph.
#include "support/async_orders.h"

#include <ramjet/ranges/views.h>

#include <array>

#include "cuda/graphs.cuh"

namespace async = ramjet::async;
using ramjet::device_vector;

namespace {

struct own_less {
  __host__ __device__ bool operator()(u32 a, u32 b) const { return a < b; }
};

}  // namespace

TEST_CASE("long merges, set operations and searches stop at counts on the device") {
  constexpr i64 large = 5'000'000;
  for (const auto& [n, m, spare] : {std::array<i64, 3>{0, 0, large},
                                    {0, 1'100'000, large},
                                    {700, 1'100'000, large},
                                    {100'000, 3, 300'000},
                                    {1'300'000, 1'200'000, large},
                                    {1'300'000, 1'200'000, 0}}) {
    CAPTURE(n, m, spare);
    auto a = sorted_items<u32>(n, spare, 1), b = sorted_items<u32>(m, spare, 2);
    check_merge(a, b, own_less{});
    check_union(a, b);
    check_searches(a, b);
    partly_filled<u32> scattered(random_items<u32>(m, 3, static_cast<u64>(2 * n + 9)), spare, 0);
    check_searches(a, scattered);
  }
}

TEST_CASE("top_k takes any part of a large capacity") {
  for (const i64 n : {0, 1, 4097, 70'001, 1'000'000}) {
    CAPTURE(n);
    partly_filled<u32> keys(random_items<u32>(n, 1, 50'000), 4'300'000, 0);
    for (const i64 k : {1, 4096, 100'000}) check_top_k(keys, k, own_less{});
  }
}

TEST_CASE("a graph of a filter, a sort, a merge, a search and top_k follows its input") {
  constexpr i64 n = 50'000, k = 10;
  const stream s;
  const auto exec = ramjet::cuda::par_nosync.on(s);
  const std::vector<u32> fixed{2, 500, 900};
  const device_vector<u32> extra = fixed;
  device_vector<u32> in(n), kept(n), keys(n + 3), values(n + 3), best(k);
  device_vector<i64> counts(3), places(3);
  const cudaGraph_t graph = capture(s, [&] {
    async::copy(exec, async::take(in, counts.data()) | ramjet::views::filter(is_odd{}), kept, counts.data() + 1);
    const auto odd = async::take(kept, counts.data() + 1);
    async::sort(exec, odd);
    const auto ends = ramjet::merge_by_key(exec, extra.begin(), extra.end(), odd.begin(), odd.end(), extra.begin(),
                                           kept.begin(), keys.begin(), values.begin());
    async::upper_bound(exec, ramjet::ranges::subrange(keys.begin(), ends.first), extra, places);
    async::top_k(exec, values.begin(), ends.second, k, best.begin(), counts.data() + 2);
  });
  const replay run(graph);
  for (const i64 length : {n, i64{0}, i64{7}, i64{20'011}}) {
    CAPTURE(length);
    auto items = random_items<u32>(n, static_cast<u64>(length), 1000);
    in = items;
    counts[0] = length;
    run(s);
    items.resize(static_cast<std::size_t>(length));
    std::erase_if(items, std::not_fn(is_odd{}));
    items.insert(items.end(), fixed.begin(), fixed.end());
    std::sort(items.begin(), items.end());
    CHECK_SAME(places, tabulated(3, [&](i64 i) -> i64 {
                 return std::upper_bound(items.begin(), items.end(), fixed[i]) - items.begin();
               }));
    const i64 written = std::min(k, std::ssize(items));
    CHECK(counts[2] == written);
    CHECK_SAME(best.begin(), best.begin() + written, std::vector<u32>(items.rbegin(), items.rbegin() + written));
  }
  cudaGraphDestroy(graph);
}
