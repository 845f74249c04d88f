// Algorithms that look for a position.
#pragma once

#include <ramjet/binary_search.h>
#include <ramjet/detail/ranges/algorithm.h>
#include <ramjet/equal.h>
#include <ramjet/extrema.h>
#include <ramjet/find.h>
#include <ramjet/mismatch.h>
#include <ramjet/partition.h>

namespace ramjet::ranges::inline RAMJET_DETAIL_ABI {

/// The first item for which `pred` is true, or the end.
template <class D, detail::range R, class Predicate, class Projection = use_default>
auto find_if(const detail::policy<D>& exec, R&& range, Predicate pred, Projection proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(find_if, exec, range);
  const auto [first, last] = detail::keys_of(range, proj);
  return detail::lend_key<R, Projection>(
      ramjet::find_if(exec, first, last, detail::invocable(detail::as_predicate<detail::keys_t<R, Projection>>(pred))));
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(find_if, 1)

/// The first item for which `pred` is false, or the end.
template <class D, detail::range R, class Predicate, class Projection = use_default>
auto find_if_not(const detail::policy<D>& exec, R&& range, Predicate pred, Projection proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(find_if_not, exec, range);
  return ranges::find_if(exec, static_cast<R&&>(range), detail::negated<R, Projection>(pred), proj);
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(find_if_not, 1)

/// The first item that equals `value`, or the end.
template <class D, detail::range R, class T, class Projection = use_default>
auto find(const detail::policy<D>& exec, R&& range, const T& value, Projection proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(find, exec, range);
  return ranges::find_if(exec, static_cast<R&&>(range), detail::equals(value), proj);
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(find, 1)

/// The first position at which the ranges differ, or the shorter one ends.
template <class D, detail::range A, detail::range B, class Equal = use_default, class ProjectionA = use_default,
          class ProjectionB = use_default>
auto mismatch(const detail::policy<D>& exec, A&& a, B&& b, Equal equal = {}, ProjectionA proj_a = {},
              ProjectionB proj_b = {}) {
  RAMJET_DETAIL_RANGES_CALL(mismatch, exec, a, b);
  const auto [from_a, from_b] = detail::common_length(a, b);
  const auto [first, last] = detail::projected(from_a, proj_a);
  auto other = detail::projected(from_b.first, proj_b);
  const auto found =
      ramjet::mismatch(exec, first, last, other, detail::operator_between<equal_to, decltype(other)>(first, equal));
  return detail::result_with<std::ranges::in_in_result>(detail::lend_key<A, ProjectionA>(found.first),
                                                        detail::lend_key<B, ProjectionB>(found.second));
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(mismatch, 2)

/// Whether the ranges have one length and equal items.
template <class D, detail::range A, detail::range B, class Equal = use_default, class ProjectionA = use_default,
          class ProjectionB = use_default>
bool equal(const detail::policy<D>& exec, A&& a, B&& b, Equal same = {}, ProjectionA proj_a = {},
           ProjectionB proj_b = {}) {
  RAMJET_DETAIL_RANGES_CALL(equal, exec, a, b);
  const auto [first, last] = detail::keys_of(a, proj_a);
  using other = decltype(detail::keys_of(b, proj_b).first);
  return detail::size_of(a) == detail::size_of(b) &&
         ramjet::equal(exec, first, last, detail::keys_of(b, proj_b).first,
                       detail::operator_between<equal_to, other>(first, same));
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(equal, 2)

/// The first of the smallest items, or the end if there are none.
template <class D, detail::range R, class Compare = use_default, class Projection = use_default>
auto min_element(const detail::policy<D>& exec, R&& range, Compare comp = {}, Projection proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(min_element, exec, range);
  const auto [first, last] = detail::keys_of(range, proj);
  return detail::lend_key<R, Projection>(
      ramjet::min_element(exec, first, last, detail::operator_for<less>(first, comp)));
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(min_element, 1)

/// The first of the largest items, or the end if there are none.
template <class D, detail::range R, class Compare = use_default, class Projection = use_default>
auto max_element(const detail::policy<D>& exec, R&& range, Compare comp = {}, Projection proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(max_element, exec, range);
  const auto [first, last] = detail::keys_of(range, proj);
  return detail::lend_key<R, Projection>(
      ramjet::max_element(exec, first, last, detail::operator_for<less>(first, comp)));
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(max_element, 1)

/// `min_element` and `max_element` in one pass. Unlike the standard's, it finds the first of the largest.
template <class D, detail::range R, class Compare = use_default, class Projection = use_default>
auto minmax_element(const detail::policy<D>& exec, R&& range, Compare comp = {}, Projection proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(minmax_element, exec, range);
  const auto [first, last] = detail::keys_of(range, proj);
  const auto found = ramjet::minmax_element(exec, first, last, detail::operator_for<less>(first, comp));
  auto smallest = detail::lend_key<R, Projection>(found.first);
  return std::ranges::min_max_result<decltype(smallest)>{smallest, detail::lend_key<R, Projection>(found.second)};
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(minmax_element, 1)

/// Whether the items for which `pred` is true all come before the others.
template <class D, detail::range R, class Predicate, class Projection = use_default>
bool is_partitioned(const detail::policy<D>& exec, R&& range, Predicate pred, Projection proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(is_partitioned, exec, range);
  const auto [first, last] = detail::keys_of(range, proj);
  return ramjet::is_partitioned(exec, first, last,
                                detail::invocable(detail::as_predicate<detail::keys_t<R, Projection>>(pred)));
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(is_partitioned, 1)

/// Where the second part of a partitioned range begins.
template <class D, detail::range R, class Predicate, class Projection = use_default>
auto partition_point(const detail::policy<D>& exec, R&& range, Predicate pred, Projection proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(partition_point, exec, range);
  return ranges::find_if_not(exec, static_cast<R&&>(range), pred, proj);
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(partition_point, 1)

// These search a sorted range for one value, or for each of `values`, whose answers they write to `out`.

/// The first item that does not come before `value`.
template <class D, detail::range R, class T, class Compare = use_default, class Projection = use_default>
  requires(!detail::output<Compare>)
auto lower_bound(const detail::policy<D>& exec, R&& range, const T& value, Compare comp = {}, Projection proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(lower_bound, exec, range);
  const auto [first, last] = detail::keys_of(range, proj);
  return detail::lend_key<R, Projection>(
      ramjet::lower_bound(exec, first, last, value, detail::operator_between<less, detail::one_value<T>>(first, comp)));
}

template <class D, detail::range R, detail::range Values, detail::output Output, class Compare = use_default,
          class Projection = use_default>
detail::output_t<Output> lower_bound(const detail::policy<D>& exec, R&& range, Values&& values, Output&& out,
                                     Compare comp = {}, Projection proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(lower_bound, exec, range, values, out);
  const auto [first, last] = detail::keys_of(range, proj);
  const auto sought = detail::ends_of(values);
  return ramjet::lower_bound(exec, first, last, sought.first, sought.last, detail::room_in(out, sought),
                             detail::operator_between<less, decltype(sought.first)>(first, comp));
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(lower_bound, (detail::output<B> ? 3 : 1))

/// The first item that comes after `value`.
template <class D, detail::range R, class T, class Compare = use_default, class Projection = use_default>
  requires(!detail::output<Compare>)
auto upper_bound(const detail::policy<D>& exec, R&& range, const T& value, Compare comp = {}, Projection proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(upper_bound, exec, range);
  const auto [first, last] = detail::keys_of(range, proj);
  return detail::lend_key<R, Projection>(
      ramjet::upper_bound(exec, first, last, value, detail::operator_between<less, detail::one_value<T>>(first, comp)));
}

template <class D, detail::range R, detail::range Values, detail::output Output, class Compare = use_default,
          class Projection = use_default>
detail::output_t<Output> upper_bound(const detail::policy<D>& exec, R&& range, Values&& values, Output&& out,
                                     Compare comp = {}, Projection proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(upper_bound, exec, range, values, out);
  const auto [first, last] = detail::keys_of(range, proj);
  const auto sought = detail::ends_of(values);
  return ramjet::upper_bound(exec, first, last, sought.first, sought.last, detail::room_in(out, sought),
                             detail::operator_between<less, decltype(sought.first)>(first, comp));
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(upper_bound, (detail::output<B> ? 3 : 1))

/// Whether some item comes neither before nor after `value`.
template <class D, detail::range R, class T, class Compare = use_default, class Projection = use_default>
  requires(!detail::output<Compare>)
bool binary_search(const detail::policy<D>& exec, R&& range, const T& value, Compare comp = {}, Projection proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(binary_search, exec, range);
  const auto [first, last] = detail::keys_of(range, proj);
  return ramjet::binary_search(exec, first, last, value,
                               detail::operator_between<less, detail::one_value<T>>(first, comp));
}

template <class D, detail::range R, detail::range Values, detail::output Output, class Compare = use_default,
          class Projection = use_default>
detail::output_t<Output> binary_search(const detail::policy<D>& exec, R&& range, Values&& values, Output&& out,
                                       Compare comp = {}, Projection proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(binary_search, exec, range, values, out);
  const auto [first, last] = detail::keys_of(range, proj);
  const auto sought = detail::ends_of(values);
  return ramjet::binary_search(exec, first, last, sought.first, sought.last, detail::room_in(out, sought),
                               detail::operator_between<less, decltype(sought.first)>(first, comp));
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(binary_search, (detail::output<B> ? 3 : 1))

/// The items that come neither before nor after `value`.
template <class D, detail::range R, class T, class Compare = use_default, class Projection = use_default>
auto equal_range(const detail::policy<D>& exec, R&& range, const T& value, Compare comp = {}, Projection proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(equal_range, exec, range);
  const auto [first, last] = detail::keys_of(range, proj);
  const auto found =
      ramjet::equal_range(exec, first, last, value, detail::operator_between<less, detail::one_value<T>>(first, comp));
  return detail::lend<R>(
      subrange(detail::lend_key<R&, Projection>(found.first), detail::lend_key<R&, Projection>(found.second)));
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(equal_range, 1)

}  // namespace ramjet::ranges::inline RAMJET_DETAIL_ABI
