#include <ramjet/iterator/reverse_iterator.h>
#include <ramjet/iterator/zip_iterator.h>
#include <ramjet/sort.h>

#include <atomic>
#include <bit>
#include <cmath>
#include <forward_list>
#include <limits>

#include "support/limited_memory.h"
#include "support/ordering.h"

using ramjet::device_vector;

namespace {

/// `reference` is the order that `less` should give.
template <class Key, class Value, class Compare, class Reference>
void check_by_key(const std::vector<Key>& keys, const std::vector<Value>& values, Compare less, Reference reference) {
  const auto order = sorted(positions(std::ssize(keys)), by_key_in(keys, reference));
  device_vector<Key> k = keys;
  device_vector<Value> v = values;
  ramjet::stable_sort_by_key(k.begin(), k.end(), v.begin(), less);
  CHECK_SAME(k, gathered(keys, order));
  CHECK_SAME(v, gathered(values, order));
}

struct by_table {
  const u32* keys;
  RAMJET_HOST_DEVICE bool operator()(int a, int b) const { return keys[a] < keys[b]; }
};

template <class Bits, class Float>
std::vector<Bits> patterns(const std::vector<Float>& numbers) {
  return tabulated(std::ssize(numbers), [&](i64 i) { return std::bit_cast<Bits>(numbers.data()[i]); });
}

/// Zeros, infinities and the smallest numbers of either sign, NaNs at both ends of their range, and any others.
template <class Float, class Bits>
std::vector<Float> awkward_numbers(i64 n) {
  constexpr Bits sign = ~(~Bits{0} >> 1), infinity = std::bit_cast<Bits>(std::numeric_limits<Float>::infinity());
  return tabulated(n, [](i64 i) {
    const u64 draw = mix(static_cast<u64>(i));
    const Bits choices[] = {0, 1, infinity, infinity + 1, ~sign, static_cast<Bits>(mix(draw))};
    return std::bit_cast<Float>(choices[draw / 2 % 6] ^ (draw % 2 ? sign : 0));
  });
}

#ifndef __CUDACC__
struct counted {
  static inline std::atomic<int> alive = 0;
  std::string text;

  explicit counted(u64 x) : text(std::to_string(x) + " is too long for a short string") { ++alive; }
  counted(const counted& other) : text(other.text) { ++alive; }
  counted(counted&& other) noexcept : text(std::move(other.text)) { ++alive; }
  counted& operator=(const counted&) = default;
  counted& operator=(counted&&) = default;
  ~counted() { --alive; }
  bool operator==(const counted&) const = default;
  bool operator<(const counted& other) const { return text < other.text; }
};
#endif

struct watching_policy : ramjet::host_execution_policy<watching_policy> {
  int sorts = 0;
};
template <class Iterator, class Compare>
void stable_sort(watching_policy& exec, Iterator /*first*/, Iterator /*last*/, Compare /*less*/) {
  ++exec.sorts;
}

}  // namespace

TEMPLATE_TEST_CASE("integers sort up and down", "", u8, i64) {
  for (const i64 n : sort_sizes()) {
    for (const u64 limit : {0, 1, 70000}) {
      CAPTURE(n, limit);
      const auto items = random_items<TestType>(n, 1, limit);
      const auto expected = sorted(items);
      device_vector<TestType> v = items;
      ramjet::sort(v.begin(), v.end());
      CHECK_SAME(v, expected);
      v = items;
      ramjet::stable_sort(v.begin(), v.end(), std::greater<>{});
      CHECK_SAME(v.rbegin(), v.rend(), expected);
      v = items;
      ramjet::sort(v.rbegin(), v.rend());
      CHECK_SAME(v.rbegin(), v.rend(), expected);
    }
  }
}

TEST_CASE("sorts by key are stable") {
  for (const i64 n : sort_sizes()) {
    CAPTURE(n);
    const auto keys = random_items<u32>(n, 1, 3000);
    check_by_key(keys, positions(n), ramjet::less<u32>{}, std::less<>{});
    check_by_key(keys, positions(n), coarse_less{}, coarse_less{});
  }
}

