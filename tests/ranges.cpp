// Views, and the algorithms that fuse them.
#include <ramjet/ranges.h>

#include <cuda/atomic>
#include <set>

#include "support/intervals.h"

using ramjet::device_vector;
using ramjet::tuple;
namespace ranges = ramjet::ranges;
namespace views = ramjet::views;

namespace {

struct below {
  u64 limit;
  RAMJET_HOST_DEVICE bool operator()(u64 x) const { return x < limit; }
};

struct squared {
  RAMJET_HOST_DEVICE u64 operator()(u64 x) const { return x * x; }
};

struct negate_in_place {
  RAMJET_HOST_DEVICE void operator()(int& x) const { x = -x; }
};

struct tens_and_units {
  RAMJET_HOST_DEVICE int operator()(tuple<int, int> row) const { return 10 * get<0>(row) + get<1>(row); }
};

template <class F>
struct counting {
  F f;
  int* calls;

  RAMJET_HOST_DEVICE auto operator()(u64 x) const {
    cuda::atomic_ref<int, cuda::thread_scope_device>(*calls).fetch_add(1);
    return f(x);
  }
};

/// The k-th odd number becomes [k, k + 1).
struct odd_interval {
  RAMJET_HOST_DEVICE interval operator()(i64 i) const { return {i / 2, i / 2 + 1}; }
};

struct make_affine {
  RAMJET_HOST_DEVICE affine<6> operator()(u64 seed) const { return affine<6>(seed); }
};

template <class T, class Predicate>
std::vector<T> those(std::vector<T> items, Predicate pred) {
  std::erase_if(items, std::not_fn(pred));
  return items;
}

std::vector<int> ints(auto view) { return ranges::to<std::vector<int>>(ramjet::device, view); }

}  // namespace

TEST_CASE("views yield what the standard's do") {
  using list = std::vector<int>;
  const device_vector<int> v{1, 2, 3, 4, 5, 6, 7};
  CHECK(ints(views::iota(3, 6)) == list{3, 4, 5});
  CHECK(ints(views::iota(3) | views::drop(2) | views::stride(4) | views::take(3)) == list{5, 9, 13});
  CHECK(ints(views::repeat(9, 2)) == list{9, 9});
  CHECK(ints(v | views::reverse) == list{7, 6, 5, 4, 3, 2, 1});
  CHECK(ints(views::stride(v, 3)) == list{1, 4, 7});
  CHECK(ints(v | views::stride(7)) == list{1});
  CHECK(ints(v | views::drop(9) | views::stride(2)).empty());
  CHECK(ints(v | views::take(9) | views::drop(5)) == list{6, 7});

  const auto digits = views::transform(tens_and_units{});
  const auto first_pairs = views::take(3) | views::pairwise | digits;
  CHECK(ints(v | first_pairs) == list{12, 23});
  CHECK(ints(v | views::take(0) | first_pairs).empty());
  CHECK(ints(v | views::drop(4) | views::enumerate | digits) == list{5, 16, 27});
  CHECK(ints(views::zip(v | views::take(2), views::repeat(8)) | digits) == list{18, 28});
  CHECK((v | first_pairs).size() == 2);
  CHECK((v | first_pairs)[1] == 23);
}

TEST_CASE("a view's items can be assigned to") {
  device_vector<int> v{1, 2, 3, 4, 5, 6, 7};
  CHECK(ranges::fill(v | views::drop(5), 0) == v.end());
  ranges::for_each(v | views::reverse | views::stride(3), negate_in_place{});
  CHECK_SAME(v, std::vector{-1, 2, 3, -4, 5, 0, 0});
  ranges::for_each(v | views::filter(is_odd{}), negate_in_place{});
  CHECK_SAME(v, std::vector{1, 2, -3, -4, -5, 0, 0});
  ranges::fill(v | views::filter(is_odd{}), 8);
  CHECK_SAME(v, std::vector{8, 2, 8, -4, 8, 0, 0});
}

TEST_CASE("views reject counts that make no sense") {
  const device_vector<int> v(3);
  CHECK_THROWS_AS(v | views::take(-1), std::invalid_argument);
  CHECK_THROWS_AS(v | views::drop(-1), std::invalid_argument);
  CHECK_THROWS_AS(v | views::stride(0), std::invalid_argument);
  CHECK_THROWS_AS(views::repeat(1, -1), std::invalid_argument);
  CHECK_THROWS_AS(views::iota(2, 1), std::invalid_argument);
  CHECK_THROWS_AS(views::iota(u64{0}, -1), std::invalid_argument);
  CHECK_THROWS_AS(views::iota(0, i64{1} << 32), std::invalid_argument);
}

