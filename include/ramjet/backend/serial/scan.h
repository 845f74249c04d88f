#pragma once

#include <ramjet/core/cell.h>
#include <ramjet/core/proxy.h>
#include <ramjet/core/seed.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail::serial {

/// Adds `item` to `sum` and writes the sum from after or from before that. `item` may be what `out` refers to.
RAMJET_DETAIL_COPIES
template <class Kind, class T, class Item, class Output, class Op>
RAMJET_HOST_DEVICE void scan_step(T& sum, Item&& item, Output& out, Op& op) {
  T next = detail::convert<T>(detail::call_with(op, sum, item));
  detail::assign(detail::deref(out), std::is_same_v<Kind, inclusive> ? next : sum);
  sum = static_cast<T&&>(next);
}

RAMJET_DETAIL_COPIES
template <class D, class Kind, class Input, class Output, class Seed, class Op>
RAMJET_HOST_DEVICE Output scan(const policy<D>& /*exec*/, Kind /*kind*/, Input first, Input last, Output out, Seed seed,
                               Op op) {
  using T = accumulator_t<Seed, Input>;
  if (first == last) return out;
  T sum = [&] {
    if constexpr (has_seed<Seed>) {
      return detail::seed_value<T>(seed);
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
