// Reaches each family of kernels once, and checks it against the standard library. A host compiler can build it too.
// It has no test framework and throws nothing, so that any toolchain can take it as it is.
#include <ramjet/binary_search.h>
#include <ramjet/device_vector.h>
#include <ramjet/extrema.h>
#include <ramjet/histogram.h>
#include <ramjet/merge.h>
#include <ramjet/partition.h>
#include <ramjet/ranges.h>
#include <ramjet/segmented.h>
#include <ramjet/set_operations.h>
#include <ramjet/shuffle.h>
#include <ramjet/sort.h>
#include <ramjet/top_k.h>
#if RAMJET_DEVICE_SYSTEM == RAMJET_DEVICE_SYSTEM_CUDA
#include <ramjet/async.h>
#endif

#include <algorithm>
#include <cstdio>
#include <list>
#include <numeric>
#include <random>
#include <vector>

#ifdef ITEM  // two shared libraries differ in it, so that each has kernels of its own
using item_type = ITEM;
#else
using item_type = int;
#endif

#ifdef __CUDACC_RDC__  // other_file.cu defines these
__host__ __device__ int last_digit(int x);
int total(const ramjet::device_vector<int>& items);
#else
RAMJET_HOST_DEVICE int last_digit(int x) { return x % 10; }
item_type total(const ramjet::device_vector<item_type>& items) { return ramjet::reduce(items.begin(), items.end()); }
#endif

