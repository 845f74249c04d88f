// Running totals, and totals by key. `op` is `+` by default, `init` is zero, and sums have the type that `op` returns,
// or under `+` that of the output if it is a wider number.
#pragma once

#include <ramjet/adjacent_difference.h>
#include <ramjet/detail/ranges/accumulator.h>
#include <ramjet/detail/ranges/algorithm.h>
#include <ramjet/reduce.h>
#include <ramjet/scan.h>

namespace ramjet::ranges::inline RAMJET_DETAIL_ABI {

/// Writes the total up to and including each item.
template <class D, detail::range R, class Output, class Op = use_default, class Projection = use_default>
auto inclusive_scan(const detail::policy<D>& exec, R&& range, Output&& out, Op op = {}, Projection proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(inclusive_scan, exec, range, out);
  auto add = detail::given_or_else(op, detail::default_sum<decltype(detail::keys_of(range, proj).first)>{});
  const auto [first, last] = detail::as_sums<decltype(add)>(detail::keys_of(range, proj));
  return detail::read_and_wrote<R>(range, ramjet::inclusive_scan(exec, first, last, detail::room_in(out, range), add));
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(inclusive_scan, 2)

/// Writes the total of `init` and the items before each.
template <class D, detail::range R, class Output, class T = use_default, class Op = use_default,
          class Projection = use_default>
auto exclusive_scan(const detail::policy<D>& exec, R&& range, Output&& out, T init = {}, Op op = {},
                    Projection proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(exclusive_scan, exec, range, out);
  auto add = detail::given_or_else(op, detail::default_sum<decltype(detail::keys_of(range, proj).first), T>{});
  auto [first, last] = detail::keys_of(range, proj);
  const auto start = detail::as_init<decltype(add), decltype(first)>(init);
  return detail::read_and_wrote<R>(range,
                                   ramjet::exclusive_scan(exec, first, last, detail::room_in(out, range), start, add));
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(exclusive_scan, 2)

/// `inclusive_scan` of the values, which starts again at each run of equal keys. Returns the output's end.
template <class D, detail::range Keys, detail::range Values, class Output, class Equal = use_default,
          class Op = use_default>
detail::output_t<Output> inclusive_scan_by_key(const detail::policy<D>& exec, Keys&& keys, Values&& values,
                                               Output&& out, Equal equal = {}, Op op = {}) {
  RAMJET_DETAIL_RANGES_CALL(inclusive_scan_by_key, exec, keys, values, out);
  auto add = detail::given_or_else(op, detail::default_sum<detail::iterator_t<Values>>{});
  const auto [first, last] = detail::ends_of(keys);
  const auto addends = detail::counted_range(detail::values_for(keys, values), detail::size_of(keys));
  return ramjet::inclusive_scan_by_key(exec, first, last, detail::as_sums<decltype(add)>(addends).first,
                                       detail::room_in(out, keys), detail::operator_for<equal_to>(first, equal), add);
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(inclusive_scan_by_key, 3)

template <class D, detail::range Keys, detail::range Values, class Output, class T = use_default,
          class Equal = use_default, class Op = use_default>
/// `exclusive_scan` of the values, which starts again at each run of equal keys. Returns the output's end.
detail::output_t<Output> exclusive_scan_by_key(const detail::policy<D>& exec, Keys&& keys, Values&& values,
                                               Output&& out, T init = {}, Equal equal = {}, Op op = {}) {
  RAMJET_DETAIL_RANGES_CALL(exclusive_scan_by_key, exec, keys, values, out);
  auto add = detail::given_or_else(op, detail::default_sum<detail::iterator_t<Values>, T>{});
  const auto [first, last] = detail::ends_of(keys);
  const auto start = detail::as_init<decltype(add), detail::iterator_t<Values>>(init);
  return ramjet::exclusive_scan_by_key(exec, first, last, detail::values_for(keys, values), detail::room_in(out, keys),
                                       start, detail::operator_for<equal_to>(first, equal), add);
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(exclusive_scan_by_key, 3)

/// Writes the first key and the total of the values for each run of equal keys. Returns the ends of both outputs.
template <class D, detail::range Keys, detail::range Values, class KeysOut, class ValuesOut, class Equal = use_default,
          class Op = use_default>
pair<detail::output_t<KeysOut>, detail::output_t<ValuesOut>> reduce_by_key(const detail::policy<D>& exec, Keys&& keys,
                                                                           Values&& values, KeysOut&& keys_out,
                                                                           ValuesOut&& values_out, Equal equal = {},
                                                                           Op op = {}) {
  RAMJET_DETAIL_RANGES_CALL(reduce_by_key, exec, keys, values, keys_out, values_out);
  auto add = detail::given_or_else(op, detail::default_sum<detail::iterator_t<Values>>{});
  const auto items = detail::ends_of(keys);
  const auto addends = detail::counted_range(detail::values_for(keys, values), detail::size_of(keys));
  const auto run = [&](auto... to) {
    return ramjet::reduce_by_key(exec, items.first, items.last, detail::as_sums<decltype(add)>(addends).first, to...,
                                 detail::operator_for<equal_to>(items.first, equal), add);
  };
  return detail::write_at_most(exec, items, run, keys_out, values_out);
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(reduce_by_key, 4)

/// Writes the first item, and then `op(item, previous item)`, by default their difference.
template <class D, detail::range R, class Output, class Op = use_default>
auto adjacent_difference(const detail::policy<D>& exec, R&& range, Output&& out, Op op = {}) {
  RAMJET_DETAIL_RANGES_CALL(adjacent_difference, exec, range, out);
  const auto [first, last] = detail::ends_of(range);
  return detail::read_and_wrote<R>(range, ramjet::adjacent_difference(exec, first, last, detail::room_in(out, range),
                                                                      detail::operator_for<minus>(first, op)));
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(adjacent_difference, 2)

}  // namespace ramjet::ranges::inline RAMJET_DETAIL_ABI
