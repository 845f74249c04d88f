#pragma once

#include <ramjet/detail/elementwise.h>

#include <cuda/std/utility>

RAMJET_DETAIL_BEGIN
namespace ramjet {

using ::cuda::std::swap;

namespace detail {

struct swap_items {
  RAMJET_DETAIL_COPIES
  template <class A, class B>
  RAMJET_HOST_DEVICE void operator()(A&& a, B&& b) const {
    if constexpr (std::is_lvalue_reference_v<A> && std::is_same_v<A, B>) {
      using ::cuda::std::swap;
      swap(a, b);
    } else {
      const typename raw_value_of<A>::type kept = a;
      detail::assign(a, b);
      detail::assign(b, kept);
    }
  }
};

}  // namespace detail

RAMJET_DETAIL_ALGORITHM(swap_ranges, 3)

inline namespace RAMJET_DETAIL_ABI {

/// Exchanges the items of two ranges that do not overlap. Returns the second one's end.
RAMJET_DETAIL_COPIES
template <class D, class Iterator1, class Iterator2>
RAMJET_HOST_DEVICE Iterator2 swap_ranges(const detail::policy<D>& exec, Iterator1 first1, Iterator1 last1,
                                         Iterator2 first2) {
  RAMJET_DETAIL_OVERRIDABLE(swap_ranges, exec, first1, last1, first2)
  return detail::apply_to_each(exec, detail::swap_items{}, first1, last1, first2).template source<1>();
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
