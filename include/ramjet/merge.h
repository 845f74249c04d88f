#pragma once

#include <ramjet/detail/algorithm/declare.h>
#include <ramjet/detail/algorithm/early_steps.h>
#include <ramjet/detail/functional/default_order.h>
#include <ramjet/detail/iterator/keyed_rows.h>
#include <ramjet/detail/iterator/moving.h>
#include <ramjet/detail/primitive/merge.h>
#include <ramjet/detail/primitive/temporary.h>
#include <ramjet/functional.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {

RAMJET_DETAIL_ALGORITHM(merge, 5, merged)
RAMJET_DETAIL_ALGORITHM(inplace_merge, 3, none)
RAMJET_DETAIL_ALGORITHM(merge_by_key, 8, merged)

inline namespace RAMJET_DETAIL_ABI {

/// Writes the items of two sorted ranges to `out` in order, and returns its end. Of equal items, the first range's come
/// first. The output may overlap neither input.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class A, class B, class Output, class Compare>
RAMJET_HOST_DEVICE Output merge(const detail::policy<D>& exec, A first1, A last1, B first2, B last2, Output out,
                                Compare comp) {
  const auto call = detail::enter<detail::need::merges<Compare, A, B, Output>, detail::need::copies<B, Output>>(
      RAMJET_DETAIL_NAMED(merge, exec, first1, last1, first2, last2, out, comp));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return detail::primitive::merge(exec, first1, last1, first2, last2, out, comp);
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class A, class B, class Output>
RAMJET_HOST_DEVICE Output merge(const detail::policy<D>& exec, A first1, A last1, B first2, B last2, Output out) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(merge, exec, first1, last1, first2, last2, out));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::merge(exec, first1, last1, first2, last2, out, detail::default_order<A, B>{});
  }
}

/// Merges the sorted ranges [first, middle) and [middle, last) into [first, last). Of equal items, the first range's
/// come first. It copies the items to scratch memory, so a comparison that throws leaves the range as it was.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator, class Compare>
RAMJET_HOST_DEVICE void inplace_merge(const detail::policy<D>& exec, Iterator first, Iterator middle, Iterator last,
                                      Compare comp) {
  const auto call = detail::enter<detail::need::merges<Compare, Iterator, Iterator, Iterator>>(
      RAMJET_DETAIL_NAMED(inplace_merge, exec, first, middle, last, comp));
  if constexpr (call.is_diverted) {
    call.divert();
  } else {
    const detail::index_t head = detail::length(first, middle), tail = detail::length(middle, last);
    if (head == 0 || tail == 0) return;
    detail::temporary<detail::value_t<Iterator>, D> merged(exec, head + tail);
    detail::primitive::merge(detail::for_early_steps(exec), first, middle, middle, last, merged.output(), comp);
    merged.hold(head + tail);
    const auto items = detail::moving<D>(merged.begin());
    detail::primitive::copy(exec, items, items + (head + tail), first);
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator>
RAMJET_HOST_DEVICE void inplace_merge(const detail::policy<D>& exec, Iterator first, Iterator middle, Iterator last) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(inplace_merge, exec, first, middle, last));
  if constexpr (call.is_diverted) {
    call.divert();
  } else {
    ramjet::inplace_merge(exec, first, middle, last, detail::default_order<Iterator, Iterator>{});
  }
}

/// `merge` of two ranges of keys, each of which brings its value along. Returns the ends of both outputs.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class A, class B, class Values1, class Values2, class KeysOut, class ValuesOut, class Compare>
RAMJET_HOST_DEVICE pair<KeysOut, ValuesOut> merge_by_key(const detail::policy<D>& exec, A first1, A last1, B first2,
                                                         B last2, Values1 values1, Values2 values2, KeysOut keys_out,
                                                         ValuesOut values_out, Compare comp) {
  const auto call =
      detail::enter<detail::need::merges<Compare, A, B, KeysOut>, detail::need::copies<Values1, ValuesOut>>(
          RAMJET_DETAIL_NAMED(merge_by_key, exec, first1, last1, first2, last2, values1, values2, keys_out, values_out,
                              comp));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return detail::unzipped(ramjet::merge(exec, detail::rows_of(first1, values1),
                                          detail::rows_end(first1, last1, values1), detail::rows_of(first2, values2),
                                          detail::rows_end(first2, last2, values2),
                                          detail::rows_of(keys_out, values_out), detail::by_first<Compare>{comp}));
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class A, class B, class Values1, class Values2, class KeysOut, class ValuesOut>
RAMJET_HOST_DEVICE pair<KeysOut, ValuesOut> merge_by_key(const detail::policy<D>& exec, A first1, A last1, B first2,
                                                         B last2, Values1 values1, Values2 values2, KeysOut keys_out,
                                                         ValuesOut values_out) {
  const auto call = detail::enter<detail::need::output<KeysOut>, detail::need::output<ValuesOut>>(
      RAMJET_DETAIL_NAMED(merge_by_key, exec, first1, last1, first2, last2, values1, values2, keys_out, values_out));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::merge_by_key(exec, first1, last1, first2, last2, values1, values2, keys_out, values_out,
                                detail::default_order<A, B>{});
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
