#include <ramjet/random.h>

#include <catch2/catch_template_test_macros.hpp>
#include <catch2/catch_test_macros.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <random>
#include <sstream>

namespace {

using u32 = std::uint32_t;
using u64 = std::uint64_t;
using lcg64 = ramjet::linear_congruential_engine<u64, 6364136223846793005, 1442695040888963407, 0>;

template <class Engine>
u64 ten_thousandth() {
  Engine engine;
  engine.discard(9999);
  return engine();
}

template <class Ours, class Standard>
bool same_sequence() {
  bool same = Ours::min == Standard::min() && Ours::max == Standard::max();
  for (const u32 seed : {0u, 1u, 12345u, 0x7fffffffu, 0xffffffffu}) {
    Ours ours(static_cast<typename Ours::result_type>(seed));
    Standard standard(static_cast<typename Ours::result_type>(seed));
    for (unsigned i = 0; i < 200; ++i) {
      same &= ours() == standard();
      ours.discard(i % 40);
      standard.discard(i % 40);
    }
  }
  return same;
}

// Checks the congruential engine against a plain loop in 128 bits.
template <class UInt, UInt A, UInt C, UInt M>
bool follows_recurrence() {
  ramjet::linear_congruential_engine<UInt, A, C, M> stepped(99), skipped(99);
  const __uint128_t modulus = __uint128_t{UInt(M - 1u)} + 1;
  __uint128_t x = 99;
  bool same = true;
  for (int i = 0; i < 1000; ++i) same &= stepped() == (x = (x * A + C) % modulus);
  skipped.discard(1000);
  return same && skipped == stepped;
}

template <u32 Value>
struct stuck_engine {
  using result_type = u32;
  static constexpr u32 min = 0;
  static constexpr u32 max = 0x7ffffffd;
  RAMJET_HOST_DEVICE u32 operator()() { return Value < max ? Value : max; }
};
using lowest_engine = stuck_engine<0>;
using highest_engine = stuck_engine<~0u>;

constexpr int draws = 10000;

// The share of values for which `test` is true. None may fall outside the range.
template <class Engine, class Int, class Test>
double share(Int low, Int high, Test test) {
  Engine engine;
  ramjet::uniform_int_distribution<Int> distribution(low, high);
  int hits = 0, strays = 0;
  for (int i = 0; i < draws; ++i) {
    const Int x = distribution(engine);
    hits += test(x);
    strays += x < low || x > high;
  }
  CHECK(strays == 0);
  return double(hits) / draws;
}

bool about(double got, double want) { return std::abs(got - want) < 0.025; }

}  // namespace

TEST_CASE("engines give their known values", "[random]") {
  CHECK(ten_thousandth<ramjet::minstd_rand0>() == 1043618065);
  CHECK(ten_thousandth<ramjet::default_random_engine>() == 399268537);
  CHECK(ten_thousandth<ramjet::ranlux24_base>() == 7937952);
  CHECK(ten_thousandth<ramjet::ranlux24>() == 9901578);
  CHECK(ten_thousandth<ramjet::ranlux48_base>() == 192113843633948);
  CHECK(ten_thousandth<ramjet::ranlux48>() == 88229545517833);
  CHECK(ten_thousandth<ramjet::random::taus88>() == 3535848941);
}

TEST_CASE("engines match the standard's", "[random]") {
  CHECK(same_sequence<ramjet::minstd_rand0, std::minstd_rand0>());
  CHECK(same_sequence<ramjet::minstd_rand, std::minstd_rand>());
  CHECK(same_sequence<ramjet::ranlux24_base, std::ranlux24_base>());
  CHECK(same_sequence<ramjet::ranlux24, std::ranlux24>());
  CHECK(same_sequence<ramjet::subtract_with_carry_engine<u32, 32, 3, 17>,
                      std::subtract_with_carry_engine<u32, 32, 3, 17>>());
}

TEST_CASE("the congruential engine is exact for any modulus", "[random]") {
  CHECK(follows_recurrence<std::uint16_t, 65533, 13849, 0>());
  CHECK(follows_recurrence<u32, 69069, 0, 0>());
  CHECK(follows_recurrence<u32, 0x7ffffffe, 0x7ffffffe, 0x7fffffff>());
  CHECK(follows_recurrence<u32, 1588635695, 12345, 4294967291>());
  CHECK(follows_recurrence<u64, 25214903917, 11, u64{1} << 48>());
  CHECK(follows_recurrence<u64, 1073217536, 0, (u64{1} << 61) - 1>());
  CHECK(follows_recurrence<u64, 13891176665706064842u, 5, 18446744073709551557u>());

  ramjet::minstd_rand engine;
  engine.discard(u64{0x7ffffffe} << 32);  // a whole number of periods
  CHECK(engine == ramjet::minstd_rand());
}

