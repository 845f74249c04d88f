// What only the threaded systems promise.
#include <ramjet/copy.h>
#include <ramjet/count.h>
#include <ramjet/extrema.h>
#include <ramjet/find.h>
#include <ramjet/for_each.h>
#include <ramjet/reduce.h>
#include <ramjet/scan.h>

#include <chrono>
#include <mutex>
#include <set>
#include <thread>

#include "support/testing.h"

#if RAMJET_DEVICE_SYSTEM == RAMJET_DEVICE_SYSTEM_OMP || RAMJET_DEVICE_SYSTEM == RAMJET_DEVICE_SYSTEM_TBB

namespace {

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
  if (ramjet::detail::threads::team<ramjet::device_system_tag>::count() < 2) SKIP("there is one thread");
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
    call();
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
  });
}

#else

TEST_CASE("a stateful functor runs in order on the serial system") {
  std::vector<int> v(5), order;
  std::iota(v.begin(), v.end(), 0);
  ramjet::for_each(ramjet::seq, v.begin(), v.end(), [&](int x) { order.push_back(x); });
  CHECK(order == v);
}

#endif
