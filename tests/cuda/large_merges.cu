// Merges, comparison sorts, searches and shuffles of many tiles and of over 2^32 items, checked on the device.
#include <ramjet/binary_search.h>
#include <ramjet/iterator/counting_iterator.h>
#include <ramjet/iterator/tabulate_output_iterator.h>
#include <ramjet/iterator/transform_iterator.h>
#include <ramjet/merge.h>
#include <ramjet/random.h>
#include <ramjet/shuffle.h>
#include <ramjet/sort.h>

#include "cuda/support.cuh"
#include "support/ordering.h"

using ramjet::device_vector;

namespace {

constexpr i64 huge = (i64{1} << 32) + 1;

template <class Make>
auto computed(Make make) {
  return ramjet::make_transform_iterator(ramjet::make_counting_iterator<i64>(0), make);
}

template <class Make>
auto stored(i64 n, Make make) {
  return device_vector<decltype(make(n))>(computed(make), computed(make) + n);
}

bool has_room(i64 bytes) {
  std::size_t available = 0, total = 0;
  REQUIRE_CUDA(cudaMemGetInfo(&available, &total));
  return static_cast<i64>(available) > bytes + (1 << 29);
}

/// The stretches of 2^28 items have the keys 0, 1, 2 and so on, and a `mark` that `coarse_less` does not see.
struct marked_steps {
  int mark;
  RAMJET_HOST_DEVICE u8 operator()(i64 i) const { return static_cast<u8>((i >> 28) * 16 + mark); }
};

/// Keys that count down from 15 again and again, marked with the stretch of 2^28 items that they start in.
struct marked_cycles {
  RAMJET_HOST_DEVICE u8 operator()(i64 i) const { return static_cast<u8>((15 - i % 16) * 16 + (i >> 28) % 16); }
};

/// A permutation of the numbers below `n`.
struct strided {
  i64 n;
  RAMJET_HOST_DEVICE u32 operator()(i64 i) const { return static_cast<u32>(i * 1000003 % n); }
};

struct at_random {
  RAMJET_HOST_DEVICE bool operator()(u32 a, u32 b) const { return mix(u64{a} << 32 | b) % 2 == 0; }
};

struct times {
  i64 factor;
  RAMJET_HOST_DEVICE i64 operator()(i64 i) const { return i * factor; }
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

}  // namespace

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

TEST_CASE("a comparison sort by key of thousands of tiles is stable") {
  for (const i64 n : {5'000'000, 20'000'016}) {  // an even and an odd number of passes
    CAPTURE(n);
    auto keys = stored(n, strided{n});
    device_vector<u32> values(computed(times{1}), computed(times{1}) + n);
    ramjet::stable_sort_by_key(keys.begin(), keys.end(), values.begin(), coarse_less{});
    CHECK(faults_in(n, [n, k = keys.data().get(), v = values.data().get()] __device__(i64 i) {
            return k[i] / 16 == i / 16 && k[i] == strided{n}(v[i]) && (i % 16 == 0 || v[i - 1] < v[i]);
          }) == 0);
  }
}

TEST_CASE("a merge takes items of two types, of which the host can see neither") {
  for (const i64 n : {1000, 5'000'000}) {
    CAPTURE(n);
    const auto evens = computed([] __device__(i64 i) { return static_cast<u32>(2 * i); });
    const auto odds = computed([] __device__(i64 i) { return 2 * i + 1; });
    device_vector<i64> out(2 * n);
    ramjet::merge(ramjet::device, evens, evens + n, odds, odds + n, out.begin());
    CHECK(faults_in(2 * n, [at = out.data().get()] __device__(i64 i) { return at[i] == i; }) == 0);
  }
}

TEST_CASE("a sort by a comparison that is no order keeps to its range and to the items in it") {
  for (const i64 n : {1000, 7000, 100'000, 9'000'000}) {
    CAPTURE(n);
    auto v = stored(n + 1, strided{n + 1});
    const u32 beyond = v.back();
    ramjet::sort(v.begin(), v.end() - 1, at_random{});
    CHECK(faults_in(n, [=, at = v.data().get()] __device__(i64 i) { return at[i] <= n && at[i] != beyond; }) == 0);
    CHECK(v.back() == beyond);
  }
}

TEST_CASE("2^32 + 1 searches in 2^32 + 1 items") {
  if (!has_room(huge)) SKIP("the GPU has too little free memory");
  device_vector<u8> right(huge);
  const auto items = computed(times{3});
  const auto needles = computed(mixed_needles{});
  ramjet::lower_bound(ramjet::device, items, items + huge, needles, needles + huge,
                      ramjet::make_tabulate_output_iterator(mark_right{right.data().get()}));
  CHECK(faults_in(huge, [at = right.data().get()] __device__(i64 i) { return at[i] == 1; }) == 0);
}

TEST_CASE("a long shuffle gives the order of shuffle_copy") {
  for (const i64 n : {i64{1} << 25, i64{45'678'901}}) {
    CAPTURE(n);
    auto v = stored(n, strided{n}), expected = v;
    ramjet::shuffle_copy(v.begin(), v.end(), expected.begin(), ramjet::default_random_engine(5));
    ramjet::shuffle(v.begin(), v.end(), ramjet::default_random_engine(5));
    CHECK(faults_in(n, [a = v.data().get(), b = expected.data().get()] __device__(i64 i) { return a[i] == b[i]; }) ==
          0);
  }
}

TEST_CASE("a captured search chooses its path anew on each replay") {
  constexpr i64 n = 2'000'000;
  const device_vector<u32> items(computed(times{1}), computed(times{1}) + n);
  device_vector<u32> needles(n), out(n);
  const stream work;
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t replay = nullptr;
  REQUIRE_CUDA(cudaStreamBeginCapture(work, cudaStreamCaptureModeGlobal));
  ramjet::lower_bound(ramjet::cuda::par_nosync.on(work), items.begin(), items.end(), needles.begin(), needles.end(),
                      out.begin());
  REQUIRE_CUDA(cudaStreamEndCapture(work, &graph));
  REQUIRE_CUDA(cudaGraphInstantiate(&replay, graph));
  for (const bool scattered : {false, true, false}) {
    needles = scattered ? stored(n, strided{n}) : items;
    REQUIRE_CUDA(cudaDeviceSynchronize());
    REQUIRE_CUDA(cudaGraphLaunch(replay, work));
    REQUIRE_CUDA(cudaStreamSynchronize(work));
    CHECK((out == needles));
  }
  REQUIRE_CUDA(cudaGraphExecDestroy(replay));
  REQUIRE_CUDA(cudaGraphDestroy(graph));
}
