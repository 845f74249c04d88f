// The standard library's ranges as inputs, values that own memory, and the algorithms that only pass a range on.
#include <ramjet/random.h>
#include <ramjet/ranges.h>

#include <cmath>
#include <deque>
#include <list>
#include <map>
#include <memory>
#include <span>

#include "support/testing.h"

namespace ranges = ramjet::ranges;
namespace views = ramjet::views;
using ints = std::vector<int>;
using namespace std::string_literals;

namespace {

/// What `run` appends to an output.
ints written(auto run) {
  ints out;
  run(std::back_inserter(out));
  return out;
}

}  // namespace

TEST_CASE("arrays, spans, lists and iterator pairs are ranges") {
  int array[] = {3, 1, 4, 1, 5};
  const std::list<int> list(array, array + 5);
  const auto odd = views::filter(is_odd{});
  CHECK(ranges::reduce(array | odd) == 10);
  CHECK(ranges::reduce(std::span(array) | odd) == 10);
  CHECK(ranges::reduce(cuda::std::span<int>(array) | odd) == 10);
  CHECK(ranges::reduce(ranges::subrange(array + 1, array + 4) | odd) == 2);
  CHECK(ranges::reduce(list | views::reverse | views::drop(1) | odd) == 5);
  CHECK(*ranges::max_element(list, {}, std::negate<>{}) == 1);
  CHECK(ranges::to<std::deque>(list | odd) == std::deque{3, 1, 1, 5});
  CHECK(ranges::to<std::map<int, int>>(array | views::transform([](int x) { return std::pair(x, -x); })).at(4) == -4);
  CHECK(written([&](auto out) { ranges::transform(list | odd, out, std::negate<>{}); }) == ints{-3, -1, -1, -5});
  CHECK(std::ranges::equal(array | views::stride(2) | std::views::reverse, ints{5, 4, 3}));

  STATIC_CHECK(std::is_same_v<decltype(ranges::find(ints{}, 1)), std::ranges::dangling>);
  STATIC_CHECK(std::is_same_v<decltype(ranges::unique(ints{})), std::ranges::dangling>);
  STATIC_CHECK(std::is_same_v<decltype(ranges::find(std::span<int>(), 1)), std::span<int>::iterator>);
}

TEST_CASE("pipelines carry values that own memory") {
  std::vector<std::string> words{"a string too long to be stored in place", "", "b", "", "cd"};
  const auto full = views::filter([](const std::string& word) { return !word.empty(); });
  const auto view = words | full | views::transform([](const std::string& word) { return word + "."; }) | full;
  CHECK(ranges::reduce(view, ">"s) == ">" + words[0] + ".b.cd.");
  CHECK(ranges::min(view, {}, &std::string::size) == "b.");
  CHECK(ranges::to<std::list>(view).back() == "cd.");
  ranges::sort(words, {}, &std::string::size);
  CHECK(words[2] == "b");
  CHECK(ranges::binary_search(words | views::take(4), "cd"s));
}

TEST_CASE("a projection follows pointers, and sorts items that cannot be copied") {
  using entry = std::pair<int, long double>;
  std::vector<std::unique_ptr<entry>> v;
  for (const entry& each : {entry(2, NAN), entry(3, 1), entry(1, 2)}) v.push_back(std::make_unique<entry>(each));
  ranges::sort(v, {}, &entry::first);
  CHECK(ranges::to<ints>(v | views::transform(&entry::first)) == ints{1, 2, 3});
  ranges::sort(v, {}, &entry::second);
  CHECK(ranges::to<ints>(v | views::transform(&entry::first)) == ints{3, 1, 2});
}

TEST_CASE("sorts and sums work on views of several ranges") {
  ints a{2, 1, 2}, b{5, 6, 4};
  ranges::sort(views::zip(a, b));
  CHECK(b == ints{6, 4, 5});
  ranges::sort(views::zip(a, b), {}, [](const auto& row) { return ramjet::make_pair(get<1>(row) / 2, get<0>(row)); });
  CHECK(b == ints{4, 5, 6});
  CHECK(a == ints{2, 2, 1});
  ints sizes(2);
  ranges::reduce_by_key(a, views::repeat(1), ramjet::discard_iterator<>(), sizes.begin());
  CHECK(sizes == ints{2, 1});
}

