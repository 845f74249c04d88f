// The set operations take two sorted ranges, write a sorted output that overlaps neither, and return its end.
// Where a range has several equal items, its k-th matches the k-th such item of the other range.
#pragma once

#include <ramjet/detail/algorithm/declare.h>
#include <ramjet/detail/functional/default_order.h>
#include <ramjet/detail/iterator/keyed_rows.h>
#include <ramjet/detail/primitive/set_operation.h>
#include <ramjet/functional.h>
#include <ramjet/iterator/discard_iterator.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {

RAMJET_DETAIL_ALGORITHM(set_union, 5, set)
RAMJET_DETAIL_ALGORITHM(set_intersection, 5, set)
RAMJET_DETAIL_ALGORITHM(set_difference, 5, set)
RAMJET_DETAIL_ALGORITHM(set_symmetric_difference, 5, set)
RAMJET_DETAIL_ALGORITHM(set_union_by_key, 8, set)
RAMJET_DETAIL_ALGORITHM(set_intersection_by_key, 7, set)
RAMJET_DETAIL_ALGORITHM(set_difference_by_key, 8, set)
RAMJET_DETAIL_ALGORITHM(set_symmetric_difference_by_key, 8, set)
RAMJET_DETAIL_ALGORITHM(includes, 4, none)

inline namespace RAMJET_DETAIL_ABI {

/// Writes the items of the first range, and those of the second without a match.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class A, class B, class Output, class Compare>
RAMJET_HOST_DEVICE detail::result_t<D, Output> set_union(const detail::policy<D>& exec, A first1, A last1, B first2,
                                                         B last2, Output out, Compare comp) {
  const auto call = detail::enter<detail::need::merges<Compare, A, B, Output>, detail::need::copies<B, Output>>(
      RAMJET_DETAIL_NAMED(set_union, exec, first1, last1, first2, last2, out, comp));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return detail::primitive::set_operation(exec, detail::union_rule{}, first1, last1, first2, last2, out, comp);
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class A, class B, class Output>
RAMJET_HOST_DEVICE detail::result_t<D, Output> set_union(const detail::policy<D>& exec, A first1, A last1, B first2,
                                                         B last2, Output out) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(set_union, exec, first1, last1, first2, last2, out));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::set_union(exec, first1, last1, first2, last2, out, detail::default_order<A, B>{});
  }
}

/// Writes the items of the first range that have a match.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class A, class B, class Output, class Compare>
RAMJET_HOST_DEVICE detail::result_t<D, Output> set_intersection(const detail::policy<D>& exec, A first1, A last1,
                                                                B first2, B last2, Output out, Compare comp) {
  const auto call = detail::enter<detail::need::merges<Compare, A, B, Output>>(
      RAMJET_DETAIL_NAMED(set_intersection, exec, first1, last1, first2, last2, out, comp));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return detail::primitive::set_operation(exec, detail::intersection_rule{}, first1, last1, first2, last2, out, comp);
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class A, class B, class Output>
RAMJET_HOST_DEVICE detail::result_t<D, Output> set_intersection(const detail::policy<D>& exec, A first1, A last1,
                                                                B first2, B last2, Output out) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(set_intersection, exec, first1, last1, first2, last2, out));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::set_intersection(exec, first1, last1, first2, last2, out, detail::default_order<A, B>{});
  }
}

/// Writes the items of the first range that have no match.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class A, class B, class Output, class Compare>
RAMJET_HOST_DEVICE detail::result_t<D, Output> set_difference(const detail::policy<D>& exec, A first1, A last1,
                                                              B first2, B last2, Output out, Compare comp) {
  const auto call = detail::enter<detail::need::merges<Compare, A, B, Output>>(
      RAMJET_DETAIL_NAMED(set_difference, exec, first1, last1, first2, last2, out, comp));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return detail::primitive::set_operation(exec, detail::difference_rule{}, first1, last1, first2, last2, out, comp);
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class A, class B, class Output>
RAMJET_HOST_DEVICE detail::result_t<D, Output> set_difference(const detail::policy<D>& exec, A first1, A last1,
                                                              B first2, B last2, Output out) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(set_difference, exec, first1, last1, first2, last2, out));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::set_difference(exec, first1, last1, first2, last2, out, detail::default_order<A, B>{});
  }
}

