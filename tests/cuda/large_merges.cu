// Merges, comparison sorts, searches and shuffles of many tiles, checked on the device.
#include <ramjet/binary_search.h>
#include <ramjet/iterator/counting_iterator.h>
#include <ramjet/iterator/transform_iterator.h>
#include <ramjet/merge.h>
#include <ramjet/random.h>
#include <ramjet/shuffle.h>
#include <ramjet/sort.h>

#include "cuda/support.cuh"
#include "support/ordering.h"

using ramjet::device_vector;

namespace {

template <class Make>
auto computed(Make make) {
  return ramjet::make_transform_iterator(ramjet::make_counting_iterator<i64>(0), make);
}

template <class Make>
auto stored(i64 n, Make make) {
  return device_vector<decltype(make(n))>(computed(make), computed(make) + n);
}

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

}  // namespace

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

TEST_CASE("a merge of thousands of tiles may take nearly all of them from one range") {
  constexpr i64 n = 20'000'000, last = 5000;
  device_vector<u32> many(computed(times{1}) + 1, computed(times{1}) + (n - last));
  device_vector<u32> few(computed(times{1}) + (n - last - 1), computed(times{1}) + n);
  few[0] = 0;
  for (const auto& [a, b] : {std::pair{&many, &few}, std::pair{&few, &many}}) {
    device_vector<u32> out(n);
    ramjet::merge(a->begin(), a->end(), b->begin(), b->end(), out.begin());
    CHECK(faults_in(n, [at = out.data().get()] __device__(i64 i) { return at[i] == i; }) == 0);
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

TEST_CASE("a sort by a comparison that is no order keeps to its range, and loses no item") {
  for (const i64 n : {1000, 7000, 100'000, 9'000'000}) {
    CAPTURE(n);
    auto v = stored(n + 1, strided{n + 1});
    const u32 beyond = v.back();
    ramjet::sort(v.begin(), v.end() - 1, at_random{});
    CHECK(v.back() == beyond);
    ramjet::sort(v.begin(), v.end());
    CHECK(faults_in(n + 1, [at = v.data().get()] __device__(i64 i) { return at[i] == i; }) == 0);
  }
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
