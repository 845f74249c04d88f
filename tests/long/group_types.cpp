// The groups with other keys, values and operators.
#include <ramjet/iterator/string_iterator.h>

#include <bit>
#include <cmath>

#include "support/groups.h"

#ifdef __CUDACC__
#include <cuda_fp16.h>
#endif

using ramjet::device_vector;
using ramjet::tuple;

namespace {

constexpr spread routes[] = {spread::one,     spread::few,        spread::more,       spread::zipf,
                             spread::in_runs, spread::seems_more, spread::hidden_tail};

struct extent {
  int low, high;
  i64 items;

  bool operator==(const extent&) const = default;
};

struct cover {
  RAMJET_HOST_DEVICE extent operator()(const extent& a, const extent& b) const {
    return {a.low < b.low ? a.low : b.low, a.high < b.high ? b.high : a.high, a.items + b.items};
  }
};

template <class Key>
Key key_for(u64 number) {
  if constexpr (std::is_same_v<Key, double>) {
    return static_cast<double>(scattered_key<int>(number)) / 4;
  } else if constexpr (std::is_same_v<Key, tuple<u8, i64>>) {
    return {static_cast<u8>(number % 3), scattered_key<i64>(number / 3)};
  } else {
    return scattered_key<Key>(number);
  }
}

}  // namespace

TEMPLATE_TEST_CASE("keys of any width are grouped", "", std::int16_t, i64, double, __int128_t, (tuple<u8, i64>)) {
  for (const spread kind : routes) {
    CAPTURE(kind);
    const auto keys = keys_from(key_numbers(grouped_items, kind), key_for<TestType>);
    const auto values = random_items<int>(grouped_items);
    check_group_reduce(keys, values, grouped<i64>(keys, values, std::plus<>{}));
    check_keys_alone(keys);
  }
}

TEST_CASE("an operator that is marked as commutative needs no identity") {
  const auto values = tabulated(many_grouped_items, [](i64 i) {
    return extent{scattered_key<int>(static_cast<u64>(i)), static_cast<int>(i % 999), 1};
  });
  for (const spread kind : routes) {
    const auto keys = keys_from(key_numbers(many_grouped_items, kind), scattered_key<u32>);
    check_group_reduce(keys, values, grouped<extent>(keys, values, cover{}), ramjet::commutative(cover{}));
  }
}

