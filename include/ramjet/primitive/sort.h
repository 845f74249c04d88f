#pragma once

#include <ramjet/backend/parallel/sort.h>
#include <ramjet/backend/serial/sort.h>
#include <ramjet/primitive/check_bounds.h>
#include <ramjet/primitive/dispatch.h>

#ifdef __CUDACC__
#include <ramjet/backend/cuda/sort.h>
#endif

RAMJET_DETAIL_BEGIN
namespace ramjet::detail::primitive::inline RAMJET_DETAIL_ABI {

/// Sorts the keys stably, and their values with them unless those are `no_values`. `less` comes from `sort_order`.
RAMJET_DETAIL_COPIES
template <class D, class Keys, class Values, class Compare>
RAMJET_HOST_DEVICE void sort(const policy<D>& exec, Keys first, Keys last, Values values, Compare less) {
  RAMJET_DETAIL_CHECK(as_long(exec, first, last, values));
  RAMJET_DETAIL_DISPATCH(sort, exec, first, last, values, less);
}

}  // namespace ramjet::detail::primitive::inline RAMJET_DETAIL_ABI
RAMJET_DETAIL_END
