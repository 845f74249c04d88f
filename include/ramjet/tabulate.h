#pragma once

#include <ramjet/detail/algorithm/declare.h>
#include <ramjet/iterator/counting_iterator.h>
#include <ramjet/transform.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {

RAMJET_DETAIL_ALGORITHM(tabulate, 2, no_result)

inline namespace RAMJET_DETAIL_ABI {

/// Assigns `op(i)` to the item at each position `i` of [first, last).
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Output, class Op>
RAMJET_HOST_DEVICE void tabulate(const detail::policy<D>& exec, Output first, Output last, Op op) {
  const auto call = detail::enter<detail::need::output<Output>>(RAMJET_DETAIL_NAMED(tabulate, exec, first, last, op));
  if constexpr (call.is_diverted) {
    call.divert();
  } else {
    ramjet::transform(exec, detail::index_iterator(0), detail::index_iterator(detail::length(first, last)), first, op);
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
