// Counts, positions and ties past 32 bits, in inputs that are computed or of one byte an item.
#include <ramjet/binary_search.h>
#include <ramjet/count.h>
#include <ramjet/extrema.h>
#include <ramjet/find.h>
#include <ramjet/histogram.h>
#include <ramjet/iterator/constant_iterator.h>
#include <ramjet/iterator/counting_iterator.h>
#include <ramjet/iterator/discard_iterator.h>
#include <ramjet/iterator/tabulate_output_iterator.h>
#include <ramjet/iterator/transform_iterator.h>
#include <ramjet/merge.h>
#include <ramjet/partition.h>
#include <ramjet/run_length.h>
#include <ramjet/scan.h>
#include <ramjet/segmented.h>
#include <ramjet/sort.h>
#include <ramjet/top_k.h>
#include <ramjet/unique.h>

#include "long/big_jobs.cuh"
#include "support/ordering.h"

using namespace ramjet::placeholders;
using ramjet::device_vector;

namespace {

const std::size_t lengths[] = {2'150'602'529, (std::size_t{1} << 32) + 1};

__device__ unsigned long long strays, outputs_seen;

std::pair<u64, u64> take_tallies() {
  unsigned long long bad = 0, seen = 0;
  const unsigned long long zero = 0;
  REQUIRE_CUDA(cudaMemcpyFromSymbol(&bad, strays, sizeof bad));
  REQUIRE_CUDA(cudaMemcpyFromSymbol(&seen, outputs_seen, sizeof seen));
  REQUIRE_CUDA(cudaMemcpyToSymbol(strays, &zero, sizeof zero));
  REQUIRE_CUDA(cudaMemcpyToSymbol(outputs_seen, &zero, sizeof zero));
  return {bad, seen};
}

RAMJET_HOST_DEVICE std::size_t in_range(std::size_t i, [[maybe_unused]] std::size_t n) {
#ifdef __CUDA_ARCH__
  if (i >= n) atomicAdd(&strays, 1ULL);
#endif
  return i;
}

struct index_below {
  std::size_t n;
  RAMJET_HOST_DEVICE std::size_t operator()(std::size_t i) const { return in_range(i, n); }
};

struct expect_own_position {
  __device__ void operator()(std::ptrdiff_t position, std::size_t value) const {
    if (value != static_cast<std::size_t>(position)) atomicAdd(&strays, 1ULL);
    if (position % 1024 == 0) atomicAdd(&outputs_seen, 1ULL);
  }
};

template <class Input, class Op>
void check_scan(Input first, std::size_t n, Op keep_later) {
  const auto count = static_cast<std::ptrdiff_t>(n);
  const auto end =
      ramjet::inclusive_scan(ramjet::device, first, first + count, ramjet::make_discard_iterator(), keep_later);
  CHECK(end == ramjet::make_discard_iterator(count));
  ramjet::inclusive_scan(ramjet::device, first, first + count,
                         ramjet::make_tabulate_output_iterator(expect_own_position{}), keep_later);
  CHECK(take_tallies() == std::pair<u64, u64>(0, (n + 1023) / 1024));
}

constexpr i64 huge = (i64{1} << 32) + 1;

template <class Make>
auto stored(i64 n, Make make) {
  return device_vector<decltype(make(n))>(computed(make), computed(make) + n);
}

bool has_room(i64 bytes) { return free_device_bytes() > bytes + (1 << 29); }

/// The stretches of 2^28 items have the keys 0, 1, 2 and so on, and a `mark` that `coarse_less` does not see.
struct marked_steps {
  int mark;
  RAMJET_HOST_DEVICE u8 operator()(i64 i) const { return static_cast<u8>((i >> 28) * 16 + mark); }
};

/// Keys that count down from 15 again and again, marked with the stretch of 2^28 items that they start in.
struct marked_cycles {
  RAMJET_HOST_DEVICE u8 operator()(i64 i) const { return static_cast<u8>((15 - i % 16) * 16 + (i >> 28) % 16); }
};

/// Ascending, but for some stretches that are scattered.
struct mixed_needles {
  RAMJET_HOST_DEVICE i64 operator()(i64 i) const {
    return (i >> 20) % 20 == 0 ? static_cast<i64>(mix(static_cast<u64>(i)) % (3 * huge - 2)) : 3 * i - 1;
  }
};

/// Notes whether a result is the place of its needle among the multiples of three.
struct mark_right {
  u8* right;
  __device__ void operator()(i64 i, i64 found) const { right[i] = found == (mixed_needles{}(i) + 2) / 3; }
};

/// 0 for the first 2^32 + 1 items, and 1 after them.
struct step {
  RAMJET_HOST_DEVICE int operator()(i64 i) const { return i > (i64{1} << 32) ? 1 : 0; }
};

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

TEST_CASE("a scan of over 2^31 computed items stays in range and is right, with every kind of functor") {
  const auto index = ramjet::make_counting_iterator<std::size_t>(0);
  for (const std::size_t n : lengths) {
    CAPTURE(n);
    check_scan(ramjet::make_transform_iterator(index, index_below{n}), n, ramjet::project2nd<>{});
    const auto both = [=] __host__ __device__(std::size_t i) { return in_range(i, n); };
    check_scan(ramjet::make_transform_iterator(index, both), n,
               [] __host__ __device__(std::size_t, std::size_t b) { return b; });
    auto device_only = [=] __device__(std::size_t i) { return in_range(i, n); };
    const auto later = [] __device__(auto /*a*/, auto b) { return b; };
    check_scan(ramjet::transform_iterator<decltype(device_only), std::remove_const_t<decltype(index)>, std::size_t>(
                   index, device_only),
               n, later);
    check_scan(ramjet::make_transform_iterator(index, device_only), n, later);
  }
}

TEST_CASE("a partition rejects over 2^31 items") {
  const auto index = ramjet::make_counting_iterator<i64>(0);
  const auto rejected = ramjet::make_tabulate_output_iterator(expect_own_position{});
  for (const std::size_t n : lengths) {
    const auto count = static_cast<i64>(n);
    const auto ends = ramjet::partition_copy(index, index + count, ramjet::make_discard_iterator(), rejected, _1 < 0);
    CHECK(ends.second - rejected == count);
    CHECK(take_tallies() == std::pair<u64, u64>(0, (n + 1023) / 1024));
  }
}

TEST_CASE("counts and positions are exact past 2^32") {
  const auto index = ramjet::make_counting_iterator<i64>(0);
  const auto discard = ramjet::make_discard_iterator();
  for (const i64 n : {(i64{1} << 31) - 1, i64{1} << 31, i64{4'294'968'000}}) {
    CAPTURE(n);
    const auto thousands = ramjet::make_transform_iterator(index, _1 / 1000);
    CHECK(ramjet::count_if(index, index + n, _1 > 4) == n - 5);
    CHECK(ramjet::max_element(index, index + n) == index + (n - 1));
    CHECK(ramjet::find(index, index + n, n - 2) == index + (n - 2));
    CHECK(ramjet::unique_copy(thousands, thousands + n, discard) - discard == (n + 999) / 1000);
    CHECK(
        ramjet::unique_copy(index, index + n, ramjet::make_tabulate_output_iterator(expect_own_position{})).base()[0] ==
        n);
    CHECK(ramjet::reduce_by_key(index, index + n, index, discard,
                                ramjet::make_tabulate_output_iterator(expect_own_position{}))
                  .first -
              discard ==
          n);
    CHECK(take_tallies() == std::pair<u64, u64>(0, 2 * ((n + 1023) / 1024)));
  }
}

TEST_CASE("a merge of 2^32 + 1 items is stable") {
  if (!has_room(2 * huge)) SKIP("the GPU has too little free memory");
  const auto a = stored(huge / 2 + 1, marked_steps{1}), b = stored(huge / 2, marked_steps{0});
  device_vector<u8> out(huge);
  CHECK(ramjet::merge(a.begin(), a.end(), b.begin(), b.end(), out.begin(), coarse_less{}) == out.end());
  CHECK(faults_in(huge, [at = out.data().get()]
                  __device__(i64 i) { return at[i] == (i >> 29) * 16 + 1 - (i >> 28) % 2; }) == 0);
}

TEST_CASE("a comparison sort of 2^32 + 1 items is stable") {
  if (!has_room(2 * huge)) SKIP("the GPU has too little free memory");
  auto v = stored(huge, marked_cycles{});
  ramjet::stable_sort(v.begin(), v.end(), coarse_less{});
  CHECK(faults_in(huge - 1, [at = v.data().get()] __device__(i64 i) { return at[i] == i >> 24; }) == 0);
  CHECK(v.back() == 15 * 16);
}

TEST_CASE("2^32 + 1 searches in 2^32 + 1 items") {
  if (!has_room(huge)) SKIP("the GPU has too little free memory");
  device_vector<u8> right(huge);
  const auto items = computed(_1 * 3);
  const auto needles = computed(mixed_needles{});
  ramjet::lower_bound(ramjet::device, items, items + huge, needles, needles + huge,
                      ramjet::make_tabulate_output_iterator(mark_right{right.data().get()}));
  CHECK(faults_in(huge, [at = right.data().get()] __device__(i64 i) { return at[i] == 1; }) == 0);
}

TEST_CASE("selection and counting are exact past 2^32") {
  constexpr i64 n = huge + 19999;
  const auto index = ramjet::make_counting_iterator<i64>(0);
  const auto steps = ramjet::make_transform_iterator(index, step{});
  const auto discard = ramjet::make_discard_iterator();
  for (const i64 k : {100, 10000}) {
    device_vector<i64> places(static_cast<std::size_t>(k));
    ramjet::top_k_by_key(steps, steps + n, index, k, discard, places.begin());
    CHECK_SAME(places, tabulated(k, [](i64 i) { return (i64{1} << 32) + 1 + i; }));
  }

  const std::vector<i64> expected{(i64{1} << 32) + 1, 19999};
  device_vector<i64> counts(100000);
  for (const int bins : {2, 100000}) {
    ramjet::histogram(index, index + n, counts.begin(), counts.begin() + bins,
                      [] __device__(i64 i) { return step{}(i); });
    CHECK_SAME(counts.begin(), counts.begin() + 2, expected);
  }
  counts.assign(2, 0);
  CHECK(ramjet::run_length_encode(steps, steps + n, discard, counts.begin()).second == counts.end());
  CHECK_SAME(counts, expected);
}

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