TEST_CASE("keys that have only a < are grouped, with wide values in order") {
  const auto keys = tabulated(20'000, [](i64 i) { return affine<2>(static_cast<u64>(i)); });
  const auto values = tabulated(20'000, [](i64 i) { return affine<20>(static_cast<u64>(i)); });
  check_group_reduce(keys, values, grouped<affine<20>>(keys, values, std::plus<>{}));
}

TEST_CASE("the least of two zeros is the one that reduce_by_key gives") {
  const auto keys = keys_from(key_numbers(many_grouped_items, spread::few), scattered_key<u32>);
  for (const i64 negative : {i64{-1}, many_grouped_items / 2, many_grouped_items - 1}) {
    const auto values =
        tabulated(many_grouped_items, [=](i64 i) { return i == negative ? -0.0F : static_cast<float>(i % 2); });
    const auto expected = grouped<float>(keys, values, ramjet::minimum<>{});
    const device_vector<u32> keys_in = keys;
    const device_vector<float> in = values;
    device_vector<u32> out(expected.keys.size());
    device_vector<float> least(out.size());
    ramjet::group_reduce(keys_in.begin(), keys_in.end(), in.begin(), out.begin(), least.begin(), ramjet::minimum<>{});
    CHECK(std::ranges::equal(to_host(least.begin(), least.end()), expected.totals, {}, std::bit_cast<u32, float>,
                             std::bit_cast<u32, float>));
  }
}

TEST_CASE("strings, and zips that hold them, are grouped") {
  for (const spread kind : routes) {
    CAPTURE(kind);
    const auto words = keys_from(key_numbers(grouped_items, kind), [](u64 number) {
      return std::string(number % 13, '\0') + (number == 0 ? "" : std::to_string(number));
    });
    std::string text;
    std::vector<int> starts{0};
    for (const std::string& word : words) starts.push_back(static_cast<int>((text += word).size()));
    const auto expected = grouped<int>(words, std::vector<int>(words.size(), 1), std::plus<>{});

    const device_vector<char> chars(text.begin(), text.end());
    const device_vector<int> offsets = starts;
    const auto strings = ramjet::make_string_iterator(chars.begin(), offsets.begin());
    device_vector<ramjet::string_view> views(expected.keys.size());
    device_vector<int> counts(views.size()), again(views.size());
    REQUIRE(ramjet::group_count(strings, strings + grouped_items, views.begin(), counts.begin()).first == views.end());
    const auto found = to_host(views.begin(), views.end());
    CHECK(expected.keys == tabulated(std::ssize(found), [&](i64 i) {
            const ramjet::string_view view = found.data()[i];
            return text.substr(static_cast<std::size_t>(view.data() - chars.data().get()), view.size());
          }));
    CHECK_SAME(counts, expected.totals);

    const auto rows = ramjet::make_zip_iterator(strings, ramjet::constant_iterator<int>(1));
    ramjet::group_count(rows, rows + grouped_items, ramjet::discard_iterator<>(), again.begin());
    CHECK_SAME(again, expected.totals);
  }
}

TEST_CASE("keys whose hashes agree keep their own totals") {
  // Among so many keys, some hundred pairs share the 32 bits of their hash that a table keeps.
  constexpr int kinds = 1'000'000, n = on_gpu ? 1 << 24 : 1 << 20;
  const auto numbers = random_items<int>(n, 1, kinds), values = random_items<int>(n, 2);
  std::vector<int> least(kinds, INT32_MAX), expected;
  for (std::size_t i = 0; i < n; ++i) least.data()[numbers[i]] = std::min(least.data()[numbers[i]], values[i]);
  std::ranges::copy_if(least, std::back_inserter(expected), [](int value) { return value != INT32_MAX; });

  const device_vector<int> keys = numbers, in = values;
  device_vector<int> out(expected.size());
  const auto rows = ramjet::make_zip_iterator(keys.begin(), keys.begin());
  const auto ends =
      ramjet::group_reduce(rows, rows + n, in.begin(), ramjet::discard_iterator<>(), out.begin(), ramjet::minimum<>{});
  CHECK_SAME(out.begin(), ends.second, expected);
}

TEST_CASE("columnwise widens the sums in pairs") {
  using row = ramjet::pair<int, int>;
  const device_vector<u32> keys(2, 1);
  const device_vector<row> rows(2, row{INT32_MAX, 3});
  device_vector<ramjet::pair<i64, int>> out(1);
  ramjet::group_reduce(keys.begin(), keys.end(), rows.begin(), ramjet::discard_iterator<>(), out.begin(),
                       ramjet::columnwise(ramjet::plus<>{}, ramjet::maximum<>{}));
  CHECK_SAME(out, std::vector{ramjet::pair<i64, int>{2 * i64{INT32_MAX}, 3}});
}

TEST_CASE("beside a string, a NaN is still above every number") {
  const device_vector<char> chars(4, 'a');
  const device_vector<int> offsets{0, 1, 2, 3, 4};
  const device_vector<float> numbers{std::nanf(""), 1, std::nanf(""), 2};
  const auto rows =
      ramjet::make_zip_iterator(ramjet::make_string_iterator(chars.begin(), offsets.begin()), numbers.begin());
  device_vector<int> counts(3);
  const auto ends = ramjet::group_count(rows, rows + 4, ramjet::discard_iterator<>(), counts.begin());
  CHECK_SAME(counts.begin(), ends.second, std::vector{1, 1, 2});
  CHECK(ramjet::is_sorted_until(rows, rows + 4) == rows + 1);
}

#ifdef __CUDACC__
TEST_CASE("half floats are keys, and add up as floats") {
  const auto numbers = key_numbers(grouped_items, spread::few);
  const device_vector<__half> keys = keys_from(numbers, [](u64 number) { return __half(static_cast<float>(number)); });
  const device_vector<__half> ones(keys.size(), __half(1.0F));
  const auto expected = grouped<float>(numbers, std::vector<float>(numbers.size(), 1), std::plus<>{});
  device_vector<__half> out(expected.keys.size()), sums(out.size());
  ramjet::group_reduce(keys.begin(), keys.end(), ones.begin(), out.begin(), sums.begin());
  CHECK_SAME(out, keys_from(expected.keys, [](u64 number) { return __half(static_cast<float>(number)); }));
  CHECK_SAME(sums, std::vector<__half>(expected.totals.begin(), expected.totals.end()));
}
#endif
