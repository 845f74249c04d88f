#pragma once

#include <ramjet/detail/algorithm/declare.h>
#include <ramjet/find.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {

RAMJET_DETAIL_ALGORITHM(all_of, 2, not_found)
RAMJET_DETAIL_ALGORITHM(any_of, 2, found)
RAMJET_DETAIL_ALGORITHM(none_of, 2, not_found)

inline namespace RAMJET_DETAIL_ABI {

/// Whether `pred` is true of every item of [first, last).
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Predicate>
RAMJET_HOST_DEVICE detail::result_t<D, bool> all_of(const detail::policy<D>& exec, Input first, Input last,
                                                    Predicate pred) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(all_of, exec, first, last, pred));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::find_if_not(exec, first, last, pred) == last;
  }
}

/// Whether `pred` is true of some item.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Predicate>
RAMJET_HOST_DEVICE detail::result_t<D, bool> any_of(const detail::policy<D>& exec, Input first, Input last,
                                                    Predicate pred) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(any_of, exec, first, last, pred));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::find_if(exec, first, last, pred) != last;
  }
}

/// Whether `pred` is true of no item.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Predicate>
RAMJET_HOST_DEVICE detail::result_t<D, bool> none_of(const detail::policy<D>& exec, Input first, Input last,
                                                     Predicate pred) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(none_of, exec, first, last, pred));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return !ramjet::any_of(exec, first, last, pred);
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
