// Every algorithm on one kind of item, against the standard library: the results, each overlap that is allowed, and the
// calls of predicates and transforms.
#pragma once

#include <ramjet/adjacent_difference.h>
#include <ramjet/binary_search.h>
#include <ramjet/count.h>
#include <ramjet/equal.h>
#include <ramjet/extrema.h>
#include <ramjet/fill.h>
#include <ramjet/find.h>
#include <ramjet/for_each.h>
#include <ramjet/gather.h>
#include <ramjet/generate.h>
#include <ramjet/histogram.h>
#include <ramjet/inner_product.h>
#include <ramjet/logical.h>
#include <ramjet/merge.h>
#include <ramjet/mismatch.h>
#include <ramjet/partition.h>
#include <ramjet/random/linear_congruential_engine.h>
#include <ramjet/reduce.h>
#include <ramjet/remove.h>
#include <ramjet/replace.h>
#include <ramjet/reverse.h>
#include <ramjet/run_length.h>
#include <ramjet/scan.h>
#include <ramjet/scatter.h>
#include <ramjet/segmented.h>
#include <ramjet/set_operations.h>
#include <ramjet/shuffle.h>
#include <ramjet/sort.h>
#include <ramjet/swap.h>
#include <ramjet/tabulate.h>
#include <ramjet/top_k.h>
#include <ramjet/transform_reduce.h>
#include <ramjet/transform_scan.h>
#include <ramjet/unique.h>

#include "support/coded_items.h"

inline codes joined(codes front, const codes& back) {
  front.insert(front.end(), back.begin(), back.end());
  return front;
}

inline codes first_of(const codes& items, i64 n) { return {items.begin(), items.begin() + n}; }

inline codes as_codes(const std::vector<int>& numbers) { return {numbers.begin(), numbers.end()}; }

/// The positions at which `flags` is `wanted`.
inline std::vector<int> where(const codes& flags, bool wanted = true) {
  auto all = positions(std::ssize(flags));
  std::erase_if(all, [&](int i) { return (flags.data()[i] != 0) != wanted; });
  return all;
}

/// Where each run of the model's `a` starts, and then the end.
inline codes run_offsets(const model& m) {
  codes offsets{0};
  for (u32 i = 1; i <= m.a.size(); ++i) {
    if (i == m.a.size() || !m.same()(m.a[i - 1], m.a[i])) offsets.push_back(i);
  }
  return offsets;
}

/// An empty segment, short ones, and a long one.
inline codes uneven_offsets(i64 n) {
  codes offsets{0, 0};
  for (u32 end = 1; end < n / 4; end += 1 + end % 97) offsets.push_back(end);
  offsets.push_back(static_cast<u32>(n));
  return offsets;
}

/// The sums of the model's `b` in each segment. All but the inclusive ones start from its seed.
struct segment_sums {
  codes inclusive, exclusive, totals;

  segment_sums(const model& m, const codes& offsets) {
    for (std::size_t s = 0; s + 1 < offsets.size(); ++s) {
      totals.push_back(m.seed);
      for (u32 i = offsets[s]; i < offsets[s + 1]; ++i) {
        inclusive.push_back(i == offsets[s] ? m.b[i] : m.join()(inclusive.back(), m.b[i]));
        exclusive.push_back(std::exchange(totals.back(), m.join()(totals.back(), m.b[i])));
      }
    }
  }
};