TEST_CASE("sorts of numbers are right and stable on every route that the spread of their keys can choose") {
  const auto magnitude = [](u64 i) { return mix(i) >> 1 >> mix(~i) % 63; };
  const std::function<u64(u64)> shapes[] = {
      mix,
      magnitude,                                                                 // crowded at one end
      [&](u64 i) { return i % 2 ? magnitude(i) : -magnitude(i); },               // and in the middle
      [](u64 i) { return mix(mix(i) % 20) + mix(~i) % 100'000; },                // in clumps
      [](u64 i) { return mix(mix(i) % 1000 >> mix(~i) % 12); },                  // repeated, one of them very often
      [](u64 i) { return mix(i) & 0x3f00'0000'3f00'03ff; },                      // in fields, with gaps between
      [](u64 i) { return (mix(i) % 30 - 15) * 8 + 5; },                          // few, with low bits in common
      [](u64 i) { return mix(i) % 5000 - 2500; },                                // more than a split has buckets
      [](u64 i) { return i % 37 == 36 ? mix(i) % i * 100'003 : i * 100'003; }};  // nearly sorted
  for (const auto& shape : shapes) {
    for (const i64 n : {50, 150, 700, 9001, 70001}) {
      CAPTURE(&shape - shapes, n);
      const auto wide = tabulated(n, [&](i64 i) { return static_cast<i64>(shape(static_cast<u64>(i))); });
      const auto expected = sorted(wide);
      device_vector<i64> v = wide;
      ramjet::sort(v.begin(), v.end());
      CHECK_SAME(v, expected);
      v = wide;
      ramjet::stable_sort(v.begin(), v.end(), std::greater<>{});
      CHECK_SAME(v.rbegin(), v.rend(), expected);
      check_by_key(std::vector<u32>(wide.begin(), wide.end()), positions(n), ramjet::less<u32>{}, std::less<>{});
    }
  }
}

#ifdef __CUDACC__
TEST_CASE("a sort needs only an eighth of the input as scratch memory, and with less it throws") {
  constexpr i64 n = 2'000'003;
  const std::function<u32(i64)> shapes[] = {[](i64 i) { return static_cast<u32>(mix(static_cast<u64>(i)) % 3000); },
                                            [](i64 i) { return mix(static_cast<u64>(i)) % 8 == 0 ? 0U : 16U; },
                                            [](i64 i) { return static_cast<u32>((n - i) * 2999 / n); },
                                            [](i64 i) { return static_cast<u32>(i * 2999 / n); }};
  const device_vector<int> places = positions(n);
  for (const auto& shape : shapes) {
    const device_vector<u32> input = tabulated(n, shape);
    const auto check = [&](auto less) {
      device_vector<u32> keys = input, expected_keys = input;
      device_vector<int> values = places, expected_values = places;
      limited_memory too_little(static_cast<std::size_t>(n / 2)), eighth(static_cast<std::size_t>(n));
      CHECK_THROWS_AS(
          ramjet::sort_by_key(ramjet::cuda::par(too_little), keys.begin(), keys.end(), values.begin(), less),
          std::bad_alloc);
      CHECK((keys == input && values == places && too_little.held == 0));
      ramjet::sort_by_key(ramjet::cuda::par(eighth), keys.begin(), keys.end(), values.begin(), less);
      ramjet::sort_by_key(expected_keys.begin(), expected_keys.end(), expected_values.begin(), less);
      CHECK((keys == expected_keys && values == expected_values && eighth.held == 0));

      for (const i64 bytes_each : {2, 5}) {  // with more, the slabs are fewer
        limited_memory more(static_cast<std::size_t>(bytes_each * n));
        keys = input;
        values = places;
        ramjet::sort_by_key(ramjet::cuda::par(more), keys.begin(), keys.end(), values.begin(), less);
        CHECK((keys == expected_keys && values == expected_values && more.held == 0));
      }
    };
    check(ramjet::less<u32>{});
    check(coarse_less{});
  }
}
#endif

TEST_CASE("a comparison sort of many tiles is stable") {
  const i64 n = sizes().back();
  constexpr i64 step = 1000003;  // a prime, so the multiples are a permutation
  const auto keys = tabulated(n, [=](i64 i) { return static_cast<u32>(i * step % n); });
  auto expected = keys, filled = std::vector<u32>(keys.size() / 16 + 1);
  for (const u32 key : keys) expected[key / 16 * 16 + filled[key / 16]++] = key;
  device_vector<u32> v = keys;
  ramjet::stable_sort(v.begin(), v.end(), coarse_less{});
  CHECK_SAME(v, expected);
}

TEMPLATE_TEST_CASE("zeros tie, and NaNs tie above all numbers and keep their bits", "", float, double) {
  using bits = std::conditional_t<sizeof(TestType) == 4, u32, u64>;
  const auto below = [](TestType a, TestType b) { return std::isnan(b) ? !std::isnan(a) : a < b; };
  for (const i64 n : {4, 33, 300, 4000, 100000}) {
    CAPTURE(n);
    const auto keys = awkward_numbers<TestType, bits>(n);
    device_vector<TestType> k = keys;
    ramjet::stable_sort(k.begin(), k.end());
    CHECK_SAME(patterns<bits>(to_host(k.begin(), k.end())), patterns<bits>(sorted(keys, below)));

    const auto order = sorted(positions(n), by_key_in(keys, [&](TestType a, TestType b) { return below(b, a); }));
    device_vector<int> v = positions(n);
    k = keys;
    ramjet::sort_by_key(k.begin(), k.end(), v.begin(), ramjet::greater<TestType>{});
    CHECK_SAME(patterns<bits>(to_host(k.begin(), k.end())), patterns<bits>(gathered(keys, order)));
    CHECK_SAME(v, order);
  }
}

TEMPLATE_TEST_CASE("sorts take structs without a default constructor", "", affine<3>, affine<256>) {
  for (const i64 n : small_sizes()) {
    CAPTURE(n);
    const auto items = random_items<TestType>(n);
    device_vector<TestType> v = items;
    ramjet::stable_sort(v.begin(), v.end());
    CHECK_SAME(v, sorted(items));
    check_by_key(random_items<u32>(n, 2, 100), items, ramjet::less<>{}, std::less<>{});
  }
}

TEST_CASE("wide keys take narrow and wide values along, also through iterators that are not contiguous") {
  for (const i64 n : small_sizes()) {
    CAPTURE(n);
    const auto keys = random_items<affine<33>>(n);
    check_by_key(keys, positions(n), ramjet::less<>{}, std::less<>{});

    const auto values = random_items<affine<50>>(n, 2);
    const auto order = sorted(positions(n), by_key_in(keys));
    device_vector<affine<33>> k(keys.rbegin(), keys.rend());
    device_vector<affine<50>> v(values.rbegin(), values.rend());
    ramjet::stable_sort_by_key(k.rbegin(), k.rend(), v.rbegin());
    CHECK_SAME(k.rbegin(), k.rend(), gathered(keys, order));
    CHECK_SAME(v.rbegin(), v.rend(), gathered(values, order));
  }
}

TEST_CASE("positions sort stably by a comparison that looks their keys up") {
  for (const i64 n : {4097, 6143, 6144, 12289, 62500, 98305, 300001}) {
    CAPTURE(n);
    const auto keys = random_items<u32>(n, 1, 3000);
    const device_vector<u32> table = keys;
    device_vector<int> order = positions(n);
    ramjet::stable_sort(order.begin(), order.end(), by_table{ramjet::raw_pointer_cast(table.data())});
    CHECK_SAME(order, sorted(positions(n), by_key_in(keys)));
  }
}

TEST_CASE("sorts take zips as keys and as values") {
  for (const i64 n : {0, 5, 1025, 40001}) {
    CAPTURE(n);
    const auto rows = random_items<u32>(n, 1, 50), columns = random_items<u32>(n, 2, 50);
    device_vector<u32> r = rows, c = columns;
    device_vector<int> p = positions(n);
    const auto cells = ramjet::make_zip_iterator(r.begin(), c.begin());
    ramjet::stable_sort_by_key(cells, cells + n, p.begin());
    const auto order = sorted(sorted(positions(n), by_key_in(columns)), by_key_in(rows));
    CHECK_SAME(p, order);
    CHECK_SAME(r, gathered(rows, order));
    CHECK_SAME(c, gathered(columns, order));

    ramjet::stable_sort_by_key(c.begin(), c.end(), ramjet::make_zip_iterator(r.begin(), p.begin()));
    const auto transposed = sorted(order, by_key_in(columns));
    CHECK_SAME(p, transposed);
    CHECK_SAME(r, gathered(rows, transposed));
  }
}

TEST_CASE("tuples of numbers sort member by member, with the order of zeros and NaNs") {
  using key = ramjet::tuple<float, std::int8_t>;
  const auto rank = [](const key& k) {
    const bool nan = std::isnan(ramjet::get<0>(k));
    return std::tuple(nan, nan ? 0 : ramjet::get<0>(k), ramjet::get<1>(k));
  };
  for (const i64 n : {4, 300, 40001}) {
    CAPTURE(n);
    const auto majors = awkward_numbers<float, u32>(n);
    const auto keys = tabulated(n, [&](i64 i) { return key(majors.data()[i], static_cast<std::int8_t>(i % 3 - 1)); });
    device_vector<key> k = keys;
    device_vector<int> v = positions(n);
    ramjet::stable_sort_by_key(k.begin(), k.end(), v.begin(), ramjet::greater<>{});
    CHECK_SAME(v, sorted(positions(n), by_key_in(keys, [&](const key& a, const key& b) { return rank(b) < rank(a); })));
  }
}

TEST_CASE("is_sorted_until finds the first item out of order") {
  for (const i64 n : sizes()) {
    CAPTURE(n);
    device_vector<u32> v = runs(n, 3);
    CHECK(ramjet::is_sorted(v.begin(), v.end()));
    if (n < 4) continue;
    for (const i64 at : {n - 1, n / 2, i64{1}}) {
      v[static_cast<std::size_t>(at - 1)] = UINT32_MAX;
      CHECK(ramjet::is_sorted_until(v.begin(), v.end()) - v.begin() == at);
    }
    CHECK_FALSE(ramjet::is_sorted(v.begin(), v.end(), coarse_less{}));
  }
  const std::forward_list<int> list{1, 2, 2, 1};
  CHECK(ramjet::is_sorted_until(ramjet::host, list.begin(), list.end()) == std::next(list.begin(), 3));
}

#ifndef __CUDACC__
TEST_CASE("CPU sorts balance constructions and destructions") {
  for (const i64 n : {20, 17000}) {
    const auto items = random_items<counted>(n, 1, 5000);
    auto keys = items, values = items;
    auto numbers = random_items<int>(n);
    const auto order = sorted(positions(n), by_key_in(numbers));
    ramjet::sort(ramjet::device, keys.begin(), keys.end());
    ramjet::sort_by_key(ramjet::device, numbers.begin(), numbers.end(), values.begin());
    CHECK_SAME(keys, sorted(items));
    CHECK_SAME(values, gathered(items, order));
  }
  CHECK(counted::alive == 0);
}
#endif

TEST_CASE("sort reaches a policy's own stable_sort") {
  watching_policy exec;
  int items[] = {2, 1};
  ramjet::sort(exec, items, items + 2);
  CHECK(exec.sorts == 1);
}

#ifdef __CUDACC__
TEST_CASE("a sort neither reports nor clears someone else's error") {
  const auto items = random_items<i64>(100000);
  device_vector<i64> v = items;
  CHECK(cudaSetDevice(99) != cudaSuccess);
  ramjet::sort(v.begin(), v.end());
  CHECK(cudaGetLastError() == cudaErrorInvalidDevice);
  CHECK_SAME(v, sorted(items));
}
#endif
