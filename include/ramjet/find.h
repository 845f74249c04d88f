#pragma once

#include <ramjet/detail/algorithm/declare.h>
#include <ramjet/detail/functional/functors.h>
#include <ramjet/detail/iterator/flags.h>
#include <ramjet/detail/primitive/check_bounds.h>
#include <ramjet/detail/primitive/find_first.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {

RAMJET_DETAIL_ALGORITHM(find, 2, count)
RAMJET_DETAIL_ALGORITHM(find_if, 2, count)
RAMJET_DETAIL_ALGORITHM(find_if_not, 2, count)

inline namespace RAMJET_DETAIL_ABI {

/// The first item of [first, last) for which `pred` is true, or `last`. It stops soon after finding it.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Predicate>
RAMJET_HOST_DEVICE detail::result_t<D, Input> find_if(const detail::policy<D>& exec, Input first, Input last,
                                                      Predicate pred) {
  const auto call =
      detail::enter<detail::need::tests<Predicate, Input>>(RAMJET_DETAIL_NAMED(find_if, exec, first, last, pred));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    RAMJET_DETAIL_CHECK(as_long(exec, first, last));
    const auto passes = detail::flags(first, pred);
    return detail::primitive::find_first(exec, passes, passes.until(last)).source();
  }
}

/// The first item for which `pred` is false, or `last`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Predicate>
RAMJET_HOST_DEVICE detail::result_t<D, Input> find_if_not(const detail::policy<D>& exec, Input first, Input last,
                                                          Predicate pred) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(find_if_not, exec, first, last, pred));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::find_if(exec, first, last, detail::test<Predicate, false>{pred});
  }
}

/// The first item that equals `value`, or `last`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class T>
RAMJET_HOST_DEVICE detail::result_t<D, Input> find(const detail::policy<D>& exec, Input first, Input last,
                                                   const T& value) {
  const auto call = detail::enter<detail::need::equals<Input, T>>(RAMJET_DETAIL_NAMED(find, exec, first, last, value));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::find_if(exec, first, last, detail::equals(value));
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