/// Writes the items of either range that have no match.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class A, class B, class Output, class Compare>
RAMJET_HOST_DEVICE detail::result_t<D, Output> set_symmetric_difference(const detail::policy<D>& exec, A first1,
                                                                        A last1, B first2, B last2, Output out,
                                                                        Compare comp) {
  const auto call = detail::enter<detail::need::merges<Compare, A, B, Output>, detail::need::copies<B, Output>>(
      RAMJET_DETAIL_NAMED(set_symmetric_difference, exec, first1, last1, first2, last2, out, comp));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return detail::primitive::set_operation(exec, detail::symmetric_difference_rule{}, first1, last1, first2, last2,
                                            out, comp);
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class A, class B, class Output>
RAMJET_HOST_DEVICE detail::result_t<D, Output> set_symmetric_difference(const detail::policy<D>& exec, A first1,
                                                                        A last1, B first2, B last2, Output out) {
  const auto call =
      detail::enter(RAMJET_DETAIL_NAMED(set_symmetric_difference, exec, first1, last1, first2, last2, out));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::set_symmetric_difference(exec, first1, last1, first2, last2, out, detail::default_order<A, B>{});
  }
}

/// `set_union` of two ranges of keys, each of which brings its value along. Returns the ends of both outputs.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class A, class B, class Values1, class Values2, class KeysOut, class ValuesOut, class Compare>
RAMJET_HOST_DEVICE detail::result_t<D, pair<KeysOut, ValuesOut>> set_union_by_key(const detail::policy<D>& exec,
                                                                                  A first1, A last1, B first2, B last2,
                                                                                  Values1 values1, Values2 values2,
                                                                                  KeysOut keys_out,
                                                                                  ValuesOut values_out, Compare comp) {
  const auto call =
      detail::enter<detail::need::merges<Compare, A, B, KeysOut>, detail::need::copies<Values1, ValuesOut>>(
          RAMJET_DETAIL_NAMED(set_union_by_key, exec, first1, last1, first2, last2, values1, values2, keys_out,
                              values_out, comp));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return detail::unzipped(
        ramjet::set_union(exec, detail::rows_of(first1, values1), detail::rows_end(first1, last1, values1),
                          detail::rows_of(first2, values2), detail::rows_end(first2, last2, values2),
                          detail::rows_of(keys_out, values_out), detail::by_first<Compare>{comp}));
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class A, class B, class Values1, class Values2, class KeysOut, class ValuesOut>
RAMJET_HOST_DEVICE detail::result_t<D, pair<KeysOut, ValuesOut>> set_union_by_key(const detail::policy<D>& exec,
                                                                                  A first1, A last1, B first2, B last2,
                                                                                  Values1 values1, Values2 values2,
                                                                                  KeysOut keys_out,
                                                                                  ValuesOut values_out) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(set_union_by_key, exec, first1, last1, first2, last2, values1,
                                                      values2, keys_out, values_out));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::set_union_by_key(exec, first1, last1, first2, last2, values1, values2, keys_out, values_out,
                                    detail::default_order<A, B>{});
  }
}

/// `set_intersection` of two ranges of keys, with the values of the first. Returns the ends of both outputs.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class A, class B, class Values1, class KeysOut, class ValuesOut, class Compare>
RAMJET_HOST_DEVICE detail::result_t<D, pair<KeysOut, ValuesOut>> set_intersection_by_key(
    const detail::policy<D>& exec, A first1, A last1, B first2, B last2, Values1 values1, KeysOut keys_out,
    ValuesOut values_out, Compare comp) {
  const auto call =
      detail::enter<detail::need::merges<Compare, A, B, KeysOut>, detail::need::copies<Values1, ValuesOut>>(
          RAMJET_DETAIL_NAMED(set_intersection_by_key, exec, first1, last1, first2, last2, values1, keys_out,
                              values_out, comp));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return detail::unzipped(
        ramjet::set_intersection(exec, detail::rows_of(first1, values1), detail::rows_end(first1, last1, values1),
                                 ramjet::make_zip_iterator(first2), ramjet::make_zip_iterator(last2),
                                 detail::rows_of(keys_out, values_out), detail::by_first<Compare>{comp}));
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class A, class B, class Values1, class KeysOut, class ValuesOut>
RAMJET_HOST_DEVICE detail::result_t<D, pair<KeysOut, ValuesOut>> set_intersection_by_key(const detail::policy<D>& exec,
                                                                                         A first1, A last1, B first2,
                                                                                         B last2, Values1 values1,
                                                                                         KeysOut keys_out,
                                                                                         ValuesOut values_out) {
  const auto call = detail::enter(
      RAMJET_DETAIL_NAMED(set_intersection_by_key, exec, first1, last1, first2, last2, values1, keys_out, values_out));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::set_intersection_by_key(exec, first1, last1, first2, last2, values1, keys_out, values_out,
                                           detail::default_order<A, B>{});
  }
}

