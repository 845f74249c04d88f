// Ranges as outputs, functors that take a row's members, and `to` with a policy.
#include <ramjet/ranges.h>

#include <list>

#include "support/testing.h"

namespace ranges = ramjet::ranges;
namespace views = ramjet::views;
using ramjet::device_vector;
using ints = std::vector<int>;

namespace {

struct product {
  RAMJET_HOST_DEVICE int operator()(int a, int b) const { return a * b; }
};

struct ascends {
  RAMJET_HOST_DEVICE bool operator()(int a, int b) const { return a < b; }
};

struct add_to_second {
  RAMJET_HOST_DEVICE void operator()(int a, int& b) const { b += a; }
};

struct second_by_std {
  template <class Row>
  RAMJET_HOST_DEVICE int operator()(const Row& row) const {
    return std::get<1>(row);
  }
};

}  // namespace

TEST_CASE("an output that is a range must hold the result, and is left alone if it cannot") {
  const device_vector<int> v{1, 2, 3, 3, 4};
  device_vector<int> three(3, 0), two(2, 0), six(6, 0);
  CHECK(ranges::copy(v, six).out == six.begin() + 5);
  CHECK_SAME(six, ints{1, 2, 3, 3, 4, 0});
  CHECK(ranges::copy_if(v, three, is_odd{}).out == three.end());
  CHECK_SAME(three, ints{1, 3, 3});

  CHECK_THROWS_AS(ranges::copy(v, two), std::invalid_argument);
  CHECK_THROWS_AS(ranges::copy_if(v, two, is_odd{}), std::invalid_argument);
  CHECK_THROWS_AS(ranges::inclusive_scan(v, two), std::invalid_argument);
  CHECK_THROWS_AS(ranges::partition_copy(six, three, two, is_odd{}), std::invalid_argument);
  CHECK_SAME(two, ints{0, 0});

  int on_host[3] = {};
  CHECK(ranges::copy(v | views::filter(is_odd{}), on_host).out == on_host + 3);
  CHECK(on_host[2] == 3);
}

TEST_CASE("a resized vector gets the size of the result") {
  const device_vector<int> v{1, 2, 3, 3, 4};
  device_vector<int> out, counts(100);
  ranges::inclusive_scan(v, ranges::resized(out));
  CHECK_SAME(out, ints{1, 3, 6, 9, 13});
  const auto end = ranges::copy_if(v, ranges::resized(out), is_odd{}).out;
  CHECK(end == out.end());
  CHECK_SAME(out, ints{1, 3, 3});
  ranges::run_length_encode(v, ranges::resized(out), ranges::resized(counts));
  CHECK_SAME(out, ints{1, 2, 3, 4});
  CHECK_SAME(counts, ints{1, 1, 2, 1});

  ints on_host;
  ranges::copy(v | views::filter(is_odd{}), ranges::resized(on_host));
  CHECK(on_host == ints{1, 3, 3});

  CHECK_THROWS_AS(ranges::copy(out | views::filter(is_odd{}), ranges::resized(out)), std::invalid_argument);
  CHECK_THROWS_AS(ranges::inclusive_scan(out, ranges::resized(out)), std::invalid_argument);
  CHECK_SAME(out, ints{1, 2, 3, 4});
}

