#pragma once

#include <ramjet/detail/algorithm/declare.h>
#include <ramjet/detail/functional/default_order.h>
#include <ramjet/find.h>
#include <ramjet/pair.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {

RAMJET_DETAIL_ALGORITHM(mismatch, 3)

inline namespace RAMJET_DETAIL_ABI {

/// The first pair of items of two ranges that are not `equal`, or the ends of both.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input1, class Input2, class Equal>
RAMJET_HOST_DEVICE pair<Input1, Input2> mismatch(const detail::policy<D>& exec, Input1 first1, Input1 last1,
                                                 Input2 first2, Equal equal) {
  RAMJET_DETAIL_OVERRIDABLE(mismatch, exec, first1, last1, first2, equal)
  RAMJET_DETAIL_NEEDS(need::compares<Equal, Input1, Input2>)
  {
    const auto differs = detail::map(detail::test<Equal, false>{equal}, first1, first2);
    const auto found = ramjet::find_if(exec, differs, differs.until(last1), detail::truth{});
    return {found.source(), found.template source<1>()};
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input1, class Input2>
RAMJET_HOST_DEVICE pair<Input1, Input2> mismatch(const detail::policy<D>& exec, Input1 first1, Input1 last1,
                                                 Input2 first2) {
  RAMJET_DETAIL_OVERRIDABLE(mismatch, exec, first1, last1, first2)
  return ramjet::mismatch(exec, first1, last1, first2,
                          detail::default_between<::cuda::std::equal_to, Input1, Input2>{});
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
