#pragma once

#include <ramjet/detail/algorithm/declare.h>
#include <ramjet/detail/functional/default_order.h>
#include <ramjet/detail/primitive/by_for_each.h>
#include <ramjet/detail/primitive/search.h>
#include <ramjet/functional.h>
#include <ramjet/pair.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {

// The forms for one value have two or three arguments after the first; that value may be a pointer into any memory.
RAMJET_DETAIL_ALGORITHM(lower_bound, (sizeof...(Rest) <= 3 ? 2 : 5), search)
RAMJET_DETAIL_ALGORITHM(upper_bound, (sizeof...(Rest) <= 3 ? 2 : 5), search)
RAMJET_DETAIL_ALGORITHM(binary_search, (sizeof...(Rest) <= 3 ? 2 : 5), search)
RAMJET_DETAIL_ALGORITHM(equal_range, 2, search)

namespace detail::inline RAMJET_DETAIL_ABI {

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Output, class Searcher, class Values>
RAMJET_HOST_DEVICE Output search_each(const policy<D>& exec, Output out, Searcher searcher, Values first, Values last) {
  RAMJET_DETAIL_CHECK(in_place_or_apart(out, first, last));
  RAMJET_DETAIL_CHECK(as_long(exec, first, last, out));
  RAMJET_DETAIL_CHECK(overlap(false, check::known_length(first, last), out, searcher.n, searcher.first));
  RAMJET_DETAIL_CHECK(partitioned(exec, searcher, first, check::known_length(first, last)));
  if constexpr (on_cuda<D> && !detours_by_for_each<D, map_iterator<Searcher, Values>, Output>) {
    return primitive::search_each(exec, searcher, first, last, out);
  } else {
    return detail::map_into(exec, out, searcher, first, last);
  }
}

}  // namespace detail::inline RAMJET_DETAIL_ABI

inline namespace RAMJET_DETAIL_ABI {

/// The first item of the sorted range [first, last) that does not come before `value`, or `last`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator, class T, class Compare>
RAMJET_HOST_DEVICE detail::result_t<D, Iterator> lower_bound(const detail::policy<D>& exec, Iterator first,
                                                             Iterator last, const T& value, Compare comp) {
  const auto call = detail::enter<detail::need::compares<Compare, Iterator, const T*>>(
      RAMJET_DETAIL_NAMED(lower_bound, exec, first, last, value, comp));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return detail::iterator_at(
        first,
        detail::primitive::search(
            exec, detail::search_for<detail::sought::lower_bound, detail::one_value<T>>(first, last, comp), value));
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator, class T>
RAMJET_HOST_DEVICE detail::result_t<D, Iterator> lower_bound(const detail::policy<D>& exec, Iterator first,
                                                             Iterator last, const T& value) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(lower_bound, exec, first, last, value));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::lower_bound(exec, first, last, value,
                               detail::default_between<less, Iterator, detail::one_value<T>>{});
  }
}

/// The first item of the sorted range [first, last) that comes after `value`, or `last`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator, class T, class Compare>
RAMJET_HOST_DEVICE detail::result_t<D, Iterator> upper_bound(const detail::policy<D>& exec, Iterator first,
                                                             Iterator last, const T& value, Compare comp) {
  const auto call = detail::enter<detail::need::compares<Compare, const T*, Iterator>>(
      RAMJET_DETAIL_NAMED(upper_bound, exec, first, last, value, comp));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return detail::iterator_at(
        first,
        detail::primitive::search(
            exec, detail::search_for<detail::sought::upper_bound, detail::one_value<T>>(first, last, comp), value));
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator, class T>
RAMJET_HOST_DEVICE detail::result_t<D, Iterator> upper_bound(const detail::policy<D>& exec, Iterator first,
                                                             Iterator last, const T& value) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(upper_bound, exec, first, last, value));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::upper_bound(exec, first, last, value,
                               detail::default_between<less, Iterator, detail::one_value<T>>{});
  }
}

/// `lower_bound` and `upper_bound`: the items that come neither before nor after `value`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator, class T, class Compare>
RAMJET_HOST_DEVICE detail::result_t<D, pair<Iterator, Iterator>> equal_range(const detail::policy<D>& exec,
                                                                             Iterator first, Iterator last,
                                                                             const T& value, Compare comp) {
  const auto call = detail::enter<detail::need::compares<Compare, Iterator, const T*>,
                                  detail::need::compares<Compare, const T*, Iterator>>(
      RAMJET_DETAIL_NAMED(equal_range, exec, first, last, value, comp));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else if constexpr (detail::stock<D>) {  // no overload can be missed, so one launch will do
    const auto found = detail::primitive::search(
        exec, detail::search_for<detail::sought::equal_range, detail::one_value<T>>(first, last, comp), value);
    return {detail::iterator_at(first, found.begin), detail::iterator_at(first, found.end)};
  } else {
    return {ramjet::lower_bound(exec, first, last, value, comp), ramjet::upper_bound(exec, first, last, value, comp)};
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator, class T>
RAMJET_HOST_DEVICE detail::result_t<D, pair<Iterator, Iterator>> equal_range(const detail::policy<D>& exec,
                                                                             Iterator first, Iterator last,
                                                                             const T& value) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(equal_range, exec, first, last, value));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::equal_range(exec, first, last, value,
                               detail::default_between<less, Iterator, detail::one_value<T>>{});
  }
}

