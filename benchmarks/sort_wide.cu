// Sorts by key whose values are too wide to move in every pass. They have an eighth of the items, to fit in memory.
#include "race.cuh"
// clang-format off
#include HEADER(iterator/zip_iterator.h)
// clang-format on
#include HEADER(sort.h)

template <int Words>
struct record {
  u32 words[Words];
};
template <int Words>
struct numbered {
  __device__ record<Words> operator()(i64 i) const {
    record<Words> made;
    for (int k = 0; k < Words; ++k) made.words[k] = u32(i * Words + k);
    return made;
  }
};

template <int Words>
void race_records(const char* name, i64 n, i64 rows) {
  array<u32> keys(rows);
  array<record<Words>> values(rows);
  race(
      name, n, 1 + Words,
      [&] {
        keys.generate(uniform{});
        values.generate(numbered<Words>{});
      },
      [&] { lib::stable_sort_by_key(policy(), keys.begin(), keys.end(), values.begin()); },
      [&] { return keys.checksum() ^ values.checksum(); });
}

void cases(i64 n) {
  const i64 rows = n / 8;
  race_records<9>("sort/36-byte values", n, rows);
  race_records<16>("sort/64-byte values", n, rows);

  array<u32> keys(rows);
  array<u64> columns(6 * rows);
  const auto column = [&](int k) { return columns.begin() + k * rows; };
  const auto values = lib::make_zip_iterator(column(0), column(1), column(2), column(3), column(4), column(5));
  race(
      "sort/zip of six u64 values", n, 13,
      [&] {
        keys.generate(uniform{});
        columns.generate(ascending{});
      },
      [&] { lib::stable_sort_by_key(policy(), keys.begin(), keys.end(), values); },
      [&] { return keys.checksum() ^ columns.checksum(); });
}
