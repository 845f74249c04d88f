// What holds for async calls on every system. cuda/async.cu has what only streams and kernels can show.
#include <ramjet/async.h>
#include <ramjet/group.h>
#include <ramjet/ranges/views.h>

#include <array>

#include "support/async_orders.h"

namespace async = ramjet::async;
namespace views = ramjet::views;
using ramjet::device;
using ramjet::device_vector;

namespace {

constexpr i64 unwritten = -7;

/// Runs `call(result)`, and gives the words that it wrote there. Reading a vector waits for the default stream.
template <class Call>
std::vector<i64> words_of(Call call) {
  device_vector<i64> result(2, unwritten);
  call(ramjet::raw_pointer_cast(result.data()));
  auto words = to_host(result.begin(), result.end());
  std::erase(words, unwritten);
  return words;
}

#define RESULT_OF(name, ...) words_of([&](i64* result) { async::name(device, __VA_ARGS__, result); })
using words = std::vector<i64>;

struct triple {
  RAMJET_HOST_DEVICE u32 operator()(u32 x) const { return 3 * x; }
};

struct add_one {
  RAMJET_HOST_DEVICE void operator()(u32& x) const { ++x; }
};

}  // namespace

#if !defined(__CUDACC__) || defined(RAMJET_LONG_TESTS)  // cuda/async.cu builds these kernels already
TEST_CASE("an async call writes each kind of result") {
  device_vector<u32> v{1, 4, 4, 7, 4'000'000'000, 4'000'000'001, 0, 9}, out(8, 0), other(8, 0);
  const device_vector<int> count(1, 6);
  const auto first = v.begin();
  const auto last = async::end(first, count.data(), 8);
  CHECK(RESULT_OF(reduce, first, last, u8{5}, ramjet::plus<>{}) == words{8'000'000'022});
  CHECK(RESULT_OF(minmax_element, first, last) == words{0, 5});
  CHECK(RESULT_OF(equal_range, first, last, 4U) == words{1, 3});
  CHECK(RESULT_OF(is_sorted, first, last) == words{1});
  CHECK(RESULT_OF(partition_copy, first, last, out.begin(), other.begin(), is_odd{}) == words{3, 3});
  CHECK(RESULT_OF(reduce_by_key, first, last, first, out.begin(), other.begin()) == words{5});
  CHECK(RESULT_OF(copy, first + 1, last, out.begin()) == words{5});
  CHECK_SAME(out, std::vector<u32>{4, 4, 7, 4'000'000'000, 4'000'000'001, 0, 0, 0});
  CHECK(ramjet::lower_bound(device, first, last, UINT32_MAX) == first + 6);
  CHECK(RESULT_OF(remove_if, first, last, out.begin(), is_odd{}) == words{4});
  CHECK_SAME(first, first + 4, std::vector<u32>{1, 4, 7, 4'000'000'001});

  CHECK_THROWS_AS(async::is_sorted(device, first, last, static_cast<i64*>(nullptr)), std::invalid_argument);
  std::uint8_t narrow = 0;
  const ramjet::counting_iterator<int> index(0);
  CHECK_THROWS_AS(async::count_if(ramjet::host, index, index + 600, is_odd{}, &narrow), std::overflow_error);
}
#endif

TEST_CASE("an end that a call returns follows the count") {
  device_vector<u32> v{1, 2, 3, 4}, out(4, 0);
  device_vector<i64> count(1, 2);
  const auto end = ramjet::transform(v.begin(), async::end(v.begin(), count.data(), 4), out.begin(), triple{});
  CHECK_SAME(out, std::vector<u32>{3, 6, 0, 0});
  count[0] = 3;
  ramjet::for_each(out.begin(), end, add_one{});
  CHECK_SAME(out, std::vector<u32>{4, 7, 1, 0});
}

TEST_CASE("async calls take ranges and filtered views") {
  for (const i64 n : small_sizes()) {
    CAPTURE(n);
    const auto items = random_items<u32>(n + 50, 3, 1000);
    device_vector<u32> v = items, out(items.size());
    const device_vector<i64> count(1, n);
    const auto front = async::take(v, count.data());
    std::vector<u32> kept;
    for (i64 i = 0; i < n; ++i) {
      if (items[i] % 2 != 0) kept.push_back(3 * items[i]);
    }
    const i64 sum = std::accumulate(kept.begin(), kept.end(), i64{0});

    const auto view = front | views::filter(is_odd{}) | views::transform(triple{});
    CHECK(RESULT_OF(copy, view, out) == words{std::ssize(kept)});
    CHECK_SAME(out.begin(), out.begin() + std::ssize(kept), kept);
    CHECK(RESULT_OF(reduce, view) == words{sum});
    CHECK(RESULT_OF(reduce, view, 2U, ramjet::maximum<>{}) ==
          words{std::accumulate(kept.begin(), kept.end(), 2U, ramjet::maximum<>{})});
    CHECK(RESULT_OF(all_of, view, is_odd{}) == words{1});
    CHECK(RESULT_OF(count_if, v | views::take(n) | views::filter(is_odd{}), is_odd{}) == words{std::ssize(kept)});

    async::for_each(device, front | views::filter(is_odd{}), add_one{});
    async::transform(device, front, out, triple{});
    CHECK_SAME(out.begin(), out.begin() + n, tabulated(n, [&](i64 i) { return 3 * (items[i] + items[i] % 2); }));
    CHECK(v.back() == items.back());
  }
  device_vector<u32> v(3), shorter(2);
  CHECK_THROWS_AS(async::transform(device, v, shorter, triple{}), std::invalid_argument);
}

TEST_CASE("merges, set operations and searches for many values stop at counts on the device") {
  const i64 many = small_sizes().back();
  for (const auto& [n, m, spare] :
       {std::array<i64, 3>{0, 0, 0}, {0, 0, many}, {0, 33, 1}, {33, 0, many}, {many, 257, many}}) {
    CAPTURE(n, m, spare);
    auto a = sorted_items<u32>(n, spare, 1), b = sorted_items<u32>(m, spare, 2);
    check_merge(a, b, ramjet::less<>{});
    check_union(a, b);
    check_searches(a, b);
  }
}

#if !defined(__CUDACC__) || defined(RAMJET_LONG_TESTS)  // their sorts are slow to build
TEST_CASE("an algorithm of another header has its async forms, also on ranges") {
  const device_vector<u32> keys{7, 2, 7, 9}, values{1, 2, 3, 4};
  const device_vector<int> count(1, 3);
  device_vector<u32> groups(4, 0), sums(4, 0);
  CHECK(RESULT_OF(group_reduce, async::take(keys, count.data()), values, groups, sums) == words{2});
  CHECK_SAME(sums, std::vector<u32>{2, 4, 0, 0});
}

TEST_CASE("top_k stops at a count on the device, and says how many items it wrote") {
  for (const i64 n : small_sizes()) {
    CAPTURE(n);
    partly_filled<u32> keys(random_items<u32>(n, 1, 500), 9000, UINT32_MAX);
    for (const i64 k : {0, 50, 5000, 40000}) check_top_k(keys, k, ramjet::greater<>{});
  }
}
#endif
