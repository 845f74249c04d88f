#pragma once

#include <ramjet/detail/common/top_k_output.h>
#include <ramjet/detail/primitive/dispatch.h>
#include <ramjet/detail/primitive/positions.h>
#include <ramjet/detail/serial/segmented_top_k.h>
#include <ramjet/detail/threads/segmented_top_k.h>

#ifdef __CUDACC__
#include <ramjet/detail/cuda/kernel/segmented/top_k.h>
#endif

RAMJET_DETAIL_BEGIN
namespace ramjet::detail::primitive::inline RAMJET_DETAIL_ABI {

/// Fills `k` places of a `top_k_output` for each segment, with the first items of its stable sort. It needs at least
/// one segment and one place. No position is taken twice, even if `less` is not a strict weak order.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Keys, class Offsets, class Compare, class Output>
RAMJET_HOST_DEVICE void segmented_top_k(const policy<D>& exec, Keys keys, Offsets offsets, index_t segments,
                                        segment_sizes sizes, index_t k, Compare less, Output out) {
  if constexpr (by_position<D, Keys> ||
                (on_cuda<D> && (sizeof(value_t<Keys>) > gpu::tuning::top_k_key_bytes || may_own<value_t<Keys>>))) {
    primitive::segmented_top_k(exec, index_iterator(0), offsets, segments, sizes, k,
                               order_at<Keys, Compare>{{keys}, less}, out);
  } else {
    RAMJET_DETAIL_DISPATCH(segmented_top_k, exec, keys, offsets, segments, sizes, k, less, out);
  }
}

}  // namespace ramjet::detail::primitive::inline RAMJET_DETAIL_ABI
RAMJET_DETAIL_END
