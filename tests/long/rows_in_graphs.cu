// The algorithms on rows where the host cannot read the offsets, and on more than 2^32 items.
#include <cuda_bf16.h>
#include <ramjet/copy.h>
#include <ramjet/iterator/transform_iterator.h>

#include "cuda/graphs.cuh"
#include "support/rows.h"

using ramjet::device_vector;

TEST_CASE("segmented top-k, argsort and extrema are captured in a graph, and replayed on other offsets") {
  constexpr int n = 150'000, most_segments = 800;
  const stream work;
  const auto policy = ramjet::cuda::par_nosync.on(work);
  device_vector<__nv_bfloat16> keys(2 * n);
  device_vector<int> offsets(most_segments + 1), order(2 * n), largest(most_segments);
  device_vector<int> few(most_segments * 20), many(most_segments * 2100);
  const auto first = offsets.begin(), last = offsets.end();
  const cudaGraph_t graph = capture(work, [&] {
    ramjet::segmented_top_k(policy, keys.begin(), first, last, 20, ramjet::make_discard_iterator(), few.begin());
    ramjet::segmented_top_k(policy, keys.begin(), first, last, 2100, ramjet::make_discard_iterator(), many.begin());
    ramjet::segmented_max_element(policy, keys.begin(), first, last, largest.begin());
    ramjet::segmented_argsort(policy, keys.begin(), first, last, order.begin(), ramjet::greater<>{});
  });
  const replay run(graph);

  for (layout shape : layouts(n)) {
    CAPTURE(shape.name);
    shape.offsets.resize(most_segments + 1, shape.offsets.back());
    const auto numbers = random_items<int>(2 * n, shape.name.size(), 250);
    keys = tabulated(2 * n, [&](i64 i) { return __float2bfloat16(static_cast<float>(numbers.data()[i])); });
    offsets = shape.offsets;
    order = std::vector<int>(2 * n, -7);
    run(work);
    const auto falling = argsort_of(numbers, shape, std::greater<>{});
    CHECK_SAME(order, falling);
    CHECK_SAME(few, first_of_each(falling, shape, 20));
    CHECK_SAME(many, first_of_each(falling, shape, 2100));
    CHECK_SAME(largest, first_of_each(falling, shape, 1));
  }
  REQUIRE_CUDA(cudaGraphDestroy(graph));
}

TEST_CASE("segmented_top_k of rows of more than 2^32 items") {
  constexpr i64 length = (i64{1} << 32) + 1000;
  const auto scores = ramjet::make_transform_iterator(ramjet::counting_iterator<i64>(0), [] __device__(i64 i) -> int {
    return i % length == 1 || i % length == length - 2;
  });
  const auto offsets = ramjet::equal_offsets(length);
  device_vector<i64> where(6);
  ramjet::segmented_top_k(scores, offsets, offsets + 3, 3, ramjet::make_discard_iterator(), where.begin());
  constexpr i64 second = length - 2;
  CHECK_SAME(where, std::vector<i64>{1, second, 0, 1, second, 0});
}
