#pragma once

#include <ramjet/detail/common/key_order.h>
#include <ramjet/detail/primitive/check_bounds.h>
#include <ramjet/detail/primitive/dispatch.h>
#include <ramjet/detail/primitive/positions.h>
#include <ramjet/detail/serial/reduce.h>
#include <ramjet/detail/threads/reduce.h>

#ifdef __CUDACC__
#include <ramjet/detail/cuda/kernel/extrema.h>
#endif

RAMJET_DETAIL_BEGIN
namespace ramjet::detail::primitive::inline RAMJET_DETAIL_ABI {

/// The first of the smallest items, the first of the largest, or both; `last` if there are no items.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, goal Goal, class Input, class Compare>
RAMJET_HOST_DEVICE result_t<D, extremes<Input>> extrema(const policy<D>& exec, seek<Goal> sought, Input first,
                                                        Input last, Compare comp) {
  auto less = detail::order_for<Input>(comp);
  RAMJET_DETAIL_CHECK(as_long(exec, first, last));
  if constexpr (by_position<D, Input>) {
    const index_iterator start(0);
    const auto found = primitive::extrema(exec, sought, start, index_iterator(detail::length(first, last)),
                                          order_at<Input, decltype(less)>{{first}, less});
    return {detail::iterator_at(first, found.smallest - start), detail::iterator_at(first, found.largest - start)};
  } else {
    RAMJET_DETAIL_DISPATCH(extrema, exec, sought, first, last, less);
  }
}

}  // namespace ramjet::detail::primitive::inline RAMJET_DETAIL_ABI
RAMJET_DETAIL_END
