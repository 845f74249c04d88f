#include "race_sorts.cuh"

struct bell {
  __device__ float operator()(i64 i) const {
    u64 x = mix(i);
    return (float(u32(x)) - float(x >> 32)) * 1e-9f + 0.f;
  }
};
struct skewed {
  __device__ u32 operator()(i64 i) const { return u32(mix(i)) >> (mix(~i) % 32); }
};

void cases(i64 n) {
  keys_only<u32>("sort/u32", n, uniform{});
  keys_only<u32>("sort/u32 skewed", n, skewed{});
  keys_only<float>("sort/f32 bell", n, bell{});
  keys_only<u64>("sort/u64", n, uniform{});
  keys_only<i64>("sort/i64 below 2^20", n, uniform{1 << 20});
  pairs<u32>("sort/pairs u32", n, uniform{});
  pairs<u32>("sort/pairs u32 below 2^16", n, uniform{1 << 16});
  pairs<u64>("sort/pairs u64", n, uniform{});
}
