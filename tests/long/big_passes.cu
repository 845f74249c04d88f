// The primitives that make one pass, on billions of items in memory.
#include <ramjet/extrema.h>
#include <ramjet/histogram.h>
#include <ramjet/iterator/constant_iterator.h>
#include <ramjet/iterator/discard_iterator.h>
#include <ramjet/partition.h>
#include <ramjet/run_length.h>
#include <ramjet/segmented.h>
#include <ramjet/unique.h>

#include "long/big_jobs.cuh"

using namespace ramjet::placeholders;
using ramjet::device;

namespace {

void maps_and_reductions(big_job& job) {
  const i64 n = job.n;
  u32 *const a = job.items, *const out = job.out;
  job.store([] __device__(i64 i) { return scattered{}(i) % 4'000'000'000; });
  job.measure("for_each", [&] { ramjet::for_each(device, a, a + n, _1 += 1); });
  job.measure("transform", [&] { ramjet::transform(device, a, a + n, out, _1 - 1); });
  CHECK(faults_in(n, [=] __device__(i64 i) { return out[i] == scattered{}(i) % 4'000'000'000; }) == 0);
  job.measure("copy", [&] { ramjet::copy(device, a, a + n, out); });
  CHECK(faults_in(n, [=] __device__(i64 i) { return out[i] == a[i]; }) == 0);

  const u64 sum = sum_over(n, [=] __device__(i64 i) { return a[i]; });
  job.measure("reduce", [&] { CHECK(ramjet::reduce(device, a, a + n, u64{0}) == sum); });
  job.measure("scan", [&] { ramjet::inclusive_scan(device, a, a + n, out); });
  CHECK(faults_in(n, [=] __device__(i64 i) { return out[i] == (i > 0 ? out[i - 1] : 0) + a[i]; }) == 0);

  const auto last_two = ramjet::device_pointer_cast(a + n - 2);
  last_two[0] = UINT32_MAX;
  last_two[1] = 0;
  job.measure("find", [&] { CHECK(ramjet::find(device, a, a + n, 0U) - a == n - 1); });
  job.measure("minmax_element", [&] {
    const auto found = ramjet::minmax_element(device, a, a + n);
    CHECK((found.first - a == n - 1 && found.second - a == n - 2));
  });

  job.store(own_index{});
  for (const u32 bins : {256U, 1U << 20}) {
    ramjet::device_vector<i64> counts(bins);
    i64* const of = counts.data().get();
    job.measure("histogram, " + std::to_string(bins),
                [&] { ramjet::histogram(device, a, a + n, of, of + bins, _1 & (bins - 1)); });
    CHECK(faults_in(bins, [=] __device__(i64 bin) { return of[bin] == (n - bin + bins - 1) / bins; }) == 0);
  }
}

void selections_and_runs(big_job& job) {
  const i64 n = job.n;
  u32 *const a = job.items, *const out = job.out;
  job.store(own_index{});
  job.measure("copy_if", [&] { CHECK(ramjet::copy_if(device, a, a + n, out, _1 != 5U) - out == n - 1); });
  CHECK(faults_in(n - 1, [=] __device__(i64 i) { return out[i] == a[i + (i >= 5)]; }) == 0);
  job.measure("stable_partition", [&] { CHECK(ramjet::stable_partition(device, a, a + n, is_odd{}) - a == n / 2); });
  CHECK(faults_in(n, [=] __device__(i64 i) {
          return a[i] == static_cast<u32>(i < n / 2 ? 2 * i + 1 : 2 * (i - n / 2));
        }) == 0);

  const i64 runs = (n + 2) / 3;
  const auto ones = ramjet::make_constant_iterator(1U);
  const auto discard = ramjet::make_discard_iterator();
  const auto has_length = [=] __device__(i64 run) { return out[run] == min(n - 3 * run, i64{3}); };
  job.store([] __device__(i64 i) { return i / 3; });
  job.measure("scan_by_key", [&] { ramjet::exclusive_scan_by_key(device, a, a + n, ones, out); });
  CHECK(faults_in(n, [=] __device__(i64 i) { return out[i] == i % 3; }) == 0);
  job.measure("reduce_by_key",
              [&] { CHECK(ramjet::reduce_by_key(device, a, a + n, ones, discard, out).second - out == runs); });
  CHECK(faults_in(runs, has_length) == 0);
  job.measure("run_length_encode",
              [&] { CHECK(ramjet::run_length_encode(device, a, a + n, discard, out).second - out == runs); });
  CHECK(faults_in(runs, has_length) == 0);
  job.measure("unique", [&] { CHECK(ramjet::unique(device, a, a + n) - a == runs); });
  CHECK(faults_in(runs, [=] __device__(i64 i) { return a[i] == i; }) == 0);
}

void segments(big_job& job) {
  const i64 n = job.n;
  u32 *const a = job.items, *const out = job.out;
  job.store(scattered{});
  for (const i64 length : {i64{10}, n}) {
    const std::string shape = length == n ? ", one" : ", short";
    const i64 count = (n + length - 1) / length;
    const auto offsets = computed([=] __device__(i64 s) -> i64 { return min(s * length, n); });
    job.measure("segmented_scan" + shape,
                [&] { ramjet::segmented_inclusive_scan(device, a, offsets, offsets + count + 1, out); });
    CHECK(faults_in(n, [=] __device__(i64 i) { return out[i] == (i % length > 0 ? out[i - 1] : 0) + a[i]; }) == 0);
    const u64 digest = sum_over(count, [=] __device__(i64 s) { return mix(out[min((s + 1) * length, n) - 1] ^ s); });
    job.measure("segmented_reduce" + shape,
                [&] { ramjet::segmented_reduce(device, a, offsets, offsets + count + 1, out); });
    CHECK(sum_over(count, [=] __device__(i64 s) { return mix(out[s] ^ s); }) == digest);

    const auto copy_first = [=] __device__(i64 s, i64 rank) { out[s * length + rank] = a[s]; };
    const auto has_first = [=] __device__(i64 i) { return out[i] == a[i / length]; };
    job.measure("for_each_in_segments" + shape,
                [&] { ramjet::for_each_in_segments(device, offsets, offsets + count + 1, copy_first); });
    CHECK(faults_in(n, has_first) == 0);
    const auto counts = computed([=] __device__(i64 s) -> i64 { return min(n - s * length, length); });
    job.measure("expand" + shape, [&] { CHECK(ramjet::expand(device, counts, counts + count, a, out) - out == n); });
    CHECK(faults_in(n, has_first) == 0);
  }
}

void passes(big_job& job) {
  maps_and_reductions(job);
  selections_and_runs(job);
  segments(job);
}

}  // namespace

TEST_CASE("passes are right at 2^31 - 1, 2^31 and 2^32 + 1 items", "[no_sanitizer]") { check_edges_of_32_bits(passes); }
TEST_CASE("the time and scratch memory of passes grow in step with their input", "[no_sanitizer]") {
  check_growth(passes);
}
