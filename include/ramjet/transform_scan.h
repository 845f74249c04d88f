#pragma once

#include <ramjet/detail/algorithm/declare.h>
#include <ramjet/detail/iterator/map_iterator.h>
#include <ramjet/scan.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {

RAMJET_DETAIL_ALGORITHM(transform_inclusive_scan, 3)
RAMJET_DETAIL_ALGORITHM(transform_exclusive_scan, 3)

inline namespace RAMJET_DETAIL_ABI {

/// `inclusive_scan` over `f(item)` for each item of [first, last). `f` is called once per item.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Output, class F, class Op>
RAMJET_HOST_DEVICE Output transform_inclusive_scan(const detail::policy<D>& exec, Input first, Input last, Output out,
                                                   F f, Op op) {
  RAMJET_DETAIL_OVERRIDABLE(transform_inclusive_scan, exec, first, last, out, f, op)
  RAMJET_DETAIL_NEEDS(need::maps<F, Input>)
  {
    const auto items = detail::map(f, first);
    return ramjet::inclusive_scan(exec, items, items.until(last), out, op);
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Output, class F, class T, class Op>
RAMJET_HOST_DEVICE Output transform_inclusive_scan(const detail::policy<D>& exec, Input first, Input last, Output out,
                                                   F f, T init, Op op) {
  RAMJET_DETAIL_OVERRIDABLE(transform_inclusive_scan, exec, first, last, out, f, init, op)
  RAMJET_DETAIL_NEEDS(need::maps<F, Input>)
  {
    const auto items = detail::map(f, first);
    return ramjet::inclusive_scan(exec, items, items.until(last), out, init, op);
  }
}

/// `exclusive_scan` over `f(item)` for each item of [first, last). `f` is called once per item.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Output, class F, class T, class Op>
RAMJET_HOST_DEVICE Output transform_exclusive_scan(const detail::policy<D>& exec, Input first, Input last, Output out,
                                                   F f, T init, Op op) {
  RAMJET_DETAIL_OVERRIDABLE(transform_exclusive_scan, exec, first, last, out, f, init, op)
  RAMJET_DETAIL_NEEDS(need::maps<F, Input>)
  {
    const auto items = detail::map(f, first);
    return ramjet::exclusive_scan(exec, items, items.until(last), out, init, op);
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
