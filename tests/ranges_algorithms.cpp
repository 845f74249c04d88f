// The ranges algorithms, with projections, against those of the standard library.
#include <ramjet/ranges.h>

#include "support/testing.h"

using ramjet::device_vector;
namespace ranges = ramjet::ranges;
namespace views = ramjet::views;

namespace {

struct record {
  int id, key;
  friend bool operator==(record, record) = default;
};

struct key_then_parity {
  RAMJET_HOST_DEVICE ramjet::tuple<int, u8> operator()(record r) const {
    return {r.key % 7, static_cast<u8>(r.id % 2)};
  }
};

struct tied_members {
  RAMJET_HOST_DEVICE auto operator()(record& r) const { return ramjet::tie(r.key, r.id); }
};

struct second_member {
  template <class Row>
  RAMJET_HOST_DEVICE int& operator()(Row row) const {
    return ramjet::get<1>(row);
  }
};

struct by_last_digit {
  RAMJET_HOST_DEVICE bool operator()(int a, int b) const { return a % 10 < b % 10; }
};

struct negate_in_place {
  RAMJET_HOST_DEVICE void operator()(int& x) const { x = -x; }
};

std::vector<record> records(u64 seed = 1) {
  const auto keys = random_items<int>(small_sizes().back(), seed, 500);
  return tabulated(std::ssize(keys), [&](i64 i) { return record{static_cast<int>(i), keys[i]}; });
}

std::vector<record> sorted_records(u64 seed) {
  auto items = records(seed);
  std::ranges::stable_sort(items, {}, &record::key);
  return items;
}

}  // namespace

TEST_CASE("sorts go by projections") {
  auto expected = records();
  device_vector<record> v = expected;
  CHECK(!ranges::is_sorted(v, {}, &record::key));

  CHECK(ranges::sort(v, {}, &record::key) == v.end());
  std::ranges::stable_sort(expected, {}, &record::key);
  CHECK_SAME(v, expected);
  CHECK(ranges::is_sorted_until(v, {}, &record::key) == v.end());

  ranges::stable_sort(v, std::ranges::greater{}, key_then_parity{});
  std::ranges::stable_sort(expected, std::greater{}, key_then_parity{});
  CHECK_SAME(v, expected);

  ranges::stable_sort(ramjet::device, v, by_last_digit{}, &record::id);
  std::ranges::stable_sort(expected, by_last_digit{}, &record::id);
  CHECK_SAME(v, expected);

  device_vector<int> keys{2, 0, 1};
  ranges::sort_by_key(keys, v);
  CHECK_SAME(v | views::take(3), std::vector{expected[1], expected[2], expected[0]});
  CHECK_THROWS_AS(ranges::sort_by_key(keys, v | views::take(2)), std::invalid_argument);
}

TEST_CASE("keys that refer to their records are only read") {
  const auto items = records();
  const auto expected = sorted_records(1);
  device_vector<record> v = items;
  device_vector<int> order(v.size());
  ranges::argsort(v, order.begin(), {}, tied_members{});
  CHECK_SAME(order, tabulated(std::ssize(items), [&](i64 i) { return expected[i].id; }));
  CHECK(ranges::min(v | views::transform(tied_members{})) == ramjet::make_tuple(expected[0].key, expected[0].id));
  CHECK_SAME(v, items);
}

TEST_CASE("a transform can refer to one member of a zip") {
  device_vector<int> a{1, 2}, b{3, 4};
  ranges::for_each(views::zip(a, b) | views::transform(second_member{}), negate_in_place{});
  CHECK_SAME(b, std::vector{-3, -4});
}

