#include <ramjet/copy.h>
#include <ramjet/iterator/counting_iterator.h>
#include <ramjet/iterator/transform_iterator.h>
#include <ramjet/segmented.h>

#include "cuda/support.cuh"
#include "support/segments.h"

using ramjet::device_vector;

TEST_CASE("a segmented scan takes a __device__ lambda whose result the host cannot see") {
  const device_vector<int> offsets{0, 70'000, 70'002};
  const auto halves =
      ramjet::make_transform_iterator(ramjet::make_counting_iterator(0), [] __device__(int) { return 0.5; });
  device_vector<double> out(70'002);
  ramjet::segmented_inclusive_scan(halves, offsets.begin(), offsets.end(), out.begin());
  CHECK_SAME(out.end() - 3, out.end(), std::vector<double>{35'000, 0.5, 1});
}

TEST_CASE("segmented sorts and sums are captured in a graph, and replayed on other offsets") {
  constexpr int n = 100'000;
  const stream work;
  const auto policy = ramjet::cuda::par_nosync.on(work);
  device_vector<u16> keys(2 * n);
  device_vector<int> values(2 * n), offsets(n), sums(n - 1);

  cudaGraph_t graph = nullptr;
  cudaGraphExec_t replay = nullptr;
  REQUIRE_CUDA(cudaStreamBeginCapture(work, cudaStreamCaptureModeGlobal));
  ramjet::segmented_sort_by_key(policy, keys.begin(), offsets.begin(), offsets.end(), values.begin(), coarse_less{});
  ramjet::segmented_reduce(policy, values.begin(), offsets.begin(), offsets.end(), sums.begin(), 0,
                           ramjet::maximum<int>{});
  REQUIRE_CUDA(cudaStreamEndCapture(work, &graph));
  REQUIRE_CUDA(cudaGraphInstantiate(&replay, graph));

  for (layout shape : layouts(n)) {
    CAPTURE(shape.name);
    shape.offsets.resize(n, shape.offsets.back());
    const auto fresh = random_items<u16>(2 * n, shape.name.size(), 3000);
    ramjet::copy(fresh.begin(), fresh.end(), keys.begin());
    ramjet::copy(shape.offsets.begin(), shape.offsets.end(), offsets.begin());
    ramjet::copy_n(ramjet::make_counting_iterator(0), 2 * n, values.begin());
    REQUIRE_CUDA(cudaGraphLaunch(replay, work));
    REQUIRE_CUDA(cudaStreamSynchronize(work));
    const auto order = order_of(fresh, shape, coarse_less{});
    CHECK_SAME(values, order);
    CHECK_SAME(sums, totals_of(order, shape, 0, ramjet::maximum<int>{}));
  }
  REQUIRE_CUDA(cudaGraphExecDestroy(replay));
  REQUIRE_CUDA(cudaGraphDestroy(graph));
}
