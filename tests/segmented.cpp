#include <ramjet/segmented.h>

#include <bit>
#include <cmath>

#include "support/intervals.h"
#include "support/segments.h"

using ramjet::device_vector;

namespace {

constexpr int many = on_gpu ? 1'200'000 : 40'000, some = on_gpu ? 100'000 : 20'000, few = on_gpu ? 6000 : 3000;

struct times_three {
  RAMJET_HOST_DEVICE i64 operator()(i64 i) const { return 3 * i; }
};

struct record_visit {
  const int* offsets;
  i64* visits;

  RAMJET_HOST_DEVICE void operator()(i64 segment, i64 rank) const {
    visits[offsets[segment] + rank] += 1 + (segment << 32) + rank;
  }
};

template <class T>
void check_sums(const layout& shape, T init) {
  CAPTURE(shape.name);
  const auto items = random_items<T>(shape.items());
  const device_vector<T> in = items;
  const device_vector<int> offsets = shape.offsets;

  device_vector<T> totals(shape.offsets.size() - 1, items[0]);
  CHECK(ramjet::segmented_reduce(in.begin(), offsets.begin(), offsets.end(), totals.begin(), init) == totals.end());
  CHECK_SAME(totals, totals_of(items, shape, init, std::plus<T>{}));

  auto expected = items;
  shape.for_each([&](int begin, int end) {
    std::exclusive_scan(items.begin() + begin, items.begin() + end, expected.begin() + begin, init, std::plus<T>{});
  });
  device_vector<T> out = in;
  ramjet::segmented_exclusive_scan(out.begin(), offsets.begin(), offsets.end(), out.begin(), init, std::plus<T>{});
  CHECK_SAME(out, expected);
}

template <class Key, class Compare>
void check_sort_by_key(const layout& shape, const std::vector<Key>& keys, Compare less) {
  CAPTURE(shape.name);
  device_vector<Key> sorted_keys = keys;
  device_vector<int> values = positions(shape.items());
  const device_vector<int> offsets = shape.offsets;
  ramjet::segmented_sort_by_key(sorted_keys.begin(), offsets.begin(), offsets.end(), values.begin(), less);
  const auto order = order_of(keys, shape, less);
  CHECK_SAME(values, order);
  CHECK_SAME(sorted_keys, gathered(keys, order));
}

}  // namespace

TEST_CASE("the segmented algorithms on a small example") {
  const device_vector<u32> items{5, 1, 4, 9, 2, 7};
  const device_vector<int> offsets{0, 3, 3, 4, 6};
  device_vector<u32> out(6);
  const auto end = ramjet::segmented_reduce(items.begin(), offsets.begin(), offsets.end(), out.begin());
  CHECK_SAME(out.begin(), end, std::vector<u32>{10, 0, 9, 9});
  ramjet::segmented_inclusive_scan(items.begin(), offsets.begin(), offsets.end(), out.begin());
  CHECK_SAME(out, std::vector<u32>{5, 6, 10, 9, 2, 9});
  ramjet::segmented_exclusive_scan(ramjet::device, items.begin(), offsets.begin(), offsets.end(), out.begin());
  CHECK_SAME(out, std::vector<u32>{0, 5, 6, 0, 0, 2});
  CHECK(ramjet::segmented_reduce(items.begin(), offsets.end(), offsets.end(), out.begin()) == out.begin());
}

TEST_CASE("segmented sums and scans in place agree with plain loops") {
  for (const layout& shape : layouts(many)) check_sums<u32>(shape, 7);
  for (const layout& shape : layouts(some)) check_sums<u8>(shape, 7);
}

TEST_CASE("segmented sums take large values that do not commute and have no default constructor") {
  for (const layout& shape : layouts(some)) check_sums(shape, affine<3>(1));
  for (const layout& shape : layouts(some)) check_sums(shape, affine<33>(1));
  for (const layout& shape : layouts(few)) check_sums(shape, affine<64>(1));
  for (const layout& shape : layouts(few)) check_sums(shape, affine<256>(1));
}

TEST_CASE("a segmented scan takes wide values through iterators that are not contiguous") {
  for (const layout& shape : layouts(few)) {
    CAPTURE(shape.name);
    const auto items = random_items<affine<20>>(shape.items());
    auto expected = items;
    shape.for_each([&](int begin, int end) {
      std::partial_sum(items.begin() + begin, items.begin() + end, expected.begin() + begin);
    });
    const device_vector<int> offsets = shape.offsets;
    device_vector<affine<20>> v(items.rbegin(), items.rend());
    ramjet::segmented_inclusive_scan(v.rbegin(), offsets.begin(), offsets.end(), v.rbegin());
    CHECK_SAME(v.rbegin(), v.rend(), expected);
  }
}

