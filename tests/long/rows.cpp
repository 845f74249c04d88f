// The algorithms on rows, with every kind of key, data and shape.
#include "support/rows.h"

#include <ramjet/iterator/string_iterator.h>
#include <ramjet/ranges/segmented.h>
#include <ramjet/ranges/views.h>

#include <set>

using ramjet::device_vector;
namespace ranges = ramjet::ranges;
namespace views = ramjet::views;

namespace {

constexpr int some = on_gpu ? 40'000 : 20'000;

struct coin_toss {
  RAMJET_HOST_DEVICE bool operator()(u32 a, u32 b) const { return (a * 31 + b) * 2654435761U >> 31; }
};

/// Does not commute.
struct later {
  RAMJET_HOST_DEVICE u32 operator()(u32 /*a*/, u32 b) const { return b; }
};

struct mark_place {
  int* marks;
  RAMJET_HOST_DEVICE void operator()(i64 row, i64 position) const { marks[3 * row + position] = static_cast<int>(row); }
};

}  // namespace

TEST_CASE("segmented_top_k of equal rows, for every kind of scores") {
  for (const auto& [rows, length] : {std::pair{4100, 9}, {4100, 33}, {40, 256}, {9, 1500}, {2, 20'000}, {1, 270'001}}) {
    const layout shape = equal_rows(rows, length);
    for (const auto& scores : kinds_of_scores(shape.items())) {
      const device_vector<float> items = scores;
      check_top_positions(items.begin(), ramjet::equal_offsets(length), scores, shape, {1, 3, 8, 50, 129, 1000, 2049},
                          ramjet::greater<>{}, std::greater<>{});
    }
  }
}

TEST_CASE("segmented_top_k and the extrema of strings") {
  for (const layout& shape : layouts(some / 2)) {
    const auto words = tabulated(shape.items(), [](i64 i) { return std::to_string(mix(static_cast<u64>(i)) % 3000); });
    std::vector<char> chars;
    std::vector<int> starts{0};
    for (const std::string& word : words) {
      chars.insert(chars.end(), word.begin(), word.end());
      starts.push_back(static_cast<int>(chars.size()));
    }
    const device_vector<char> column = chars;
    const device_vector<int> bounds = starts, offsets = shape.offsets;
    const auto strings = ramjet::make_string_iterator(column.begin(), bounds.begin());
    check_top_positions(strings, offsets.begin(), words, shape, {2, 40, 700}, ramjet::less<>{}, std::less<>{});
    device_vector<int> largest(offsets.size() - 1);
    ramjet::segmented_max_element(strings, offsets.begin(), offsets.end(), largest.begin());
    CHECK_SAME(largest, first_of_each(argsort_of(words, shape, std::greater<>{}), shape, 1));
  }
}

TEST_CASE("segmented_top_k of a zip that is too wide for the list of candidates") {
  const layout shape = laid_out("of every size", 28, [](u64 s) { return mix(s) % (u64{2} << s % 14); });
  const auto a = random_items<i64>(shape.items(), 1, 3), b = random_items<i64>(shape.items(), 2, 50);
  const device_vector<i64> first = a, second = b;
  const device_vector<int> offsets = shape.offsets;
  const auto pairs = tabulated(shape.items(), [&](i64 i) { return std::pair(a.data()[i], b.data()[i]); });
  check_top_positions(ramjet::make_zip_iterator(first.begin(), second.begin(), first.begin()), offsets.begin(), pairs,
                      shape, {1, 20, 3000}, ramjet::greater<>{}, std::greater<>{});
}

TEST_CASE("a comparison that is no order still gives each place a position of its own") {
  for (const auto& [length, k] : {std::pair{20, 5}, {300, 8}, {30'000, 50}}) {
    const device_vector<u32> items = random_items<u32>(3 * length);
    device_vector<int> where(3 * static_cast<std::size_t>(k));
    ranges::segmented_top_k(items | views::chunk(length), k, ramjet::make_discard_iterator(), where.begin(),
                            coin_toss{});
    for (const auto row : where | views::chunk(k)) {
      const auto found = to_host(row.begin(), row.end());
      const std::set<int> distinct(found.begin(), found.end());
      CHECK((std::ssize(distinct) == k && *distinct.begin() >= 0 && *distinct.rbegin() < length));
    }
  }
}

TEST_CASE("an index type that is too narrow for a segment is refused") {
  const device_vector<float> items(300);
  device_vector<std::int8_t> where(3, 9);
  CHECK_THROWS_AS(ranges::segmented_min_element(items | views::chunk(129), where.begin()), std::length_error);
  device_vector<u8> bytes(2);  // 255 stands for an empty segment
  CHECK_THROWS_AS(ranges::segmented_min_element(items | views::chunk(256), bytes.begin()), std::length_error);
  ranges::segmented_min_element(items | views::chunk(128), where.begin());
  CHECK_SAME(where, std::vector<std::int8_t>{0, 0, 0});
}

TEST_CASE("equal offsets serve sums, scans and sorts, from any first segment") {
  for (const auto& [rows, length] : {std::pair{5, 0}, {700, 12}, {50, 400}, {8200, 520}, {4, 7000}, {3, 30'000}}) {
    CAPTURE(length);
    layout shape = equal_rows(rows, length);
    shape.offsets.erase(shape.offsets.begin());
    const auto numbers = random_items<u32>(shape.items());
    device_vector<u32> items = numbers, last(shape.offsets.size() - 1);
    const ranges::subrange offsets(ramjet::equal_offsets(length) + 1, ramjet::equal_offsets(length) + rows + 1);
    ranges::segmented_reduce(items, offsets, last.begin(), 7U, later{});
    CHECK_SAME(last, totals_of(numbers, shape, 7U, later{}));
    if (rows > 1000) continue;

    auto expected = numbers;
    shape.for_each([&](int begin, int end) {
      std::inclusive_scan(numbers.begin() + begin, numbers.begin() + end, expected.begin() + begin);
    });
    device_vector<u32> scanned = items;
    ranges::segmented_inclusive_scan(items, offsets, scanned.begin());
    CHECK_SAME(scanned, expected);

    device_vector<int> order = positions(shape.items());
    ranges::segmented_sort_by_key(items, offsets, order);
    CHECK_SAME(order, order_of(numbers, shape));
  }
}

TEST_CASE("the other ranges forms") {
  const device_vector<int> counts{2, 0, 1, 2}, values{4, 5, 6, 7};
  device_vector<int> out(5);
  CHECK(ranges::expand(counts, values, out.begin()) == out.end());
  CHECK_SAME(out, std::vector<int>{4, 4, 6, 7, 7});
  ranges::segmented_exclusive_scan(ramjet::device, out | views::chunk(3), out.begin());
  CHECK_SAME(out, std::vector<int>{0, 4, 8, 0, 7});
  ranges::for_each_in_segments(out | views::chunk(3), mark_place{out.data().get()});
  CHECK_SAME(out, std::vector<int>{0, 0, 0, 1, 1});
}