template <class Kind>
void check_transforms(fixture<Kind>& t) {
  using F = functors<Kind>;
  const model& m = t.m;
  const codes stepped = m.each([&](u32 a, u32) { return m.step(a); });
  const i64 low_in_a = std::ranges::count_if(m.a, m.below()), low_in_b = std::ranges::count_if(m.b, m.below());
  t.reset();
  for (const auto& out : std::array{t.x, t.a, t.b}) {
    const auto or_kept = [&](bool chosen, u32 result, u32 a, u32 b) { return chosen ? result : out == t.a ? a : b; };
    t.holds("copy", out, ramjet::copy(t.a, t.a_end, out), m.a);
    t.reset();
    t.holds("transform", out, ramjet::transform(t.a, t.a_end, out, t.step), stepped);
    t.called("transform", t.n);
    t.holds("transform of two", out, ramjet::transform(t.a, t.a_end, t.b, out, t.join), m.each(m.join()));
    t.called("transform of two", t.n);
    t.holds("transform_if", out, ramjet::transform_if(t.a, t.a_end, out, t.step, t.below),
            m.each([&](u32 a, u32 b) { return or_kept(a < m.bound, m.step(a), a, b); }));
    t.called("transform_if", t.n + low_in_a);
    t.holds("transform_if by a stencil", out, ramjet::transform_if(t.a, t.a_end, t.b, out, t.step, t.below),
            m.each([&](u32 a, u32 b) { return or_kept(b < m.bound, m.step(a), a, b); }));
    t.called("transform_if by a stencil", t.n + low_in_b);
    t.holds("replace_copy_if", out, ramjet::replace_copy_if(t.a, t.a_end, t.b, out, t.below, t.seed),
            m.each([&](u32 a, u32 b) { return b < m.bound ? m.seed : a; }));
    t.called("replace_copy_if", t.n);
    codes differences = m.a;
    std::adjacent_difference(m.a.begin(), m.a.end(), differences.begin(), m.join());
    t.holds("adjacent_difference", out, ramjet::adjacent_difference(t.a, t.a_end, out, t.join), differences);
    t.called("adjacent_difference", t.n - 1);
  }
  ramjet::for_each(t.a, t.a_end, typename F::advance{t.step});
  t.holds("for_each", t.a, stepped);
  t.called("for_each", t.n);
  ramjet::generate(t.a, t.a_end, t.step);
  t.holds("generate", t.a, codes(m.a.size(), m.step(m.seed)));
  t.called("generate", t.n);
  ramjet::replace_if(t.a, t.a_end, t.below, t.seed);
  t.holds("replace_if", t.a, m.each([&](u32 a, u32) { return a < m.bound ? m.seed : a; }));
  t.called("replace_if", t.n);
  ramjet::fill(t.a, t.a_end, t.seed);
  t.holds("fill", t.a, codes(m.a.size(), m.seed));
  const i64 different = std::min<i64>(t.n, m.limit);
  ramjet::tabulate(t.a, t.a + different, typename F::make{});
  t.holds("tabulate", t.a, as_codes(positions(different)));
}

template <class Kind>
void check_rearrangements(fixture<Kind>& t) {
  const model& m = t.m;
  const codes backwards(m.a.rbegin(), m.a.rend());
  t.reset();
  t.holds("reverse_copy", t.x, ramjet::reverse_copy(t.a, t.a_end, t.x), backwards);
  ramjet::reverse(t.a, t.a_end);
  t.holds("reverse", t.a, backwards);
  t.holds("swap_ranges", t.b, ramjet::swap_ranges(t.a, t.a_end, t.b), backwards);
  t.holds("swap_ranges with itself", t.a, ramjet::swap_ranges(t.a, t.a_end, t.a), m.b);

  auto order = positions(t.n);
  ramjet::shuffle(ramjet::seq, order.data(), order.data() + t.n, ramjet::minstd_rand(7));
  const auto order_end = t.load_numbers(as_codes(order));
  t.reset();
  t.holds("gather", t.x, ramjet::gather(t.numbers, order_end, t.a, t.x), gathered(m.a, order));
  ramjet::scatter(t.x, t.x + t.n, t.numbers, t.y);
  t.holds("scatter", t.y, m.a);
  ramjet::shuffle(t.a, t.a_end, ramjet::minstd_rand(7));
  t.holds("shuffle", t.a, gathered(m.a, order));

  const codes counts = m.each([](u32, u32 b) { return b % 3; });
  codes repeated;
  for (std::size_t i = 0; i < counts.size(); ++i) repeated.insert(repeated.end(), counts[i], m.b[i]);
  t.holds("expand", t.x, ramjet::expand(t.numbers, t.load_numbers(counts), t.b, t.x), repeated);
}