TEST_CASE("a combined engine knows its largest value", "[random]") {
  static_assert(ramjet::taus88::min == 0 && ramjet::taus88::max == 0xffffffff);
  int wrong = 0;
  for (u32 i = 0; i < 12 * 12 * 3 * 3; ++i) {
    const u32 x_max = i % 12, y_max = i / 12 % 12, x_shift = i / 144 % 3, y_shift = i / 432;
    u32 want = 0;
    for (u32 x = 0; x <= x_max; ++x) {
      for (u32 y = 0; y <= y_max; ++y) want = std::max(want, (x << x_shift) ^ (y << y_shift));
    }
    wrong += ramjet::detail::largest_xor<u32>(x_max, x_shift, y_max, y_shift) != want;
  }
  CHECK(wrong == 0);
}

TEMPLATE_TEST_CASE("engines seed, compare, save and restore", "[random]", ramjet::minstd_rand, ramjet::ranlux48,
                   ramjet::taus88) {
  TestType engine(1234), other;
  engine.discard(17);
  CHECK(engine != other);

  std::stringstream text;
  text << std::hex << engine;
  text >> other;
  CHECK(engine == other);
  CHECK(engine() == other());
  CHECK((text.flags() & std::ios::hex) != 0);

  std::istringstream bad("x");
  CHECK((bad >> other).fail());
  CHECK(engine == other);

  engine.seed(99);
  CHECK(engine == TestType(99));
  engine.seed();
  CHECK(engine == TestType());
}

TEST_CASE("narrow ranges scale one draw", "[random]") {
  ramjet::minstd_rand source, for_ints, for_reals;
  ramjet::uniform_int_distribution<int> ints(10, 99);
  ramjet::uniform_real_distribution<double> reals(-1, 3);
  int wrong = 0;
  for (int i = 0; i < draws; ++i) {
    const u64 drawn = source() - 1;
    wrong += ints(for_ints) != 10 + int(drawn * 90 / 0x7ffffffe);
    wrong += reals(for_reals) != double(drawn) / 0x7ffffffe * 4 - 1;
  }
  CHECK(wrong == 0);
  CHECK(ints(source, {7, 7}) == 7);
  CHECK(reals(source, {7.0, 7.0}) == 7);
}

TEMPLATE_TEST_CASE("integers are uniform in any range", "[random]", ramjet::minstd_rand, ramjet::ranlux24,
                   ramjet::ranlux48_base, ramjet::taus88, lcg64) {
  for (int bit = 0; bit < 64; bit += 7) {
    CHECK(about(share<TestType>(u64{0}, ~u64{0}, [=](u64 x) { return (x >> bit & 1) != 0; }), 0.5));
  }
  const auto odd = [](auto x) { return x % 2 != 0; };
  CHECK(about(share<TestType>(INT64_MIN, INT64_MAX, odd), 0.5));
  CHECK(about(share<TestType>(INT32_MIN, INT32_MAX, odd), 0.5));
  CHECK(about(share<TestType>(u64{0}, u64{3} << 51, odd), 0.5));
  CHECK(about(share<TestType>(~u64{0} - 9, ~u64{0}, odd), 0.5));
  CHECK(about(share<TestType>(INT64_MIN, INT64_MIN + 9, odd), 0.5));
  CHECK(about(share<TestType>(u64{0}, u64{3} << 62, [](u64 x) { return x >> 62 == 0; }), 1.0 / 3));
  for (const int value : {-2, 0, 2}) CHECK(about(share<TestType>(-2, 2, [=](int x) { return x == value; }), 0.2));
}

TEST_CASE("an engine's extreme values stay in range", "[random]") {
  lowest_engine lowest;
  highest_engine highest;
  ramjet::uniform_real_distribution<float> unit;
  CHECK(unit(lowest) == 0);
  CHECK(unit(highest) == std::nextafter(1.0f, 0.0f));

  ramjet::uniform_int_distribution<int> ints(2000000000, 2000000009);
  CHECK(ints(lowest) == ints.min());
  CHECK(ints(highest) == ints.max());
  CHECK(ramjet::uniform_int_distribution<u64>(0, u64{1} << 40)(highest) <= u64{1} << 40);

  ramjet::normal_distribution<float> normal;
  CHECK(std::isfinite(normal(lowest)));
  normal.reset();
  CHECK(std::isfinite(normal(highest)));
}

