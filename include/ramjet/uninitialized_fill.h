#pragma once

#include <ramjet/detail/algorithm/declare.h>
#include <ramjet/detail/primitive/temporary.h>
#include <ramjet/fill.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {

RAMJET_DETAIL_ALGORITHM(uninitialized_fill, 2, no_result)
RAMJET_DETAIL_ALGORITHM(uninitialized_fill_n, 1, none)

inline namespace RAMJET_DETAIL_ABI {

/// Constructs `n` copies of `value` in the raw memory at `first`. Returns their end. If that throws on the host, it
/// leaves no objects behind.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Output, class Size, class T>
RAMJET_HOST_DEVICE Output uninitialized_fill_n(const detail::policy<D>& exec, Output first, Size n, const T& value) {
  const auto call =
      detail::enter<detail::need::raw_memory<Output>>(RAMJET_DETAIL_NAMED(uninitialized_fill_n, exec, first, n, value));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else if constexpr (detail::needs_log<D, Output>) {
    detail::construction_log<Output> log(first, detail::count_of<Output>(n));
    const auto end = ramjet::fill_n(exec, log.output(), n, value);
    log.keep();
    return end.source();
  } else {
    return detail::base_of<Output>(ramjet::fill_n(exec, detail::constructing<detail::stored_t<T>>(first), n, value));
  }
}

/// Constructs a copy of `value` at each position of the raw memory [first, last).
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Output, class T>
RAMJET_HOST_DEVICE void uninitialized_fill(const detail::policy<D>& exec, Output first, Output last, const T& value) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(uninitialized_fill, exec, first, last, value));
  if constexpr (call.is_diverted) {
    call.divert();
  } else {
    ramjet::uninitialized_fill_n(exec, first, detail::length(first, last), value);
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
