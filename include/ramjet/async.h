// Algorithms that only enqueue their work on a CUDA policy's stream. `async::name(policy, arguments..., result)` takes
// the arguments of any overload of `ramjet::name`, and writes what that would return to `*result`, in device or pinned
// memory. Positions and ends are written as counts from the start of their range. A range may stand for `first, last`.
// On the CPU systems, a call has finished when it returns.
//
//   async::copy_if(cuda::par.on(stream), first, last, out, odd, count);
//   async::reduce(cuda::par.on(stream), out, async::end(out, count, last - first), 0, plus<>{}, sum);
#pragma once

#include <ramjet/adjacent_difference.h>
#include <ramjet/binary_search.h>
#include <ramjet/detail/async/join_ranges.h>
#include <ramjet/detail/async/ranges.h>
#include <ramjet/equal.h>
#include <ramjet/extrema.h>
#include <ramjet/for_each.h>
#include <ramjet/gather.h>
#include <ramjet/generate.h>
#include <ramjet/inner_product.h>
#include <ramjet/merge.h>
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
#include <ramjet/top_k.h>
#include <ramjet/transform_scan.h>
#include <ramjet/uninitialized_copy.h>
#include <ramjet/uninitialized_fill.h>
#include <ramjet/unique.h>

namespace ramjet {

// Each algorithm's declaration defines its async form, also in a header that is included after this one.
namespace async {
using namespace detail::async_forms;

/// The first `*count` items of a range, or all if there are fewer: a range that ends at an `async::end`. Async calls
/// take it, and so do `views::filter` and `views::transform`.
template <detail::range R, class Count>
auto take(R&& items, Count count) {
  detail::require_borrowed<R>();
  const auto [first, last] = detail::ends_of(items);
  return ranges::subrange(first, async::end(first, count, detail::length(first, last)));
}

}  // namespace async

inline namespace RAMJET_DETAIL_ABI {

/// Up to an `async::end`, a copy stays on the device.
template <class Input, class Count, class Output>
auto copy(Input first, detail::device_end<Input, Count> last, Output out) {
  return ramjet::copy(detail::implied_policy<2, Input, Output>(), first, last, out);
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