TEMPLATE_TEST_CASE("normal values follow the bell curve", "[random]", float, double) {
  ramjet::minstd_rand engine;
  ramjet::normal_distribution<TestType> normal(10, 2);
  CHECK((normal.mean() == 10 && normal.stddev() == 2));
  for (const double sigmas : {-2.0, -1.0, 0.0, 0.5, 1.5}) {
    int below = 0;
    for (int i = 0; i < draws; ++i) below += double(normal(engine)) < 10 + 2 * sigmas;
    CHECK(about(double(below) / draws, std::erfc(-sigmas / std::sqrt(2.0)) / 2));
  }

  engine.seed();
  const TestType first = normal(engine);
  engine.seed();
  normal.reset();
  CHECK(normal(engine) == first);
}

TEMPLATE_TEST_CASE("distributions compare, save and restore", "[random]", ramjet::uniform_int_distribution<signed char>,
                   ramjet::uniform_real_distribution<float>, ramjet::normal_distribution<double>) {
  using T = typename TestType::result_type;
  const typename TestType::param_type both(T(1e-9 / 3), T(97.0 / 3));
  TestType distribution(both), other;
  CHECK((distribution.param() == both));
  CHECK(distribution != other);

  std::stringstream text;
  text << distribution;
  text >> other;
  CHECK(distribution == other);
  other.param(TestType().param());
  CHECK(other == TestType());
}

TEST_CASE("Philox gives the standard's values", "[random]") {
  CHECK(ten_thousandth<ramjet::philox4x32>() == 1955073260);
  CHECK(ten_thousandth<ramjet::philox4x64>() == 3409172418970261260);
}

TEMPLATE_TEST_CASE("Philox jumps to where its steps lead", "[random]", ramjet::philox4x32, ramjet::philox4x64,
                   (ramjet::philox_engine<u32, 5, 2, 10, 19, 7>)) {
  using word = typename TestType::result_type;
  constexpr auto words = TestType::word_count;
  TestType stepped(3), jumped(3);
  for (unsigned count = 0; count < 100; ++count) {
    for (unsigned i = 0; i < count; ++i) stepped();
    jumped.discard(count);
    std::stringstream text;
    TestType read;
    text << jumped;
    text >> read;
    CHECK((jumped == stepped && read == stepped));
    const word next = stepped();
    CHECK((jumped() == next && read() == next));
  }
  std::array<word, words> counter{};
  counter.back() = TestType::max;
  jumped.set_counter(counter);
  jumped.discard(words + 1);  // this carries into the next word
  counter.back() = 0;
  counter[words - 2] = 1;
  stepped.set_counter(counter);
  stepped();
  CHECK((jumped == stepped && jumped() == stepped()));
}

TEST_CASE("Philox streams with neighbouring numbers start far apart", "[random]") {
  int low = 0;
  for (u32 row = 0; row < 1000; ++row) {
    ramjet::philox4x32 engine(1);
    engine.set_counter({row});
    low += ramjet::uniform_real_distribution<float>()(engine) < 0.5F;
  }
  CHECK(std::abs(low - 500) < 60);
}

#ifdef __CUDACC__
namespace {

struct sample {
  u64 raw, wide;
  int narrow;
  float uniform, normal;
};

template <class Engine>
__host__ __device__ sample take_sample(unsigned position) {
  Engine engine(4321);
  engine.discard(position * 7);
  return {engine(), ramjet::uniform_int_distribution<u64>()(engine),
          ramjet::uniform_int_distribution<int>(-50, 50)(engine), ramjet::uniform_real_distribution<float>()(engine),
          ramjet::normal_distribution<float>()(engine)};
}

template <class Engine>
__global__ void sample_kernel(sample* out) {
  out[threadIdx.x] = take_sample<Engine>(threadIdx.x);
}

}  // namespace

TEMPLATE_TEST_CASE("kernels draw what the host does", "[random]", ramjet::minstd_rand, ramjet::ranlux48, ramjet::taus88,
                   lcg64, ramjet::philox4x32, ramjet::philox4x64) {
  constexpr unsigned threads = 64;
  sample got[threads], *on_device = nullptr;
  REQUIRE(cudaMalloc(&on_device, sizeof got) == cudaSuccess);
  sample_kernel<TestType><<<1, threads>>>(on_device);
  CHECK(cudaMemcpy(got, on_device, sizeof got, cudaMemcpyDeviceToHost) == cudaSuccess);
  cudaFree(on_device);
  for (unsigned i = 0; i < threads; ++i) {
    const sample want = take_sample<TestType>(i);
    CHECK((got[i].raw == want.raw && got[i].wide == want.wide && got[i].narrow == want.narrow));
    CHECK(got[i].uniform == want.uniform);
    CHECK(std::abs(got[i].normal - want.normal) < 1e-4f);
  }
}
#endif
