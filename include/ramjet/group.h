// Algorithms that group unsorted keys. Their result is that of a stable sort followed by a pass over the runs, but keys
// that repeat go through hash tables instead. Inputs stay as they are, and keys come out ascending. Keys are equal if
// `sort` orders neither first, so the two zeros are one key, as are all NaNs; a group is named by its first key.
#pragma once

#include <ramjet/detail/algorithm/declare.h>
#include <ramjet/detail/algorithm/factorizing.h>
#include <ramjet/sort.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {

/// An operator for tuples, such as the rows of a zip, that combines each column with its own operator.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class... Ops>
RAMJET_HOST_DEVICE detail::columnwise_operator<Ops...> columnwise(Ops... ops) {
  return {{{ops}...}};
}

/// `op`, with your promise that `op(a, b)` and `op(b, a)` are the same. On the GPU, `group_reduce` can then use tables.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Op>
RAMJET_HOST_DEVICE detail::commutative_operator<Op> commutative(Op op) {
  return {op};
}

RAMJET_DETAIL_ALGORITHM(group_reduce, 5, count)
RAMJET_DETAIL_ALGORITHM(group_count, 4, count)
RAMJET_DETAIL_ALGORITHM(distinct, 3, count)
RAMJET_DETAIL_ALGORITHM(factorize, 4, count)

inline namespace RAMJET_DETAIL_ABI {

/// Writes each different key, and its values combined with `op`, which must be associative but need not commute. Sums
/// of numbers are taken in the output's type if that is wider. Returns the ends of both outputs.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Keys, class Values, class KeysOut, class ValuesOut, class Op>
RAMJET_HOST_DEVICE detail::result_t<D, pair<KeysOut, ValuesOut>> group_reduce(const detail::policy<D>& exec, Keys first,
                                                                              Keys last, Values values,
                                                                              KeysOut keys_out, ValuesOut values_out,
                                                                              Op op) {
  const auto call = detail::enter<detail::need::groups<Keys, KeysOut>, detail::need::sums<D, Op, Values, ValuesOut>>(
      RAMJET_DETAIL_NAMED(group_reduce, exec, first, last, values, keys_out, values_out, op));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    RAMJET_DETAIL_CHECK(as_long(exec, first, last, values));
    detail::require_visible_values<Keys>();
    detail::require_visible_values<Values>();
    const detail::aggregate<detail::group_total_t<Op, Values, ValuesOut>, Op> what{op};
    const detail::grouping::reduce_job<Keys, Values, KeysOut, ValuesOut, std::remove_const_t<decltype(what)>> job{
        first, detail::length(first, last), values, keys_out, values_out, what};
    return detail::primitive::group(exec, first, last, values, what, job);
  }
}

/// `group_reduce` with sums.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Keys, class Values, class KeysOut, class ValuesOut>
RAMJET_HOST_DEVICE detail::result_t<D, pair<KeysOut, ValuesOut>> group_reduce(const detail::policy<D>& exec, Keys first,
                                                                              Keys last, Values values,
                                                                              KeysOut keys_out, ValuesOut values_out) {
  const auto call = detail::enter<detail::need::iterator<Values>>(
      RAMJET_DETAIL_NAMED(group_reduce, exec, first, last, values, keys_out, values_out));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::group_reduce(exec, first, last, values, keys_out, values_out, detail::default_plus<Values>{});
  }
}

/// Writes each different item, and how often it comes. Returns the ends of both outputs. A count that its output cannot
/// hold throws `std::overflow_error`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class KeysOut, class CountsOut>
RAMJET_HOST_DEVICE detail::result_t<D, pair<KeysOut, CountsOut>> group_count(const detail::policy<D>& exec, Input first,
                                                                             Input last, KeysOut keys_out,
                                                                             CountsOut counts_out) {
  const auto call = detail::enter<detail::need::groups<Input, KeysOut>, detail::need::output<CountsOut>>(
      RAMJET_DETAIL_NAMED(group_count, exec, first, last, keys_out, counts_out));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    detail::require_visible_values<Input>();
    using count = std::conditional_t<detail::count_limit<CountsOut> <= UINT32_MAX, std::uint32_t, detail::index_t>;
    using counting = detail::aggregate<count, plus<count>>;
    const detail::grouping::reduce_job<Input, detail::no_values, KeysOut, CountsOut, counting> job{
        first, detail::length(first, last), {}, keys_out, counts_out, {}};
    if (job.n > detail::count_limit<CountsOut>) return job.by_sorting(exec);  // which checks each count
    return detail::primitive::group(exec, first, last, detail::no_values{}, counting{}, job);
  }
}

/// Writes each different item once. Returns the output's end.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Output>
RAMJET_HOST_DEVICE detail::result_t<D, Output> distinct(const detail::policy<D>& exec, Input first, Input last,
                                                        Output out) {
  const auto call =
      detail::enter<detail::need::groups<Input, Output>>(RAMJET_DETAIL_NAMED(distinct, exec, first, last, out));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    detail::require_visible_values<Input>();
    const detail::grouping::distinct_job<Input, Output> job{first, detail::length(first, last), out};
    return detail::primitive::group(exec, first, last, detail::no_values{}, detail::keys_only{}, job);
  }
}

/// Writes each different item once to `keys_out`, and returns its end. `codes_out[i]` becomes the position there of the
/// key of item `i`. If the codes' type cannot hold every position, it throws `std::overflow_error` and writes no code.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class CodesOut, class KeysOut>
RAMJET_HOST_DEVICE detail::result_t<D, KeysOut> factorize(const detail::policy<D>& exec, Input first, Input last,
                                                          CodesOut codes_out, KeysOut keys_out) {
  const auto call =
      detail::enter<detail::need::groups<Input, KeysOut>, detail::need::writes<CodesOut, detail::index_t>>(
          RAMJET_DETAIL_NAMED(factorize, exec, first, last, codes_out, keys_out));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    RAMJET_DETAIL_CHECK(as_long(exec, first, last, codes_out));
    detail::require_visible_values<Input>();
    const detail::grouping::factorize_job<Input, CodesOut, KeysOut> job{first, detail::length(first, last), codes_out,
                                                                        keys_out};
    return detail::primitive::group(exec, first, last, detail::no_values{}, detail::keys_only{}, job);
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
