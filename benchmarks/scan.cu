#include "race.cuh"
// clang-format off
#include HEADER(iterator/counting_iterator.h)
#include HEADER(iterator/transform_iterator.h)
// clang-format on
#include HEADER(scan.h)
#include HEADER(transform_scan.h)

struct larger {
  __host__ __device__ u32 operator()(u32 a, u32 b) const { return a < b ? b : a; }
};
struct add {
  __host__ __device__ u32 operator()(u32 a, u32 b) const { return a + b; }
};
struct is_newline {
  __host__ __device__ u32 operator()(u8 c) const { return c == '\n'; }
};
struct low_bits {
  __host__ __device__ u32 operator()(i64 i) const { return u32(i) & 7; }
};

// Composition of affine maps: associative, not commutative.
struct affine {
  u32 scale, shift;
};
struct compose {
  __host__ __device__ affine operator()(affine f, affine g) const {
    return {g.scale * f.scale, g.scale * f.shift + g.shift};
  }
};
struct random_affine {
  __device__ affine operator()(i64 i) const { return {u32(mix(i)) | 1, u32(mix(i) >> 32)}; }
};

template <class T, class Make>
void prefix_sum(const char* name, i64 n, Make make) {
  array<T> in(n, make), out(n);
  race(
      name, n, 2 * sizeof(T), nothing, [&] { lib::inclusive_scan(policy(), in.begin(), in.end(), out.begin()); },
      [&] { return out.checksum(); });
}

void cases(i64 n) {
  prefix_sum<u32>("scan/sum u32", n, uniform{});
  prefix_sum<float>("scan/sum f32", n, signs{});
  prefix_sum<i64>("scan/sum i64", n, uniform{1000});

  array<u32> a(n, uniform{}), keys(n, runs{100}), out(n);
  array<u8> text(n, uniform{});
  array<affine> maps(n, random_affine{}), composed(n);
  auto clear = [&] { out.poison(); };
  auto sum = [&] { return out.checksum(); };

  race(
      "scan/exclusive in place u32", n, 8, [&] { out.generate(uniform{}); },
      [&] { lib::exclusive_scan(policy(), out.begin(), out.end(), out.begin()); }, sum);
  race(
      "scan/custom max u32", n, 8, clear,
      [&] { lib::inclusive_scan(policy(), a.begin(), a.end(), out.begin(), larger{}); }, sum);
  race(
      "scan/affine struct", n, 16, nothing,
      [&] { lib::inclusive_scan(policy(), maps.begin(), maps.end(), composed.begin(), compose{}); },
      [&] { return composed.checksum(); });
  race(
      "scan/transform u8 to u32", n, 5, clear,
      [&] { lib::transform_inclusive_scan(policy(), text.begin(), text.end(), out.begin(), is_newline{}, add{}); },
      sum);
  auto computed = lib::make_transform_iterator(lib::make_counting_iterator<i64>(0), low_bits{});
  race(
      "scan/counting iterator", n, 4, clear,
      [&] { lib::inclusive_scan(policy(), computed, computed + n, out.begin()); }, sum);
  race(
      "scan/by_key u32", n, 12, clear,
      [&] { lib::inclusive_scan_by_key(policy(), keys.begin(), keys.end(), a.begin(), out.begin()); }, sum);
}
