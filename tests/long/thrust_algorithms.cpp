// The algorithms that both libraries have: Ramjet's on Thrust's iterators and policy, and Thrust's on Ramjet's
// iterators. Each must do what Ramjet's serial one does on standard vectors, which the other tests vouch for.
#ifdef RAMJET_DEVICE_SYSTEM
#define THRUST_DEVICE_SYSTEM RAMJET_DEVICE_SYSTEM  // the two number their systems alike
#endif

#include <ramjet/adjacent_difference.h>
#include <ramjet/binary_search.h>
#include <ramjet/copy.h>
#include <ramjet/count.h>
#include <ramjet/device_vector.h>
#include <ramjet/equal.h>
#include <ramjet/extrema.h>
#include <ramjet/fill.h>
#include <ramjet/find.h>
#include <ramjet/for_each.h>
#include <ramjet/gather.h>
#include <ramjet/generate.h>
#include <ramjet/inner_product.h>
#include <ramjet/interop/thrust.h>
#include <ramjet/logical.h>
#include <ramjet/merge.h>
#include <ramjet/mismatch.h>
#include <ramjet/partition.h>
#include <ramjet/reduce.h>
#include <ramjet/remove.h>
#include <ramjet/replace.h>
#include <ramjet/reverse.h>
#include <ramjet/scan.h>
#include <ramjet/scatter.h>
#include <ramjet/sequence.h>
#include <ramjet/set_operations.h>
#include <ramjet/sort.h>
#include <ramjet/swap.h>
#include <ramjet/tabulate.h>
#include <ramjet/transform.h>
#include <ramjet/transform_reduce.h>
#include <ramjet/transform_scan.h>
#include <ramjet/uninitialized_copy.h>
#include <ramjet/uninitialized_fill.h>
#include <ramjet/unique.h>
#include <thrust/adjacent_difference.h>
#include <thrust/binary_search.h>
#include <thrust/copy.h>
#include <thrust/count.h>
#include <thrust/device_vector.h>
#include <thrust/equal.h>
#include <thrust/extrema.h>
#include <thrust/fill.h>
#include <thrust/find.h>
#include <thrust/for_each.h>
#include <thrust/gather.h>
#include <thrust/generate.h>
#include <thrust/inner_product.h>
#include <thrust/logical.h>
#include <thrust/merge.h>
#include <thrust/mismatch.h>
#include <thrust/partition.h>
#include <thrust/reduce.h>
#include <thrust/remove.h>
#include <thrust/replace.h>
#include <thrust/reverse.h>
#include <thrust/scan.h>
#include <thrust/scatter.h>
#include <thrust/sequence.h>
#include <thrust/set_operations.h>
#include <thrust/sort.h>
#include <thrust/swap.h>
#include <thrust/tabulate.h>
#include <thrust/transform.h>
#include <thrust/transform_reduce.h>
#include <thrust/transform_scan.h>
#include <thrust/uninitialized_copy.h>
#include <thrust/uninitialized_fill.h>
#include <thrust/unique.h>

#include "support/testing.h"

namespace {

constexpr i64 n = 5003;

struct twice {
  RAMJET_HOST_DEVICE int operator()(i64 x) const { return static_cast<int>(2 * x); }
};
struct increment {
  RAMJET_HOST_DEVICE void operator()(int& x) const { ++x; }
};
struct seven {
  RAMJET_HOST_DEVICE int operator()() const { return 7; }
};
struct small {
  RAMJET_HOST_DEVICE bool operator()(int x) const { return x < 300; }
};
using add = ramjet::plus<int>;

/// What a call returned, and then what it left in the vectors.
using outcome = std::vector<std::vector<int>>;

/// Calls `algorithm(a, s, t, p, x, y)`: random numbers, two sorted ranges, a permutation and two outputs.
template <class Vector>
outcome run(auto algorithm) {
  const auto sorted = [](u64 seed) {
    std::vector<int> numbers = random_items<int>(n, seed, 1000);
    std::sort(numbers.begin(), numbers.end());
    return numbers;
  };
  std::vector<int> all;
  for (const auto& part : {random_items<int>(n, 1, 1000), sorted(2), sorted(3),
                           tabulated(n, [](i64 i) { return static_cast<int>(i * 7 % n); })})
    all.insert(all.end(), part.begin(), part.end());
  all.resize(8 * n, -1);

  Vector memory(all.begin(), all.end());
  const auto first = memory.begin();
  const auto call = [&] {
    return algorithm(first, first + n, first + 2 * n, first + 3 * n, first + 4 * n, first + 6 * n);
  };
  std::vector<int> returned;
  if constexpr (std::is_void_v<decltype(call())>) {
    call();
  } else if constexpr (const auto result = call(); std::is_arithmetic_v<decltype(result)>) {
    returned = {static_cast<int>(result)};
  } else if constexpr (requires { result.second; }) {
    returned = {static_cast<int>(result.first - first), static_cast<int>(result.second - first)};
  } else {
    returned = {static_cast<int>(result - first)};
  }
  return {returned, to_host(memory.begin(), memory.end())};
}

#define CALL(function, ...)                                                                              \
  []([[maybe_unused]] auto a, [[maybe_unused]] auto s, [[maybe_unused]] auto t, [[maybe_unused]] auto p, \
     [[maybe_unused]] auto x, [[maybe_unused]] auto y) { return function(__VA_ARGS__); }

void compare(const char* name, auto serial, auto ours, auto theirs) {
  INFO(name);
  const outcome expected = run<std::vector<int>>(serial);
  CHECK((run<thrust::device_vector<int>>(ours) == expected));
  CHECK((run<ramjet::device_vector<int>>(theirs) == expected));
}

#define BOTH(name, ...)                                                                                         \
  compare(#name, CALL(ramjet::name, ramjet::seq, __VA_ARGS__), CALL(ramjet::name, thrust::device, __VA_ARGS__), \
          CALL(thrust::name, __VA_ARGS__))

}  // namespace

