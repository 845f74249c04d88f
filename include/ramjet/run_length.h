#pragma once

#include <ramjet/detail/algorithm/declare.h>
#include <ramjet/detail/functional/functors.h>
#include <ramjet/detail/primitive/run_length.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {

RAMJET_DETAIL_ALGORITHM(run_length_encode, 4, count)

inline namespace RAMJET_DETAIL_ABI {

/// For each run of items that are `equal` to their neighbours, writes its first item and its length. Returns the ends
/// of both outputs, which may not overlap the input. A length that its output cannot hold throws `std::overflow_error`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class ValuesOut, class CountsOut, class Equal>
RAMJET_HOST_DEVICE detail::result_t<D, pair<ValuesOut, CountsOut>> run_length_encode(
    const detail::policy<D>& exec, Input first, Input last, ValuesOut values_out, CountsOut counts_out, Equal equal) {
  const auto call = detail::enter<detail::need::copies<Input, ValuesOut>, detail::need::output<CountsOut>,
                                  detail::need::compares<Equal, Input>>(
      RAMJET_DETAIL_NAMED(run_length_encode, exec, first, last, values_out, counts_out, equal));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return detail::primitive::run_length_encode(exec, first, last, values_out, counts_out, equal);
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class ValuesOut, class CountsOut>
RAMJET_HOST_DEVICE detail::result_t<D, pair<ValuesOut, CountsOut>> run_length_encode(const detail::policy<D>& exec,
                                                                                     Input first, Input last,
                                                                                     ValuesOut values_out,
                                                                                     CountsOut counts_out) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(run_length_encode, exec, first, last, values_out, counts_out));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::run_length_encode(exec, first, last, values_out, counts_out, detail::default_for<equal_to, Input>{});
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
