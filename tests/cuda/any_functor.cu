// What the single-pass kernels promise to a functor that may be costly, and each way in which they load its items.
#include <ramjet/async.h>
#include <ramjet/iterator/counting_iterator.h>
#include <ramjet/iterator/transform_iterator.h>
#include <ramjet/iterator/transform_output_iterator.h>
#include <ramjet/iterator/zip_iterator.h>

#include "support/testing.h"

using ramjet::device_vector;

namespace {

struct counting_sum {
  unsigned long long* calls;

  __device__ u32 operator()(u32 a, u32 b) const {
    atomicAdd(calls, 1ULL);
    return a + b;
  }
};

/// Notes who is given each row: the block, and the thread in it.
struct sign_row {
  u32* blocks;
  u32* threads;

  __device__ bool operator()(u32 row) const {
    blocks[row] = blockIdx.x;
    threads[row] = threadIdx.x;
    return false;
  }
};

/// `+` keeps the first byte of its left operand and the second of its right, and adds the rest. It can lie at any
/// address.
template <int Bytes>
struct digits {
  u8 first, last, sums[Bytes - 2];

  RAMJET_HOST_DEVICE explicit digits(u64 seed) : first(static_cast<u8>(seed)), last(static_cast<u8>(seed >> 8)) {
    for (u8& each : sums) each = static_cast<u8>(seed = mix(seed));
  }
  RAMJET_HOST_DEVICE friend digits operator+(digits a, const digits& b) {
    a.last = b.last;
    for (int i = 0; i < Bytes - 2; ++i) a.sums[i] = static_cast<u8>(a.sums[i] + b.sums[i]);
    return a;
  }
  friend bool operator==(const digits&, const digits&) = default;
};

template <class T>
struct from_value {
  RAMJET_HOST_DEVICE T operator()(u32 x) const { return T(x); }
};
template <class T>
struct from_reference {
  RAMJET_HOST_DEVICE T operator()(const u32& x) const { return T(x); }
};
template <class T>
struct from_row {
  RAMJET_HOST_DEVICE T operator()(ramjet::tuple<u32, u8, i64> row) const {
    return T(ramjet::get<0>(row) + ramjet::get<1>(row) + static_cast<u64>(ramjet::get<2>(row)));
  }
};
struct point {
  u32 x, y, z;
};
template <class T>
struct from_point {
  RAMJET_HOST_DEVICE T operator()(point p) const { return T(p.y); }
};
template <class T>
struct from_index {
  const u32* words;
  RAMJET_HOST_DEVICE T operator()(i64 i) const { return T(words[i]); }
};
struct unchanged {
  template <class T>
  RAMJET_HOST_DEVICE T operator()(const T& x) const {
    return x;
  }
};

/// Short, then runs of one piece, and then runs of several.
std::vector<i64> lengths(std::size_t item_bytes) {
  return {1,    31,    129,
          1025, 70001, static_cast<i64>((std::size_t{80} << 20) / std::max<std::size_t>(item_bytes, 8)) + 3};
}

}  // namespace

TEST_CASE("a reduction calls its operator once for each item, and a scan about twice") {
  for (const i64 n : {i64{1}, i64{1000}, i64{70001}, i64{4'300'003}}) {
    CAPTURE(n);
    device_vector<u32> items(static_cast<std::size_t>(n), 1);
    device_vector<unsigned long long> calls(2);
    CHECK(ramjet::reduce(items.begin(), items.end(), 0U, counting_sum{calls.data().get()}) == n);
    CHECK(calls[0] == static_cast<u64>(n));
    CHECK(ramjet::reduce(items.rbegin(), items.rend(), 0U, counting_sum{calls.data().get()}) == n);
    CHECK(calls[0] == 2 * static_cast<u64>(n));
    ramjet::inclusive_scan(items.begin(), items.end(), items.begin(), counting_sum{calls.data().get() + 1});
    CHECK(items.back() == n);
    if (n > 1'000'000) CHECK(calls[1] < static_cast<u64>(n) * 9 / 4);
  }
}

