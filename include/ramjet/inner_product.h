#pragma once

#include <ramjet/detail/algorithm/declare.h>
#include <ramjet/detail/iterator/map_iterator.h>
#include <ramjet/reduce.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {

RAMJET_DETAIL_ALGORITHM(inner_product, 3, value)

inline namespace RAMJET_DETAIL_ABI {

/// `reduce` with `add` over `multiply(a, b)` for each pair of items of two ranges.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input1, class Input2, class T, class Add, class Multiply>
RAMJET_HOST_DEVICE detail::result_t<D, T> inner_product(const detail::policy<D>& exec, Input1 first1, Input1 last1,
                                                        Input2 first2, T init, Add add, Multiply multiply) {
  const auto call = detail::enter<detail::need::maps<Multiply, Input1, Input2>>(
      RAMJET_DETAIL_NAMED(inner_product, exec, first1, last1, first2, init, add, multiply));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else if constexpr (detail::untyped_multiplies<Multiply> && detail::widens<Add, Input1, T> &&
                       detail::may_yield_numbers<Input2>) {
    return ramjet::inner_product(exec, first1, last1, first2, init, add, detail::whole_product<T>{});
  } else {
    const auto products = detail::map(multiply, first1, first2);
    return ramjet::reduce(exec, products, products.until(last1), init, add);
  }
}

/// `init` plus the sum of the products. Numbers multiply and add up in types that are wide enough, others as `T`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input1, class Input2, class T>
RAMJET_HOST_DEVICE detail::result_t<D, T> inner_product(const detail::policy<D>& exec, Input1 first1, Input1 last1,
                                                        Input2 first2, T init) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(inner_product, exec, first1, last1, first2, init));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::inner_product(exec, first1, last1, first2, init, detail::default_to<plus, T, Input1, Input2>{},
                                 detail::default_to<multiplies, T, Input1, Input2>{});
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
