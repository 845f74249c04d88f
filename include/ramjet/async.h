// Algorithms that only enqueue their work on a CUDA policy's stream. `async::name(policy, arguments..., result)` takes
// the arguments of any overload of `ramjet::name`, and writes what that would return to `*result`, in device or pinned
// memory. Positions and ends are written as counts from the start of their range.
//
//   async::copy_if(cuda::par.on(stream), first, last, out, odd, count);
//   async::reduce(cuda::par.on(stream), out, async::end(out, count, last - first), 0, plus<>{}, sum);
#pragma once

#ifndef __CUDACC__
#error "ramjet: async calls launch CUDA kernels. Compile this file with nvcc."
#endif

#include <ramjet/adjacent_difference.h>
#include <ramjet/binary_search.h>
#include <ramjet/detail/async/call.h>
#include <ramjet/equal.h>
#include <ramjet/extrema.h>
#include <ramjet/for_each.h>
#include <ramjet/gather.h>
#include <ramjet/generate.h>
#include <ramjet/inner_product.h>
#include <ramjet/partition.h>
#include <ramjet/remove.h>
#include <ramjet/replace.h>
#include <ramjet/run_length.h>
#include <ramjet/scatter.h>
#include <ramjet/segmented.h>
#include <ramjet/sequence.h>
#include <ramjet/set_operations.h>
#include <ramjet/sort.h>
#include <ramjet/swap.h>
#include <ramjet/transform_scan.h>
#include <ramjet/uninitialized_copy.h>
#include <ramjet/uninitialized_fill.h>
#include <ramjet/unique.h>

#define RAMJET_DETAIL_CALL(name) \
  [](const auto& with, const auto&... arguments) { return ramjet::name(with, arguments...); }