TEST_CASE("filter and transform fuse into every ending") {
  for (const i64 n : sizes()) {
    CAPTURE(n);
    const auto items = random_items<u32>(n, 1, 100'000);
    const auto odd = those(items, is_odd{});
    const auto squares = tabulated(std::ssize(odd), [&](i64 i) { return squared{}(odd[i]); });
    const device_vector<u32> v = items;
    const auto view = v | views::filter(is_odd{}) | views::transform(squared{});

    CHECK(ranges::reduce(view, 7) == std::accumulate(squares.begin(), squares.end(), u64{7}));
    CHECK(ranges::distance(view) == std::ssize(odd));
    CHECK(ranges::count_if(view, below{1000}) == std::ranges::count_if(squares, below{1000}));
    for (const u64 limit : {u64{0}, u64{1} << 20, u64{1} << 40})
      CHECK(ranges::any_of(view, below{limit}) == std::ranges::any_of(squares, below{limit}));
    CHECK(ranges::all_of(view, is_odd{}));
    CHECK_SAME(ranges::to<device_vector>(view), squares);
    CHECK_SAME(ranges::to<std::vector<u64>>(view), squares);

    std::vector<u64> host(squares.size());
    CHECK(ranges::copy(view, host.begin()).out == host.end());
    CHECK_SAME(host, squares);

    if (odd.empty()) {
      CHECK_THROWS_AS(ranges::minmax(view), std::invalid_argument);
    } else {
      const auto [smallest, largest] = ranges::minmax(view);
      CHECK(smallest == std::ranges::min(squares));
      CHECK(largest == std::ranges::max(squares));
    }
  }
}

TEST_CASE("each stage runs once for each item that reaches it") {
  for (const i64 n : small_sizes()) {
    CAPTURE(n);
    device_vector<int> calls(5);
    const auto count = [&](int stage, auto f) { return counting<decltype(f)>{f, calls.data().get() + stage}; };
    const auto view = views::iota(i64{0}, n) | views::transform(count(0, ramjet::identity<u64>{})) |
                      views::filter(count(1, is_odd{})) | views::transform(count(2, squared{})) |
                      views::filter(count(3, below{10'000})) | views::transform(count(4, squared{}));

    const int all = static_cast<int>(n), odd = all / 2, small = std::min(odd, 50);
    const auto expected = tabulated(small, [](i64 k) { return squared{}(squared{}(2 * k + 1)); });
    const auto check_calls = [&] {
      CHECK_SAME(calls, std::vector{all, all, odd, odd, small});
      ranges::fill(calls, 0);
    };
    CHECK(ranges::reduce(view) == std::accumulate(expected.begin(), expected.end(), u64{0}));
    check_calls();
    CHECK(ranges::reduce(view, 0, ramjet::maximum<>{}) == (small > 0 ? expected.back() : 0));
    check_calls();
    CHECK(ranges::count(view, u64{81}) == (small > 1 ? 1 : 0));
    check_calls();
    CHECK_SAME(view | ranges::to<device_vector<u64>>(), expected);
    check_calls();
    ranges::for_each(view, is_odd{});
    check_calls();
  }
}

TEST_CASE("a filtered reduce needs no identity, and keeps operands in order") {
  for (const i64 n : sizes()) {
    CAPTURE(n);
    const stray_flag stray;
    const auto intervals = views::iota(i64{0}, n) | views::filter(is_odd{}) | views::transform(odd_interval{});
    CHECK(ranges::reduce(intervals, interval{-1, 0}, stray.join()) == interval{-1, n / 2});
    CHECK(!stray.raised());
  }
}

TEST_CASE("a pipeline's values need no default constructor") {
  const auto seeds = random_items<u64>(small_sizes().back());
  const auto odd = those(seeds, is_odd{});
  const auto expected = tabulated(std::ssize(odd), [&](i64 i) { return affine<6>(odd[i]); });
  const device_vector<u64> v = seeds;
  const auto view = v | views::filter(is_odd{}) | views::transform(make_affine{});
  CHECK(ranges::reduce(view, affine<6>(0)) == std::accumulate(expected.begin(), expected.end(), affine<6>(0)));
  CHECK(ranges::max(view) == *std::max_element(expected.begin(), expected.end()));
  CHECK_SAME(ranges::to<device_vector>(view), expected);
}

TEST_CASE("to makes any container, on either side") {
  const device_vector<int> v{3, 1, 4, 1, 5};
  const std::vector<int> host{3, 1, 4, 1, 5};
  CHECK(ranges::to<std::set<int>>(v | views::filter(is_odd{})) == std::set{1, 3, 5});
  CHECK_SAME(host | views::filter(is_odd{}) | ranges::to<device_vector>(), std::vector{3, 1, 1, 5});
  CHECK_SAME(device_vector<int>(v) | ranges::to<ramjet::host_vector<double>>(), std::vector<double>{3, 1, 4, 1, 5});
  CHECK(ranges::to<std::vector>(views::iota(0, 2), std::allocator<int>()) == std::vector{0, 1});
}

TEST_CASE("sums take the operator's result type") {
  const i64 large = 5'000'000'000;
  const device_vector<i64> wide{large, 7, 1};
  const device_vector<u8> narrow{200, 200, 200};
  device_vector<i64> out(3);
  CHECK(ranges::reduce(wide, 0) == large + 8);
  CHECK(ranges::reduce(narrow) == 600);
  CHECK(ranges::exclusive_scan(wide, out.begin(), 0).out == out.end());
  CHECK_SAME(out, std::vector<i64>{0, large, large + 7});
  ranges::inclusive_scan(narrow, out.begin());
  CHECK_SAME(out, std::vector<i64>{200, 400, 600});
  ranges::inclusive_scan_by_key(narrow, narrow, out.rbegin());
  CHECK_SAME(out, std::vector<i64>{600, 400, 200});
  ranges::exclusive_scan_by_key(narrow, wide, out.begin(), 1);
  CHECK_SAME(out, std::vector<i64>{1, large + 1, large + 8});
  CHECK(ranges::reduce_by_key(narrow, narrow, ramjet::discard_iterator<>(), out.begin()).second == out.begin() + 1);
  CHECK(out[0] == 600);
}