/// `set_difference` of two ranges of keys, each of which brings its value along. Returns the ends of both outputs.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class A, class B, class Values1, class Values2, class KeysOut, class ValuesOut, class Compare>
RAMJET_HOST_DEVICE detail::result_t<D, pair<KeysOut, ValuesOut>> set_difference_by_key(
    const detail::policy<D>& exec, A first1, A last1, B first2, B last2, Values1 values1, Values2 values2,
    KeysOut keys_out, ValuesOut values_out, Compare comp) {
  const auto call =
      detail::enter<detail::need::merges<Compare, A, B, KeysOut>, detail::need::copies<Values1, ValuesOut>>(
          RAMJET_DETAIL_NAMED(set_difference_by_key, exec, first1, last1, first2, last2, values1, values2, keys_out,
                              values_out, comp));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return detail::unzipped(
        ramjet::set_difference(exec, detail::rows_of(first1, values1), detail::rows_end(first1, last1, values1),
                               detail::rows_of(first2, values2), detail::rows_end(first2, last2, values2),
                               detail::rows_of(keys_out, values_out), detail::by_first<Compare>{comp}));
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class A, class B, class Values1, class Values2, class KeysOut, class ValuesOut>
RAMJET_HOST_DEVICE detail::result_t<D, pair<KeysOut, ValuesOut>> set_difference_by_key(
    const detail::policy<D>& exec, A first1, A last1, B first2, B last2, Values1 values1, Values2 values2,
    KeysOut keys_out, ValuesOut values_out) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(set_difference_by_key, exec, first1, last1, first2, last2,
                                                      values1, values2, keys_out, values_out));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::set_difference_by_key(exec, first1, last1, first2, last2, values1, values2, keys_out, values_out,
                                         detail::default_order<A, B>{});
  }
}

/// `set_symmetric_difference` of two ranges of keys, each of which brings its value along.
/// Returns the ends of both outputs.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class A, class B, class Values1, class Values2, class KeysOut, class ValuesOut, class Compare>
RAMJET_HOST_DEVICE detail::result_t<D, pair<KeysOut, ValuesOut>> set_symmetric_difference_by_key(
    const detail::policy<D>& exec, A first1, A last1, B first2, B last2, Values1 values1, Values2 values2,
    KeysOut keys_out, ValuesOut values_out, Compare comp) {
  const auto call =
      detail::enter<detail::need::merges<Compare, A, B, KeysOut>, detail::need::copies<Values1, ValuesOut>>(
          RAMJET_DETAIL_NAMED(set_symmetric_difference_by_key, exec, first1, last1, first2, last2, values1, values2,
                              keys_out, values_out, comp));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return detail::unzipped(ramjet::set_symmetric_difference(
        exec, detail::rows_of(first1, values1), detail::rows_end(first1, last1, values1),
        detail::rows_of(first2, values2), detail::rows_end(first2, last2, values2),
        detail::rows_of(keys_out, values_out), detail::by_first<Compare>{comp}));
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class A, class B, class Values1, class Values2, class KeysOut, class ValuesOut>
RAMJET_HOST_DEVICE detail::result_t<D, pair<KeysOut, ValuesOut>> set_symmetric_difference_by_key(
    const detail::policy<D>& exec, A first1, A last1, B first2, B last2, Values1 values1, Values2 values2,
    KeysOut keys_out, ValuesOut values_out) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(set_symmetric_difference_by_key, exec, first1, last1, first2,
                                                      last2, values1, values2, keys_out, values_out));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::set_symmetric_difference_by_key(exec, first1, last1, first2, last2, values1, values2, keys_out,
                                                   values_out, detail::default_order<A, B>{});
  }
}

/// Whether each item of the second sorted range has a match in the first.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class A, class B, class Compare>
RAMJET_HOST_DEVICE bool includes(const detail::policy<D>& exec, A first1, A last1, B first2, B last2, Compare comp) {
  const auto call = detail::enter<detail::need::compares<Compare, A, B>>(
      RAMJET_DETAIL_NAMED(includes, exec, first1, last1, first2, last2, comp));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    const discard_iterator<> nowhere;
    return ramjet::set_difference(exec, first2, last2, first1, last1, nowhere, comp) == nowhere;
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class A, class B>
RAMJET_HOST_DEVICE bool includes(const detail::policy<D>& exec, A first1, A last1, B first2, B last2) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(includes, exec, first1, last1, first2, last2));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::includes(exec, first1, last1, first2, last2, detail::default_order<A, B>{});
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
