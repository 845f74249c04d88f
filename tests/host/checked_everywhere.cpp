// Each check of RAMJET_CHECKED in each algorithm that has it, beside the nearest call that is right.
#define RAMJET_CHECKED

#include <ramjet/inner_product.h>
#include <ramjet/iterator/transform_iterator.h>
#include <ramjet/ranges.h>
#include <ramjet/segmented.h>
#include <ramjet/transform_scan.h>

#include "support/rejected.h"
#include "support/testing.h"

using namespace ramjet;

namespace {

/// Three sorted ranges of four items, end to end in one array.
struct arrays {
  std::vector<int> all{0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3}, spare = all;
  int *a = all.data(), *b = a + 4, *c = b + 4, *out = spare.data();
};

}  // namespace

TEST_CASE_METHOD(arrays, "a checked build rejects a range that runs backwards") {
  REJECTED("find: `last` comes before `first`", ramjet::find(b, a, 0));
  REJECTED("merge: `last2` comes before `first2`", ramjet::merge(a, b, c, b, out));
  REJECTED("lower_bound: `values_last` comes before `values`", ramjet::lower_bound(a, b, c, b, out));
  REJECTED("ranges::count: `last` comes before `first`", ranges::count(ranges::subrange(b, a), 0));
}

TEST_CASE_METHOD(arrays, "a checked build lets some outputs be an input, but not be shifted against it") {
  const negate<> f;
  REJECTED("transform: `out` overlaps `first2`", ramjet::transform(a, b, b, b + 1, plus<>{}));
  REJECTED("transform_if: `out` overlaps `stencil`", transform_if(a, b, b, b + 1, f, is_odd{}));
  REJECTED("replace_copy: `out` overlaps `first`", ramjet::replace_copy(a, b, a + 1, 0, 1));
  REJECTED("adjacent_difference: `out` overlaps `first`", ramjet::adjacent_difference(b, c, b - 1));
  REJECTED("swap_ranges: `first2` overlaps `first1`", ramjet::swap_ranges(a, b, b - 1));
  REJECTED("transform_inclusive_scan: `out` overlaps `first`",
           ramjet::transform_inclusive_scan(a, b, a + 1, f, plus<>{}));
  REJECTED("exclusive_scan_by_key: `out` overlaps `values`", exclusive_scan_by_key(a, b, b, b + 1));
  REJECTED("remove_if: `first` overlaps `stencil`", ramjet::remove_if(a, b, a + 1, is_odd{}));
  REJECTED("ranges::transform: `out` overlaps `range`", ranges::transform(ranges::subrange(a, b), a + 1, f));
  REJECTED("copy: `out` overlaps `first`", ramjet::copy(a, b, reinterpret_cast<char*>(a)));
  const auto rows = make_zip_iterator(a, b);
  REJECTED("copy: `out` overlaps `first`", ramjet::copy(rows, rows + 4, make_zip_iterator(out, b + 3)));
  CHECK(all == spare);

  ramjet::transform(a, b, b, b, plus<>{});
  ramjet::swap_ranges(a, b, a);
  ramjet::adjacent_difference(b, c, b);
  exclusive_scan_by_key(a, b, c, a);
  ramjet::reverse(c, c + 4);
  ramjet::copy(rows, rows + 4, rows);
  CHECK(all == std::vector{0, 0, 0, 0, 0, 2, 2, 2, 3, 2, 1, 0});
}

TEST_CASE_METHOD(arrays, "a checked build keeps other outputs away from the inputs") {
  REJECTED("copy_if: `out` overlaps `first`", ramjet::copy_if(a, b, a, is_odd{}));
  REJECTED("remove_copy: `out` overlaps `first`", ramjet::remove_copy(a, b, b - 1, 0));
  REJECTED("partition_copy: `out_false` overlaps `first`", ramjet::partition_copy(a, b, out, a, is_odd{}));
  REJECTED("unique_copy: `out` overlaps `first`", ramjet::unique_copy(a, b, a));
  REJECTED("unique_by_key_copy: `values_out` overlaps `values`", unique_by_key_copy(a, b, b, out, b));
  REJECTED("reduce_by_key: `keys_out` overlaps `first`", reduce_by_key(a, b, b, a, out));
  REJECTED("run_length_encode: `counts_out` overlaps `first`", run_length_encode(a, b, out, a));
  REJECTED("merge: `out` overlaps `first2`", ramjet::merge(out, out + 4, c, c + 4, a + 1));
  REJECTED("set_union_by_key: `values_out` overlaps `values2`", set_union_by_key(a, b, a, b, b, c, out, c));
  REJECTED("sort_by_key: `values` overlaps `first`", sort_by_key(a, b, b - 1));
  REJECTED("argsort: `indices` overlaps `first`", argsort(a, b, a));
  REJECTED("top_k: `out` overlaps `first`", top_k(b, c, 2, b - 1));
  REJECTED("histogram: `bins_first` overlaps `first`", histogram(a, b, b - 1, c));
  REJECTED("upper_bound: `out` overlaps `first`", ramjet::upper_bound(a, b, b, c, a));
  REJECTED("expand: `out` overlaps `values`", expand(a, b, b, b));
  REJECTED("segmented_reduce: `out` overlaps `offsets_first`", segmented_reduce(b, a, b, a));
  REJECTED("gather: `first` has an index at which the input and the output overlap", gather(a, b, b, b + 2));
  REJECTED("scatter: `indices` has an index at which the input and the output overlap", scatter(b, c, a, b - 3));
  CHECK(all == spare);

  gather(a, b, b, c);
  top_k(b, c, 1, b - 1);
  CHECK(ramjet::copy_if(b, c, b - 2, is_odd{}) == b);  // an output that is only as long as it needs to be
  CHECK(all == std::vector{0, 1, 1, 3, 0, 1, 2, 3, 0, 1, 2, 3});
}

