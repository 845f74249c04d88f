#pragma once

#include <ramjet/detail/primitive/dispatch.h>
#include <ramjet/detail/primitive/positions.h>
#include <ramjet/detail/serial/rank.h>
#include <ramjet/detail/threads/rank.h>

#ifdef __CUDACC__
#include <ramjet/detail/cuda/kernel/rank/rank.h>
#endif

RAMJET_DETAIL_BEGIN
namespace ramjet::detail::primitive::inline RAMJET_DETAIL_ABI {

/// Finds the keys that a stable sort would put at the `wanted` ranks, from 1 to `widest_window` of them. For each, in
/// rank order, it writes the item of `source` at that key's position. No position is taken twice, even if `less` is not
/// a strict weak order. If an async call has too few keys, it finds the ranks that exist, or else the last.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Keys, class Source, class Output, class Compare>
RAMJET_HOST_DEVICE Output rank(const policy<D>& exec, Keys keys, index_t n, window wanted, Source source, Output out,
                               Compare less) {
  if constexpr (by_position<D, Keys>) {
    return primitive::rank(exec, index_iterator(0), n, wanted, source, out, order_at<Keys, Compare>{{keys}, less});
  } else {
    RAMJET_DETAIL_DISPATCH(rank, exec, keys, n, wanted, source, out, less);
  }
}

}  // namespace ramjet::detail::primitive::inline RAMJET_DETAIL_ABI
RAMJET_DETAIL_END