TEST_CASE("the algorithms that read a range") {
  const ints v{1, 3, 3, 2, 4}, a{1, 2, 2, 5}, b{2, 3};
  CHECK(ranges::none_of(v, is_odd{}, [](int x) { return 2 * x; }));
  CHECK(ranges::contains(v, 4));
  CHECK(*ranges::find_if_not(v, is_odd{}) == 2);
  CHECK(*ranges::min_element(v) == 1);
  CHECK(ranges::is_partitioned(v, is_odd{}));
  CHECK(*ranges::partition_point(v, is_odd{}) == 2);
  CHECK(ranges::distance(v) == 5);

  CHECK(written([&](auto out) { ranges::remove_copy(v, out, 3); }) == ints{1, 2, 4});
  CHECK(written([&](auto out) { ranges::unique_copy(v, out); }) == ints{1, 3, 2, 4});
  CHECK(written([&](auto out) { ranges::reverse_copy(b, out); }) == ints{3, 2});
  CHECK(written([&](auto out) { ranges::adjacent_difference(a, out); }) == ints{1, 1, 0, 3});
  CHECK(written([&](auto out) { ranges::exclusive_scan(b, out); }) == ints{0, 2});
  CHECK(written([&](auto out) { ranges::transform(b, out, std::negate<>{}, ramjet::square<>{}); }) == ints{-4, -9});
  CHECK(written([&](auto out) { ranges::transform(a, b, out, std::minus<>{}, {}, std::negate<>{}); }) == ints{3, 5});
  CHECK(written([&](auto out) { ranges::gather(b, v, out); }) == ints{3, 2});
  CHECK(written([&](auto out) { ranges::upper_bound(a, b, out); }) == ints{3, 3});
  CHECK(written([&](auto out) { ranges::binary_search(a, b, out); }) == ints{1, 0});
  CHECK(written([&](auto out) { ranges::set_union(a, b, out); }) == ints{1, 2, 2, 3, 5});
  CHECK(written([&](auto out) { ranges::set_intersection(a, b, out); }) == ints{2});
  CHECK(written([&](auto out) { ranges::set_symmetric_difference(a, b, out); }) == ints{1, 2, 3, 5});

  ints evens(2);
  CHECK(written([&](auto out) { ranges::partition_copy(v, out, evens.begin(), is_odd{}); }) == ints{1, 3, 3});
  CHECK(evens == ints{2, 4});
}

TEST_CASE("the algorithms that change a range") {
  ints v(4), other{7, 8};
  ranges::generate(v, [] { return 2; });
  ranges::scatter(other, ints{3, 1}, v.begin());
  CHECK(v == ints{2, 8, 2, 7});
  ranges::replace(v, -2, 1, std::negate<>{});
  ranges::reverse(v);
  CHECK(v == ints{7, 1, 8, 1});
  CHECK(ranges::swap_ranges(v, other).in1 == v.begin() + 2);
  CHECK(other == ints{7, 1});
  CHECK(ranges::partition(v, is_odd{}).size() == 2);

  auto shuffled = ranges::to<std::vector>(views::iota(0, 100));
  ranges::shuffle(shuffled, ramjet::default_random_engine());
  CHECK(!ranges::is_sorted(shuffled));
  ranges::sort(shuffled);
  CHECK(ranges::equal(shuffled, views::iota(0, 100)));
}

TEST_CASE("the algorithms that rank and count") {
  const ints v{5, 2, 9, 9, 4};
  const std::negate<> negated;
  ints out(5), counts(3);
  ranges::argsort(v, out.begin(), {}, negated);
  CHECK(out == ints{2, 3, 0, 4, 1});
  CHECK(ints(out.begin(), ranges::top_k(v, 3, out.begin())) == ints{9, 9, 5});
  ranges::top_k_by_key(v, views::iota(0), 3, out.begin(), counts.begin(), std::less<>{});
  CHECK(counts == ints{1, 4, 0});
  ranges::histogram(v, counts, [](int x) { return x / 4; });
  CHECK(counts == ints{1, 2, 2});
  counts.resize(4);
  CHECK(ranges::run_length_encode(v, out.begin(), counts.begin(), {}, is_odd{}).second == counts.end());
  CHECK(counts == ints{1, 1, 2, 1});

  std::vector<float> x{1, NAN, 3, 0, 2};
  ranges::nth_element(x, x.begin() + 3, {}, negated);
  CHECK(x[3] == 0);
  ranges::partial_sort(x, x.begin() + 2, {}, negated);
  CHECK(ranges::equal(x | views::take(2), ints{3, 2}));
}
