#include <ramjet/copy.h>
#include <ramjet/iterator/constant_iterator.h>
#include <ramjet/iterator/counting_iterator.h>
#include <ramjet/iterator/tabulate_output_iterator.h>
#include <ramjet/iterator/transform_iterator.h>
#include <ramjet/segmented.h>

#include "cuda/support.cuh"
#include "support/segments.h"

using ramjet::device_vector;

namespace {

/// Counts the wrong outputs, and one in 1,024 of all.
struct tally {
  unsigned long long* counts;

  __device__ void operator()(i64 position, bool right) const {
    if (!right) atomicAdd(counts, 1ULL);
    if (position % 1024 == 0) atomicAdd(counts + 1, 1ULL);
  }
};

struct expect_rank {
  tally note;
  i64 second_starts;

  __device__ void operator()(i64 position, i64 rank) const {
    note(position, rank == (position < second_starts ? position : position - second_starts));
  }
};

}  // namespace

TEST_CASE("segments reach past 2^32 items, and there may be more than 2^32 of them") {
  constexpr i64 first_length = (i64{1} << 32) + 5, n = first_length + 70'000;
  const device_vector<i64> offsets{0, first_length, first_length, n};
  const auto ones = ramjet::make_constant_iterator<i64>(1);
  device_vector<i64> lengths(3);
  ramjet::segmented_reduce(ones, offsets.begin(), offsets.end(), lengths.begin());
  CHECK_SAME(lengths, std::vector<i64>{first_length, 0, 70'000});

  device_vector<unsigned long long> counts(2);
  const tally note{counts.data().get()};
  const expect_rank expect{note, first_length};
  ramjet::segmented_exclusive_scan(ones, offsets.begin(), offsets.end(), ramjet::make_tabulate_output_iterator(expect));
  ramjet::for_each_in_segments(offsets.begin(), offsets.end(), [=] __device__(i64 segment, i64 rank) {
    expect(segment == 0 ? rank : segment == 2 ? first_length + rank : -1, rank);
  });
  const auto index = ramjet::make_counting_iterator<i64>(0);
  const auto own_index = [=] __device__(i64 segment, i64 sum) { note(segment, sum == segment); };
  ramjet::segmented_reduce(index, index, index + (n + 1), ramjet::make_tabulate_output_iterator(own_index));
  CHECK_SAME(counts, std::vector<unsigned long long>{0, 3 * ((n + 1023) / 1024)});
}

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
