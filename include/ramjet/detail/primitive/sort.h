#pragma once

#include <ramjet/detail/primitive/check_bounds.h>
#include <ramjet/detail/primitive/dispatch.h>
#include <ramjet/detail/primitive/reordering.h>
#include <ramjet/detail/serial/sort.h>
#include <ramjet/detail/threads/sort.h>

#ifdef __CUDACC__
#include <ramjet/detail/cuda/kernel/sort/sort.h>
#endif
#ifdef RAMJET_DETAIL_ALL_ON_CUB
#include <ramjet/detail/cuda/cub/sort.h>
#endif

RAMJET_DETAIL_BEGIN
namespace ramjet::detail::primitive::inline RAMJET_DETAIL_ABI {

/// An indirect sort: `sort(keys, values, less)` orders the positions of `n` rows, and then the rows are moved. Keys
/// that are `travels_as_bytes` are sorted directly, with the positions as their values.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Keys, class Values, class Compare, class Sort>
RAMJET_HOST_DEVICE void sort_positions(const policy<D>& exec, Keys keys, index_t n, Values values, Compare less,
                                       Sort sort) {
  if constexpr (travels_as_bytes<Keys>) {
    const reordering<Values> order(exec, values, n);
    sort(keys, order.begin(), less);
    order.apply();
  } else {
    const reordering order(exec, detail::rows_of(keys, values), n);
    sort(order.begin(), no_values{}, order_at<Keys, Compare>{{keys}, less});
    order.apply();
  }
}

template <class D, class Keys, class Values>
concept sorts_by_position = by_position<D, Keys> || (has_values<Values> && by_position<D, Values>);

/// Sorts the keys stably, and their values with them unless those are `no_values`. `less` comes from `sort_order`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Keys, class Values, class Compare>
RAMJET_HOST_DEVICE void sort(const policy<D>& exec, Keys first, Keys last, Values values, Compare less) {
  RAMJET_DETAIL_CHECK(as_long(exec, first, last, values));
  if constexpr (sorts_by_position<D, Keys, Values>) {
    const index_t n = detail::length(first, last);
    primitive::sort_positions(exec, first, n, values, less, [&](auto keys, auto along, auto order) {
      primitive::sort(exec, keys, ramjet::next(keys, n), along, order);
    });
  } else {
    RAMJET_DETAIL_DISPATCH(sort, exec, first, last, values, less);
  }
}

/// Writes the positions of `n` keys, at least one, for which `sorts_strings` holds, in the order of `sort`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Keys, class Indices, class Compare>
RAMJET_HOST_DEVICE void argsort_strings(const policy<D>& exec, Keys keys, index_t n, Indices indices, Compare less) {
  RAMJET_DETAIL_DISPATCH(argsort_strings, exec, keys, n, indices, less);
}

}  // namespace ramjet::detail::primitive::inline RAMJET_DETAIL_ABI
RAMJET_DETAIL_END
