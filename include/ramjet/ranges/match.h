// Algorithms that match a range against its own neighbours, or against a second range.
#pragma once

#include <ramjet/adjacent_find.h>
#include <ramjet/detail/ranges/algorithm.h>
#include <ramjet/lexicographical_compare.h>
#include <ramjet/ranges/subrange.h>
#include <ramjet/search.h>
#include <ramjet/set_operations.h>

namespace ramjet::ranges::inline RAMJET_DETAIL_ABI {

/// The first item that equals the next one, or the end.
template <class D, detail::range R, class Equal = use_default, class Projection = use_default>
auto adjacent_find(const detail::policy<D>& exec, R&& range, Equal equal = {}, Projection proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(adjacent_find, exec, range);
  const auto [first, last] = detail::keys_of(range, proj);
  return detail::lend_key<R, Projection>(
      ramjet::adjacent_find(exec, first, last, detail::operator_for<equal_to>(first, equal)));
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(adjacent_find, 1)

/// The first part of `a` that matches all of `b`, or an empty range at the end of `a`.
template <class D, detail::range A, detail::range B, class Equal = use_default, class ProjectionA = use_default,
          class ProjectionB = use_default>
auto search(const detail::policy<D>& exec, A&& a, B&& b, Equal equal = {}, ProjectionA proj_a = {},
            ProjectionB proj_b = {}) {
  RAMJET_DETAIL_RANGES_CALL(search, exec, a, b);
  auto [first1, last1] = detail::keys_of(a, proj_a);
  auto [first2, last2] = detail::keys_of(b, proj_b);
  const auto found = ramjet::search(exec, first1, last1, first2, last2,
                                    detail::operator_between<equal_to, decltype(first2)>(first1, equal));
  const auto start = ramjet::next(detail::begin_of(a), found - first1);
  return detail::lend<A>(subrange(start, ramjet::next(start, found == last1 ? 0 : last2 - first2)));
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(search, 2)

/// Whether each item of the sorted range `b` has a match in the sorted range `a`.
template <class D, detail::range A, detail::range B, class Compare = use_default, class ProjectionA = use_default,
          class ProjectionB = use_default>
bool includes(const detail::policy<D>& exec, A&& a, B&& b, Compare comp = {}, ProjectionA proj_a = {},
              ProjectionB proj_b = {}) {
  RAMJET_DETAIL_RANGES_CALL(includes, exec, a, b);
  auto [first1, last1] = detail::keys_of(a, proj_a);
  auto [first2, last2] = detail::keys_of(b, proj_b);
  return ramjet::includes(exec, first1, last1, first2, last2,
                          detail::operator_between<less, decltype(first2)>(first1, comp));
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(includes, 2)

/// Whether `a` belongs before `b`, as words do in a dictionary.
template <class D, detail::range A, detail::range B, class Compare = use_default, class ProjectionA = use_default,
          class ProjectionB = use_default>
bool lexicographical_compare(const detail::policy<D>& exec, A&& a, B&& b, Compare comp = {}, ProjectionA proj_a = {},
                             ProjectionB proj_b = {}) {
  RAMJET_DETAIL_RANGES_CALL(lexicographical_compare, exec, a, b);
  auto [first1, last1] = detail::keys_of(a, proj_a);
  auto [first2, last2] = detail::keys_of(b, proj_b);
  return ramjet::lexicographical_compare(exec, first1, last1, first2, last2,
                                         detail::operator_between<less, decltype(first2)>(first1, comp));
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(lexicographical_compare, 2)

}  // namespace ramjet::ranges::inline RAMJET_DETAIL_ABI
