// Joins and lookups with more than 2^32 items, keys or pairs.
#include <ramjet/join.h>

#include "long/big_jobs.cuh"

using ramjet::device;

namespace {

constexpr i64 many = (i64{1} << 32) + 4099;

/// Rows `step` apart have the keys 1, 2, 3 and so on, counted from the last row, and all others have `rest`.
struct marked {
  i64 n, step;
  u16 rest;

  RAMJET_HOST_DEVICE u16 operator()(i64 i) const {
    return (n - 1 - i) % step == 0 ? static_cast<u16>((n - 1 - i) / step + 1) : rest;
  }
};

void need_bytes(i64 bytes) {
  ramjet::cuda::release_memory();
  if (free_device_bytes() < bytes) SKIP("the GPU has too little free memory");
}

}  // namespace

TEST_CASE("a join and is_in take more than 2^32 left rows", "[no_sanitizer]") {
  need_bytes(5 * many);
  constexpr i64 step = 1 << 30;
  const auto left = computed(marked{many, step, 0});
  ramjet::device_vector<u16> right{5, 1, 9, 1};
  ramjet::device_vector<i64> left_rows, right_rows;
  ramjet::inner_join(device, left, left + many, right.begin(), right.end(), left_rows, right_rows);
  CHECK_SAME(left_rows, std::vector<i64>{many - 1 - 4 * step, many - 1, many - 1});
  CHECK_SAME(right_rows, std::vector<i64>{0, 1, 3});

  ramjet::device_vector<bool> found(many, ramjet::no_init);
  ramjet::is_in(device, left, left + many, right.begin(), right.end(), found.begin());
  CHECK(sum_over(many, [found = found.data().get()] __device__(i64 i) { return found[i] ? static_cast<u64>(i) : 0; }) ==
        2 * (many - 1) - 4 * step);
}

TEST_CASE("a join writes more than 2^32 pairs of one key", "[no_sanitizer]") {
  constexpr i64 n = 65537, size = 65539;
  need_bytes(9 * n * size);
  ramjet::device_vector<u16> keys(size, 7);
  ramjet::device_vector<int> left_rows, right_rows;
  ramjet::inner_join(device, keys.begin(), keys.begin() + n, keys.begin(), keys.end(), left_rows, right_rows);
  REQUIRE(left_rows.size() == n * size);
  CHECK(sum_over(n * size, [a = left_rows.data().get(), b = right_rows.data().get()]
                 __device__(i64 i) { return a[i] == i / size && b[i] == i % size ? 0U : 1U; }) == 0);
}

TEST_CASE("matches take 8 bytes in a set of over 2^28 keys", "[no_sanitizer]") {
  constexpr i64 size = (1 << 28) + 5, step = 1 << 20;
  need_bytes(40 * size);
  const auto right = computed(marked{size, step, 0});
  for (const i64 n : {i64{1000}, size}) {
    const auto left = computed(marked{n, n / 100, 999});
    ramjet::device_vector<int> left_rows, right_rows;
    ramjet::inner_join(device, left, left + n, right, right + size, left_rows, right_rows);
    const i64 keys = (n - 1) / (n / 100) + 1;
    CHECK_SAME(left_rows, tabulated(keys, [=](i64 i) { return static_cast<int>(n - 1 - (keys - 1 - i) * (n / 100)); }));
    CHECK_SAME(right_rows, tabulated(keys, [=](i64 i) { return static_cast<int>(size - 1 - (keys - 1 - i) * step); }));
  }
}

TEST_CASE("is_in takes a set of more than 2^32 keys", "[no_sanitizer]") {
  need_bytes(6 * many);
  const auto set = computed(marked{many, 1 << 30, 9});
  ramjet::device_vector<u16> items{0, 1, 5, 6, 9};
  ramjet::device_vector<bool> found(5);
  ramjet::is_in(device, items.begin(), items.end(), set, set + many, found.begin());
  CHECK_SAME(found, std::vector{false, true, true, false, true});
}