template <class Kind>
void check_searches(fixture<Kind>& t) {
  const model& m = t.m;
  const auto position = [&](auto found) { return found - m.a.begin(); };
  t.reset();
  expect("count_if", ramjet::count_if(t.a, t.a_end, t.below), std::ranges::count_if(m.a, m.below()));
  t.called("count_if", t.n);
  codes counts(50);
  for (const u32 a : m.a) ++counts[a % 50];
  ramjet::histogram(t.a, t.a_end, t.numbers, t.numbers + 50, t.bin_of);
  t.holds_numbers("histogram", t.numbers + 50, counts);
  t.called("histogram", t.n);
  expect("unique_count", ramjet::unique_count(t.a, t.a_end, t.same), std::ssize(run_offsets(m)) - 1);
  t.called("unique_count", t.n - 1);
  expect("find", ramjet::find(t.a, t.a_end, Kind::make(0)) - t.a, position(std::ranges::find(m.a, 0U)));
  expect("any_of", ramjet::any_of(t.a, t.a_end, t.below), std::ranges::any_of(m.a, m.below()));
  expect("mismatch", ramjet::mismatch(t.a, t.a_end, t.b, t.same).first - t.a,
         position(std::ranges::mismatch(m.a, m.b, m.same()).in1));
  expect("equal", ramjet::equal(t.b, t.b_end, t.x, t.same), true);
  expect("is_partitioned", ramjet::is_partitioned(t.a, t.a_end, t.below), std::ranges::is_partitioned(m.a, m.below()));
  expect("is_sorted_until", ramjet::is_sorted_until(t.a, t.a_end, t.order) - t.a,
         position(std::ranges::is_sorted_until(m.a, m.order())));

  const codes ordered = sorted(m.a, m.order());
  const auto lower = [&](u32, u32 b) { return std::ranges::lower_bound(ordered, b, m.order()) - ordered.begin(); };
  t.load(t.a, ordered);
  t.holds_numbers("lower_bound", ramjet::lower_bound(t.a, t.a_end, t.b, t.b_end, t.numbers, t.order), m.each(lower));
  const auto found = ramjet::equal_range(t.a, t.a_end, t.seed, t.order);
  expect("equal_range", found.first - t.a, lower(0, m.seed));
  expect("equal_range", found.second - found.first, std::ssize(std::ranges::equal_range(ordered, m.seed, m.order())));
}

template <class Kind>
void check_selections(fixture<Kind>& t) {
  const model& m = t.m;
  const codes is_low = m.each([&](u32 a, u32) { return a < m.bound; }), offsets = run_offsets(m);
  const codes low = gathered(m.a, where(is_low)), high = gathered(m.a, where(is_low, false));
  const std::vector<int> heads(offsets.begin(), offsets.end() - 1);
  t.reset();
  t.holds("copy_if", t.x, ramjet::copy_if(t.a, t.a_end, t.x, t.below), low);
  t.called("copy_if", t.n);
  t.holds("remove_if", t.a, ramjet::remove_if(t.a, t.a_end, t.below), high);
  t.called("remove_if", t.n);
  const auto ends = ramjet::partition_copy(t.a, t.a_end, t.x, t.y, t.below);
  t.holds("partition_copy", t.x, ends.first, low);
  t.holds("partition_copy", t.y, ends.second, high);
  t.called("partition_copy", t.n);
  expect("partition", ramjet::partition(t.a, t.a_end, t.below) - t.a, std::ssize(low));
  t.holds("partition", t.a, joined(low, high));
  t.called("partition", t.n);
  t.holds("unique_copy", t.x, ramjet::unique_copy(t.a, t.a_end, t.x, t.same), gathered(m.a, heads));
  t.called("unique_copy", t.n - 1);
  t.holds("unique", t.a, ramjet::unique(t.a, t.a_end, t.same), gathered(m.a, heads));
  t.called("unique", t.n - 1);
  t.holds("unique_by_key", t.b, ramjet::unique_by_key(t.a, t.a_end, t.b, t.same).second, gathered(m.b, heads));
  t.holds("unique_by_key", t.a, gathered(m.a, heads));
  t.called("unique_by_key", t.n - 1);

  codes lengths(heads.size());
  std::transform(offsets.begin() + 1, offsets.end(), offsets.begin(), lengths.begin(), std::minus<>{});
  const auto encoded = ramjet::run_length_encode(t.a, t.a_end, t.x, t.numbers, t.same);
  t.holds("run_length_encode", t.x, encoded.first, gathered(m.a, heads));
  t.holds_numbers("run_length_encode", encoded.second, lengths);
}

