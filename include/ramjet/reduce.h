#pragma once

#include <ramjet/detail/algorithm/declare.h>
#include <ramjet/detail/functional/functors.h>
#include <ramjet/detail/primitive/reduce.h>
#include <ramjet/detail/primitive/reduce_by_key.h>
#include <ramjet/functional.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {

RAMJET_DETAIL_ALGORITHM(reduce, 2)
RAMJET_DETAIL_ALGORITHM(reduce_by_key, 5)

inline namespace RAMJET_DETAIL_ABI {

/// Combines `init` and the items of [first, last) with `op`, which must be associative but need not commute. Under
/// `plus<>`, numbers add up in a type that is wide enough, and a total that `T` cannot hold throws
/// `std::overflow_error`; but unsigned items of type `T` wrap round.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class T, class Op>
RAMJET_HOST_DEVICE T reduce(const detail::policy<D>& exec, Input first, Input last, T init, Op op) {
  RAMJET_DETAIL_OVERRIDABLE(reduce, exec, first, last, init, op)
  RAMJET_DETAIL_NEEDS(need::reduces<D, Op, Input, T>, need::keeps_fractions<Op, Input, T>)
  {
    if constexpr (detail::widens<Op, Input, T>) {
      return detail::primitive::sum(exec, first, last, init);
    } else {
      return detail::primitive::reduce(exec, first, last, init, op);
    }
  }
}

/// The sum of `init` and the items, as a `T`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class T>
RAMJET_HOST_DEVICE T reduce(const detail::policy<D>& exec, Input first, Input last, T init) {
  RAMJET_DETAIL_OVERRIDABLE(reduce, exec, first, last, init)
  return ramjet::reduce(exec, first, last, init, detail::default_to<plus, T, Input>{});
}

/// The sum of the items.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input>
RAMJET_HOST_DEVICE detail::value_t<Input> reduce(const detail::policy<D>& exec, Input first, Input last) {
  RAMJET_DETAIL_OVERRIDABLE(reduce, exec, first, last)
  {
    detail::require_visible_values<Input>();
    return ramjet::reduce(exec, first, last, detail::value_t<Input>{});
  }
}

/// For each run of keys that are `equal` to their neighbours, writes its first key and its values combined with `op`.
/// Returns the ends of both outputs.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Keys, class Values, class KeysOut, class ValuesOut, class Equal, class Op>
RAMJET_HOST_DEVICE pair<KeysOut, ValuesOut> reduce_by_key(const detail::policy<D>& exec, Keys first, Keys last,
                                                          Values values, KeysOut keys_out, ValuesOut values_out,
                                                          Equal equal, Op op) {
  RAMJET_DETAIL_OVERRIDABLE(reduce_by_key, exec, first, last, values, keys_out, values_out, equal, op)
  RAMJET_DETAIL_NEEDS(need::copies<Keys, KeysOut>, need::compares<Equal, Keys>, need::sums<D, Op, Values, ValuesOut>)
  return detail::primitive::reduce_by_key(exec, first, last, values, keys_out, values_out, equal, op);
}

/// `reduce_by_key` with sums.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Keys, class Values, class KeysOut, class ValuesOut, class Equal>
RAMJET_HOST_DEVICE pair<KeysOut, ValuesOut> reduce_by_key(const detail::policy<D>& exec, Keys first, Keys last,
                                                          Values values, KeysOut keys_out, ValuesOut values_out,
                                                          Equal equal) {
  RAMJET_DETAIL_OVERRIDABLE(reduce_by_key, exec, first, last, values, keys_out, values_out, equal)
  return ramjet::reduce_by_key(exec, first, last, values, keys_out, values_out, equal, detail::default_plus<Values>{});
}

/// `reduce_by_key` with sums, over runs of keys that are `==`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Keys, class Values, class KeysOut, class ValuesOut>
RAMJET_HOST_DEVICE pair<KeysOut, ValuesOut> reduce_by_key(const detail::policy<D>& exec, Keys first, Keys last,
                                                          Values values, KeysOut keys_out, ValuesOut values_out) {
  RAMJET_DETAIL_OVERRIDABLE(reduce_by_key, exec, first, last, values, keys_out, values_out)
  RAMJET_DETAIL_NEEDS(need::copies<Keys, KeysOut>, need::output<ValuesOut>)
  return ramjet::reduce_by_key(exec, first, last, values, keys_out, values_out, detail::default_for<equal_to, Keys>{});
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
