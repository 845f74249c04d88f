#pragma once

#include <ramjet/detail/algorithm/declare.h>
#include <ramjet/detail/functional/functors.h>
#include <ramjet/detail/primitive/run_length.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {

RAMJET_DETAIL_ALGORITHM(run_length_encode, 4)

inline namespace RAMJET_DETAIL_ABI {

/// For each run of items that are `equal` to their neighbours, writes its first item and its length. Returns the ends
/// of both outputs, which may not overlap the input. A length that its output cannot hold throws `std::overflow_error`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class ValuesOut, class CountsOut, class Equal>
RAMJET_HOST_DEVICE pair<ValuesOut, CountsOut> run_length_encode(const detail::policy<D>& exec, Input first, Input last,
                                                                ValuesOut values_out, CountsOut counts_out,
                                                                Equal equal) {
  RAMJET_DETAIL_OVERRIDABLE(run_length_encode, exec, first, last, values_out, counts_out, equal)
  RAMJET_DETAIL_NEEDS(need::copies<Input, ValuesOut>, need::output<CountsOut>, need::compares<Equal, Input>)
  return detail::primitive::run_length_encode(exec, first, last, values_out, counts_out, equal);
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class ValuesOut, class CountsOut>
RAMJET_HOST_DEVICE pair<ValuesOut, CountsOut> run_length_encode(const detail::policy<D>& exec, Input first, Input last,
                                                                ValuesOut values_out, CountsOut counts_out) {
  RAMJET_DETAIL_OVERRIDABLE(run_length_encode, exec, first, last, values_out, counts_out)
  return ramjet::run_length_encode(exec, first, last, values_out, counts_out, detail::default_for<equal_to, Input>{});
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