#ifndef __CUDACC__  // these add nothing that is particular to the GPU
TEST_CASE("every algorithm knows how many items its output gets") {
  const device_vector<int> a{1, 3, 3, 7}, b{3, 4};
  const auto check = [](const ints& expected, auto call) {
    device_vector<int> sized, exact(expected.size()), shorter(expected.size() - 1);
    call(ranges::resized(sized));
    CHECK_SAME(sized, expected);
    call(exact);
    CHECK_SAME(exact, expected);
    CHECK_THROWS_AS(call(shorter), std::invalid_argument);
  };
  check({-1, -3, -3, -7}, [&](auto&& out) { ranges::transform(a, out, ramjet::negate<>{}); });
  check({3, 12}, [&](auto&& out) { ranges::transform(a, b, out, product{}); });
  check({1, 7}, [&](auto&& out) { ranges::remove_copy(a, out, 3); });
  check({1, 3, 7}, [&](auto&& out) { ranges::unique_copy(a, out); });
  check({4, 3}, [&](auto&& out) { ranges::reverse_copy(b, out); });
  check({1, 3, 3}, [&](auto&& out) { ranges::gather(views::iota(0, 3), a, out); });
  check({0, 3}, [&](auto&& out) { ranges::exclusive_scan(b, out); });
  check({1, 3, 6, 7}, [&](auto&& out) { ranges::inclusive_scan_by_key(a, a, out); });
  check({1, 6, 7}, [&](auto&& out) { ranges::reduce_by_key(a, a, ramjet::make_discard_iterator(), out); });
  check({1, 3, 3, 3, 4, 7}, [&](auto&& out) { ranges::merge(a, b, out); });
  check({1, 3, 3, 4, 7}, [&](auto&& out) { ranges::set_union(a, b, out); });
  check({1, 3, 7}, [&](auto&& out) { ranges::set_difference(a, b, out); });
  check({1, 3}, [&](auto&& out) { ranges::lower_bound(a, b, out); });
  check({0, 1}, [&](auto&& out) { ranges::argsort(b, out); });
  check({4, 3}, [&](auto&& out) { ranges::top_k(b, 5, out); });
  check({1, 3, 7}, [&](auto&& out) { ranges::distinct(a, out); });
  check({1, 2, 1}, [&](auto&& out) { ranges::group_count(a, ramjet::make_discard_iterator(), out); });
  check({1, 6, 7}, [&](auto&& out) { ranges::group_reduce(a, a, ramjet::make_discard_iterator(), out); });
  check({0, 1, 1, 2}, [&](auto&& out) { ranges::factorize(a, out, ramjet::make_discard_iterator()); });
  check({1, 0}, [&](auto&& out) { ranges::is_in(b, a, out); });
  check({4, 10}, [&](auto&& out) { ranges::segmented_reduce(a | views::chunk(2), out); });
  check({1, 4, 3, 10}, [&](auto&& out) { ranges::segmented_inclusive_scan(a | views::chunk(2), out); });
  check({3, 3, 7, 7}, [&](auto&& out) { ranges::expand(views::repeat(2, 2), a | views::drop(2), out); });
  check({1, 0, 0, -1}, [&](auto&& out) {
    ranges::segmented_top_k(a | views::take(3) | views::chunk(2), 2, ramjet::make_discard_iterator(), out);
  });
}

TEST_CASE("an output may be a list of objects") {
  const std::vector<std::string> words{"a", "a", "a word that is too long to lie in the string"};
  std::list<std::string> two(2), sized;
  ranges::unique_copy(words, two);
  ranges::unique_copy(words, ranges::resized(sized));
  CHECK(two == std::list<std::string>{"a", words[2]});
  CHECK(sized == two);
}
#endif

TEST_CASE("a functor may take a row's members as its parameters") {
  const device_vector<int> x{1, 5, 3};
  device_vector<int> y{2, 4, 6}, out(3);
  const auto rows = views::zip(x, y);
  CHECK(ranges::reduce(rows | views::transform(product{})) == 40);
  CHECK(ranges::reduce(rows | views::filter(ascends{}) | views::transform(product{})) == 20);
  CHECK(ranges::find_if_not(rows, ascends{}) == rows.begin() + 1);
  ranges::for_each(rows, add_to_second{});
  CHECK_SAME(y, ints{3, 9, 9});
  ranges::transform(rows, out, second_by_std{});
  CHECK_SAME(out, ints{3, 9, 9});
  CHECK((rows | views::transform(second_by_std{}))[0] == 3);
#ifdef __CUDACC__
  ranges::for_each(rows, [] __device__(int a, int& b) { b -= a; });
  CHECK(ranges::reduce(rows | views::transform([] __device__(int a, int b) -> int { return a * b; })) == 40);
  CHECK(ranges::count_if(rows, [] __device__(ramjet::tuple<int, int> row) { return std::get<0>(row) > 1; }) == 2);
  ranges::transform(rows, out, [] __device__(int a, int b) { return a - b; });
  CHECK_SAME(out, ints{-1, 1, -3});
#endif
}

TEST_CASE("to takes a policy after a bar, and keeps no large spare capacity") {
  device_vector<int> v(10'000, 2);
  v[77] = 5;
  const auto kept = v | views::filter(is_odd{}) | ranges::to<device_vector>(ramjet::device);
  CHECK_SAME(kept, ints{5});
  CHECK(kept.capacity() <= 2);
  CHECK((kept | ranges::to<ints>(ramjet::device, std::allocator<int>())) == ints{5});
}
