// Sorts whose length is on the device, and sorts from a source that stays as it is.
#include "cuda/sort_lengths.cuh"

using ramjet::device_vector;
using ramjet::cuda::par;

TEST_CASE("a sort up to an async::end touches no later item") {
  check_lengths<u32, u32>(ramjet::less<>{});
  check_lengths<u32, u32>(coarse_less{});
}

TEST_CASE("a captured sort reads its length in each replay") {
  constexpr i64 capacity = 70001;
  const stream queue;
  device_vector<u32> keys(capacity), order(capacity);
  device_vector<int> count(1);
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t replay = nullptr;
  REQUIRE_CUDA(cudaStreamBeginCapture(queue, cudaStreamCaptureModeGlobal));
  ramjet::argsort(ramjet::cuda::par_nosync.on(queue), keys.begin(),
                  ramjet::async::end(keys.begin(), count.data(), capacity), order.begin());
  REQUIRE_CUDA(cudaStreamEndCapture(queue, &graph));
  REQUIRE_CUDA(cudaGraphInstantiate(&replay, graph));
  for (const int n : {70001, 0, 1, 9000}) {
    for (const u64 limit : {u64{1}, u64{200}, u64{60000}, u64{1} << 32}) {  // no pass, one, two, and a local sort
      CAPTURE(n, limit);
      const auto items = random_items<u32>(capacity, 2, limit);
      keys = items;
      order = std::vector<u32>(capacity, ~0U);
      count[0] = n;
      REQUIRE_CUDA(cudaGraphLaunch(replay, queue));
      REQUIRE_CUDA(cudaStreamSynchronize(queue));
      const auto front = sorted(positions(n), by_key_in(items));
      std::vector<u32> expected(front.begin(), front.end());
      expected.resize(capacity, ~0U);
      CHECK_SAME(order, expected);
      CHECK_SAME(keys, items);
    }
  }
  REQUIRE_CUDA(cudaGraphExecDestroy(replay));
  REQUIRE_CUDA(cudaGraphDestroy(graph));
}

TEST_CASE("a sorted copy reads a source that lies otherwise than its output") {
  namespace gpu = ramjet::detail::gpu;
  for (const i64 n : {100, 70001}) {
    for (const u64 limit : {u64{1}, u64{200}, u64{60000}, u64{1} << 32}) {
      for (const bool values_in_place : {false, true}) {
        CAPTURE(n, limit, values_in_place);
        const auto keys = random_items<u32>(n, 3, limit), values = random_items<u32>(n, 4);
        const auto order = sorted(positions(n), by_key_in(keys));
        device_vector<u32> keys_in = keys, values_in = values, keys_out(n + 1), values_apart(n);
        auto& values_out = values_in_place ? values_in : values_apart;
        gpu::sorted_copy(par, keys_in.begin(), values_in.begin(), n, keys_out.begin() + 1, values_out.begin(),
                         ramjet::detail::sort_order<u32>(ramjet::less<>{}));
        CHECK_SAME(device_vector<u32>(keys_out.begin() + 1, keys_out.end()), gathered(keys, order));
        CHECK_SAME(values_out, gathered(values, order));
        CHECK_SAME(keys_in, keys);
      }
    }
  }
}
