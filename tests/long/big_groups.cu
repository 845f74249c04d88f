// Groups of more items than 32 bits can count.
#include <ramjet/group.h>

#include "long/big_jobs.cuh"

namespace {

struct key_at {
  u32 kinds;

  __host__ __device__ u32 operator()(i64 i) const { return static_cast<u32>(i % kinds); }
};

}  // namespace

TEST_CASE("groups are counted past 2^32 items, in tables and in partitions") {
  const i64 n = (i64{1} << 32) + 12'345;
  if (free_device_bytes() < 10 * n) SKIP("the GPU has too little free memory");
  for (const u32 kinds : {1U, 1009U, 1'000'003U}) {
    const auto keys = computed(key_at{kinds});
    ramjet::device_vector<u32> keys_out(kinds);
    ramjet::device_vector<i64> counts(kinds);
    CHECK(ramjet::group_count(ramjet::device, keys, keys + n, keys_out.begin(), counts.begin()).first ==
          keys_out.end());
    CHECK_SAME(keys_out, tabulated(kinds, [](i64 key) { return static_cast<u32>(key); }));
    CHECK_SAME(counts, tabulated(kinds, [=](i64 key) { return (n - key + kinds - 1) / kinds; }));
  }
  ramjet::cuda::release_memory();
}
