#include "race.cuh"
#include HEADER(adjacent_difference.h)
#include HEADER(copy.h)
#include HEADER(fill.h)
#include HEADER(for_each.h)
#include HEADER(gather.h)
// clang-format off
#include HEADER(iterator/zip_iterator.h)
// clang-format on
#include HEADER(replace.h)
#include HEADER(reverse.h)
#include HEADER(sequence.h)
#include HEADER(transform.h)
#include HEADER(tuple.h)

struct axpy {
  __host__ __device__ float operator()(float x, float y) const { return 2 * x + y; }
};
struct flip {
  __host__ __device__ u8 operator()(u8 x) const { return x ^ 0x20; }
};
struct odd {
  __host__ __device__ bool operator()(u32 x) const { return x & 1; }
};
struct add_into_third {
  template <class Row>
  __host__ __device__ void operator()(Row row) const {
    lib::get<2>(row) = lib::get<0>(row) + lib::get<1>(row);
  }
};

void cases(i64 n) {
  array<u32> a(n, uniform{}), b(n, uniform{u64(n), 2}), out(n);
  array<float> x(n, signs{1}), y(n, signs{2}), z(n);
  array<u8> text(n, uniform{}), bytes(n);
  auto clear = [&] { out.poison(); };
  auto refill = [&] { out.generate(uniform{}); };
  auto sum = [&] { return out.checksum(); };

  race("map/fill u32", n, 4, clear, [&] { lib::fill(policy(), out.begin(), out.end(), 7u); }, sum);
  race("map/sequence u32", n, 4, clear, [&] { lib::sequence(policy(), out.begin(), out.end()); }, sum);
  race("map/copy u32", n, 8, clear, [&] { lib::copy(policy(), a.begin(), a.end(), out.begin()); }, sum);
  race(
      "map/transform axpy f32", n, 12, nothing,
      [&] { lib::transform(policy(), x.begin(), x.end(), y.begin(), z.begin(), axpy{}); },
      [&] { return z.checksum(); });
  race(
      "map/transform u8", n, 2, nothing,
      [&] { lib::transform(policy(), text.begin(), text.end(), bytes.begin(), flip{}); },
      [&] { return bytes.checksum(); });
  auto rows = lib::make_zip_iterator(a.begin(), b.begin(), out.begin());
  race("map/for_each zip", n, 12, clear, [&] { lib::for_each(policy(), rows, rows + n, add_into_third{}); }, sum);
  race("map/replace_if u32", n, 8, refill, [&] { lib::replace_if(policy(), out.begin(), out.end(), odd{}, 0u); }, sum);
  race("map/reverse u32", n, 8, refill, [&] { lib::reverse(policy(), out.begin(), out.end()); }, sum);
  race(
      "map/adjacent_difference u32", n, 8, clear,
      [&] { lib::adjacent_difference(policy(), a.begin(), a.end(), out.begin()); }, sum);
  race(
      "map/gather random u32", n, 12, clear, [&] { lib::gather(policy(), b.begin(), b.end(), a.begin(), out.begin()); },
      sum);
}