TEST_CASE("a checked build does not take two members of one array for an overlap") {
  std::vector<std::pair<int, int>> pairs{{2, 0}, {1, 1}};
  const auto keys = make_transform_iterator(pairs.begin(), [](std::pair<int, int>& p) -> int& { return p.first; });
  const auto values = make_transform_iterator(pairs.begin(), [](std::pair<int, int>& p) -> int& { return p.second; });
  ramjet::copy_if(keys, keys + 2, values, is_odd{});
  CHECK(pairs[0].second == 1);
}

TEST_CASE_METHOD(arrays, "a checked build rejects unsorted input") {
  REJECTED("merge: `first1` is out of order at position 3", ramjet::merge(a, c, c, c + 4, out));
  REJECTED("merge_by_key: `first2` is out of order", merge_by_key(c, c + 4, a, c, c, a, out, make_discard_iterator()));
  REJECTED("set_difference: `first1` is out of order", ramjet::set_difference(a, b, b, c, out, greater<>{}));
  REJECTED("set_intersection_by_key: `first2` is out of order",
           set_intersection_by_key(c, c + 4, a, c, a, out, out + 4));
  REJECTED("ranges::set_union: `b` is out of order", ranges::set_union(ranges::subrange(a, a + 1), spare, b, {}, {}));
  REJECTED("equal_range: `first` is out of order at position 3", ramjet::equal_range(a, c, 2));
  REJECTED("binary_search: `first` is out of order", ramjet::binary_search(a, c, c, c + 4, out));
  REJECTED("ranges::upper_bound: `range` is out of order", ranges::upper_bound(all, -1, {}, negate<>{}));
}

TEST_CASE_METHOD(arrays, "a checked build asks of a comparison only what the algorithm does") {
  CHECK(ramjet::lower_bound(a, c, 4) == c);  // partitioned, though not sorted
  const std::vector<int> ranks{9, 7, 5, 3};  // one type on both sides, with two meanings
  CHECK(ramjet::lower_bound(a, b, 6, [&](int i, int rank) { return ranks.at(std::size_t(i)) > rank; }) == a + 2);

  const std::vector<std::string> words{"", "ab"};
  const auto shorter = [](const auto& word, auto size) { return word.size() < std::size_t(size); };
  ramjet::lower_bound(words.begin(), words.end(), a, b, out, shorter);
  CHECK_SAME(out, out + 4, std::vector{0, 1, 1, 2});
}

TEST_CASE_METHOD(arrays, "a checked build rejects a negative index that is used") {
  a[1] = -1;
  REJECTED("scatter: `indices` has a negative index at position 1", scatter(b, c, a, out));
  REJECTED("scatter_if: `indices` has a negative index", scatter_if(b, c, a, b, out));
  REJECTED("gather_if: `first` has a negative index", gather_if(a, b, b, c, out));
  REJECTED("ranges::gather: `indices` has a negative index", ranges::gather(ranges::subrange(a, b), spare, c));
  b[1] = 0;
  gather_if(a, b, b, c, out + 1);
  CHECK_SAME(out, out + 5, std::vector{0, 1, 2, 2, 3});
}

TEST_CASE_METHOD(arrays, "a checked build rejects an init that narrows the items") {
  std::vector<i64> wide{5'000'000'000, 7, 1};
  i64 *const w = wide.data(), *const end = w + 3;
  const auto halved = [](int x) { return x * 0.5; };
  const plus<int> add;
  REJECTED("exclusive_scan: `init` has a narrower type", ramjet::exclusive_scan(w, end, w, 0, add));
  REJECTED("inclusive_scan: `init` has a narrower type", ramjet::inclusive_scan(w, end, w, 0, add));
  REJECTED("exclusive_scan_by_key: `init` has a narrower", exclusive_scan_by_key(a, a + 3, w, w, 0, equal_to<>{}, add));
  REJECTED("transform_reduce: `init` has a narrower type", ramjet::transform_reduce(a, b, halved, 0, maximum<>{}));
  REJECTED("segmented_reduce: `init` has a narrower type", segmented_reduce(w, a, b, out, 0, add));
  REJECTED("segmented_exclusive_scan: `init` has a narrower type", segmented_exclusive_scan(w, a, b, w, 0, add));

  CHECK(ramjet::reduce(w, end, false, logical_or<>{}));
  CHECK(ramjet::reduce(a, b, 0.0F) == 6);
  ramjet::exclusive_scan(w, end, w, 0);
  CHECK(wide == std::vector<i64>{0, 5'000'000'000, 5'000'000'007});
}
