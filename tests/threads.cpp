// What only the threaded systems promise.
#include <ramjet/copy.h>
#include <ramjet/count.h>
#include <ramjet/extrema.h>
#include <ramjet/find.h>
#include <ramjet/for_each.h>
#include <ramjet/iterator/counting_iterator.h>
#include <ramjet/partition.h>
#include <ramjet/reduce.h>
#include <ramjet/remove.h>
#include <ramjet/scan.h>
#include <ramjet/set_operations.h>
#include <ramjet/sort.h>
#include <ramjet/transform_scan.h>

#include <catch2/generators/catch_generators.hpp>
#include <chrono>
#include <future>
#include <memory>
#include <mutex>
#include <set>
#include <thread>

#include "support/testing.h"

#if RAMJET_DEVICE_SYSTEM == RAMJET_DEVICE_SYSTEM_OMP || RAMJET_DEVICE_SYSTEM == RAMJET_DEVICE_SYSTEM_TBB

#if RAMJET_DEVICE_SYSTEM == RAMJET_DEVICE_SYSTEM_TBB
#include <oneapi/tbb/global_control.h>
#endif

extern "C" [[gnu::weak]] void __lsan_disable();  // NOLINT(bugprone-reserved-identifier): null without LeakSanitizer
extern "C" [[gnu::weak]] void __lsan_enable();   // NOLINT(bugprone-reserved-identifier)

namespace {

namespace threads = ramjet::detail::threads;
using namespace std::chrono_literals;

/// Returns `f()`, run with so many threads, whatever the number of cores. Its caller is a new thread, whose first jobs
/// fork however slow earlier forks were.
template <class F>
auto with_threads(int count, F f) {
  const auto call = [&] {
#if RAMJET_DEVICE_SYSTEM == RAMJET_DEVICE_SYSTEM_OMP
    omp_set_num_threads(count);
    // LLVM's libomp leaks when it makes a team for a new thread, so the team is made unwatched.
    if (__lsan_disable) __lsan_disable();
#pragma omp parallel
    std::this_thread::yield();
    if (__lsan_enable) __lsan_enable();
    return f();
#else
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, static_cast<std::size_t>(count));
    return tbb::task_arena(count).execute(f);
#endif
  };
  return std::async(std::launch::async, call).get();
}

/// Sleeps for about one value in 4,096, as a thread does that loses its core.
void stumble(u64 value) {
  if (mix(value) % 4096 == 0) std::this_thread::sleep_for(300us);
}

/// Waits for `done()`. False if it gave up.
template <class Done>
bool eventually(Done done) {
  const auto deadline = std::chrono::steady_clock::now() + 10s;
  while (!done() && std::chrono::steady_clock::now() < deadline) std::this_thread::sleep_for(100us);
  return done();
}

/// Runs `check` on a call of each primitive, all of which call `spy` for each item.
template <class Spy, class Check>
void for_each_primitive(Spy spy, Check check) {
  std::vector<int> v(200'000, 1), out(v.size());
  const auto test = [=](auto...) { return spy(), false; };
  const auto add = [=](int a, int b) { return spy(), a + b; };
  const auto exec = ramjet::device;
  check([&] { ramjet::for_each(exec, v.begin(), v.end(), test); });
  check([&] { ramjet::reduce(exec, v.begin(), v.end(), 0, add); });
  check([&] { ramjet::min_element(exec, v.begin(), v.end(), test); });
  check([&] { ramjet::find_if(exec, v.begin(), v.end(), test); });
  check([&] { ramjet::inclusive_scan(exec, v.begin(), v.end(), out.begin(), add); });
  check([&] { ramjet::copy_if(exec, v.begin(), v.end(), out.begin(), test); });
  check([&] {
    ramjet::reduce_by_key(exec, v.begin(), v.end(), v.begin(), out.begin(), out.begin() + 1, std::equal_to<>{}, add);
  });
}

}  // namespace

TEST_CASE("every primitive uses more than one thread") {
  std::mutex mutex;
  std::set<std::thread::id> seen;
  std::atomic<bool> several = false;
  auto deadline = std::chrono::steady_clock::now();
  const auto spy = [&] {  // the first thread waits for a second
    while (!several && std::chrono::steady_clock::now() < deadline) {
      std::this_thread::yield();
      const std::lock_guard lock(mutex);
      seen.insert(std::this_thread::get_id());
      if (seen.size() > 1) several = true;
    }
  };
  for_each_primitive(spy, [&](auto call) {
    seen.clear();
    several = false;
    deadline = std::chrono::steady_clock::now() + std::chrono::seconds(10);
    with_threads(2, call);
    CHECK(several);
  });
}

