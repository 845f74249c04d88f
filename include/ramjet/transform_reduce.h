#pragma once

#include <ramjet/detail/algorithm/declare.h>
#include <ramjet/detail/iterator/map_iterator.h>
#include <ramjet/reduce.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {

RAMJET_DETAIL_ALGORITHM(transform_reduce, 2, value)

inline namespace RAMJET_DETAIL_ABI {

/// `reduce` over `f(item)` for each item of [first, last). `f` is called once per item.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class F, class T, class Op>
RAMJET_HOST_DEVICE detail::result_t<D, T> transform_reduce(const detail::policy<D>& exec, Input first, Input last, F f,
                                                           T init, Op op) {
  const auto call = detail::enter<detail::need::maps<F, Input>>(
      RAMJET_DETAIL_NAMED(transform_reduce, exec, first, last, f, init, op));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    const auto items = detail::map(f, first);
    return ramjet::reduce(exec, items, items.until(last), init, op);
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
