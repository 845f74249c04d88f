#pragma once

#include <ramjet/detail/base/proxy.h>
#include <ramjet/detail/base/uninitialized.h>
#include <ramjet/detail/functional/init.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail::serial {

/// Adds `item` to `sum`, and writes the new sum (inclusive) or the old (exclusive). `item` may be what `out` refers to.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Kind, class T, class Item, class Output, class Op>
RAMJET_HOST_DEVICE void scan_step(T& sum, Item&& item, Output& out, Op& op) {
  T next = detail::convert<T>(detail::call_with(op, sum, item));
  detail::assign(detail::deref(out), std::is_same_v<Kind, inclusive> ? next : sum);
  sum = static_cast<T&&>(next);
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Kind, class Input, class Output, class Init, class Op>
RAMJET_HOST_DEVICE Output scan(const policy<D>& /*exec*/, Kind /*kind*/, Input first, Input last, Output out, Init init,
                               Op op) {
  using T = accumulator_t<Init, Input>;
  if (first == last) return out;
  T sum = [&] {
    if constexpr (has_init<Init>) {
      return detail::init_value<T>(init);
    } else {
      T item = detail::deref(first);
      detail::assign(detail::deref(out), item);
      ++first;
      ++out;
      return item;
    }
  }();
  for (; first != last; ++first, ++out) serial::scan_step<Kind>(sum, detail::deref(first), out, op);
  return out;
}

}  // namespace ramjet::detail::serial
RAMJET_DETAIL_END