TEST_CASE("a functor's exception reaches the caller") {
  std::atomic<int> calls = 0;
  const auto spy = [&] {
    if (++calls == 50'000) throw std::range_error("from a functor");
  };
  for_each_primitive(spy, [&](auto call) {
    calls = 0;
    CHECK_THROWS_AS(call(), std::range_error);
    calls = 0;
    CHECK_THROWS_AS(with_threads(5, call), std::range_error);
  });
}

TEST_CASE("the others finish the work while one thread is held up") {
  constexpr i64 n = 1 << 21;
  const ramjet::counting_iterator<i64> first(0);
  std::atomic<i64> calls = 0;
  std::atomic<bool> went_on = false;
  const auto held_up = [&](i64 i) {
    if (i == 1000) went_on = eventually([&] { return calls > n - n / 16; });
    if (i % 64 == 0) calls += 64;
    return i % 7;
  };

  SECTION("for_each") {
    with_threads(3, [&] { ramjet::for_each(ramjet::device, first, first + n, held_up); });
  }
  SECTION("a scan") {
    std::vector<i64> sums(n), expected = tabulated(n, [](i64 i) { return i % 7; });
    std::inclusive_scan(expected.begin(), expected.end(), expected.begin());
    with_threads(3, [&] {
      ramjet::transform_inclusive_scan(ramjet::device, first, first + n, sums.begin(), held_up, std::plus<i64>{});
    });
    CHECK_SAME(sums, expected);
  }
  CHECK(went_on);
  CHECK(calls == n);
}

TEST_CASE("results do not depend on which thread is late") {
  const auto exec = ramjet::device;
  const int count = GENERATE(1, 2, 7);
  const i64 n = GENERATE(3500, 90'001);
  CAPTURE(count, n);
  const auto items = random_items<u32>(n), keys = runs(n, GENERATE(u64{5}, u64{3000}));
  std::atomic<i64> calls = 0;
  const auto odd = [&](u32 x) { return ++calls, stumble(x), x % 2 != 0; };
  const auto add = [](u32 a, u32 b) { return stumble(b), a + b; };
  auto v = items, expected = items;

  SECTION("scans in place, whose operands stay in order") {
    const auto maps = tabulated(n, [](i64 i) { return affine<2>(static_cast<u64>(i)); });
    const auto compose = [](const affine<2>& f, const affine<2>& g) { return stumble(g.word[1]), f + g; };
    auto composed = maps, in_order = maps;
    with_threads(count, [&] {
      ramjet::exclusive_scan(exec, composed.begin(), composed.end(), composed.begin(), affine<2>(1), compose);
      ramjet::inclusive_scan(exec, v.begin(), v.end(), v.begin(), add);
    });
    std::exclusive_scan(maps.begin(), maps.end(), in_order.begin(), affine<2>(1));
    std::inclusive_scan(items.begin(), items.end(), expected.begin());
    CHECK_SAME(composed, in_order);
  }
  SECTION("a scan by key over its keys") {
    v = keys;
    with_threads(count, [&] {
      ramjet::exclusive_scan_by_key(exec, v.begin(), v.end(), items.begin(), v.begin(), 5U, std::equal_to<>{}, add);
    });
    for (std::size_t i = 0; i < v.size(); ++i)
      expected[i] = i > 0 && keys[i] == keys[i - 1] ? expected[i - 1] + items[i - 1] : 5;
  }
  SECTION("remove_if") {
    v.erase(with_threads(count, [&] { return ramjet::remove_if(exec, v.begin(), v.end(), odd); }), v.end());
    std::erase_if(expected, is_odd{});
    CHECK(calls == n);
  }
  SECTION("stable_partition") {
    with_threads(count, [&] { ramjet::stable_partition(exec, v.begin(), v.end(), odd); });
    std::stable_partition(expected.begin(), expected.end(), is_odd{});
    CHECK(calls == n);
  }
  SECTION("reduce_by_key") {
    std::vector<u32> heads(v.size());
    const auto ends = with_threads(count, [&] {
      return ramjet::reduce_by_key(exec, keys.begin(), keys.end(), items.begin(), heads.begin(), v.begin(),
                                   std::equal_to<>{}, add);
    });
    v.erase(ends.second, v.end());
    expected.clear();
    for (std::size_t i = 0; i < keys.size(); ++i) {
      if (i == 0 || keys[i] != keys[i - 1]) expected.push_back(0);
      expected.back() += items[i];
    }
  }
  SECTION("a comparison sort, and a set operation") {
    const auto less = [](u32 a, u32 b) { return stumble(u64{a} << 32 | b), a % 50'000 < b % 50'000; };
    const auto middle = v.begin() + n / 3;
    std::vector<u32> rest(v.size()), expected_rest;
    const auto end = with_threads(count, [&] {
      ramjet::stable_sort(exec, v.begin(), middle, less);
      ramjet::stable_sort(exec, middle, v.end(), less);
      return ramjet::set_difference(exec, middle, v.end(), v.begin(), middle, rest.begin(), less);
    });
    const auto plain_less = [](u32 a, u32 b) { return a % 50'000 < b % 50'000; };
    const auto split = expected.begin() + n / 3;
    std::stable_sort(expected.begin(), split, plain_less);
    std::stable_sort(split, expected.end(), plain_less);
    std::set_difference(split, expected.end(), expected.begin(), split, std::back_inserter(expected_rest), plain_less);
    CHECK_SAME(rest.begin(), end, expected_rest);
  }
  CHECK_SAME(v, expected);
}

TEST_CASE("sums of reals have the same bits with any number of threads, however late they are") {
  const auto items =
      tabulated(100'003, [](i64 i) { return 1 / static_cast<float>(1 + mix(static_cast<u64>(i)) % 999); });
  const auto keys = runs(std::ssize(items), 20'000);
  const auto sums_with = [&](int count) {
    std::atomic<u64> calls = 0;
    const auto add = [&](float a, float b) { return stumble(++calls), a + b; };
    return with_threads(count, [&] {
      const auto exec = ramjet::device;
      std::vector<float> sums(4 * items.size());
      std::vector<u32> heads(items.size());
      auto out = ramjet::inclusive_scan(exec, items.begin(), items.end(), sums.begin(), add);
      out = ramjet::exclusive_scan(exec, items.begin(), items.end(), out, 0.1F, add);
      out = ramjet::inclusive_scan_by_key(exec, keys.begin(), keys.end(), items.begin(), out, std::equal_to<>{}, add);
      *out++ = ramjet::reduce(exec, items.begin(), items.end(), 0.F, add);
      ramjet::reduce_by_key(exec, keys.begin(), keys.end(), items.begin(), heads.begin(), out, std::equal_to<>{}, add);
      return sums;
    });
  };
  const auto alone = sums_with(1);
  CHECK(std::abs(alone[items.size() - 1] - std::accumulate(items.begin(), items.end(), 0.0)) < 0.1);
  for (const int count : {2, 7}) CHECK_SAME(sums_with(count), alone);
}

TEST_CASE("an exception destroys the items of parked chunks") {
  const auto owner = std::make_shared<int>();
  const std::vector<std::shared_ptr<int>> items(100'000, owner);
  std::vector<std::shared_ptr<int>> out(items.size());
  std::atomic<int> calls = 0;
  const auto keep = [&](const std::shared_ptr<int>& item) {
    if (&item == &items[10] && eventually([&] { return calls > 5000; })) throw std::range_error("from a predicate");
    return ++calls > 0;
  };
  const auto call = [&] { ramjet::copy_if(ramjet::device, items.begin(), items.end(), out.begin(), keep); };
  CHECK_THROWS_AS(with_threads(4, call), std::range_error);
  CHECK(owner.use_count() == 1 + std::ssize(items));
}

TEST_CASE("a functor may call an algorithm") {
  const auto items = random_items<u32>(40'000);
  auto sums = items;
  std::inclusive_scan(items.begin(), items.end(), sums.begin());
  const auto scans_well = [&](int i) {
    if (i % 100 != 0) return false;
    std::vector<u32> own(items.size());
    ramjet::inclusive_scan(ramjet::device, items.begin(), items.end(), own.begin());
    return own == sums;
  };
  const ramjet::counting_iterator<int> first(0);
  std::vector<int> kept(20);
  with_threads(4, [&] { ramjet::copy_if(ramjet::device, first, first + 2000, kept.begin(), scans_well); });
  CHECK_SAME(kept, tabulated(20, [](i64 i) { return 100 * static_cast<int>(i); }));
}

TEST_CASE("a job that proves longer than its last calls for help") {
  std::atomic<bool> helped = false;
  with_threads(2, [&] {
    const auto caller = std::this_thread::get_id();
    bool slow = false;
    const auto visit = [&](int /*item*/) {
      if (slow && std::this_thread::get_id() != caller) helped = true;
      if (slow && !helped) std::this_thread::sleep_for(2ms);
    };
    const ramjet::counting_iterator<int> first(0);
    for (int call = 0; call <= 20; ++call) {
      slow = call == 20;
      ramjet::for_each(ramjet::device, first, first + 600, visit);
    }
  });
  CHECK(helped);
}

TEST_CASE("a team's cache misses do not keep a short job on the team, and a long job stays there") {
  const threads::job todo{10'000, 16, threads::claim_order::rising};
  double short_job = 40'000, long_job = 1e7;
  for (int call = 0; call < 20; ++call) {
    short_job = threads::time_alone(todo, 16, 110'000, short_job);
    long_job = threads::time_alone(todo, 16, 10'000'000, long_job);
  }
  CHECK(short_job < static_cast<double>(threads::fork_cost().price(16)));
  CHECK(long_job > 9e6);
}

TEST_CASE("forks that keep losing time are priced out for a while") {
  constexpr threads::nanos milli = 1'000'000;
  constexpr threads::fork_times stalled{8 * milli + 10'000, 100'000, 10'000}, quick{milli + 5000, 16 * milli, milli};
  threads::fork_cost cost;
  const threads::nanos least = cost.price(16);

  SECTION("stalls among quick forks change nothing") {
    for (int i = 0; i < 10; ++i) {
      cost.note_fork(stalled);
      CHECK(cost.price(16) == least);
      cost.note_fork(quick);
    }
  }
  SECTION("an uneven job is no stall") {
    for (int i = 0; i < 10; ++i) cost.note_fork({100 * milli + 2000, 70 * milli, 100 * milli});
    CHECK(cost.price(16) < milli);
  }
  SECTION("retries lose a small share of the time, and the price falls again") {
    for (int i = 0; i < 3; ++i) cost.note_fork(stalled);
    CHECK(cost.price(16) == stalled.wall);
    cost.note_time_in_call(20 * 3 * stalled.wall);
    CHECK(cost.price(16) == stalled.wall);
    cost.note_time_in_call(2000 * milli);
    CHECK(cost.price(16) == least);
  }
}

TEMPLATE_TEST_CASE("a radix sort is stable however its keys are spread", "", u32, i64, __uint128_t) {
  using T = TestType;
  constexpr int bits = 8 * sizeof(T);
  const auto any = [](u64 i) { return static_cast<T>(__uint128_t{mix(~i)} << 64 | mix(i)); };
  const std::function<T(u64)> shapes[] = {
      any,
      [&](u64 i) { return any(i) >> mix(i + 1) % bits; },             // of every magnitude
      [&](u64 i) { return any(mix(i) % 1000 >> mix(i + 1) % 12); },   // repeated, one of them very often
      [&](u64 i) { return (any(i) & 0x7ff0) - 0x4000; },              // on both sides of zero
      [&](u64 i) { return any(i) & (T{15} << (bits - 5) | 0x3ff); },  // with a gap between the bits that vary
      [&](u64 i) { return i == 12345 ? any(i) : any(i) & 0xfffff; },  // with one far away
      [](u64 i) { return static_cast<T>(i % 50'000); }};              // sorted in each thread's piece
  for (const auto& shape : shapes) {
    for (const auto& [n, count] : {std::pair{40, 1}, {150, 1}, {700, 1}, {70'001, 1}, {100'001, 2}, {60'001, 7}}) {
      CAPTURE(&shape - shapes, n, count);
      const auto input = tabulated(n, [&](i64 i) { return shape(static_cast<u64>(i)); });
      auto keys = input;
      auto from = tabulated(n, [](i64 i) { return static_cast<u32>(i); });
      with_threads(count,
                   [&] { ramjet::sort_by_key(ramjet::device, keys.data(), keys.data() + keys.size(), from.data()); });
      bool right = keys[0] == input[from[0]];
      for (std::size_t i = 1; i < keys.size(); ++i)
        right &= keys[i] == input[from[i]] && (keys[i - 1] == keys[i] ? from[i - 1] < from[i] : keys[i - 1] < keys[i]);
      CHECK(right);
    }
  }
}

#else

TEST_CASE("a stateful functor runs in order on the serial system") {
  std::vector<int> v(5), order;
  std::iota(v.begin(), v.end(), 0);
  ramjet::for_each(ramjet::seq, v.begin(), v.end(), [&](int x) { order.push_back(x); });
  CHECK(order == v);
}

#endif
