#include <ramjet/iterator/constant_iterator.h>
#include <ramjet/iterator/discard_iterator.h>
#include <ramjet/iterator/zip_iterator.h>
#include <ramjet/reduce.h>
#include <ramjet/scan.h>

#include "support/intervals.h"
#include "support/testing.h"

using ramjet::device_vector;

namespace {

template <class K, class T>
struct by_key_answers {
  std::vector<K> keys;
  std::vector<T> sums, inclusive, exclusive;

  by_key_answers(const std::vector<K>& key, const std::vector<T>& value, const T& init) {
    for (std::size_t i = 0; i < key.size(); ++i) {
      if (i == 0 || key[i] != key[i - 1]) {
        keys.push_back(key[i]);
        sums.push_back(value[i]);
        exclusive.push_back(init);
      } else {
        exclusive.push_back(static_cast<T>(init + sums.back()));
        sums.back() = static_cast<T>(sums.back() + value[i]);
      }
      inclusive.push_back(sums.back());
    }
  }
};

template <class K, class T>
void check_by_key(i64 n, u64 mean) {
  CAPTURE(n, mean);
  const auto key = runs<K>(n, mean);
  const auto value = random_items<T>(n);
  const by_key_answers<K, T> expected(key, value, T(3));
  const device_vector<K> keys = key;
  const device_vector<T> values = value;
  device_vector<K> keys_out = key;
  device_vector<T> out = value;

  const auto ends = ramjet::reduce_by_key(keys.begin(), keys.end(), values.begin(), keys_out.begin(), out.begin());
  CHECK_SAME(keys_out.begin(), ends.first, expected.keys);
  CHECK_SAME(out.begin(), ends.second, expected.sums);
  CHECK(ramjet::inclusive_scan_by_key(keys.begin(), keys.end(), values.begin(), out.begin()) == out.end());
  CHECK_SAME(out, expected.inclusive);
  CHECK(ramjet::exclusive_scan_by_key(keys.begin(), keys.end(), values.begin(), out.begin(), T(3)) == out.end());
  CHECK_SAME(out, expected.exclusive);
}

/// Wants both operands of one type, which a zip's row and a tuple of values are not.
struct add_pairs {
  template <class T>
  RAMJET_HOST_DEVICE T operator()(const T& a, const T& b) const {
    return T(ramjet::get<0>(a) + ramjet::get<0>(b), ramjet::get<1>(a) + ramjet::get<1>(b));
  }
};

struct same_value {
  template <class T>
  RAMJET_HOST_DEVICE bool operator()(const T& a, const T& b) const {
    return a == b;
  }
};

}  // namespace

TEST_CASE("by-key sums over short, long and single runs") {
  for (const i64 n : sizes()) {
    for (const u64 mean : {1, 7, 20000}) check_by_key<u32, u32>(n, mean);
  }
}

TEST_CASE("by-key algorithms keep the order of their operands, for types of any size") {
  for (const i64 n : small_sizes()) {
    check_by_key<u8, u8>(n * 60, 5);
    check_by_key<u64, affine<3>>(n, 300);
    check_by_key<u16, affine<256>>(n, 30);
  }
}

TEST_CASE("by-key scans may write over their keys or their values") {
  const i64 n = sizes().back();
  const auto key = runs(n, 3000), value = random_items<u32>(n);
  const by_key_answers<u32, u32> expected(key, value, 0);
  device_vector<u32> keys = key, values = value;
  ramjet::inclusive_scan_by_key(keys.begin(), keys.end(), values.begin(), keys.begin());
  CHECK_SAME(keys, expected.inclusive);
  keys = key;
  ramjet::exclusive_scan_by_key(keys.begin(), keys.end(), values.begin(), values.begin());
  CHECK_SAME(values, expected.exclusive);
}

TEST_CASE("by-key algorithms show their operator only neighbours within a run") {
  const i64 n = sizes().back();
  const device_vector<u32> keys = tabulated(n, [](i64 i) { return static_cast<u32>(i / 5000); });
  const stray_flag strays;
  device_vector<interval> out(n);
  const auto end = ramjet::reduce_by_key(keys.begin(), keys.end(), unit_intervals(0), ramjet::make_discard_iterator(),
                                         out.begin(), ramjet::equal_to<>{}, strays.join())
                       .second;
  CHECK_SAME(out.begin(), end,
             tabulated(n / 5000 + 1, [&](i64 i) { return interval{i * 5000, std::min(n, i * 5000 + 5000)}; }));
  ramjet::inclusive_scan_by_key(keys.begin(), keys.end(), unit_intervals(0), out.begin(), ramjet::equal_to<>{},
                                strays.join());
  CHECK_SAME(out, tabulated(n, [](i64 i) { return interval{i / 5000 * 5000, i + 1}; }));
  CHECK_FALSE(strays.raised());
}

TEST_CASE("reduce_by_key counts runs of zipped keys") {
  const device_vector<int> a{1, 1, 1, 2, 2};
  const device_vector<char> b{'x', 'x', 'y', 'y', 'y'};
  device_vector<int> a_out(3), counts(3);
  device_vector<char> b_out(3);
  const auto keys = ramjet::make_zip_iterator(a.begin(), b.begin());
  const auto ends = ramjet::reduce_by_key(keys, keys + 5, ramjet::make_constant_iterator(1),
                                          ramjet::make_zip_iterator(a_out.begin(), b_out.begin()), counts.begin());
  CHECK_SAME(counts.begin(), ends.second, std::vector{2, 1, 2});
  CHECK_SAME(a_out, std::vector{1, 1, 2});
  CHECK_SAME(b_out, std::vector{'x', 'y', 'y'});
}

TEST_CASE("operators get the rows of a zip as two values of one type") {
  device_vector<int> a{1, 1, 2}, b{5, 5, 5};
  const auto rows = ramjet::make_zip_iterator(a.begin(), b.begin());
  CHECK(ramjet::reduce(rows, rows + 3, ramjet::make_tuple(0, 0), add_pairs{}) == ramjet::make_tuple(4, 15));
  ramjet::inclusive_scan_by_key(rows, rows + 3, rows, rows, same_value{}, add_pairs{});
  CHECK_SAME(b, std::vector{5, 10, 5});
}
