#pragma once

#include <ramjet/detail/algorithm/declare.h>
#include <ramjet/detail/functional/functors.h>
#include <ramjet/detail/primitive/reduce.h>
#include <ramjet/detail/primitive/reduce_by_key.h>
#include <ramjet/detail/primitive/reduce_into.h>
#include <ramjet/functional.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {

RAMJET_DETAIL_ALGORITHM(reduce, 2, value)
RAMJET_DETAIL_ALGORITHM(reduce_into, 3, none)
RAMJET_DETAIL_ALGORITHM(reduce_by_key, 5, count)

inline namespace RAMJET_DETAIL_ABI {

/// Combines `init` and the items of [first, last) with `op`, which must be associative but need not commute. Under
/// `plus<>`, numbers add up in a type that is wide enough, and a total that `T` cannot hold throws
/// `std::overflow_error`; but unsigned items of type `T` wrap round.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class T, class Op>
RAMJET_HOST_DEVICE detail::result_t<D, T> reduce(const detail::policy<D>& exec, Input first, Input last, T init,
                                                 Op op) {
  const auto call = detail::enter<detail::need::reduces<D, Op, Input, T>, detail::need::keeps_fractions<Op, Input, T>>(
      RAMJET_DETAIL_NAMED(reduce, exec, first, last, init, op));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else if constexpr (detail::widens<Op, Input, T>) {
    return detail::primitive::sum(exec, first, last, init);
  } else {
    return detail::primitive::reduce(exec, first, last, init, op);
  }
}

/// The sum of `init` and the items, as a `T`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class T>
RAMJET_HOST_DEVICE detail::result_t<D, T> reduce(const detail::policy<D>& exec, Input first, Input last, T init) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(reduce, exec, first, last, init));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::reduce(exec, first, last, init, detail::default_to<plus, T, Input>{});
  }
}

/// The sum of the items.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input>
RAMJET_HOST_DEVICE detail::result_t<D, detail::value_t<Input>> reduce(const detail::policy<D>& exec, Input first,
                                                                      Input last) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(reduce, exec, first, last));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    detail::require_visible_values<Input>();
    return ramjet::reduce(exec, first, last, detail::value_t<Input>{});
  }
}

/// `reduce`, with the total written to `*out`. The host needs no result, so under `cuda::par_nosync` it does not wait.
/// Under `plus<>`, numbers add up in the widest of the item, `init` and output types, as in a scan.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Output, class T, class Op>
RAMJET_HOST_DEVICE void reduce_into(const detail::policy<D>& exec, Input first, Input last, Output out, T init, Op op) {
  const auto call = detail::enter<detail::need::sums<D, Op, Input, Output, T>>(
      RAMJET_DETAIL_NAMED(reduce_into, exec, first, last, out, init, op));
  if constexpr (call.is_diverted) {
    call.divert();
  } else {
    detail::primitive::reduce_into(exec, first, last, out, init, op);
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Output, class T>
RAMJET_HOST_DEVICE void reduce_into(const detail::policy<D>& exec, Input first, Input last, Output out, T init) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(reduce_into, exec, first, last, out, init));
  if constexpr (call.is_diverted) {
    call.divert();
  } else {
    ramjet::reduce_into(exec, first, last, out, init, detail::default_to<plus, T, Input>{});
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Output>
RAMJET_HOST_DEVICE void reduce_into(const detail::policy<D>& exec, Input first, Input last, Output out) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(reduce_into, exec, first, last, out));
  if constexpr (call.is_diverted) {
    call.divert();
  } else {
    detail::require_visible_values<Input>();
    ramjet::reduce_into(exec, first, last, out, detail::value_t<Input>{});
  }
}

/// For each run of keys that are `equal` to their neighbours, writes its first key and its values combined with `op`.
/// Returns the ends of both outputs.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Keys, class Values, class KeysOut, class ValuesOut, class Equal, class Op>
RAMJET_HOST_DEVICE detail::result_t<D, pair<KeysOut, ValuesOut>> reduce_by_key(const detail::policy<D>& exec,
                                                                               Keys first, Keys last, Values values,
                                                                               KeysOut keys_out, ValuesOut values_out,
                                                                               Equal equal, Op op) {
  const auto call = detail::enter<detail::need::copies<Keys, KeysOut>, detail::need::compares<Equal, Keys>,
                                  detail::need::sums<D, Op, Values, ValuesOut>>(
      RAMJET_DETAIL_NAMED(reduce_by_key, exec, first, last, values, keys_out, values_out, equal, op));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return detail::primitive::reduce_by_key(exec, first, last, values, keys_out, values_out, equal, op);
  }
}

/// `reduce_by_key` with sums.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Keys, class Values, class KeysOut, class ValuesOut, class Equal>
RAMJET_HOST_DEVICE detail::result_t<D, pair<KeysOut, ValuesOut>> reduce_by_key(const detail::policy<D>& exec,
                                                                               Keys first, Keys last, Values values,
                                                                               KeysOut keys_out, ValuesOut values_out,
                                                                               Equal equal) {
  const auto call =
      detail::enter(RAMJET_DETAIL_NAMED(reduce_by_key, exec, first, last, values, keys_out, values_out, equal));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::reduce_by_key(exec, first, last, values, keys_out, values_out, equal,
                                 detail::default_plus<Values>{});
  }
}

/// `reduce_by_key` with sums, over runs of keys that are `==`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Keys, class Values, class KeysOut, class ValuesOut>
RAMJET_HOST_DEVICE detail::result_t<D, pair<KeysOut, ValuesOut>> reduce_by_key(const detail::policy<D>& exec,
                                                                               Keys first, Keys last, Values values,
                                                                               KeysOut keys_out, ValuesOut values_out) {
  const auto call = detail::enter<detail::need::copies<Keys, KeysOut>, detail::need::output<ValuesOut>,
                                  detail::need::compares<detail::default_for<equal_to, Keys>, Keys>>(
      RAMJET_DETAIL_NAMED(reduce_by_key, exec, first, last, values, keys_out, values_out));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::reduce_by_key(exec, first, last, values, keys_out, values_out,
                                 detail::default_for<equal_to, Keys>{});
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
