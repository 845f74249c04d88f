// Inputs that send the radix sort every way. Keys are computed from their first positions, which go along as values,
// so a plain kernel can check sorts that are too long for the host.
#pragma once

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <ramjet/sort.h>

#include "cuda/support.cuh"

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
  thousand,
  few_and_rare,
  many_clumps,
  missed_clump,
  nested_clumps,
  small_positive,
  few_and_one_stray,
  hot_and_rare,
  sorted_runs,
  few_where_sampled,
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
      case spread::thousand: return x % 1000 ? mix(x % 1000) & ~(u64{1} << 62) : 0;
      case spread::few_and_rare: return mix(x % 64 ? x % 500 : y % 9000);
      case spread::many_clumps: return mix(x % 100) ^ y >> 36;
      case spread::missed_clump: return x % 20 == 0 && !is_sampled(position) ? y >> 32 : y;
      case spread::nested_clumps: return y >> x % 64;
      case spread::small_positive: return y >> (2 + x % 8);
      case spread::few_and_one_stray: return mix(x % 3) ^ (i == size / 3 ? u64{1} << 33 : 0);
      case spread::hot_and_rare: return x % 4 ? mix(x % 3) : y;
      case spread::sorted_runs: return (i % (size / 9) * 150 + x % 150) << 32;
      case spread::few_where_sampled: return mix(x % (is_sampled(position) ? 300 : 3000));
      default: return x;
    }
  }

  __device__ bool is_sampled(i64 position) const {
    for (const i64 gap : {n / 256, n / 2048, n / 8192}) {
      if (gap > 0 && ramjet::detail::key_sample::position(static_cast<int>(position / gap), gap) == position)
        return true;
    }
    return false;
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

/// Keys alone must come out as they do with values, bit for bit.
template <class Key, bool Descending>
void check_keys(const source& from) {
  guarded<Key> alone_memory(from.n), paired_memory(from.n);
  guarded<u32> values(from.n);
  Key *const alone = alone_memory.data(), *const paired = paired_memory.data();
  faults_in(from.n, [=] __device__(i64 i) {
    alone[i] = paired[i] = from.key<Key>(i);
    return true;
  });
  const std::conditional_t<Descending, ramjet::greater<>, ramjet::less<>> less;
  ramjet::sort(ramjet::device, alone, alone + from.n, less);
  ramjet::sort_by_key(ramjet::device, paired, paired + from.n, values.data(), less);
  CHECK(faults_in(from.n, [=] __device__(i64 i) { return same_bits(alone[i], paired[i]); }) == 0);
  CHECK(alone_memory.intact());
}
