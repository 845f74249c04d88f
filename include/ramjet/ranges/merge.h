// Algorithms that make one sorted range of two.
#pragma once

#include <ramjet/detail/ranges/algorithm.h>
#include <ramjet/iterator/discard_iterator.h>
#include <ramjet/merge.h>
#include <ramjet/set_operations.h>

namespace ramjet {
namespace detail {

/// Runs an algorithm's iterator form. Projected keys travel beside their items, since a comparison cannot tell which
/// range an item is from.
template <class Run, class A, class B, class Output, class Compare, class ProjectionA, class ProjectionB>
Output combine_sorted(Run run, A& a, B& b, Output out, Compare compare, ProjectionA project_a, ProjectionB project_b) {
  auto [first1, last1] = detail::keys_of(a, project_a);
  auto [first2, last2] = detail::keys_of(b, project_b);
  auto order = detail::given_or_else(compare, default_order<decltype(first1), decltype(first2)>{});
  if constexpr (no_projection<ProjectionA> && no_projection<ProjectionB>) {
    return run(first1, last1, first2, last2, out, order);
  } else {
    const auto items1 = detail::begin_of(a);
    const auto items2 = detail::begin_of(b);
    return detail::unzipped(run(detail::rows_of(first1, items1), detail::rows_end(first1, last1, items1),
                                detail::rows_of(first2, items2), detail::rows_end(first2, last2, items2),
                                detail::rows_of(discard_iterator<>(), out), by_first<decltype(order)>{order}))
        .second;
  }
}

/// `combine_sorted` for a set operation, which keeps items of the second range only if `FromBoth`.
template <bool FromBoth, class D, class Run, class A, class B, class Output, class... Rest>
output_t<Output> combine_sets(const policy<D>& exec, Run run, A& a, B& b, Output& out, const Rest&... rest) {
  const auto most = [&] { return detail::size_of(a) + (FromBoth ? detail::size_of(b) : 0); };
  return detail::write_at_most(
      exec, most, [&](auto to) { return detail::combine_sorted(run, a, b, to, rest...); }, out);
}

template <class A, class B, class Output>
auto read_both(A& a, B& b, const Output& out) {
  return detail::result_with<std::ranges::in_in_out_result>(detail::lend_end<A>(a), detail::lend_end<B>(b), out);
}

}  // namespace detail

namespace ranges::inline RAMJET_DETAIL_ABI {

/// Writes the items of both ranges; of equal ones, the first range's come first.
template <class D, detail::range A, detail::range B, class Output, class Compare = use_default,
          class ProjectionA = use_default, class ProjectionB = use_default>
auto merge(const detail::policy<D>& exec, A&& a, B&& b, Output&& out, Compare comp = {}, ProjectionA proj_a = {},
           ProjectionB proj_b = {}) {
  RAMJET_DETAIL_RANGES_CALL(merge, exec, a, b, out);
  const auto run = [&](auto... arguments) { return ramjet::merge(exec, arguments...); };
  const auto to = detail::room_in(out, [&] { return detail::size_of(a) + detail::size_of(b); });
  return detail::read_both<A, B>(a, b, detail::combine_sorted(run, a, b, to, comp, proj_a, proj_b));
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(merge, 3)

/// Writes the items of the first range, and those of the second without a match.
template <class D, detail::range A, detail::range B, class Output, class Compare = use_default,
          class ProjectionA = use_default, class ProjectionB = use_default>
auto set_union(const detail::policy<D>& exec, A&& a, B&& b, Output&& out, Compare comp = {}, ProjectionA proj_a = {},
               ProjectionB proj_b = {}) {
  RAMJET_DETAIL_RANGES_CALL(set_union, exec, a, b, out);
  const auto run = [&](auto... arguments) { return ramjet::set_union(exec, arguments...); };
  return detail::read_both<A, B>(a, b, detail::combine_sets<true>(exec, run, a, b, out, comp, proj_a, proj_b));
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(set_union, 3)

/// Writes the items of the first range that have a match.
template <class D, detail::range A, detail::range B, class Output, class Compare = use_default,
          class ProjectionA = use_default, class ProjectionB = use_default>
auto set_intersection(const detail::policy<D>& exec, A&& a, B&& b, Output&& out, Compare comp = {},
                      ProjectionA proj_a = {}, ProjectionB proj_b = {}) {
  RAMJET_DETAIL_RANGES_CALL(set_intersection, exec, a, b, out);
  const auto run = [&](auto... arguments) { return ramjet::set_intersection(exec, arguments...); };
  return detail::read_both<A, B>(a, b, detail::combine_sets<false>(exec, run, a, b, out, comp, proj_a, proj_b));
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(set_intersection, 3)

/// Writes the items of the first range that have no match.
template <class D, detail::range A, detail::range B, class Output, class Compare = use_default,
          class ProjectionA = use_default, class ProjectionB = use_default>
auto set_difference(const detail::policy<D>& exec, A&& a, B&& b, Output&& out, Compare comp = {},
                    ProjectionA proj_a = {}, ProjectionB proj_b = {}) {
  RAMJET_DETAIL_RANGES_CALL(set_difference, exec, a, b, out);
  const auto run = [&](auto... arguments) { return ramjet::set_difference(exec, arguments...); };
  return detail::read_and_wrote<A>(a, detail::combine_sets<false>(exec, run, a, b, out, comp, proj_a, proj_b));
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(set_difference, 3)

/// Writes the items of either range that have no match.
template <class D, detail::range A, detail::range B, class Output, class Compare = use_default,
          class ProjectionA = use_default, class ProjectionB = use_default>
auto set_symmetric_difference(const detail::policy<D>& exec, A&& a, B&& b, Output&& out, Compare comp = {},
                              ProjectionA proj_a = {}, ProjectionB proj_b = {}) {
  RAMJET_DETAIL_RANGES_CALL(set_symmetric_difference, exec, a, b, out);
  const auto run = [&](auto... arguments) { return ramjet::set_symmetric_difference(exec, arguments...); };
  return detail::read_both<A, B>(a, b, detail::combine_sets<true>(exec, run, a, b, out, comp, proj_a, proj_b));
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(set_symmetric_difference, 3)

}  // namespace ranges::inline RAMJET_DETAIL_ABI
}  // namespace ramjet