TEST_CASE("a segmented scan gives its operator only neighbours, in order") {
  const stray_flag stray;
  for (const layout& shape : layouts(some)) {
    CAPTURE(shape.name);
    std::vector<interval> expected(static_cast<std::size_t>(shape.items()));
    shape.for_each([&](int begin, int end) {
      for (int i = begin; i < end; ++i) expected.data()[i] = {begin, i + 1};
    });
    const device_vector<i64> offsets = shape.offsets;
    device_vector<interval> out(expected.size());
    ramjet::segmented_inclusive_scan(unit_intervals(0), offsets.begin(), offsets.end(), out.begin(), stray.join());
    CHECK_SAME(out, expected);
  }
  CHECK_FALSE(stray.raised());
}

TEST_CASE("offsets may be computed") {
  const auto offsets = ramjet::make_transform_iterator(ramjet::make_counting_iterator<i64>(2), times_three{});
  device_vector<i64> sums(1000);
  ramjet::segmented_reduce(ramjet::make_counting_iterator(0), offsets, offsets + 1001, sums.begin(), i64{0});
  CHECK_SAME(sums, tabulated(1000, [](i64 s) { return 9 * (s + 2) + 3; }));
}

TEST_CASE("floating-point segmented sums have the same bits on every run") {
  const layout shape = laid_out("long", 40, [](u64 s) { return mix(s) % (many / 20); });
  const device_vector<int> offsets = shape.offsets;
  const device_vector<float> items = tabulated(shape.items(), [](i64 i) {
    return std::ldexp(static_cast<float>(mix(static_cast<u64>(i)) % 2001) - 1000, static_cast<int>(i % 23));
  });
  const auto results = [&] {
    device_vector<float> out(items.size() + 40);
    ramjet::segmented_inclusive_scan(items.begin(), offsets.begin(), offsets.end(), out.begin());
    ramjet::segmented_reduce(items.begin(), offsets.begin(), offsets.end(), out.end() - 40);
    return out;
  };
  const auto first = results();
  for (int run = 0; run < 10; ++run) CHECK((results() == first));
}

TEST_CASE("segmented_sort sorts each segment") {
  for (const layout& shape : layouts(some)) {
    CAPTURE(shape.name);
    const auto keys = random_items<u32>(shape.items());
    const device_vector<int> offsets = shape.offsets;
    device_vector<u32> out = keys;
    ramjet::segmented_sort(out.begin(), offsets.begin(), offsets.end());
    CHECK_SAME(out, gathered(keys, order_of(keys, shape)));
  }
}

TEST_CASE("segmented_sort_by_key is stable, for small and large keys") {
  for (const layout& shape : layouts(some))
    check_sort_by_key(shape, random_items<u16>(shape.items(), 2, 1000), coarse_less{});
  for (const layout& shape : layouts(few))
    check_sort_by_key(shape, random_items<affine<64>>(shape.items()), std::less<>{});
}

TEST_CASE("the segmented sorts order NaNs and zeros as the plain ones do") {
  const layout shape = laid_out("short and long", 3, [](u64 s) { return 5 + 4000 * s * s; });
  const float special[] = {NAN, -NAN, 0.F, -0.F, 1.F, -INFINITY};
  const auto keys = gathered(std::vector(special, special + 6), random_items<int>(shape.items(), 1, 6));
  const auto order = order_of(keys, shape, [](float a, float b) { return std::isnan(a) ? !std::isnan(b) : a > b; });
  device_vector<float> out = keys;
  const device_vector<int> offsets = shape.offsets;
  ramjet::segmented_sort(out.begin(), offsets.begin(), offsets.end(), ramjet::greater<float>{});
  const auto same_bits = [](float a, float b) { return std::bit_cast<u32>(a) == std::bit_cast<u32>(b); };
  CHECK(std::ranges::equal(to_host(out.begin(), out.end()), gathered(keys, order), same_bits));
}

TEST_CASE("for_each_in_segments visits each item once, and expand repeats each value") {
  for (const layout& shape : layouts(many)) {
    CAPTURE(shape.name);
    const auto values = random_items<u16>(shape.segments());
    std::vector<i64> expected(static_cast<std::size_t>(shape.items()));
    std::vector<unsigned> counts;
    std::vector<u16> repeated;
    shape.for_each([&](int begin, int end) {
      for (int i = begin; i < end; ++i) expected.data()[i] = 1 + (std::ssize(counts) << 32) + (i - begin);
      repeated.insert(repeated.end(), static_cast<std::size_t>(end - begin), values[counts.size()]);
      counts.push_back(static_cast<unsigned>(end - begin));
    });

    const device_vector<int> offsets = shape.offsets;
    device_vector<i64> visits(expected.size());
    ramjet::for_each_in_segments(offsets.begin(), offsets.end(),
                                 record_visit{offsets.data().get(), visits.data().get()});
    CHECK_SAME(visits, expected);

    const device_vector<unsigned> how_many = counts;
    const device_vector<u16> what = values;
    device_vector<u16> out(repeated.size());
    CHECK(ramjet::expand(how_many.begin(), how_many.end(), what.begin(), out.begin()) == out.end());
    CHECK_SAME(out, repeated);
  }
}