// Defines `async::name`, which writes its primitive's result in the way of `report`.
#define RAMJET_DETAIL_ASYNC(name, report)                                                       \
  namespace async::inline RAMJET_DETAIL_ABI {                                                   \
  template <class D, class First, class Last, class... Rest>                                    \
  void name(const detail::policy<D>& exec, First first, Last last, Rest... rest) {              \
    const detail::named_call named("async::" #name);                                            \
    detail::enqueue<detail::gpu::report>(RAMJET_DETAIL_CALL(name), exec, first, last, rest...); \
  }                                                                                             \
  template <detail::foreign_policy Policy, class... Arguments>                                  \
  void name(const Policy& exec, Arguments... arguments) {                                       \
    async::name(detail::native(exec), arguments...);                                            \
  }                                                                                             \
  }

// Lets `ramjet::name` take an `async::end`, by way of the function `how`.
#define RAMJET_DETAIL_TAKES_END(name, how)                                                                        \
  inline namespace RAMJET_DETAIL_ABI {                                                                            \
  template <class D, class First, class Iterator, class Count, class... Rest>                                     \
  auto name(const detail::policy<D>& exec, First first, detail::device_end<Iterator, Count> last, Rest... rest) { \
    const detail::named_call named(#name);                                                                        \
    return detail::how(RAMJET_DETAIL_CALL(name), exec, first, last, rest...);                                     \
  }                                                                                                               \
  }

#define RAMJET_DETAIL_COMPUTES(name, report) \
  RAMJET_DETAIL_ASYNC(name, report)          \
  RAMJET_DETAIL_TAKES_END(name, call_after_reading)
#define RAMJET_DETAIL_MAPS(name) RAMJET_DETAIL_TAKES_END(name, call_until)

namespace ramjet {

// These write a value or a count.
RAMJET_DETAIL_COMPUTES(reduce, as_is)
RAMJET_DETAIL_COMPUTES(transform_reduce, as_is)
RAMJET_DETAIL_COMPUTES(inner_product, as_is)
RAMJET_DETAIL_COMPUTES(count, as_count)
RAMJET_DETAIL_COMPUTES(count_if, as_count)
RAMJET_DETAIL_COMPUTES(unique_count, as_count)

// These write a position, which is the length if there is none; `minmax_element` writes two.
RAMJET_DETAIL_COMPUTES(min_element, as_count)
RAMJET_DETAIL_COMPUTES(max_element, as_count)
RAMJET_DETAIL_COMPUTES(minmax_element, as_count)
RAMJET_DETAIL_COMPUTES(find, as_count)
RAMJET_DETAIL_COMPUTES(find_if, as_count)
RAMJET_DETAIL_COMPUTES(find_if_not, as_count)
RAMJET_DETAIL_COMPUTES(mismatch, as_count)
RAMJET_DETAIL_COMPUTES(is_sorted_until, as_count)
RAMJET_DETAIL_COMPUTES(partition_point, as_count)

// These write a `bool`.
RAMJET_DETAIL_COMPUTES(any_of, if_found)
RAMJET_DETAIL_COMPUTES(all_of, unless_found)
RAMJET_DETAIL_COMPUTES(none_of, unless_found)
RAMJET_DETAIL_COMPUTES(equal, unless_found)
RAMJET_DETAIL_COMPUTES(is_sorted, unless_found)
RAMJET_DETAIL_COMPUTES(is_partitioned, unless_found)

// These write how many items or runs they keep; the last two then write how many they reject.
RAMJET_DETAIL_COMPUTES(reduce_by_key, as_count)
RAMJET_DETAIL_COMPUTES(run_length_encode, as_count)
RAMJET_DETAIL_COMPUTES(copy_if, as_count)
RAMJET_DETAIL_COMPUTES(remove, as_count)
RAMJET_DETAIL_COMPUTES(remove_if, as_count)
RAMJET_DETAIL_COMPUTES(remove_copy, as_count)
RAMJET_DETAIL_COMPUTES(remove_copy_if, as_count)
RAMJET_DETAIL_COMPUTES(unique, as_count)
RAMJET_DETAIL_COMPUTES(unique_copy, as_count)
RAMJET_DETAIL_COMPUTES(unique_by_key, as_count)
RAMJET_DETAIL_COMPUTES(unique_by_key_copy, as_count)
RAMJET_DETAIL_COMPUTES(partition, as_count)
RAMJET_DETAIL_COMPUTES(stable_partition, as_count)
RAMJET_DETAIL_COMPUTES(partition_copy, with_rejected)
RAMJET_DETAIL_COMPUTES(stable_partition_copy, with_rejected)

// The searches for one value write a position, two for `equal_range`, or a `bool`.
RAMJET_DETAIL_ASYNC(lower_bound, of_one_value)
RAMJET_DETAIL_ASYNC(upper_bound, of_one_value)
RAMJET_DETAIL_ASYNC(equal_range, of_one_value)
RAMJET_DETAIL_ASYNC(binary_search, of_one_value)

// These write the output's length. The host must know the ends of their inputs.
RAMJET_DETAIL_ASYNC(expand, as_count)
RAMJET_DETAIL_ASYNC(set_union, as_count)
RAMJET_DETAIL_ASYNC(set_intersection, as_count)
RAMJET_DETAIL_ASYNC(set_difference, as_count)
RAMJET_DETAIL_ASYNC(set_symmetric_difference, as_count)
RAMJET_DETAIL_ASYNC(set_union_by_key, as_count)
RAMJET_DETAIL_ASYNC(set_intersection_by_key, as_count)
RAMJET_DETAIL_ASYNC(set_difference_by_key, as_count)
RAMJET_DETAIL_ASYNC(set_symmetric_difference_by_key, as_count)

// These compute nothing for the host, so `cuda::par_nosync` is their async form. Given an `async::end`, one that
// returns an end returns another such.
RAMJET_DETAIL_MAPS(for_each)
RAMJET_DETAIL_MAPS(transform)
RAMJET_DETAIL_MAPS(transform_if)
RAMJET_DETAIL_MAPS(copy)
RAMJET_DETAIL_MAPS(fill)
RAMJET_DETAIL_MAPS(generate)
RAMJET_DETAIL_MAPS(sequence)
RAMJET_DETAIL_MAPS(tabulate)
RAMJET_DETAIL_MAPS(gather)
RAMJET_DETAIL_MAPS(gather_if)
RAMJET_DETAIL_MAPS(scatter)
RAMJET_DETAIL_MAPS(scatter_if)
RAMJET_DETAIL_MAPS(swap_ranges)
RAMJET_DETAIL_MAPS(adjacent_difference)
RAMJET_DETAIL_MAPS(replace)
RAMJET_DETAIL_MAPS(replace_if)
RAMJET_DETAIL_MAPS(replace_copy)
RAMJET_DETAIL_MAPS(replace_copy_if)
RAMJET_DETAIL_MAPS(uninitialized_copy)
RAMJET_DETAIL_MAPS(uninitialized_fill)
RAMJET_DETAIL_MAPS(inclusive_scan)
RAMJET_DETAIL_MAPS(exclusive_scan)
RAMJET_DETAIL_MAPS(inclusive_scan_by_key)
RAMJET_DETAIL_MAPS(exclusive_scan_by_key)
RAMJET_DETAIL_MAPS(transform_inclusive_scan)
RAMJET_DETAIL_MAPS(transform_exclusive_scan)

inline namespace RAMJET_DETAIL_ABI {

/// Up to an `async::end`, a copy stays on the device.
template <class Input, class Count, class Output>
auto copy(Input first, detail::device_end<Input, Count> last, Output out) {
  return ramjet::copy(detail::implied_policy<2, Input, Output>(), first, last, out);
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet

#undef RAMJET_DETAIL_MAPS
#undef RAMJET_DETAIL_COMPUTES
#undef RAMJET_DETAIL_TAKES_END
#undef RAMJET_DETAIL_ASYNC
#undef RAMJET_DETAIL_CALL
