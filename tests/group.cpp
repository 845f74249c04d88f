// group_reduce, group_count, distinct and factorize. long/group_types.cpp has more types.
#include <ramjet/ranges/group.h>

#include <bit>
#include <cmath>

#include "support/groups.h"

using ramjet::device_vector;

namespace {

/// Does not commute.
struct later {
  RAMJET_HOST_DEVICE int operator()(int /*a*/, int b) const { return b; }
};

}  // namespace

TEST_CASE("groups are those of std::map, on every route and after every wrong estimate") {
  for (const spread kind : all_spreads) {
    CAPTURE(kind);
    const auto keys = keys_from(key_numbers(grouped_items, kind), scattered_key<u32>);
    const auto values = random_items<int>(grouped_items, 2, 1000);
    check_group_reduce(keys, values, grouped<int>(keys, values, std::plus<>{}));
    check_keys_alone(keys);
  }
}

TEST_CASE("short and empty ranges have their groups") {
  for (const i64 n : small_sizes()) {
    const auto keys = random_items<u32>(n, 1, 20);
    const auto values = random_items<int>(n, 2, 1000);
    check_group_reduce(keys, values, grouped<int>(keys, values, std::plus<>{}));
    check_keys_alone(keys);
  }
}

TEST_CASE("an operator that does not commute gets its operands in order") {
  for (const spread kind : {spread::few, spread::zipf}) {
    const auto keys = keys_from(key_numbers(grouped_items, kind), scattered_key<u32>);
    const auto values = random_items<int>(grouped_items);
    check_group_reduce(keys, values, grouped<int>(keys, values, later{}), later{});
  }
}

TEST_CASE("columnwise gives each column its operator, and its sum the output's type") {
  for (const spread kind : {spread::one, spread::few, spread::zipf, spread::in_runs}) {
    const auto keys = keys_from(key_numbers(many_grouped_items, kind), scattered_key<u32>);
    const auto values = random_items<int>(many_grouped_items);
    const auto sums = grouped<i64>(keys, values, std::plus<>{});
    const device_vector<u32> keys_in = keys;
    const device_vector<int> in = values;
    device_vector<u32> keys_out(sums.keys.size());
    device_vector<i64> sums_out(sums.keys.size());
    device_vector<int> least_out(sums.keys.size());
    ramjet::group_reduce(keys_in.begin(), keys_in.end(), ramjet::make_zip_iterator(in.begin(), in.begin()),
                         keys_out.begin(), ramjet::make_zip_iterator(sums_out.begin(), least_out.begin()),
                         ramjet::columnwise(ramjet::plus<>{}, ramjet::minimum<>{}));
    CHECK_SAME(keys_out, sums.keys);
    CHECK_SAME(sums_out, sums.totals);
    CHECK_SAME(least_out, grouped<int>(keys, values, ramjet::minimum<>{}).totals);
  }
}

TEST_CASE("the zeros are one key and the NaNs another, each named by its first item") {
  const float nan = std::nanf(""), other_nan = -std::nanf("7");
  for (const i64 n : {i64{10}, grouped_items}) {
    auto keys = tabulated(n, [](i64 i) { return static_cast<float>(mix(static_cast<u64>(i)) % 2); });
    keys[0] = 1, keys[1] = -0.0F, keys[2] = other_nan, keys[3] = 0, keys.back() = nan;
    const device_vector<float> in = keys;
    device_vector<float> out(3);
    REQUIRE(ramjet::distinct(in.begin(), in.end(), out.begin()) == out.end());
    CHECK(std::bit_cast<u32>(float{out[0]}) == std::bit_cast<u32>(-0.0F));
    CHECK(out[1] == 1);
    CHECK(std::bit_cast<u32>(float{out[2]}) == std::bit_cast<u32>(other_nan));
  }
}

TEST_CASE("counts and codes that their type cannot hold throw") {
  const device_vector<u32> keys = random_items<u32>(grouped_items, 1, 257);
  device_vector<u32> out(257);
  device_vector<u8> narrow(keys.size(), 9);
  CHECK_THROWS_AS(ramjet::factorize(keys.begin(), keys.end(), narrow.begin(), out.begin()), std::overflow_error);
  CHECK_SAME(narrow, std::vector<u8>(keys.size(), 9));
  CHECK_THROWS_AS(ramjet::group_count(keys.begin(), keys.end(), out.begin(), narrow.begin()), std::overflow_error);
}

TEST_CASE("the ranges forms of the groups") {
  namespace ranges = ramjet::ranges;
  const device_vector<u32> keys{7, 2, 7, 5};
  const device_vector<int> values{1, 2, 3, 4}, too_few{1};
  device_vector<u32> out(3);
  device_vector<int> totals(3), codes(4);
  CHECK(ranges::group_reduce(keys, values, out.begin(), totals.begin()).first == out.end());
  CHECK_SAME(totals, std::vector{2, 4, 4});
  CHECK(ranges::group_count(ramjet::device, keys, out.begin(), totals.begin()).second == totals.end());
  CHECK_SAME(totals, std::vector{1, 1, 2});
  CHECK_SAME(out.begin(), ranges::distinct(keys, out.begin()), std::vector<u32>{2, 5, 7});
  CHECK(ranges::factorize(keys, codes.begin(), out.begin()) == out.end());
  CHECK_SAME(codes, std::vector{2, 0, 2, 1});
  CHECK_THROWS_AS(ranges::group_reduce(keys, too_few, out.begin(), totals.begin()), std::invalid_argument);
}
