#pragma once

#include <ramjet/detail/primitive/reordering.h>
#include <ramjet/detail/primitive/select.h>
#include <ramjet/detail/primitive/temporary.h>

#ifdef __CUDACC__
#include <ramjet/detail/cuda/kernel/partition.h>
#endif
#ifdef RAMJET_DETAIL_ALL_ON_CUB
#include <ramjet/detail/cuda/cub/select.h>
#endif

RAMJET_DETAIL_BEGIN
namespace ramjet::detail::primitive::inline RAMJET_DETAIL_ABI {

/// Moves the items for which `keep(item, stencil entry)` is true before the others, both in their order. Returns where
/// the others begin.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator, class Stencil, class Keep>
RAMJET_HOST_DEVICE result_t<D, Iterator> partition(const policy<D>& exec, Iterator first, Iterator last,
                                                   Stencil stencil, Keep keep) {
  RAMJET_DETAIL_CHECK(as_long(exec, first, last, stencil));
  if constexpr (by_position<D, Iterator>) {
    const reordering<Iterator> order(exec, first, detail::length(first, last));
    const auto middle =
        primitive::partition(exec, order.begin(), order.end(), stencil, keep_at<Iterator, Keep>{{first}, keep});
    order.apply();
    return detail::iterator_at(first, middle - order.begin());
  } else if constexpr (on_cuda<D>) {
    RAMJET_DETAIL_LAUNCH(exec, gpu::partition(exec, first, last, stencil, keep));
    if constexpr (may_be_in_kernel<D>) return primitive::partition(cpp::tag{}, first, last, stencil, keep);
    __builtin_unreachable();
  } else {
    temporary<value_t<Iterator>, D> others(exec, detail::length(first, last));
    const auto ends = primitive::select(exec, first, last, stencil, keep, first, others.output());
    others.hold(ends.second - others.output());
    primitive::copy(exec, others.begin(), others.end(), ends.first);
    return ends.first;
  }
}

}  // namespace ramjet::detail::primitive::inline RAMJET_DETAIL_ABI
RAMJET_DETAIL_END
