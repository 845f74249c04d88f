// One order: what `sort` leaves is sorted for every other algorithm, at every length. The model works on bits alone, so
// that this file means the same under --use_fast_math and -ffast-math.
#include "support/ordering.h"

#include <ramjet/binary_search.h>
#include <ramjet/extrema.h>
#include <ramjet/iterator/zip_iterator.h>
#include <ramjet/merge.h>
#include <ramjet/ranges/reduce.h>
#include <ramjet/ranges/search.h>
#include <ramjet/segmented.h>
#include <ramjet/set_operations.h>
#include <ramjet/sort.h>
#include <ramjet/top_k.h>

#include <bit>
#include <cstring>

namespace {

constexpr u32 sign = 0x80000000, infinity = 0x7f800000, least_normal = 0x00800000;

/// A float's place in the order.
i64 place(u32 bits) {
  const i64 size = bits & ~sign;
  return size > infinity ? i64{infinity} + 1 : (bits & sign) != 0 ? -size : size;
}

/// The bits of NaNs, zeros, infinities, subnormals and other floats, of both signs, with repeats.
std::vector<u32> awkward_floats(i64 n, u64 seed) {
  return tabulated(n, [=](i64 i) {
    const u64 bits = mix(static_cast<u64>(i) + (seed << 40));
    const auto some = static_cast<u32>((bits >> 32) % static_cast<u64>(n / 8 + 2));
    const u32 sizes[] = {
        0, infinity, infinity + 0x400000 + some, 1 + some, 1 + some, least_normal + some, 0x3f800000 + some};
    return sizes[bits % 7] | ((bits & 256) != 0 ? sign : 0);
  });
}

ramjet::device_vector<float> as_floats(const std::vector<u32>& bits) {
  std::vector<float> numbers(bits.size());
  std::memcpy(numbers.data(), bits.data(), bits.size() * sizeof(float));
  return {numbers.begin(), numbers.end()};
}

template <class Iterator>
std::vector<u32> as_bits(Iterator first, Iterator last) {
  const ramjet::host_vector<float> numbers(first, last);
  std::vector<u32> bits(numbers.size());
  if (!bits.empty()) std::memcpy(bits.data(), numbers.data(), bits.size() * sizeof(float));
  return bits;
}

template <class Compare>
bool goes_before(u32 a, u32 b) {
  return Compare{}(0, 1) ? place(a) < place(b) : place(b) < place(a);
}

/// What `algorithm(a, a_end, b, b_end, out, less)` writes.
template <class Compare, class Algorithm>
std::vector<u32> combined(const std::vector<u32>& a, const std::vector<u32>& b, Algorithm algorithm) {
  std::vector<u32> out;
  algorithm(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(out), goes_before<Compare>);
  return out;
}

std::vector<i64> lengths() { return {3, 1000, 6000, on_gpu ? 300'007 : 20'011}; }

}  // namespace

TEMPLATE_TEST_CASE("sorts, selections and extrema of floats have one order", "", ramjet::less<float>,
                   ramjet::greater<>) {
  const TestType less;
  const auto before = goes_before<TestType>;
  for (const i64 n : lengths()) {
    CAPTURE(n);
    const auto bits = awkward_floats(n, 1), expected = sorted(bits, before);
    auto items = as_floats(bits);

    const auto [smallest, largest] = ramjet::minmax_element(items.begin(), items.end(), less);
    CHECK(smallest - items.begin() == std::min_element(bits.begin(), bits.end(), before) - bits.begin());
    CHECK(largest - items.begin() == std::max_element(bits.begin(), bits.end(), before) - bits.begin());
    CHECK(place(std::bit_cast<u32>(ramjet::ranges::min(items, less))) == place(expected.front()));
    CHECK(ramjet::is_sorted_until(items.begin(), items.end(), less) - items.begin() ==
          std::is_sorted_until(bits.begin(), bits.end(), before) - bits.begin());

    const i64 k = n * 2 / 5;  // among the subnormals
    ramjet::device_vector<float> best(k);
    ramjet::top_k(items.begin(), items.end(), k, best.begin(), less);
    CHECK(as_bits(best.begin(), best.end()) == std::vector(expected.begin(), expected.begin() + k));

    ramjet::nth_element(items.begin(), items.begin() + k, items.end(), less);
    CHECK(place(as_bits(items.begin() + k, items.begin() + k + 1)[0]) == place(expected.data()[k]));

    items = as_floats(bits);
    const ramjet::device_vector<i64> offsets{0, n};
    ramjet::segmented_sort(items.begin(), offsets.begin(), offsets.end(), less);
    CHECK(as_bits(items.begin(), items.end()) == expected);

    items = as_floats(bits);
    ramjet::sort(items.begin(), items.end(), less);
    CHECK(as_bits(items.begin(), items.end()) == expected);
    CHECK(ramjet::is_sorted(items.begin(), items.end(), less));
  }
}

