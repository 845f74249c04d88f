#pragma once

#include <ramjet/detail/algorithm/declare.h>
#include <ramjet/detail/functional/default_order.h>
#include <ramjet/find.h>
#include <ramjet/pair.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {

RAMJET_DETAIL_ALGORITHM(mismatch, 3, count)

inline namespace RAMJET_DETAIL_ABI {

/// The first pair of items of two ranges that are not `equal`, or the ends of both.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input1, class Input2, class Equal>
RAMJET_HOST_DEVICE detail::result_t<D, pair<Input1, Input2>> mismatch(const detail::policy<D>& exec, Input1 first1,
                                                                      Input1 last1, Input2 first2, Equal equal) {
  const auto call = detail::enter<detail::need::compares<Equal, Input1, Input2>>(
      RAMJET_DETAIL_NAMED(mismatch, exec, first1, last1, first2, equal));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    const auto differs = detail::map(detail::test<Equal, false>{equal}, first1, first2);
    const auto found = ramjet::find_if(exec, differs, differs.until(last1), detail::truth{});
    return {found.source(), found.template source<1>()};
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input1, class Input2>
RAMJET_HOST_DEVICE detail::result_t<D, pair<Input1, Input2>> mismatch(const detail::policy<D>& exec, Input1 first1,
                                                                      Input1 last1, Input2 first2) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(mismatch, exec, first1, last1, first2));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::mismatch(exec, first1, last1, first2,
                            detail::default_between<::cuda::std::equal_to, Input1, Input2>{});
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
