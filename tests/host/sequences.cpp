// The algorithms of ../sequences.cpp on what only the host has: lists, strings and items that cannot be copied.
#include <ramjet/ranges/match.h>
#include <ramjet/ranges/rearrange.h>

#include <forward_list>
#include <list>
#include <memory>

#include "support/ordering.h"

namespace {

std::vector<std::string> words(i64 n) {
  return tabulated(n, [](i64 i) { return std::string(30, 'x') + std::to_string(mix(static_cast<u64>(i)) % 50); });
}

}  // namespace

TEST_CASE("strings are rotated, shifted and merged") {
  const auto items = words(100);
  for (const i64 cut : {1, 40}) {
    auto v = items, expected = items;
    ramjet::ranges::rotate(v, v.begin() + cut);
    std::ranges::rotate(expected, expected.begin() + cut);
    CHECK(v == expected);
    v = items;
    CHECK(std::ranges::equal(ramjet::ranges::shift_left(v, cut), items | std::views::drop(cut)));
    v = items;
    CHECK(std::ranges::equal(ramjet::ranges::shift_right(v, cut), items | std::views::take(100 - cut)));
    v = items;
    std::sort(v.begin(), v.begin() + cut);
    std::sort(v.begin() + cut, v.end());
    const auto halves = v;
    const auto failing = [calls = 0](const std::string& a, const std::string& b) mutable {
      return ++calls < 5 ? a < b : throw std::runtime_error("no more");
    };
    CHECK_THROWS(ramjet::inplace_merge(v.begin(), v.begin() + cut, v.end(), failing));
    CHECK(v == halves);
    ramjet::inplace_merge(v.begin(), v.begin() + cut, v.end());
    CHECK(v == sorted(items));
  }
}

TEST_CASE("items that cannot be copied are rotated and shifted") {
  auto v = tabulated(30, [](i64 i) { return std::make_unique<i64>(i); });
  ramjet::rotate(v.begin(), v.begin() + 10, v.end());
  ramjet::shift_left(v.begin(), v.end(), 1);
  ramjet::shift_right(v.begin(), v.end(), 20);
  CHECK((*v[20] == 11 && *v[29] == 20));
}

TEST_CASE("lists are matched and rearranged") {
  const std::forward_list<int> a{1, 2, 2, 3}, b{1, 2, 3};
  CHECK(ramjet::adjacent_find(a.begin(), a.end()) == std::next(a.begin()));
  CHECK(ramjet::adjacent_find(b.begin(), b.end()) == b.end());
  CHECK(ramjet::lexicographical_compare(a.begin(), a.end(), b.begin(), b.end()));
  CHECK_FALSE(ramjet::lexicographical_compare(b.begin(), b.end(), a.begin(), a.end()));
  CHECK_FALSE(ramjet::lexicographical_compare(a.begin(), a.end(), a.begin(), a.end()));
  CHECK(ramjet::includes(a.begin(), a.end(), b.begin(), b.end()));
  CHECK_FALSE(ramjet::includes(b.begin(), b.end(), a.begin(), a.end()));
  std::list<int> items{2, 4, 1, 3};
  ramjet::inplace_merge(items.begin(), std::next(items.begin(), 2), items.end());
  ramjet::rotate(items.begin(), std::next(items.begin()), items.end());
  ramjet::shift_right(items.begin(), items.end(), 1);
  CHECK(std::list(std::next(items.begin()), items.end()) == std::list{2, 3, 4});
}

TEST_CASE("the matching algorithms take projections") {
  struct entry {
    int key;
  };
  const std::vector<entry> entries{{1}, {3}, {3}, {4}};
  const std::vector<int> keys{3, 4};
  CHECK(ramjet::ranges::adjacent_find(entries, {}, &entry::key) == entries.begin() + 1);
  CHECK(ramjet::ranges::search(entries, keys, {}, &entry::key).begin() == entries.begin() + 2);
  CHECK(ramjet::ranges::includes(entries, keys, {}, &entry::key));
  CHECK(ramjet::ranges::lexicographical_compare(entries, keys, {}, &entry::key));
  std::vector<entry> halves{{2}, {5}, {1}};
  ramjet::ranges::inplace_merge(halves, halves.begin() + 2, {}, &entry::key);
  CHECK((halves[0].key == 1 && halves[2].key == 5));
}