template <class Kind>
void check_sorts(fixture<Kind>& t) {
  const model& m = t.m;
  auto order = sorted(positions(t.n), by_key_in(m.a, m.order()));
  t.reset();
  ramjet::sort(t.a, t.a_end, t.order);
  t.holds("sort", t.a, gathered(m.a, order));
  t.reset();
  t.holds_numbers("argsort", ramjet::argsort(t.a, t.a_end, t.numbers, t.order), as_codes(order));
  ramjet::sort_by_key(t.a, t.a_end, t.b, t.order);
  t.holds("sort_by_key", t.a, gathered(m.a, order));
  t.holds("sort_by_key", t.b, gathered(m.b, order));

  const codes offsets = uneven_offsets(t.n);
  order = positions(t.n);
  for (std::size_t s = 0; s + 1 < offsets.size(); ++s)
    std::stable_sort(order.begin() + offsets[s], order.begin() + offsets[s + 1], by_key_in(m.a, m.order()));
  t.reset();
  ramjet::segmented_sort_by_key(t.a, t.numbers, t.load_numbers(offsets), t.b, t.order);
  t.holds("segmented_sort_by_key", t.a, gathered(m.a, order));
  t.holds("segmented_sort_by_key", t.b, gathered(m.b, order));
}

template <class Kind>
void check_ranks(fixture<Kind>& t) {
  const model& m = t.m;
  const codes ordered = sorted(m.a, m.order());
  t.reset();
  const auto extremes = ramjet::minmax_element(t.a, t.a_end, t.order);
  expect("minmax_element", extremes.first - t.a, std::ranges::min_element(m.a, m.order()) - m.a.begin());
  expect("minmax_element", extremes.second - t.a, std::ranges::max_element(m.a, m.order()) - m.a.begin());
  for (const i64 k : std::array{t.n / 100, t.n / 9, t.n - 1})
    t.holds("top_k", t.x, ramjet::top_k(t.a, t.a_end, k, t.x, t.order), first_of(ordered, k));

  const i64 nth = t.n / 20;
  ramjet::nth_element(t.a, t.a + nth, t.a_end, t.order);
  codes found = t.read(t.a, t.a_end);
  expect("nth_element", sorted(found), sorted(m.a));
  std::sort(found.begin(), found.begin() + nth);
  std::sort(found.begin() + nth + 1, found.end());
  expect("nth_element", std::ranges::is_sorted(found, m.order()), true);
  t.reset();
  ramjet::partial_sort(t.a, t.a + nth, t.a_end, t.order);
  found = t.read(t.a, t.a_end);
  expect("partial_sort", sorted(found), sorted(m.a));
  expect("partial_sort", std::equal(found.begin(), found.begin() + nth, ordered.begin(), m.same()), true);
}

template <class Kind>
void check_merges(fixture<Kind>& t) {
  const model& m = t.m;
  const codes a = sorted(m.a, m.order()), b = sorted(m.b, m.order());
  const auto by_std = [&](auto algorithm) {
    codes result;
    algorithm(a, b, std::back_inserter(result), m.order());
    return result;
  };
  t.load(t.a, a);
  t.load(t.b, b);
  t.holds("merge", t.x, ramjet::merge(t.a, t.a_end, t.b, t.b_end, t.x, t.order), by_std(std::ranges::merge));
  t.holds("set_intersection", t.x, ramjet::set_intersection(t.a, t.a_end, t.b, t.b_end, t.x, t.order),
          by_std(std::ranges::set_intersection));
  const auto ends = ramjet::set_union_by_key(t.a, t.a_end, t.b, t.b_end, t.a, t.b, t.x, t.y, t.order);
  t.holds("set_union_by_key", t.x, ends.first, by_std(std::ranges::set_union));
  t.holds("set_union_by_key", t.y, ends.second, by_std(std::ranges::set_union));
}

template <class Kind>
void check_sums(fixture<Kind>& t) {
  const model& m = t.m;
  const auto total = [&](const codes& items) { return std::accumulate(items.begin(), items.end(), m.seed, m.join()); };
  const codes stepped = m.each([&](u32, u32 b) { return m.step(b); });
  t.reset();
  expect("reduce", Kind::code_of(ramjet::reduce(t.b, t.b_end, t.seed, t.join)), total(m.b));
  t.reset();
  expect("transform_reduce", Kind::code_of(ramjet::transform_reduce(t.b, t.b_end, t.step, t.seed, t.join_uncounted)),
         total(stepped));
  t.called("transform_reduce", t.n);
  expect("inner_product", Kind::code_of(ramjet::inner_product(t.a, t.a_end, t.b, t.seed, t.join_uncounted, t.join)),
         total(m.each(m.join())));
  t.called("inner_product", t.n);

  const segment_sums whole(m, {0, static_cast<u32>(t.n)});
  codes running = stepped;
  std::partial_sum(stepped.begin(), stepped.end(), running.begin(), m.join());
  for (const auto& out : std::array{t.x, t.b}) {
    t.holds("transform_inclusive_scan", out,
            ramjet::transform_inclusive_scan(t.b, t.b_end, out, t.step, t.join_uncounted), running);
    t.called("transform_inclusive_scan", t.n);
    t.holds("exclusive_scan", out, ramjet::exclusive_scan(t.b, t.b_end, out, t.seed, t.join), whole.exclusive);
    t.reset();
  }
}