TEST_CASE("searches go by projections") {
  const auto items = sorted_records(1);
  const device_vector<record> v = items;
  const auto same_place = [&](auto found, auto expected) { return found - v.begin() == expected - items.begin(); };
  constexpr auto key = &record::key;

  for (const int sought : {-1, 0, 250, 500}) {
    CAPTURE(sought);
    CHECK(same_place(ranges::find(v, sought, key), std::ranges::find(items, sought, key)));
    CHECK(same_place(ranges::lower_bound(v, sought, {}, key), std::ranges::lower_bound(items, sought, {}, key)));
    CHECK(same_place(ranges::upper_bound(v, sought, {}, key), std::ranges::upper_bound(items, sought, {}, key)));
    CHECK(ranges::binary_search(v, sought, {}, key) == std::ranges::binary_search(items, sought, {}, key));
    CHECK(ranges::equal_range(v, sought, {}, key).size() == std::ranges::equal_range(items, sought, {}, key).size());
    CHECK(ranges::count(v, sought, key) == std::ranges::count(items, sought, key));
  }
  device_vector<i64> places(501);
  CHECK(ranges::lower_bound(v, views::iota(0, 501), places.begin(), {}, key) == places.end());
  CHECK_SAME(places,
             tabulated(501, [&](i64 i) { return std::ranges::lower_bound(items, i, {}, key) - items.begin(); }));

  const auto [smallest, largest] = ranges::minmax_element(v, {}, &record::id);
  CHECK(same_place(smallest, std::ranges::min_element(items, {}, &record::id)));
  CHECK(same_place(largest, std::ranges::max_element(items, {}, &record::id)));
  CHECK(ranges::max(v, {}, key) == std::ranges::max(items, {}, key));
  CHECK(ranges::minmax(v, {}, key).min == items.front());
  CHECK_THROWS_AS(ranges::max(v | views::take(0), {}, key), std::invalid_argument);

  const device_vector<int> keys = v | views::transform(key) | ranges::to<device_vector>();
  CHECK(ranges::equal(v, keys, {}, key));
  CHECK(!ranges::equal(v, keys | views::take(9), {}, key));
  CHECK(ranges::mismatch(v, keys | views::take(9), {}, key).in1 == v.begin() + 9);
}

TEST_CASE("selections go by projections") {
  const auto items = records();
  constexpr auto key = &record::key;
  std::vector<record> expected;
  device_vector<record> v = items, out(items.size());

  std::ranges::copy_if(items, std::back_inserter(expected), is_odd{}, key);
  const auto copied = ranges::copy_if(v, out.begin(), is_odd{}, key);
  CHECK(copied.in == v.end());
  CHECK_SAME(out.begin(), copied.out, expected);

  expected = items;
  const auto evens = ranges::stable_partition(v, is_odd{}, key);
  CHECK(evens.size() == std::ranges::stable_partition(expected, is_odd{}, key).size());
  CHECK_SAME(v, expected);

  expected.resize(expected.size() - std::ranges::remove(expected, 7, key).size());
  v.erase(ranges::remove(v, 7, key).begin(), v.end());
  CHECK_SAME(v, expected);

  v = expected = sorted_records(1);
  expected.resize(expected.size() - std::ranges::unique(expected, {}, key).size());
  v.erase(ranges::unique(v, {}, key).begin(), v.end());
  CHECK_SAME(v, expected);

  ranges::for_each(v | views::drop(1), negate_in_place{}, key);
  std::ranges::for_each(expected | views::drop(1), negate_in_place{}, key);
  CHECK_SAME(v, expected);
}

TEST_CASE("each range of a merge has its own projection") {
  const auto first = sorted_records(1);
  const auto second = tabulated(300, [](i64 i) { return record{static_cast<int>(2 * i), -1}; });
  const device_vector<record> a = first, b = second;
  device_vector<record> out(a.size() + b.size());
  std::vector<record> expected;

  std::ranges::merge(first, second, std::back_inserter(expected), {}, &record::key, &record::id);
  CHECK(ranges::merge(a, b, out.begin(), {}, &record::key, &record::id).in2 == b.end());
  CHECK_SAME(out, expected);

  expected.clear();
  std::ranges::set_difference(first, second, std::back_inserter(expected), {}, &record::key, &record::id);
  CHECK_SAME(out.begin(), ranges::set_difference(a, b, out.begin(), {}, &record::key, &record::id).out, expected);
}

TEST_CASE("a view of one member can be read and assigned to") {
  device_vector<record> v{{1, 2}, {3, 4}};
  const auto keys = v | views::transform(&record::key);
  keys[0] = keys[1] + 1;
  ranges::for_each(keys | views::drop(1), negate_in_place{});
  ranges::for_each(v | views::filter(&record::id) | views::transform(&record::id), negate_in_place{});
  CHECK_SAME(v, std::vector<record>{{-1, 5}, {-3, -4}});
}

TEST_CASE("ranks and counts go by projections") {
  const auto items = records();
  auto sorted = items;
  std::ranges::stable_sort(sorted, std::greater{}, &record::key);
  sorted.resize(100);
  device_vector<record> v = items, top(100);
  CHECK(ranges::top_k(v, 100, top.begin(), {}, &record::key) == top.end());
  CHECK_SAME(top, sorted);

  std::vector<int> expected(300);
  for (const record& r : items) {
    if (r.key % 2 != 0 && r.key < 300) ++expected[r.key];
  }
  device_vector<int> bins(300);
  ranges::histogram(v | views::transform(&record::key) | views::filter(is_odd{}), bins);
  CHECK_SAME(bins, expected);
}
