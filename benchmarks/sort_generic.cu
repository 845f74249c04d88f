#include "race.cuh"
// clang-format off
#include HEADER(iterator/zip_iterator.h)
// clang-format on
#include HEADER(sort.h)

struct rotated_less {
  __host__ __device__ bool operator()(u32 a, u32 b) const { return (a << 7 | a >> 25) < (b << 7 | b >> 25); }
};
struct record {
  u32 key, payload[3];
};
struct by_key {
  __host__ __device__ bool operator()(const record& a, const record& b) const { return a.key < b.key; }
};
struct random_record {
  __device__ record operator()(i64 i) const { return {u32(mix(i)), {u32(i), 1, 2}}; }
};

void cases(i64 n) {
  array<u32> a(n), b(n), c(n);
  auto refill = [&] {
    a.generate(uniform{1 << 22, 1});
    b.generate(uniform{1 << 22, 2});
    c.generate(ascending{});
  };
  auto sum = [&] { return a.checksum() + 3 * b.checksum() + 5 * c.checksum(); };

  race(
      "sort/comparator u32", n, 8, [&] { a.generate(uniform{}); },
      [&] { lib::sort(policy(), a.begin(), a.end(), rotated_less{}); }, [&] { return a.checksum(); });
  auto ab = lib::make_zip_iterator(a.begin(), b.begin());
  race(
      "sort/zip keys (row col)", n, 24, refill, [&] { lib::stable_sort_by_key(policy(), ab, ab + n, c.begin()); }, sum);
  auto bc = lib::make_zip_iterator(b.begin(), c.begin());
  race("sort/zip values", n, 24, refill, [&] { lib::stable_sort_by_key(policy(), a.begin(), a.end(), bc); }, sum);
  array<record> records(n);
  race(
      "sort/16-byte records", n, 32, [&] { records.generate(random_record{}); },
      [&] { lib::stable_sort(policy(), records.begin(), records.end(), by_key{}); },
      [&] { return records.checksum(); });
}
