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
  const auto values = tabulated(grouped_items, [](i64 i) {
    return extent{scattered_key<int>(static_cast<u64>(i)), static_cast<int>(i % 999), 1};
  });
  for (const spread kind : routes) {
    const auto keys = keys_from(key_numbers(grouped_items, kind), scattered_key<u32>);
    check_group_reduce(keys, values, grouped<extent>(keys, values, cover{}), ramjet::commutative(cover{}));
  }
}

TEST_CASE("keys that have only a < are grouped, with wide values in order") {
  const auto keys = tabulated(20'000, [](i64 i) { return affine<2>(static_cast<u64>(i)); });
  const auto values = tabulated(20'000, [](i64 i) { return affine<20>(static_cast<u64>(i)); });
  check_group_reduce(keys, values, grouped<affine<20>>(keys, values, std::plus<>{}));
}

TEST_CASE("the least of two zeros is the one that reduce_by_key gives") {
  const auto keys = keys_from(key_numbers(grouped_items, spread::few), scattered_key<u32>);
  for (const i64 negative : {i64{-1}, grouped_items / 2, grouped_items - 1}) {
    const auto values =
        tabulated(grouped_items, [=](i64 i) { return i == negative ? -0.0F : static_cast<float>(i % 2); });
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
