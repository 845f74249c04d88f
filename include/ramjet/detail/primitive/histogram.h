#pragma once

#include <ramjet/detail/primitive/check_bounds.h>
#include <ramjet/detail/primitive/dispatch.h>
#include <ramjet/detail/serial/histogram.h>
#include <ramjet/detail/threads/histogram.h>

#ifdef __CUDACC__
#include <ramjet/detail/cuda/kernel/histogram.h>
#endif
#ifdef RAMJET_DETAIL_ALL_ON_CUB
#include <ramjet/detail/cuda/cub/histogram.h>
#endif

RAMJET_DETAIL_BEGIN
namespace ramjet::detail::primitive::inline RAMJET_DETAIL_ABI {

/// Sets each of `bins` counts to the number of items that have its `bin_number`. Each item is read once.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Counts>
RAMJET_HOST_DEVICE void histogram(const policy<D>& exec, Input first, Input last, Counts counts, index_t bins) {
  RAMJET_DETAIL_CHECK(as_long(exec, first, last));
  RAMJET_DETAIL_CHECK(within(exec, bins, counts));
  RAMJET_DETAIL_DISPATCH(histogram, exec, first, last, counts, bins);
}

}  // namespace ramjet::detail::primitive::inline RAMJET_DETAIL_ABI
RAMJET_DETAIL_END