/// Whether the sorted range [first, last) has an item that comes neither before nor after `value`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator, class T, class Compare>
RAMJET_HOST_DEVICE detail::result_t<D, bool> binary_search(const detail::policy<D>& exec, Iterator first, Iterator last,
                                                           const T& value, Compare comp) {
  const auto call = detail::enter<detail::need::compares<Compare, Iterator, const T*>,
                                  detail::need::compares<Compare, const T*, Iterator>>(
      RAMJET_DETAIL_NAMED(binary_search, exec, first, last, value, comp));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else if constexpr (detail::stock<D>) {
    return detail::primitive::search(
        exec, detail::search_for<detail::sought::presence, detail::one_value<T>>(first, last, comp), value);
  } else {
    const Iterator found = ramjet::lower_bound(exec, first, last, value, comp);
    return found != last && ramjet::upper_bound(exec, found, ramjet::next(found), value, comp) != found;
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator, class T>
RAMJET_HOST_DEVICE detail::result_t<D, bool> binary_search(const detail::policy<D>& exec, Iterator first, Iterator last,
                                                           const T& value) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(binary_search, exec, first, last, value));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::binary_search(exec, first, last, value,
                                 detail::default_between<less, Iterator, detail::one_value<T>>{});
  }
}

/// For each of the values, writes the position of its `lower_bound` in [first, last). Returns the output's end.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator, class Values, class Output, class Compare>
RAMJET_HOST_DEVICE Output lower_bound(const detail::policy<D>& exec, Iterator first, Iterator last, Values values,
                                      Values values_last, Output out, Compare comp) {
  const auto call = detail::enter<detail::need::compares<Compare, Iterator, Values>, detail::need::output<Output>>(
      RAMJET_DETAIL_NAMED(lower_bound, exec, first, last, values, values_last, out, comp));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return detail::search_each(exec, out, detail::search_for<detail::sought::lower_bound, Values>(first, last, comp),
                               values, values_last);
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator, class Values, class Output>
RAMJET_HOST_DEVICE Output lower_bound(const detail::policy<D>& exec, Iterator first, Iterator last, Values values,
                                      Values values_last, Output out) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(lower_bound, exec, first, last, values, values_last, out));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::lower_bound(exec, first, last, values, values_last, out,
                               detail::default_between<less, Iterator, Values>{});
  }
}

/// For each of the values, writes the position of its `upper_bound` in [first, last). Returns the output's end.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator, class Values, class Output, class Compare>
RAMJET_HOST_DEVICE Output upper_bound(const detail::policy<D>& exec, Iterator first, Iterator last, Values values,
                                      Values values_last, Output out, Compare comp) {
  const auto call = detail::enter<detail::need::compares<Compare, Values, Iterator>, detail::need::output<Output>>(
      RAMJET_DETAIL_NAMED(upper_bound, exec, first, last, values, values_last, out, comp));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return detail::search_each(exec, out, detail::search_for<detail::sought::upper_bound, Values>(first, last, comp),
                               values, values_last);
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator, class Values, class Output>
RAMJET_HOST_DEVICE Output upper_bound(const detail::policy<D>& exec, Iterator first, Iterator last, Values values,
                                      Values values_last, Output out) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(upper_bound, exec, first, last, values, values_last, out));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::upper_bound(exec, first, last, values, values_last, out,
                               detail::default_between<less, Iterator, Values>{});
  }
}

/// For each of the values, writes whether `binary_search` finds it in [first, last). Returns the output's end.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator, class Values, class Output, class Compare>
RAMJET_HOST_DEVICE Output binary_search(const detail::policy<D>& exec, Iterator first, Iterator last, Values values,
                                        Values values_last, Output out, Compare comp) {
  const auto call = detail::enter<detail::need::compares<Compare, Iterator, Values>,
                                  detail::need::compares<Compare, Values, Iterator>, detail::need::output<Output>>(
      RAMJET_DETAIL_NAMED(binary_search, exec, first, last, values, values_last, out, comp));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return detail::search_each(exec, out, detail::search_for<detail::sought::presence, Values>(first, last, comp),
                               values, values_last);
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator, class Values, class Output>
RAMJET_HOST_DEVICE Output binary_search(const detail::policy<D>& exec, Iterator first, Iterator last, Values values,
                                        Values values_last, Output out) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(binary_search, exec, first, last, values, values_last, out));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::binary_search(exec, first, last, values, values_last, out,
                                 detail::default_between<less, Iterator, Values>{});
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
