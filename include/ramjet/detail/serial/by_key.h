// Loops over runs of equal keys. They keep a copy of the last key, so they take single-pass iterators and work in
// place.
#pragma once

#include <ramjet/detail/serial/scan.h>
#include <ramjet/pair.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail::serial {

/// Steps to the next key, and tells whether it is in the same run as `key`, which it then replaces.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Keys, class Key, class Equal>
RAMJET_HOST_DEVICE bool run_goes_on(Keys& keys, const Keys& last, Key& key, Equal& equal) {
  if (++keys == last) return false;
  Key next = detail::deref(keys);
  const bool same = detail::invoke(equal, key, next);
  key = static_cast<Key&&>(next);
  return same;
}

/// Gives the sum of the last run to `take_last`, unless that is `nullptr`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Kind, class Keys, class Values, class Output, class Init, class Equal, class Op,
          class TakeLast = std::nullptr_t>
RAMJET_HOST_DEVICE Output scan_by_key(Kind /*kind*/, Keys keys, Keys last, Values values, Output out, Init init,
                                      Equal equal, Op op, [[maybe_unused]] TakeLast take_last = nullptr) {
  using T = accumulator_t<Init, Values>;
  if (keys == last) return out;
  value_t<Keys> key = detail::deref(keys);
  while (keys != last) {
    T sum = [&] {
      if constexpr (has_init<Init>) {
        T start = detail::init_value<T>(init);
        serial::scan_step<Kind>(start, detail::deref(values), out, op);
        return start;
      } else {
        T item = detail::deref(values);
        detail::assign(detail::deref(out), item);
        return item;
      }
    }();
    for (++values, ++out; serial::run_goes_on(keys, last, key, equal); ++values, ++out) {
      serial::scan_step<Kind>(sum, detail::deref(values), out, op);
    }
    if constexpr (!std::is_null_pointer_v<TakeLast>) {
      if (keys == last) take_last(sum);
    }
  }
  return out;
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Keys, class Values, class KeysOut, class ValuesOut, class Equal, class Op>
RAMJET_HOST_DEVICE pair<KeysOut, ValuesOut> reduce_by_key(const policy<D>& /*exec*/, Keys keys, Keys last,
                                                          Values values, KeysOut keys_out, ValuesOut values_out,
                                                          Equal equal, Op op) {
  if (keys == last) return {keys_out, values_out};
  for (value_t<Keys> key = detail::deref(keys); keys != last; ++keys_out, ++values_out) {
    value_t<Values> sum = detail::deref(values);
    detail::assign(detail::deref(keys_out), key);
    for (++values; serial::run_goes_on(keys, last, key, equal); ++values)
      detail::assign(sum, detail::call_with(op, sum, detail::deref(values)));
    detail::assign(detail::deref(values_out), sum);
  }
  return {keys_out, values_out};
}

}  // namespace ramjet::detail::serial
RAMJET_DETAIL_END
