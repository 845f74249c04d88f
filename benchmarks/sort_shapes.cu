// Keys that are not uniform, and other types: a sort that adapts to its input must not be slow on any of them.
#include <cuda_fp16.h>

#include "race_sorts.cuh"
#include HEADER(functional.h)

struct reversed {
  i64 n;
  __device__ i64 operator()(i64 i) const { return ascending{}(n - i); }
};
struct nearly_sorted {  // one key in a hundred is anywhere
  i64 n;
  __device__ i64 operator()(i64 i) const { return ascending{}(mix(i) % 100 == 0 ? i64(mix(~i) % n) : i); }
};
struct sorted_runs {  // nine, one after another
  i64 n;
  __device__ u64 operator()(i64 i) const { return ascending{u64(i / (n / 9))}(i % (n / 9)) * 40; }
};
struct distinct {  // `count` values, spread over all bits
  u64 count;
  __device__ u64 operator()(i64 i) const { return mix(mix(i) % count); }
};
struct zipf {  // the k-th of 2^24 such values has a frequency near 1 / k
  __device__ u64 operator()(i64 i) const { return mix((mix(i) >> 40 | 1 << 24) >> (1 + mix(~i) % 24)); }
};
struct hot {  // three keys in four take one of three values
  __device__ u64 operator()(i64 i) const { return mix(~i) % 4 == 0 ? mix(i) : distinct{3}(i); }
};
struct clumped {  // in `count` clumps of keys that differ in their low `bits`, apart from a share that is uniform
  u64 count;
  int bits, percent_uniform = 0;
  __device__ u64 operator()(i64 i) const {
    const u64 x = mix(i);
    return int(x % 100) < percent_uniform ? x : distinct{count}(~i) ^ x >> (64 - bits);
  }
};
struct log_uniform {  // every length of number is as likely
  __device__ u64 operator()(i64 i) const { return mix(i) >> mix(~i) % 64; }
};
struct hidden {  // `percent` of the keys are in clumps, but none of those that Ramjet's radix sort samples
  i64 n;
  clumped some;
  u64 percent;
  __device__ bool is_sampled(i64 i, i64 samples) const {
    const i64 gap = n / samples + (n < samples);
    u64 x = i / gap + 1;
    x = (x ^ x >> 32) * 0x9e3779b97f4a7c15;
    x = (x ^ x >> 29) * 0xbf58476d1ce4e5b9;
    return u64(i % gap) == __umul64hi(x ^ x >> 32, gap);
  }
  __device__ u64 operator()(i64 i) const {
    return mix(i) % 100 < percent && !is_sampled(i, 2048) && !is_sampled(i, 8192) ? some(i) : mix(i);
  }
};
struct timestamps {  // nanoseconds over `span`, in any order or else up to a millisecond late
  i64 n, span;
  bool shuffled;
  __device__ i64 operator()(i64 i) const {
    return 1'790'000'000'000'000'000 + (shuffled ? mix(i) % span : i * (span / n) + mix(i) % 1'000'000);
  }
};
struct around_zero {
  __device__ i64 operator()(i64 i) const { return i64(mix(i) % 2'000'001) - 1'000'000; }
};
struct bell {  // never minus zero, whose place among the zeros is the one thing that the libraries may differ in
  __device__ double operator()(i64 i) const {
    const double x = (double(mix(i)) - double(mix(~i))) * 1e-18;
    return fabs(x) < 1e-7 ? 0 : x;
  }
};

void cases(i64 n) {
  keys_only<u32>("keys/u32 sorted", n, ascending{});
  keys_only<u32>("keys/u32 reversed", n, reversed{n});
  keys_only<u32>("keys/u32 nearly sorted", n, nearly_sorted{n});
  keys_only<u32>("keys/u32 sorted runs", n, sorted_runs{n});
  keys_only<u32>("keys/u32 all equal", n, distinct{1});
  keys_only<u32>("keys/u32 16 distinct", n, distinct{16});
  keys_only<u32>("keys/u32 Zipf", n, zipf{});
  keys_only<u32>("keys/u32 descending", n, uniform{}, lib::greater<u32>{});
  pairs<u32>("keys/pairs u32 3 distinct", n, distinct{3});
  pairs<u32>("keys/pairs u32 1000 distinct", n, distinct{1000});
  pairs<u32>("keys/pairs u32 3 hot", n, hot{});
  pairs<u32>("keys/pairs u32 Zipf", n, zipf{});
  pairs<u32>("keys/pairs u32 reversed", n, reversed{n});
  pairs<u32>("keys/pairs u32 nearly sorted", n, nearly_sorted{n});
  pairs<u32>("keys/pairs u32 groups of 100", n, distinct{u64(n / 100)});
  pairs<u32>("keys/pairs u32 clumped", n, clumped{4000, 14});
  keys_only<u64>("keys/u64 16 distinct", n, distinct{16});
  keys_only<u64>("keys/u64 Zipf", n, zipf{});
  keys_only<u64>("keys/u64 large clumps", n, clumped{1000, 32});
  keys_only<u64>("keys/u64 small clumps", n, clumped{u64(n / 100), 24});
  pairs<u64>("keys/pairs u64 few in clumps", n, clumped{10, 40, 99});
  keys_only<u64>("keys/u64 hidden clump", n, hidden{n, {1, 32}, 5});
  keys_only<u64>("keys/u64 hidden clumps", n, hidden{n, {60, 32}, 40});
  keys_only<u64>("keys/u64 hidden small clumps", n, hidden{n, {14, 44}, 5});
  keys_only<u64>("keys/u64 log-uniform", n, log_uniform{});
  keys_only<i64>("keys/i64 timestamps", n, timestamps{n, 86'400'000'000'000, true});
  keys_only<i64>("keys/i64 timestamps late", n, timestamps{n, 1000 * n, false});
  keys_only<i64>("keys/i64 around zero", n, around_zero{});
  keys_only<u8>("keys/u8", n, uniform{});
  keys_only<std::int16_t>("keys/i16", n, uniform{});
  keys_only<__half>("keys/f16 bell", n, bell{});
  keys_only<double>("keys/f64 bell", n, bell{});
}
