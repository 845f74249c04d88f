// Every way that the radix sort can take. Keys are computed from their first positions, which go along as values, so
// a plain kernel can check sorts that are too long for the host.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <ramjet/iterator/zip_iterator.h>
#include <ramjet/sort.h>

#include "cuda/support.cuh"

namespace {

enum class spread {
  uniform,
  few_bits,
  high_bits,
  straddling,
  outlier,
  sorted,
  reversed,
  equal,
  few,
  groups,
  small_clumps,
  large_clumps,
  giant_clump,
  holes,
  count
};

/// Bit patterns, of which a narrow key takes the top.
struct source {
  spread kind;
  i64 n;

  __device__ u64 operator()(i64 position) const {
    const u64 i = static_cast<u64>(position), size = static_cast<u64>(n), x = mix(i), y = mix(~i);
    switch (kind) {
      case spread::few_bits: return x & 0x000fffff000fffff;
      case spread::high_bits: return x & 0x7ff0000000000000;
      case spread::straddling: return (x % 2001 - 1000) << 32;
      case spread::outlier: return i == size / 3 ? x | 1 : (x & 0x0000fff00000fff0);
      case spread::sorted: return i / 3 << 32;
      case spread::reversed: return (size - i) / 3 << 32;
      case spread::equal: return 0x0123456789abcdef;
      case spread::few: return mix(x % 3);
      case spread::groups: return mix(x % (size / 50 + 1));
      case spread::small_clumps: return mix(x % (size / 40 + 1)) ^ y >> 30;
      case spread::large_clumps: return x % size < size / 700 ? mix(x % 2) ^ y >> 24 : y;
      case spread::giant_clump: return x % 2 ? y >> 24 : y;
      case spread::holes: return x & 0xff0000ffff00f00f;
      default: return x;
    }
  }

  template <class Key>
  __device__ Key key(i64 position) const {
    const u64 bits = (*this)(position),
              halves[] = {sizeof(Key) < 8 ? bits >> (64 - 8 * sizeof(Key)) % 64 : bits, bits >> 61};
    Key made;
    memcpy(static_cast<void*>(&made), halves, sizeof(Key));
    return made;
  }
};

template <class Key>
__device__ bool below(Key a, Key b) {
  if constexpr (std::is_same_v<Key, __half> || std::is_same_v<Key, __nv_bfloat16>) {
    return below(static_cast<float>(a), static_cast<float>(b));
  } else if constexpr (std::is_floating_point_v<Key>) {
    // By the bits, since --use_fast_math takes subnormal numbers for zero.
    const auto rank = [](Key x) {
      std::conditional_t<sizeof(Key) == 4, int, i64> bits;
      memcpy(&bits, &x, sizeof x);
      const auto magnitude = static_cast<i64>(bits & (sizeof(Key) == 4 ? INT32_MAX : INT64_MAX));
      return bits < 0 ? -magnitude : magnitude;
    };
    return isnan(b) ? !isnan(a) : !isnan(a) && rank(a) < rank(b);
  } else {
    return a < b;
  }
}
template <class A, class B>
__device__ bool below(ramjet::pair<A, B> a, ramjet::pair<A, B> b) {
  return below(a.first, b.first) || (!below(b.first, a.first) && below(a.second, b.second));
}

template <class T>
__device__ bool same_bits(const T& a, const T& b) {
  for (std::size_t i = 0; i < sizeof(T); ++i) {
    if (reinterpret_cast<const char*>(&a)[i] != reinterpret_cast<const char*>(&b)[i]) return false;
  }
  return true;
}

template <class F>
void for_each_source(F check) {
  for (const i64 n : {i64{13001}, i64{70001}, i64{1'000'003}, i64{30'000'001}}) {
    if (n > sizes().back() && std::getenv("RAMJET_FEW_TILES")) return;
    for (int kind = 0; kind < static_cast<int>(spread::count); ++kind) {
      CAPTURE(n, kind);
      check(source{static_cast<spread>(kind), n});
    }
  }
}

/// An array that starts off alignment, between two guards.
template <class T>
class guarded {
 public:
  explicit guarded(i64 n) : n_(n), bytes_((static_cast<std::size_t>(n) + 2) * sizeof(T), 0xa5) {}
  T* data() { return reinterpret_cast<T*>(ramjet::raw_pointer_cast(bytes_.data())) + 1; }
  bool intact() const {
    return bytes_[sizeof(T) - 1] == 0xa5 && bytes_[(static_cast<std::size_t>(n_) + 1) * sizeof(T)] == 0xa5;
  }

 private:
  i64 n_;
  ramjet::device_vector<u8> bytes_;
};

template <class Key, bool Descending>
void check_pairs(const source& from) {
  guarded<Key> key_memory(from.n);
  guarded<u32> value_memory(from.n);
  Key* const keys = key_memory.data();
  u32* const origins = value_memory.data();
  faults_in(from.n, [=] __device__(i64 i) {
    keys[i] = from.key<Key>(i);
    origins[i] = static_cast<u32>(i);
    return true;
  });
  ramjet::sort_by_key(ramjet::device, keys, keys + from.n, origins,
                      std::conditional_t<Descending, ramjet::greater<Key>, ramjet::less<>>{});
  CHECK(faults_in(from.n, [=] __device__(i64 i) {
          if (origins[i] >= from.n || !same_bits(keys[i], from.key<Key>(origins[i]))) return false;
          if (i == 0) return true;
          const Key low = keys[Descending ? i : i - 1], high = keys[Descending ? i - 1 : i];
          return below(low, high) || (!below(high, low) && origins[i - 1] < origins[i]);
        }) == 0);
  CHECK((key_memory.intact() && value_memory.intact()));
}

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
