#pragma once

#include <ramjet/detail/algorithm/declare.h>
#include <ramjet/detail/iterator/neighbour_iterator.h>
#include <ramjet/find.h>
#include <ramjet/functional.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {

RAMJET_DETAIL_ALGORITHM(adjacent_find, 2, none)

inline namespace RAMJET_DETAIL_ABI {

/// The first item of [first, last) for which `equal(item, next item)` is true, or `last`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator, class Equal>
RAMJET_HOST_DEVICE Iterator adjacent_find(const detail::policy<D>& exec, Iterator first, Iterator last, Equal equal) {
  const auto call = detail::enter<detail::need::compares<Equal, Iterator>>(
      RAMJET_DETAIL_NAMED(adjacent_find, exec, first, last, equal));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    if constexpr (detail::random_access<Iterator>) {
      const detail::index_t n = detail::length(first, last);
      const auto ends_run = detail::run_tails(first, n, equal);
      return ramjet::next(first, ramjet::find_if(exec, ends_run, ends_run + n, detail::has_truth<false>{}) - ends_run);
    } else {
      if (first == last) return last;
      for (Iterator second = ramjet::next(first); second != last; first = second++) {
        if (detail::serial::precedes(equal, first, second)) return first;
      }
      return last;
    }
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator>
RAMJET_HOST_DEVICE Iterator adjacent_find(const detail::policy<D>& exec, Iterator first, Iterator last) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(adjacent_find, exec, first, last));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::adjacent_find(exec, first, last, detail::default_for<equal_to, Iterator>{});
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
