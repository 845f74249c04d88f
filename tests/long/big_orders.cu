// The primitives that compare or reorder, on billions of items in memory.
#include <ramjet/binary_search.h>
#include <ramjet/merge.h>
#include <ramjet/random.h>
#include <ramjet/segmented.h>
#include <ramjet/set_operations.h>
#include <ramjet/shuffle.h>
#include <ramjet/sort.h>
#include <ramjet/top_k.h>

#include "long/big_jobs.cuh"

using ramjet::device;

namespace {

struct plain_less {
  RAMJET_HOST_DEVICE bool operator()(u32 a, u32 b) const { return a < b; }
};

/// Tells which items each stretch of `length` has, in whatever order.
u64 digest_of(const big_job& job, i64 length) {
  return sum_over(job.n,
                  [a = job.items, length] __device__(i64 i) { return mix(a[i] ^ static_cast<u64>(i / length) << 32); });
}

/// How often an item is less than the one before, in the stretches of `length` among the first `n`.
u64 descents(const u32* a, i64 n, i64 length) {
  return faults_in(n, [=] __device__(i64 i) { return i % length == 0 || a[i - 1] <= a[i]; });
}

/// How many items are on the wrong side of the one at `nth`.
u64 misplaced(const u32* a, i64 n, i64 nth) {
  return faults_in(n, [=] __device__(i64 i) { return i < nth ? a[i] <= a[nth] : a[i] >= a[nth]; });
}

/// Measures a `call` on scattered items, which must leave each stretch of `length` the same items.
void reorder(big_job& job, const std::string& name, i64 length, const std::function<void()>& call) {
  CAPTURE(name);
  job.store(scattered{});
  const u64 digest = digest_of(job, length);
  job.measure(name, call);
  CHECK(digest_of(job, length) == digest);
}

void sorts(big_job& job) {
  const i64 n = job.n;
  u32 *const a = job.items, *const out = job.out;
  reorder(job, "sort, radix", n, [&] { ramjet::sort(device, a, a + n); });
  CHECK(descents(a, n, n) == 0);
  constexpr i64 many = 100'000;
  const auto sorted = ramjet::device_pointer_cast(a);
  const std::vector<u32> smallest = to_host(sorted, sorted + many);
  reorder(job, "sort, comparison", n, [&] { ramjet::sort(device, a, a + n, plain_less{}); });
  CHECK(descents(a, n, n) == 0);

  job.store(scattered{});
  for (const i64 k : {i64{100}, many}) {
    job.measure("top_k, " + std::to_string(k), [&] { ramjet::top_k(device, a, a + n, k, out, ramjet::less<u32>{}); });
    const auto found = ramjet::device_pointer_cast(out);
    CHECK_SAME(found, found + k, std::vector<u32>(smallest.begin(), smallest.begin() + k));
  }
  reorder(job, "partial_sort", n, [&] { ramjet::partial_sort(device, a, a + many, a + n); });
  CHECK_SAME(sorted, sorted + many, smallest);
  for (const i64 nth : {n / 2, n - 1}) {
    reorder(job, nth == n / 2 ? "nth_element, middle" : "nth_element, last", n,
            [&] { ramjet::nth_element(device, a, a + nth, a + n); });
    CHECK(misplaced(a, n, nth) == 0);
  }
  reorder(job, "shuffle", n, [&] { ramjet::shuffle(device, a, a + n, ramjet::default_random_engine(3)); });
  CHECK(faults_in(n, [=] __device__(i64 i) { return a[i] != static_cast<u32>(scattered{}(i)); }) < 100);
}

void segment_sorts(big_job& job) {
  const i64 n = job.n;
  u32* const a = job.items;
  for (const i64 length : {i64{100}, i64{100'000}, n}) {
    const auto offsets = computed([=] __device__(i64 s) -> i64 { return min(s * length, n); });
    for (const bool waits : {true, false}) {
      reorder(job, (waits ? "segmented_sort, " : "  without a wait, ") + (length == n ? "one" : std::to_string(length)),
              length, [&] {
                ramjet::segmented_sort(ramjet::cuda::par_t(nullptr, waits), a, offsets,
                                       offsets + (n + length - 1) / length + 1);
              });
      CHECK(descents(a, n, length) == 0);
    }
  }
}

void merges_and_searches(big_job& job) {
  const i64 n = job.n, half = n - n / 2;
  u32 *const a = job.items, *const out = job.out;
  job.store([=] __device__(i64 i) { return i < half ? i : i - half; });
  job.measure("merge", [&] { ramjet::merge(device, a, a + half, a + half, a + n, out); });
  CHECK(faults_in(n, [=] __device__(i64 i) { return out[i] == i / 2; }) == 0);

  const auto evens = computed(ramjet::placeholders::_1 * 2);
  const auto odds = computed(ramjet::placeholders::_1 * 2 + 1);
  job.measure("set_union",
              [&] { CHECK(ramjet::set_union(device, evens, evens + half, odds, odds + n / 2, out) - out == n); });
  CHECK(faults_in(n, [=] __device__(i64 i) { return out[i] == static_cast<u32>(i); }) == 0);

  job.store([] __device__(i64 i) { return i / 2; });
  CHECK(ramjet::lower_bound(device, a, a + n, static_cast<u32>(half - 1)) - a == 2 * (half - 1));
  for (const bool in_order : {true, false}) {
    const auto needle = [=]
        __device__(i64 i) -> u32 { return static_cast<u32>(in_order ? i / 2 : scattered{}(i) % half); };
    const auto needles = computed(needle);
    job.measure(in_order ? "lower_bound, in order" : "lower_bound, scattered",
                [&] { ramjet::lower_bound(device, a, a + n, needles, needles + n, out); });
    CHECK(faults_in(n, [=] __device__(i64 i) { return out[i] == 2 * needle(i); }) == 0);
  }
}

void orders(big_job& job) {
  sorts(job);
  merges_and_searches(job);
}

}  // namespace

TEST_CASE("orderings are right at 2^31 - 1, 2^31 and 2^32 + 1 items", "[no_sanitizer]") {
  check_edges_of_32_bits(orders);
}
TEST_CASE("the time and scratch memory of orderings grow in step with their input", "[no_sanitizer]") {
  check_growth(orders);
}

TEST_CASE("segmented sorts are right at 2^31 - 1, 2^31 and 2^32 + 1 items", "[no_sanitizer]") {
  check_edges_of_32_bits(segment_sorts);
}
TEST_CASE("the time and scratch memory of segmented sorts grow in step with their input", "[no_sanitizer]") {
  check_growth(segment_sorts);
}