template <class Kind>
void check_sums_of_parts(fixture<Kind>& t) {
  const model& m = t.m;
  const codes run_starts = run_offsets(m), offsets = uneven_offsets(t.n);
  const segment_sums by_key(m, run_starts), by_segment(m, offsets);
  std::vector<int> heads(run_starts.begin(), run_starts.end() - 1), tails;
  for (std::size_t i = 1; i < run_starts.size(); ++i) tails.push_back(static_cast<int>(run_starts[i]) - 1);
  t.reset();
  const auto ends = ramjet::reduce_by_key(t.a, t.a_end, t.b, t.x, t.y, t.same, t.join);
  t.holds("reduce_by_key", t.x, ends.first, gathered(m.a, heads));
  t.holds("reduce_by_key", t.y, ends.second, gathered(by_key.inclusive, tails));
  for (const auto& out : std::array{t.x, t.a, t.b}) {
    t.reset();
    t.holds("inclusive_scan_by_key", out, ramjet::inclusive_scan_by_key(t.a, t.a_end, t.b, out, t.same, t.join),
            by_key.inclusive);
    t.reset();
    t.holds("exclusive_scan_by_key", out, ramjet::exclusive_scan_by_key(t.a, t.a_end, t.b, out, t.seed, t.same, t.join),
            by_key.exclusive);
  }
  const auto offsets_end = t.load_numbers(offsets);
  t.reset();
  t.holds("segmented_reduce", t.x, ramjet::segmented_reduce(t.b, t.numbers, offsets_end, t.x, t.seed, t.join),
          by_segment.totals);
  for (const auto& out : std::array{t.x, t.b}) {
    ramjet::segmented_exclusive_scan(t.b, t.numbers, offsets_end, out, t.seed, t.join);
    t.holds("segmented_exclusive_scan", out, by_segment.exclusive);
  }
}

template <class Kind>
void check_every_algorithm(fixture<Kind>& t) {
  check_transforms(t);
  check_rearrangements(t);
  check_searches(t);
  check_selections(t);
  check_sorts(t);
  check_ranks(t);
  check_merges(t);
  check_sums(t);
  check_sums_of_parts(t);
}

/// One item, a part of a tile, a few tiles, and enough for many blocks or threads.
inline std::vector<i64> fixture_sizes() { return {1, 300, 3001, std::getenv("RAMJET_FEW_TILES") ? 9001 : 70001}; }

#ifdef __CUDACC__
template <class Flag>
__global__ void wait_for_flag(const volatile Flag* flag) {
  for (int i = 0; i < 100'000 && *flag == 0; ++i) __nanosleep(100'000);
}

/// With an error of the program's pending, and the second time with another stream busy.
template <class Kind>
void check_beside_other_work() {
  expect("cudaSetDevice", cudaSetDevice(99), cudaErrorInvalidDevice);
  {
    fixture<Kind> t(20011);
    ramjet::device_vector<int> flag(1);
    cudaStream_t other = nullptr;
    expect("cudaStreamCreate", cudaStreamCreateWithFlags(&other, cudaStreamNonBlocking), cudaSuccess);
    check_every_algorithm(t);
    wait_for_flag<<<1, 1, 0, other>>>(flag.data().get());
    check_every_algorithm(t);
    expect("the other stream", cudaStreamQuery(other), cudaErrorNotReady);
    flag[0] = 1;
    cudaStreamDestroy(other);
  }
  expect("the pending error", cudaGetLastError(), cudaErrorInvalidDevice);
}
#endif

template <class Kind>
void check_every_algorithm() {
  for (const i64 n : fixture_sizes()) {
    CAPTURE(n);
    fixture<Kind> t(n);
    check_every_algorithm(t);
  }
#ifdef __CUDACC__
  if (!std::getenv("RAMJET_FEW_TILES")) check_beside_other_work<Kind>();  // a sanitizer runs one kernel at a time
#endif
}
