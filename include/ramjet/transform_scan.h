#pragma once

#include <ramjet/detail/algorithm/declare.h>
#include <ramjet/detail/iterator/map_iterator.h>
#include <ramjet/scan.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {

RAMJET_DETAIL_ALGORITHM(transform_inclusive_scan, 3, no_result)
RAMJET_DETAIL_ALGORITHM(transform_exclusive_scan, 3, no_result)

inline namespace RAMJET_DETAIL_ABI {

/// `inclusive_scan` over `f(item)` for each item of [first, last). `f` is called once per item.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Output, class F, class Op>
RAMJET_HOST_DEVICE Output transform_inclusive_scan(const detail::policy<D>& exec, Input first, Input last, Output out,
                                                   F f, Op op) {
  const auto call = detail::enter<detail::need::maps<F, Input>>(
      RAMJET_DETAIL_NAMED(transform_inclusive_scan, exec, first, last, out, f, op));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    const auto items = detail::map(f, first);
    return ramjet::inclusive_scan(exec, items, items.until(last), out, op);
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Output, class F, class T, class Op>
RAMJET_HOST_DEVICE Output transform_inclusive_scan(const detail::policy<D>& exec, Input first, Input last, Output out,
                                                   F f, T init, Op op) {
  const auto call = detail::enter<detail::need::maps<F, Input>>(
      RAMJET_DETAIL_NAMED(transform_inclusive_scan, exec, first, last, out, f, init, op));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    const auto items = detail::map(f, first);
    return ramjet::inclusive_scan(exec, items, items.until(last), out, init, op);
  }
}

/// `exclusive_scan` over `f(item)` for each item of [first, last). `f` is called once per item.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Output, class F, class T, class Op>
RAMJET_HOST_DEVICE Output transform_exclusive_scan(const detail::policy<D>& exec, Input first, Input last, Output out,
                                                   F f, T init, Op op) {
  const auto call = detail::enter<detail::need::maps<F, Input>>(
      RAMJET_DETAIL_NAMED(transform_exclusive_scan, exec, first, last, out, f, init, op));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    const auto items = detail::map(f, first);
    return ramjet::exclusive_scan(exec, items, items.until(last), out, init, op);
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
