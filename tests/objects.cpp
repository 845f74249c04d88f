// Types with constructors and destructors of their own.
#include <ramjet/adjacent_difference.h>
#include <ramjet/extrema.h>
#include <ramjet/for_each.h>
#include <ramjet/partition.h>
#include <ramjet/reduce.h>
#include <ramjet/scan.h>
#include <ramjet/uninitialized_copy.h>
#include <ramjet/uninitialized_fill.h>

#include <atomic>

#include "support/testing.h"

using ramjet::device_vector;

namespace {

#ifdef __CUDACC__
__device__ int alive_on_device = 0;
#endif
std::atomic<int> alive_on_host = 0;

RAMJET_HOST_DEVICE void note(int change) {
#ifdef __CUDA_ARCH__
  atomicAdd(&alive_on_device, change);
#else
  alive_on_host += change;
#endif
}

int alive() {
  int on_device = 0;
#ifdef __CUDACC__
  REQUIRE(cudaMemcpyFromSymbol(&on_device, alive_on_device, sizeof on_device) == cudaSuccess);
#endif
  return on_device + alive_on_host;
}

struct counted {
  u32 value;

  RAMJET_HOST_DEVICE explicit counted(u32 x) : value(x) { note(1); }
  RAMJET_HOST_DEVICE counted(const counted& other) : value(other.value) { note(1); }
  counted& operator=(const counted&) = default;
  RAMJET_HOST_DEVICE ~counted() { note(-1); }

  RAMJET_HOST_DEVICE friend counted operator+(const counted& a, const counted& b) { return counted(a.value + b.value); }
  RAMJET_HOST_DEVICE friend bool operator<(const counted& a, const counted& b) { return a.value < b.value; }
  RAMJET_HOST_DEVICE friend bool operator==(const counted& a, const counted& b) { return a.value == b.value; }
};

struct has_odd_value {
  RAMJET_HOST_DEVICE bool operator()(const counted& x) const { return x.value % 2 == 1; }
};

struct destroy {
  RAMJET_HOST_DEVICE void operator()(counted& x) const { x.~counted(); }
};

}  // namespace

TEST_CASE("algorithms destroy what they construct") {
  const int before = alive();
  {
    auto items = random_items<counted>(40'000, 1, 1000);
    device_vector<counted> v = items;
    CHECK(ramjet::reduce(v.begin(), v.end(), counted(0)) == std::accumulate(items.begin(), items.end(), counted(0)));
    CHECK(ramjet::max_element(v.begin(), v.end()) - v.begin() ==
          std::max_element(items.begin(), items.end()) - items.begin());
    ramjet::stable_partition(v.begin(), v.end(), has_odd_value{});
    std::stable_partition(items.begin(), items.end(), has_odd_value{});
    ramjet::inclusive_scan(v.begin(), v.end(), v.begin());
    std::partial_sum(items.begin(), items.end(), items.begin());
    ramjet::adjacent_difference(v.begin(), v.end(), v.begin(), ramjet::plus<counted>{});
    std::adjacent_difference(items.begin(), items.end(), items.begin(), std::plus<>{});
    CHECK_SAME(v, items);
  }
  CHECK(alive() == before);
}

TEST_CASE("the uninitialized algorithms construct, and do not assign") {
  ramjet::device_allocator<counted> allocator;
  const auto memory = allocator.allocate(12);
  const std::vector<counted> two{counted(7), counted(8)};
  const int before = alive();
  ramjet::uninitialized_fill(memory, memory + 3, counted(1));
  CHECK(ramjet::uninitialized_fill_n(ramjet::device, memory + 3, 1, counted(2)) == memory + 4);
  CHECK(ramjet::uninitialized_copy(two.begin(), two.end(), memory + 4) == memory + 6);
  CHECK(ramjet::uninitialized_copy_n(memory, 6, memory + 6) == memory + 12);
  CHECK(alive() == before + 12);
  CHECK_SAME(memory + 8, memory + 12, std::vector{counted(1), counted(2), counted(7), counted(8)});
  ramjet::for_each(memory, memory + 12, destroy{});
  allocator.deallocate(memory, 12);
}
