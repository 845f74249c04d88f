// Every way that the radix sort can take.
#include <ramjet/iterator/zip_iterator.h>

#include "cuda/radix_sort.cuh"

namespace {

struct triple {
  u32 origin, inverse, twice;
};

void check_zips(const source& from) {
  guarded<int> major_memory(from.n);
  guarded<u16> minor_memory(from.n);
  guarded<triple> wide_memory(from.n);
  guarded<u8> narrow_memory(from.n);
  int* const major = major_memory.data();
  u16* const minor = minor_memory.data();
  triple* const wide = wide_memory.data();
  u8* const narrow = narrow_memory.data();
  faults_in(from.n, [=] __device__(i64 i) {
    const auto origin = static_cast<u32>(i);
    major[i] = from.key<int>(i);
    minor[i] = static_cast<u16>(from(i));
    wide[i] = {origin, ~origin, 2 * origin};
    narrow[i] = static_cast<u8>(i);
    return true;
  });
  const auto keys = ramjet::make_zip_iterator(major, minor);
  ramjet::sort_by_key(ramjet::device, keys, keys + from.n, ramjet::make_zip_iterator(wide, narrow));
  CHECK(faults_in(from.n, [=] __device__(i64 i) {
          const auto [origin, inverse, twice] = wide[i];
          return origin < from.n && inverse == ~origin && twice == 2 * origin && narrow[i] == static_cast<u8>(origin) &&
                 major[i] == from.key<int>(origin) && minor[i] == static_cast<u16>(from(origin)) &&
                 (i == 0 || ramjet::tie(major[i - 1], minor[i - 1], wide[i - 1].origin) <
                                ramjet::tie(major[i], minor[i], wide[i].origin));
        }) == 0);
  CHECK((major_memory.intact() && minor_memory.intact() && wide_memory.intact() && narrow_memory.intact()));
}

/// Sorts keys that are a permutation of those that `expected` gives in order.
template <class Key, class Expected>
void check_long(i64 n, Expected expected) {
  std::size_t available = 0, total = 0;
  REQUIRE_CUDA(cudaMemGetInfo(&available, &total));
  if (available < static_cast<std::size_t>(n) * (2 * sizeof(Key) + 1)) SKIP("the GPU has too little free memory");
  guarded<Key> memory(n);
  Key* const keys = memory.data();
  constexpr i64 step = 1000003;  // a prime that divides none of the lengths
  faults_in(n, [=] __device__(i64 i) {
    keys[i] = static_cast<Key>(expected(i * step % n));
    return true;
  });
  ramjet::sort(ramjet::device, keys, keys + n);
  CHECK(faults_in(n, [=] __device__(i64 i) { return keys[i] == static_cast<Key>(expected(i)); }) == 0);
  CHECK(memory.intact());
}

}  // namespace

TEST_CASE("the radix sort is right and stable however the keys are spread") {
  for_each_source(check_pairs<u32, false>);
  for_each_source(check_pairs<i64, false>);
  for_each_source(check_pairs<double, true>);
  for_each_source(check_pairs<__half, false>);
  for_each_source(check_pairs<__int128_t, true>);
  for_each_source(check_pairs<ramjet::pair<float, int>, false>);
  for_each_source(check_zips);
  for_each_source(check_keys<u32, false>);
}

TEST_CASE("the radix sort counts past 32 bits") {
  if (std::getenv("RAMJET_FEW_TILES")) SKIP("too slow for a race checker");
  constexpr i64 n = (i64{1} << 32) + 5;
  check_long<u8>(n, [] __device__(i64 i) { return i < 2 ? 0 : i < n - 1 ? 1 : 2; });  // one digit has over 2^32 rows
  check_long<u32>(n, [] __device__(i64 i) { return i - i / 1000; });
}

TEST_CASE("a captured sort chooses its way anew in each replay") {
  constexpr i64 n = 300'000;
  const stream queue;
  ramjet::device_vector<i64> keys(n);
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t replay = nullptr;
  REQUIRE_CUDA(cudaStreamBeginCapture(queue, cudaStreamCaptureModeGlobal));
  ramjet::sort(ramjet::cuda::par_nosync.on(queue), keys.begin(), keys.end());
  REQUIRE_CUDA(cudaStreamEndCapture(queue, &graph));
  REQUIRE_CUDA(cudaGraphInstantiate(&replay, graph));
  for (const u64 limit : {0, 1, 200, 1 << 20}) {
    auto items = random_items<i64>(n, 1, limit);
    keys = items;
    REQUIRE_CUDA(cudaGraphLaunch(replay, queue));
    REQUIRE_CUDA(cudaStreamSynchronize(queue));
    std::sort(items.begin(), items.end());
    CHECK_SAME(keys, items);
  }
  REQUIRE_CUDA(cudaGraphExecDestroy(replay));
  REQUIRE_CUDA(cudaGraphDestroy(graph));
}