TEST_CASE("neighbouring lanes get neighbouring indices, and a short input spreads over many blocks") {
  if (ramjet::detail::gpu::on_cub<ramjet::cuda::par_t>) SKIP("CUB has tiles of its own");
  for (const i64 n : {i64{65536}, i64{1} << 23}) {
    device_vector<u32> rows(static_cast<std::size_t>(n)), blocks(rows.size()), threads(rows.size()), out(rows.size());
    ramjet::sequence(rows.begin(), rows.end());
    const sign_row sign{blocks.data().get(), threads.data().get()};
    const auto check = [&](const char* algorithm) {
      CAPTURE(n, algorithm);
      const auto lanes = to_host(threads.begin(), threads.end());
      i64 apart = 0;
      for (std::size_t row = 0; row < lanes.size(); ++row) apart += lanes[row] % 32 != row % 32;
      CHECK(apart == 0);
      CHECK(*ramjet::max_element(blocks.begin(), blocks.end()) >= 63);
    };
    ramjet::transform(rows.begin(), rows.end(), out.begin(), sign);
    check("transform");
    ramjet::count_if(rows.begin(), rows.end(), sign);
    check("count_if");
    ramjet::find_if(rows.begin(), rows.end(), sign);
    check("find_if");
    ramjet::copy_if(rows.begin(), rows.end(), out.begin(), sign);
    check("copy_if");
    ramjet::transform_inclusive_scan(rows.begin(), rows.end(), out.begin(), sign, ramjet::logical_or<bool>{});
    check("transform_inclusive_scan");
  }
}

TEMPLATE_TEST_CASE("ordered sums take items of any size at any address", "", digits<3>, digits<4>, affine<3>,
                   digits<70>, affine<33>, affine<64>, affine<100>) {
  using T = TestType;
  for (const i64 n : lengths(sizeof(T))) {
    const auto items = random_items<T>(n + 1);
    const device_vector<T> in = items;
    device_vector<T> out = in;
    for (const i64 skip : {0, 1}) {
      CAPTURE(n, skip);
      std::vector<T> expected;
      std::inclusive_scan(items.begin() + skip, items.begin() + skip + n, std::back_inserter(expected));
      CHECK(ramjet::reduce(in.begin() + skip, in.begin() + skip + n, T(9)) == T(9) + expected.back());
      ramjet::inclusive_scan(in.begin() + skip, in.begin() + skip + n, out.begin() + (1 - skip));
      CHECK_SAME(out.begin() + (1 - skip), out.begin() + (1 - skip) + n, expected);
    }
  }
}

TEMPLATE_TEST_CASE("an ordered reduction takes computed items of any size", "", affine<2>, affine<6>, affine<18>) {
  using T = TestType;
  for (const i64 n : lengths(8)) {
    CAPTURE(n);
    const auto words = random_items<u32>(n, 1, 1 << 30);
    const auto bytes = random_items<u8>(n + 1, 2);
    const device_vector<u32> in = words;
    const device_vector<u8> other = bytes;
    T of_words(9), of_rows(9);
    for (std::size_t i = 0; i < words.size(); ++i) {
      of_words = of_words + T(words[i]);
      of_rows = of_rows + T(words[i] + bytes[i + 1] + i);
    }
    const ramjet::plus<T> then;
    CHECK(ramjet::transform_reduce(in.begin(), in.end(), from_value<T>{}, T(9), then) == of_words);
    CHECK(ramjet::transform_reduce(in.begin(), in.end(), from_reference<T>{}, T(9), then) == of_words);
    const ramjet::counting_iterator<i64> zero(0);
    CHECK(ramjet::transform_reduce(zero, zero + n, from_index<T>{in.data().get()}, T(9), then) == of_words);
    const device_vector<point> points =
        tabulated(n, [&](i64 i) { return point{0, words[static_cast<std::size_t>(i)], 0}; });
    CHECK(ramjet::transform_reduce(points.begin(), points.end(), from_point<T>{}, T(9), then) == of_words);
    const auto rows = ramjet::make_zip_iterator(in.begin(), other.begin() + 1, zero);
    CHECK(ramjet::transform_reduce(rows, rows + n, from_row<T>{}, T(9), then) == of_rows);
  }
}

TEST_CASE("wide sums take fancy iterators, and a length from the device") {
  using T = affine<18>;
  constexpr i64 capacity = 200'000;
  const auto seeds = random_items<u32>(capacity);
  const device_vector<u32> in = seeds;
  const auto items = ramjet::make_transform_iterator(in.begin(), from_value<T>{});
  for (const i64 n : {i64{0}, i64{1}, i64{777}, capacity - 5}) {
    CAPTURE(n);
    std::vector<T> expected(capacity, T(0));
    T sum(9);
    for (std::size_t i = 0; i < static_cast<std::size_t>(n); ++i) expected[i] = std::exchange(sum, sum + T(seeds[i]));
    device_vector<T> out(capacity, T(0)), total(1, T(0));
    const device_vector<i64> count(1, n);
    const auto last = ramjet::async::end(items, count.data(), capacity);
    ramjet::exclusive_scan(ramjet::device, items, last,
                           ramjet::make_transform_output_iterator(out.begin(), unchanged{}), T(9));
    CHECK_SAME(out, expected);
    ramjet::async::reduce(ramjet::device, items, last, T(9), total.data());
    CHECK_SAME(total, std::vector{sum});
  }
}
