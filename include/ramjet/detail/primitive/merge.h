#pragma once

#include <ramjet/detail/common/key_order.h>
#include <ramjet/detail/primitive/check_items.h>
#include <ramjet/detail/primitive/dispatch.h>
#include <ramjet/detail/primitive/positions.h>
#include <ramjet/detail/serial/merge.h>
#include <ramjet/detail/threads/merge.h>

#ifdef __CUDACC__
#include <ramjet/detail/cuda/kernel/merge/merge.h>
#endif
#ifdef RAMJET_DETAIL_ALL_ON_CUB
#include <ramjet/detail/cuda/cub/merge.h>
#endif

RAMJET_DETAIL_BEGIN
namespace ramjet::detail::primitive::inline RAMJET_DETAIL_ABI {

/// Writes the items of two sorted ranges in order. Of equal items, the first range's come first.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class A, class B, class Output, class Compare>
RAMJET_HOST_DEVICE Output merge(const policy<D>& exec, A a, A a_last, B b, B b_last, Output out, Compare comp) {
  auto less = detail::order_for<A, B>(comp);
  RAMJET_DETAIL_CHECK(merge(exec, a, a_last, b, b_last, out, less, true));
  if constexpr (by_position<D, A, B>) {
    const auto merge_positions = [&](auto... arguments) { return primitive::merge(exec, arguments...); };
    return detail::combine_positions(merge_positions, a, a_last, b, b_last, out, less);
  } else {
    RAMJET_DETAIL_DISPATCH(merge, exec, a, a_last, b, b_last, out, less);
  }
}

}  // namespace ramjet::detail::primitive::inline RAMJET_DETAIL_ABI
RAMJET_DETAIL_END
