#pragma once

#include <ramjet/detail/algorithm/declare.h>
#include <ramjet/detail/primitive/temporary.h>
#include <ramjet/fill.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {

RAMJET_DETAIL_ALGORITHM(uninitialized_fill, 2)
RAMJET_DETAIL_ALGORITHM(uninitialized_fill_n, 1)

inline namespace RAMJET_DETAIL_ABI {

/// Constructs `n` copies of `value` in the raw memory at `first`. Returns their end. If that throws on the host, it
/// leaves no objects behind.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Output, class Size, class T>
RAMJET_HOST_DEVICE Output uninitialized_fill_n(const detail::policy<D>& exec, Output first, Size n, const T& value) {
  RAMJET_DETAIL_OVERRIDABLE(uninitialized_fill_n, exec, first, n, value)
  RAMJET_DETAIL_NEEDS(need::raw_memory<Output>)
  {
    if constexpr (detail::needs_log<D, Output>) {
      detail::construction_log<Output> log(first, detail::count_of<Output>(n));
      const auto end = ramjet::fill_n(exec, log.output(), n, value);
      log.keep();
      return end.source();
    } else {
      return detail::base_of<Output>(ramjet::fill_n(exec, detail::constructing<detail::stored_t<T>>(first), n, value));
    }
  }
}

/// Constructs a copy of `value` at each position of the raw memory [first, last).
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Output, class T>
RAMJET_HOST_DEVICE void uninitialized_fill(const detail::policy<D>& exec, Output first, Output last, const T& value) {
  RAMJET_DETAIL_OVERRIDABLE(uninitialized_fill, exec, first, last, value)
  ramjet::uninitialized_fill_n(exec, first, detail::length(first, last), value);
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