TEST_CASE("Both libraries map each other's iterators") {
  BOTH(adjacent_difference, a, a + n, x);
  BOTH(copy, a, a + n, x);
  BOTH(copy_n, a, n, x);
  BOTH(fill, x, x + n, 3);
  BOTH(fill_n, x, n, 3);
  BOTH(for_each, a, a + n, increment{});
  BOTH(for_each_n, a, n, increment{});
  BOTH(gather, p, p + n, a, x);
  BOTH(gather_if, p, p + n, s, a, x, is_odd{});
  BOTH(generate, x, x + n, seven{});
  BOTH(generate_n, x, n, seven{});
  BOTH(replace, s, s + n, 5, 6);
  BOTH(replace_if, a, a + n, is_odd{}, 6);
  BOTH(replace_copy, s, s + n, x, 5, 6);
  BOTH(replace_copy_if, a, a + n, x, is_odd{}, 6);
  BOTH(reverse, a, a + n);
  BOTH(reverse_copy, a, a + n, x);
  BOTH(scatter, a, a + n, p, x);
  BOTH(scatter_if, a, a + n, p, s, x, is_odd{});
  BOTH(sequence, x, x + n);
  BOTH(swap_ranges, a, a + n, s);
  BOTH(tabulate, x, x + n, twice{});
  BOTH(transform, a, a + n, s, x, add{});
  BOTH(transform_if, a, a + n, x, twice{}, is_odd{});
  BOTH(uninitialized_copy, a, a + n, x);
  BOTH(uninitialized_copy_n, a, n, x);
  BOTH(uninitialized_fill, x, x + n, 3);
  BOTH(uninitialized_fill_n, x, n, 3);
}

TEST_CASE("Both libraries reduce, scan and search each other's iterators") {
  BOTH(all_of, a, a + n, small{});
  BOTH(any_of, a, a + n, small{});
  BOTH(none_of, a, a + n, small{});
  BOTH(count, a, a + n, 5);
  BOTH(count_if, a, a + n, small{});
  BOTH(equal, s, s + n, t);
  BOTH(find, a, a + n, 5);
  BOTH(find_if, a, a + n, small{});
  BOTH(find_if_not, s, s + n, small{});
  BOTH(mismatch, s, s + n, t);
  BOTH(min_element, a, a + n);
  BOTH(max_element, a, a + n);
  BOTH(minmax_element, p, p + n);
  BOTH(inner_product, a, a + 100, s, 0);
  BOTH(reduce, a, a + n);
  BOTH(transform_reduce, a, a + n, twice{}, 0, add{});
  BOTH(reduce_by_key, s, s + n, a, x, y);
  BOTH(inclusive_scan, a, a + n, x);
  BOTH(exclusive_scan, a, a + n, x);
  BOTH(inclusive_scan_by_key, s, s + n, a, x);
  BOTH(exclusive_scan_by_key, s, s + n, a, x);
  BOTH(transform_inclusive_scan, a, a + n, x, twice{}, add{});
  BOTH(transform_exclusive_scan, a, a + n, x, twice{}, 0, add{});
  BOTH(lower_bound, s, s + n, a, a + n, x);
  BOTH(upper_bound, s, s + n, 500);
  BOTH(binary_search, s, s + n, 500);
  BOTH(equal_range, s, s + n, 500);
  BOTH(is_sorted, s, s + n);
  BOTH(is_sorted_until, a, a + n);
  BOTH(is_partitioned, s, s + n, small{});
  BOTH(partition_point, s, s + n, small{});
}

TEST_CASE("Both libraries select, merge and sort each other's iterators") {
  BOTH(copy_if, a, a + n, x, is_odd{});
  BOTH(remove_copy, a, a + n, x, 5);
  BOTH(remove_copy_if, a, a + n, s, x, is_odd{});
  BOTH(stable_partition, a, a + n, is_odd{});
  BOTH(stable_partition_copy, a, a + n, x, y, is_odd{});
  BOTH(unique_copy, s, s + n, x);
  BOTH(unique_by_key_copy, s, s + n, a, x, y);
  BOTH(unique_count, s, s + n);
  BOTH(merge, s, s + n, t, t + n, x);
  BOTH(merge_by_key, s, s + n, t, t + n, a, p, x, y);
  BOTH(set_difference, s, s + n, t, t + n, x);
  BOTH(set_intersection, s, s + n, t, t + n, x);
  BOTH(set_symmetric_difference, s, s + n, t, t + n, x);
  BOTH(set_union, s, s + n, t, t + n, x);
  BOTH(set_union_by_key, s, s + n, t, t + n, a, p, x, y);
  BOTH(sort, a, a + n);
  BOTH(stable_sort_by_key, a, a + n, p);

  // These leave the rest of the range, or its order, open; so each is given a range in which nothing has to move.
  BOTH(remove, a, a + n, -5);
  BOTH(remove_if, s + n / 2, s + n, small{});
  BOTH(unique, p, p + n);
  BOTH(unique_by_key, p, p + n, a);
  BOTH(partition, x, x + n, small{});
}