namespace {

using host = std::vector<item_type>;
using device = ramjet::device_vector<item_type>;

constexpr int bound = 1000;  // every item is below it
int failures = 0;

void check(const char* name, bool ok) {
  if (ok) return;
  std::printf("wrong: %s\n", name);
  ++failures;
}

host front(const device& items, device::const_iterator last) {
  host result(static_cast<std::size_t>(last - items.begin()));
  ramjet::copy(items.begin(), last, result.begin());
  return result;
}

host all(const device& items) { return front(items, items.end()); }

host sorted(host items) {
  std::sort(items.begin(), items.end());
  return items;
}

struct odd {
  RAMJET_HOST_DEVICE bool operator()(int x) const { return last_digit(x) % 2 != 0; }
};

struct by_last_digit {
  RAMJET_HOST_DEVICE bool operator()(int a, int b) const { return last_digit(a) < last_digit(b); }
};

/// Not `std::stable_sort`, at which clang warns with g++ 12's library.
void sort_by_last_digit(host::iterator first, host::iterator last) {
  std::list<int> items(first, last);
  items.sort(by_last_digit{});
  std::copy(items.begin(), items.end(), first);
}

void maps_and_reductions(const host& items) {
  const device in = items;
  device out(items.size());
  host expected(items.size());

  const auto twice = [] RAMJET_HOST_DEVICE(int x) { return 2 * x; };
  ramjet::transform(in.begin(), in.end(), out.begin(), twice);
  std::transform(items.begin(), items.end(), expected.begin(), twice);
  check("transform", all(out) == expected);

  check("reduce", ramjet::reduce(in.begin(), in.end()) == std::reduce(items.begin(), items.end()));
  check("reduce in another file", total(in) == std::reduce(items.begin(), items.end()));

  long odd_total = 0;
  for (const int x : items) odd_total += odd{}(x) ? x : 0;
  check("ranges::reduce", ramjet::ranges::reduce(in | ramjet::views::filter(odd{}), 0L) == odd_total);

  check("max_element", ramjet::max_element(in.begin(), in.end()) - in.begin() ==
                           std::max_element(items.begin(), items.end()) - items.begin());
  check("find", ramjet::find(in.begin(), in.end(), items.back()) - in.begin() ==
                    std::find(items.begin(), items.end(), items.back()) - items.begin());

  device bins(bound);
  host counts(bound);
  ramjet::histogram(in.begin(), in.end(), bins.begin(), bins.end());
  for (const int x : items) ++counts.begin()[x];
  check("histogram", all(bins) == counts);
}

void scans_and_selections(const host& items) {
  device in = items;
  device out(items.size());
  host expected(items.size());

  ramjet::inclusive_scan(in.begin(), in.end(), out.begin());
  std::inclusive_scan(items.begin(), items.end(), expected.begin());
  check("inclusive_scan", all(out) == expected);

  host keys;
  host sums;
  for (const int x : items) {
    if (keys.empty() || keys.back() != x) {
      keys.push_back(x);
      sums.push_back(0);
    }
    sums.back() += x;
  }
  device totals(items.size());
  const auto ends = ramjet::reduce_by_key(in.begin(), in.end(), in.begin(), out.begin(), totals.begin());
  check("reduce_by_key", front(out, ends.first) == keys && front(totals, ends.second) == sums);

  const auto middle = std::copy_if(items.begin(), items.end(), expected.begin(), odd{});
  std::remove_copy_if(items.begin(), items.end(), middle, odd{});
  const host odds(expected.begin(), middle);
  check("copy_if", front(out, ramjet::copy_if(in.begin(), in.end(), out.begin(), odd{})) == odds);

#if RAMJET_DEVICE_SYSTEM == RAMJET_DEVICE_SYSTEM_CUDA
  const device half{static_cast<int>(items.size() / 2)};
  const auto last = ramjet::async::end(in.begin(), half.data(), std::ssize(in));
  ramjet::async::reduce(ramjet::cuda::par, in.begin(), last, totals.data());
  check("async::reduce", totals[0] == std::reduce(items.begin(), items.begin() + std::ssize(items) / 2));
#endif

  ramjet::stable_partition(in.begin(), in.end(), odd{});
  check("stable_partition", all(in) == expected);
}

void sorts(const host& items) {
  device keys = items;
  host expected = sorted(items);

  device best(10);
  ramjet::top_k(keys.begin(), keys.end(), 10, best.begin(), ramjet::less<item_type>{});
  check("top_k", all(best) == host(expected.begin(), expected.begin() + 10));

  ramjet::sort(keys.begin(), keys.end());
  check("radix sort", all(keys) == expected);

  ramjet::shuffle(keys.begin(), keys.end(), std::minstd_rand{});
  check("shuffle", all(keys) != expected && sorted(all(keys)) == expected);

  keys = expected = items;
  ramjet::stable_sort(keys.begin(), keys.end(), by_last_digit{});
  sort_by_last_digit(expected.begin(), expected.end());
  check("merge sort", all(keys) == expected);
}

void merges_and_searches(const host& items) {
  const host a = sorted(items);
  const host b = sorted(host(items.begin(), items.begin() + std::ssize(items) / 3));
  const device first = a;
  const device second = b;
  device out(a.size() + b.size());
  host expected(out.size());

  ramjet::merge(first.begin(), first.end(), second.begin(), second.end(), out.begin());
  std::merge(a.begin(), a.end(), b.begin(), b.end(), expected.begin());
  check("merge", all(out) == expected);

  auto last = ramjet::set_difference(first.begin(), first.end(), second.begin(), second.end(), out.begin());
  expected.erase(std::set_difference(a.begin(), a.end(), b.begin(), b.end(), expected.begin()), expected.end());
  check("set_difference", front(out, last) == expected);

  const device values = items;
  last = ramjet::lower_bound(first.begin(), first.end(), values.begin(), values.end(), out.begin());
  expected = items;
  for (item_type& x : expected) x = static_cast<int>(std::lower_bound(a.begin(), a.end(), x) - a.begin());
  check("lower_bound", front(out, last) == expected);
}

void segments(const host& items) {
  const int n = static_cast<int>(items.size());
  const host cuts{0, 3, 3, n / 10, n};
  host sums;
  host scanned(items.size());
  host ordered = items;
  for (std::size_t s = 0; s + 1 < cuts.size(); ++s) {
    const auto first = ordered.begin() + cuts[s];
    const auto last = ordered.begin() + cuts[s + 1];
    sums.push_back(std::reduce(first, last));
    std::inclusive_scan(first, last, scanned.begin() + cuts[s]);
    sort_by_last_digit(first, last);
  }

  const device offsets = cuts;
  device in = items;
  device out(items.size());
  check("segmented_reduce",
        front(out, ramjet::segmented_reduce(in.begin(), offsets.begin(), offsets.end(), out.begin())) == sums);
  ramjet::segmented_inclusive_scan(in.begin(), offsets.begin(), offsets.end(), out.begin());
  check("segmented_inclusive_scan", all(out) == scanned);
  ramjet::segmented_sort(in.begin(), offsets.begin(), offsets.end(), by_last_digit{});
  check("segmented_sort", all(in) == ordered);

  const device counts{2, 0, 3};
  check("expand",
        front(out, ramjet::expand(counts.begin(), counts.end(), offsets.begin(), out.begin())) == host{0, 0, 3, 3, 3});
}

}  // namespace

int main() {
  std::minstd_rand random;
  for (const std::size_t n : {500U, 1'100'000U}) {  // short ranges have kernels of their own
    host items(n);
    for (item_type& x : items) x = static_cast<int>(random() % bound);
    maps_and_reductions(items);
    scans_and_selections(items);
    sorts(items);
    merges_and_searches(items);
    segments(items);
  }
  return failures == 0 ? 0 : 1;
}
