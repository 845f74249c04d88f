#pragma once

#include <ramjet/detail/algorithm/declare.h>
#include <ramjet/detail/functional/functors.h>
#include <ramjet/detail/primitive/scan.h>
#include <ramjet/detail/primitive/scan_by_key.h>
#include <ramjet/functional.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {

RAMJET_DETAIL_ALGORITHM(inclusive_scan, 3, no_result)
RAMJET_DETAIL_ALGORITHM(exclusive_scan, 3, no_result)
RAMJET_DETAIL_ALGORITHM(inclusive_scan_by_key, 4, no_result)
RAMJET_DETAIL_ALGORITHM(exclusive_scan_by_key, 4, no_result)

inline namespace RAMJET_DETAIL_ABI {

/// Writes, for each item of [first, last), that item combined with all before it. `op` must be associative but need not
/// commute. Totals have the input's value type, or under `plus<>` the output's if that is a wider number. `out` may
/// be `first`. Returns the output's end.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Output, class Op>
RAMJET_HOST_DEVICE Output inclusive_scan(const detail::policy<D>& exec, Input first, Input last, Output out, Op op) {
  const auto call = detail::enter<detail::need::sums<D, Op, Input, Output>>(
      RAMJET_DETAIL_NAMED(inclusive_scan, exec, first, last, out, op));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return detail::primitive::scan(exec, detail::inclusive{}, first, last, out, detail::without_init{}, op);
  }
}

/// `inclusive_scan` with sums.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Output>
RAMJET_HOST_DEVICE Output inclusive_scan(const detail::policy<D>& exec, Input first, Input last, Output out) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(inclusive_scan, exec, first, last, out));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::inclusive_scan(exec, first, last, out, detail::default_sum<Input>{});
  }
}

/// `inclusive_scan` with `init` before the first item.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Output, class T, class Op>
RAMJET_HOST_DEVICE Output inclusive_scan(const detail::policy<D>& exec, Input first, Input last, Output out, T init,
                                         Op op) {
  const auto call = detail::enter<detail::need::sums<D, Op, Input, Output, T>>(
      RAMJET_DETAIL_NAMED(inclusive_scan, exec, first, last, out, init, op));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    using total = detail::inclusive_init_t<D, T, Op, Input, Output>;
    return detail::primitive::scan(exec, detail::inclusive{}, first, last, out, static_cast<total>(init), op);
  }
}

/// Writes, for each item, `init` combined with all the items before it. Totals have the type of `init`, but under
/// `plus<>` numbers add up in the widest of that, the input's and the output's.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Output, class T, class Op>
RAMJET_HOST_DEVICE Output exclusive_scan(const detail::policy<D>& exec, Input first, Input last, Output out, T init,
                                         Op op) {
  const auto call = detail::enter<detail::need::sums<D, Op, Input, Output, T>>(
      RAMJET_DETAIL_NAMED(exclusive_scan, exec, first, last, out, init, op));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return detail::primitive::scan(exec, detail::exclusive{}, first, last, out, init, op);
  }
}

/// `exclusive_scan` with sums.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Output, class T>
RAMJET_HOST_DEVICE Output exclusive_scan(const detail::policy<D>& exec, Input first, Input last, Output out, T init) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(exclusive_scan, exec, first, last, out, init));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::exclusive_scan(exec, first, last, out, init, detail::default_sum<Input, T>{});
  }
}

/// `exclusive_scan` with sums from zero.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Output>
RAMJET_HOST_DEVICE Output exclusive_scan(const detail::policy<D>& exec, Input first, Input last, Output out) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(exclusive_scan, exec, first, last, out));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::exclusive_scan(exec, first, last, out, detail::zero_of<Input>());
  }
}

/// `inclusive_scan` of `values` that restarts at each run of keys that are `equal` to their neighbours.
/// `out` may be the keys or the values.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Keys, class Values, class Output, class Equal, class Op>
RAMJET_HOST_DEVICE Output inclusive_scan_by_key(const detail::policy<D>& exec, Keys first, Keys last, Values values,
                                                Output out, Equal equal, Op op) {
  const auto call = detail::enter<detail::need::compares<Equal, Keys>, detail::need::sums<D, Op, Values, Output>>(
      RAMJET_DETAIL_NAMED(inclusive_scan_by_key, exec, first, last, values, out, equal, op));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return detail::primitive::scan_by_key(exec, detail::inclusive{}, first, last, values, out, detail::without_init{},
                                          equal, op);
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Keys, class Values, class Output, class Equal>
RAMJET_HOST_DEVICE Output inclusive_scan_by_key(const detail::policy<D>& exec, Keys first, Keys last, Values values,
                                                Output out, Equal equal) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(inclusive_scan_by_key, exec, first, last, values, out, equal));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::inclusive_scan_by_key(exec, first, last, values, out, equal, detail::default_sum<Values>{});
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Keys, class Values, class Output>
RAMJET_HOST_DEVICE Output inclusive_scan_by_key(const detail::policy<D>& exec, Keys first, Keys last, Values values,
                                                Output out) {
  const auto call = detail::enter<detail::need::sums<D, detail::default_sum<Values>, Values, Output>>(
      RAMJET_DETAIL_NAMED(inclusive_scan_by_key, exec, first, last, values, out));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::inclusive_scan_by_key(exec, first, last, values, out, detail::default_for<equal_to, Keys>{});
  }
}

/// `exclusive_scan` of `values` that restarts from `init` at each run of keys that are `equal` to their neighbours.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Keys, class Values, class Output, class T, class Equal, class Op>
RAMJET_HOST_DEVICE Output exclusive_scan_by_key(const detail::policy<D>& exec, Keys first, Keys last, Values values,
                                                Output out, T init, Equal equal, Op op) {
  const auto call = detail::enter<detail::need::compares<Equal, Keys>, detail::need::sums<D, Op, Values, Output, T>>(
      RAMJET_DETAIL_NAMED(exclusive_scan_by_key, exec, first, last, values, out, init, equal, op));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return detail::primitive::scan_by_key(exec, detail::exclusive{}, first, last, values, out, init, equal, op);
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Keys, class Values, class Output, class T, class Equal>
RAMJET_HOST_DEVICE Output exclusive_scan_by_key(const detail::policy<D>& exec, Keys first, Keys last, Values values,
                                                Output out, T init, Equal equal) {
  const auto call =
      detail::enter(RAMJET_DETAIL_NAMED(exclusive_scan_by_key, exec, first, last, values, out, init, equal));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::exclusive_scan_by_key(exec, first, last, values, out, init, equal, detail::default_sum<Values, T>{});
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Keys, class Values, class Output, class T>
RAMJET_HOST_DEVICE Output exclusive_scan_by_key(const detail::policy<D>& exec, Keys first, Keys last, Values values,
                                                Output out, T init) {
  const auto call = detail::enter<detail::need::sums<D, detail::default_sum<Values, T>, Values, Output, T>>(
      RAMJET_DETAIL_NAMED(exclusive_scan_by_key, exec, first, last, values, out, init));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::exclusive_scan_by_key(exec, first, last, values, out, init, detail::default_for<equal_to, Keys>{});
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Keys, class Values, class Output>
RAMJET_HOST_DEVICE Output exclusive_scan_by_key(const detail::policy<D>& exec, Keys first, Keys last, Values values,
                                                Output out) {
  const auto call = detail::enter<detail::need::sums<D, detail::default_sum<Values>, Values, Output>>(
      RAMJET_DETAIL_NAMED(exclusive_scan_by_key, exec, first, last, values, out));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::exclusive_scan_by_key(exec, first, last, values, out, detail::zero_of<Values>());
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
