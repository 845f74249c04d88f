#pragma once

#include <ramjet/count.h>
#include <ramjet/detail/algorithm/declare.h>
#include <ramjet/detail/functional/by_first.h>
#include <ramjet/detail/iterator/keyed_rows.h>
#include <ramjet/detail/primitive/compact.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {
RAMJET_DETAIL_ALGORITHM(unique, 2, count)
RAMJET_DETAIL_ALGORITHM(unique_copy, 3, count)
RAMJET_DETAIL_ALGORITHM(unique_by_key, 3, count)
RAMJET_DETAIL_ALGORITHM(unique_by_key_copy, 5, count)
RAMJET_DETAIL_ALGORITHM(unique_count, 2, count)

inline namespace RAMJET_DETAIL_ABI {

/// Copies the first item of each run of `equal` items of [first, last). Returns the output's end.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Output, class Equal>
RAMJET_HOST_DEVICE detail::result_t<D, Output> unique_copy(const detail::policy<D>& exec, Input first, Input last,
                                                           Output out, Equal equal) {
  const auto call = detail::enter<detail::need::copies<Input, Output>, detail::need::compares<Equal, Input>>(
      RAMJET_DETAIL_NAMED(unique_copy, exec, first, last, out, equal));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    RAMJET_DETAIL_CHECK(starts_apart(out, first, last));
    return detail::primitive::unique(exec, first, last, out, equal);
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Output>
RAMJET_HOST_DEVICE detail::result_t<D, Output> unique_copy(const detail::policy<D>& exec, Input first, Input last,
                                                           Output out) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(unique_copy, exec, first, last, out));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::unique_copy(exec, first, last, out, detail::default_for<equal_to, Input>{});
  }
}

/// Moves the first item of each run of `equal` items to the front, and returns their end.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator, class Equal>
RAMJET_HOST_DEVICE detail::result_t<D, Iterator> unique(const detail::policy<D>& exec, Iterator first, Iterator last,
                                                        Equal equal) {
  const auto call = detail::enter<detail::need::rearranges<Iterator>, detail::need::compares<Equal, Iterator>>(
      RAMJET_DETAIL_NAMED(unique, exec, first, last, equal));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return detail::primitive::compact_runs(exec, first, last, equal);
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator>
RAMJET_HOST_DEVICE detail::result_t<D, Iterator> unique(const detail::policy<D>& exec, Iterator first, Iterator last) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(unique, exec, first, last));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::unique(exec, first, last, detail::default_for<equal_to, Iterator>{});
  }
}

/// Copies the first key of each run of `equal` keys, and its value. Returns the ends of both outputs.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Keys, class Values, class KeysOut, class ValuesOut, class Equal>
RAMJET_HOST_DEVICE detail::result_t<D, pair<KeysOut, ValuesOut>> unique_by_key_copy(const detail::policy<D>& exec,
                                                                                    Keys first, Keys last,
                                                                                    Values values, KeysOut keys_out,
                                                                                    ValuesOut values_out, Equal equal) {
  const auto call = detail::enter<detail::need::copies<Keys, KeysOut>, detail::need::copies<Values, ValuesOut>,
                                  detail::need::compares<Equal, Keys>>(
      RAMJET_DETAIL_NAMED(unique_by_key_copy, exec, first, last, values, keys_out, values_out, equal));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    RAMJET_DETAIL_CHECK(starts_apart(keys_out, first, last, values));
    RAMJET_DETAIL_CHECK(starts_apart(values_out, first, last, values));
    return detail::unzipped(
        detail::primitive::unique(exec, detail::rows_of(first, values), detail::rows_end(first, last, values),
                                  detail::rows_of(keys_out, values_out), detail::by_first<Equal>{equal}));
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Keys, class Values, class KeysOut, class ValuesOut>
RAMJET_HOST_DEVICE detail::result_t<D, pair<KeysOut, ValuesOut>> unique_by_key_copy(const detail::policy<D>& exec,
                                                                                    Keys first, Keys last,
                                                                                    Values values, KeysOut keys_out,
                                                                                    ValuesOut values_out) {
  const auto call =
      detail::enter(RAMJET_DETAIL_NAMED(unique_by_key_copy, exec, first, last, values, keys_out, values_out));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::unique_by_key_copy(exec, first, last, values, keys_out, values_out,
                                      detail::default_for<equal_to, Keys>{});
  }
}

/// `unique_by_key_copy` in place.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Keys, class Values, class Equal>
RAMJET_HOST_DEVICE detail::result_t<D, pair<Keys, Values>> unique_by_key(const detail::policy<D>& exec, Keys first,
                                                                         Keys last, Values values, Equal equal) {
  const auto call = detail::enter<detail::need::rearranges<Keys>, detail::need::rearranges<Values>,
                                  detail::need::compares<Equal, Keys>>(
      RAMJET_DETAIL_NAMED(unique_by_key, exec, first, last, values, equal));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    RAMJET_DETAIL_CHECK(in_place_or_apart(values, first, last));
    return detail::unzipped(detail::primitive::compact_runs(
        exec, detail::rows_of(first, values), detail::rows_end(first, last, values), detail::by_first<Equal>{equal}));
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Keys, class Values>
RAMJET_HOST_DEVICE detail::result_t<D, pair<Keys, Values>> unique_by_key(const detail::policy<D>& exec, Keys first,
                                                                         Keys last, Values values) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(unique_by_key, exec, first, last, values));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::unique_by_key(exec, first, last, values, detail::default_for<equal_to, Keys>{});
  }
}

/// The number of runs of `equal` items.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Equal>
RAMJET_HOST_DEVICE detail::result_t<D, detail::difference_t<Input>> unique_count(const detail::policy<D>& exec,
                                                                                 Input first, Input last, Equal equal) {
  const auto call =
      detail::enter<detail::need::compares<Equal, Input>>(RAMJET_DETAIL_NAMED(unique_count, exec, first, last, equal));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else if constexpr (detail::backend_of<D, Input> == detail::backend::serial) {
    return detail::serial::unique(first, last, discard_iterator<>(), equal) - discard_iterator<>();
  } else {
    const auto heads = detail::run_heads(first, equal);
    return static_cast<detail::result_t<D, detail::difference_t<Input>>>(
        ramjet::count_if(exec, heads, heads + detail::length(first, last), detail::truth{}));
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input>
RAMJET_HOST_DEVICE detail::result_t<D, detail::difference_t<Input>> unique_count(const detail::policy<D>& exec,
                                                                                 Input first, Input last) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(unique_count, exec, first, last));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::unique_count(exec, first, last, detail::default_for<equal_to, Input>{});
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
