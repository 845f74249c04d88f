#include "race.cuh"
#include HEADER(copy.h)
// clang-format off
#include HEADER(iterator/counting_iterator.h)
// clang-format on
#include HEADER(partition.h)
#include HEADER(remove.h)
#include HEADER(unique.h)

struct odd {
  __host__ __device__ bool operator()(u32 x) const { return x & 1; }
};
struct rare {
  __host__ __device__ bool operator()(u32 x) const { return x % 64 == 0; }
};

void cases(i64 n) {
  array<u32> a(n, uniform{}), keys(n, runs{4}), out(n), other(n);
  i64 kept = 0;
  auto clear = [&] { out.poison(); };
  auto refill = [&] { out.generate(uniform{}); };
  auto sum = [&] { return out.checksum(kept); };

  race(
      "select/copy_if half u32", n, 6, clear,
      [&] { kept = lib::copy_if(policy(), a.begin(), a.end(), out.begin(), odd{}) - out.begin(); }, sum);
  auto index = lib::make_counting_iterator<u32>(0);
  race(
      "select/indices by stencil", n, 4.06, clear,
      [&] { kept = lib::copy_if(policy(), index, index + n, a.begin(), out.begin(), rare{}) - out.begin(); }, sum);
  race(
      "select/remove_if u32", n, 6, refill,
      [&] { kept = lib::remove_if(policy(), out.begin(), out.end(), odd{}) - out.begin(); }, sum);
  race(
      "select/unique u32", n, 5, [&] { out.generate(runs{4}); },
      [&] { kept = lib::unique(policy(), out.begin(), out.end()) - out.begin(); }, sum);
  race(
      "select/unique_by_key_copy", n, 10, clear,
      [&] {
        kept =
            lib::unique_by_key_copy(policy(), keys.begin(), keys.end(), a.begin(), out.begin(), other.begin()).first -
            out.begin();
      },
      [&] { return out.checksum(kept) ^ other.checksum(kept); });
  race(
      "select/partition u32", n, 8, refill,
      [&] { kept = lib::partition(policy(), out.begin(), out.end(), odd{}) - out.begin(); },
      [&] { return out.checksum(kept, false) ^ out.checksum(n, false); });
  race(
      "select/stable_partition u32", n, 8, refill,
      [&] { lib::stable_partition(policy(), out.begin(), out.end(), odd{}); }, [&] { return out.checksum(); });
}