TEMPLATE_TEST_CASE("merges, set operations and searches of floats have the order of sort", "", ramjet::less<float>,
                   ramjet::greater<>) {
  const TestType less;
  const auto before = goes_before<TestType>;
  for (const i64 n : lengths()) {
    CAPTURE(n);
    const auto a = sorted(awkward_floats(n, 1), before), b = sorted(awkward_floats(n / 2, 2), before);
    const auto x = as_floats(a), y = as_floats(b);
    ramjet::device_vector<float> out(x.size() + y.size());

    CHECK(as_bits(out.begin(), ramjet::merge(x.begin(), x.end(), y.begin(), y.end(), out.begin(), less)) ==
          combined<TestType>(a, b, [](auto... arguments) { std::merge(arguments...); }));
    CHECK(as_bits(out.begin(), ramjet::set_intersection(x.begin(), x.end(), y.begin(), y.end(), out.begin(), less)) ==
          combined<TestType>(a, b, [](auto... arguments) { std::set_intersection(arguments...); }));

    const auto needles = awkward_floats(n, 3);
    const auto sought = as_floats(needles);
    ramjet::device_vector<i64> found(n);
    ramjet::lower_bound(x.begin(), x.end(), sought.begin(), sought.end(), found.begin(), less);
    CHECK_SAME(found, tabulated(n, [&](i64 i) -> i64 {
                 return std::lower_bound(a.begin(), a.end(), needles.data()[i], before) - a.begin();
               }));
  }
}

TEST_CASE("the order holds by default, by key, between types and in tuples") {
  constexpr u32 one = 0x3f800000, two = 0x40000000, nan = 0x7fc00000;
  const auto items = as_floats({0, 1, 2, one, two, nan});
  const auto first = items.begin(), last = items.end();
  const double smallest_float = 0x1p-149;

  CHECK(!ramjet::binary_search(first, last, 99.F));
  CHECK(!ramjet::binary_search(first, last, 99));
  CHECK(!ramjet::ranges::binary_search(items, 99.0));
  CHECK(ramjet::upper_bound(first, last, 2.0) - first == 5);
  CHECK(ramjet::equal_range(first, last, smallest_float) == ramjet::make_pair(first + 1, first + 2));
  CHECK(ramjet::max_element(first, last) - first == 5);
  CHECK(ramjet::max_element(first, last, std::less<double>{}) - first == 5);

  const auto other = as_floats({nan});
  const ramjet::device_vector<int> values{0, 1, 2, 3, 4, 5, 6};
  ramjet::device_vector<float> keys(7);
  ramjet::device_vector<int> merged(7);
  ramjet::merge_by_key(other.begin(), other.end(), first, last, values.begin() + 6, values.begin(), keys.begin(),
                       merged.begin());
  CHECK_SAME(merged, std::vector{0, 1, 2, 3, 4, 6, 5});

  const auto rows = ramjet::make_zip_iterator(keys.begin(), merged.begin());
  CHECK(ramjet::is_sorted_until(rows, rows + 7) - rows == 6);  // the NaNs tie, so 6 and 5 decide
  CHECK(ramjet::lower_bound(rows, rows + 6, ramjet::make_tuple(99.0, 0)) - rows == 5);
}

TEST_CASE("the order holds in tuples of tuples, and in the standard's pairs") {
  constexpr u32 one = 0x3f800000, nan = 0x7fc00000;
  auto keys = as_floats({one, nan, 2, nan, 1, 0});
  ramjet::device_vector<int> places{0, 1, 2, 3, 4, 5}, zeros(6);
  std::vector<std::pair<float, int>> pairs;
  for (const float key : to_host(keys.begin(), keys.end())) pairs.emplace_back(key, pairs.size());
  const std::vector expected{5, 4, 2, 0, 1, 3};

  const auto rows = ramjet::make_zip_iterator(ramjet::make_zip_iterator(keys.begin(), places.begin()), zeros.begin());
  ramjet::sort(rows, rows + 6);
  CHECK_SAME(places, expected);

  ramjet::sort(pairs.begin(), pairs.end());
  CHECK(std::ranges::equal(pairs, expected, {}, &std::pair<float, int>::second));
}
