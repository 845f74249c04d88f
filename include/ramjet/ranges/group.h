// Algorithms that group unsorted keys.
#pragma once

#include <ramjet/detail/ranges/algorithm.h>
#include <ramjet/group.h>

namespace ramjet::ranges::inline RAMJET_DETAIL_ABI {

/// Writes each different key in ascending order, and its values combined with `op`, by default their sum. Returns the
/// ends of both outputs.
template <class D, detail::range Keys, detail::range Values, class KeysOut, class ValuesOut, class Op = use_default>
pair<detail::output_t<KeysOut>, detail::output_t<ValuesOut>> group_reduce(const detail::policy<D>& exec, Keys&& keys,
                                                                          Values&& values, KeysOut&& keys_out,
                                                                          ValuesOut&& values_out, Op op = {}) {
  RAMJET_DETAIL_RANGES_CALL(group_reduce, exec, keys, values, keys_out, values_out);
  const auto items = detail::ends_of(keys);
  const auto run = [&](auto... to) {
    return ramjet::group_reduce(exec, items.first, items.last, detail::values_for(keys, values), to...,
                                detail::given_or_else(op, detail::default_plus<detail::iterator_t<Values>>{}));
  };
  return detail::write_at_most(exec, items, run, keys_out, values_out);
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(group_reduce, 4)

/// Writes each different key in ascending order, and how many items have it. Returns the ends of both outputs.
template <class D, detail::range R, class KeysOut, class CountsOut, class Projection = use_default>
pair<detail::output_t<KeysOut>, detail::output_t<CountsOut>> group_count(const detail::policy<D>& exec, R&& range,
                                                                         KeysOut&& keys_out, CountsOut&& counts_out,
                                                                         Projection proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(group_count, exec, range, keys_out, counts_out);
  const auto items = detail::keys_of(range, proj);
  const auto run = [&](auto... to) { return ramjet::group_count(exec, items.first, items.last, to...); };
  return detail::write_at_most(exec, items, run, keys_out, counts_out);
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(group_count, 3)

/// Writes each different key in ascending order. Returns the output's end.
template <class D, detail::range R, class Output, class Projection = use_default>
detail::output_t<Output> distinct(const detail::policy<D>& exec, R&& range, Output&& out, Projection proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(distinct, exec, range, out);
  const auto items = detail::keys_of(range, proj);
  const auto run = [&](auto to) { return ramjet::distinct(exec, items.first, items.last, to); };
  return detail::write_at_most(exec, items, run, out);
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(distinct, 2)

/// Writes each different key in ascending order, and for each item the position of its key. Returns the keys' end.
template <class D, detail::range R, class CodesOut, class KeysOut, class Projection = use_default>
detail::output_t<KeysOut> factorize(const detail::policy<D>& exec, R&& range, CodesOut&& codes_out, KeysOut&& keys_out,
                                    Projection proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(factorize, exec, range, codes_out, keys_out);
  const auto items = detail::keys_of(range, proj);
  const auto codes = detail::room_in(codes_out, range);
  const auto run = [&](auto to) { return ramjet::factorize(exec, items.first, items.last, codes, to); };
  return detail::write_at_most(exec, items, run, keys_out);
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(factorize, 3)

}  // namespace ramjet::ranges::inline RAMJET_DETAIL_ABI
