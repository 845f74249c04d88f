#pragma once

#include <ramjet/detail/algorithm/declare.h>
#include <ramjet/detail/functional/default_order.h>
#include <ramjet/mismatch.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {

RAMJET_DETAIL_ALGORITHM(equal, 3, not_found)

inline namespace RAMJET_DETAIL_ABI {

/// Whether `same` is true of every pair of items of two ranges.
template <class D, class Input1, class Input2, class Equal>
RAMJET_HOST_DEVICE detail::result_t<D, bool> equal(const detail::policy<D>& exec, Input1 first1, Input1 last1,
                                                   Input2 first2, Equal same) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(equal, exec, first1, last1, first2, same));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::mismatch(exec, first1, last1, first2, same).first == last1;
  }
}

template <class D, class Input1, class Input2>
RAMJET_HOST_DEVICE detail::result_t<D, bool> equal(const detail::policy<D>& exec, Input1 first1, Input1 last1,
                                                   Input2 first2) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(equal, exec, first1, last1, first2));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::equal(exec, first1, last1, first2, detail::default_between<::cuda::std::equal_to, Input1, Input2>{});
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
