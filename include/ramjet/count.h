#pragma once

#include <ramjet/detail/algorithm/declare.h>
#include <ramjet/transform_reduce.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {

RAMJET_DETAIL_ALGORITHM(count, 2)
RAMJET_DETAIL_ALGORITHM(count_if, 2)

inline namespace RAMJET_DETAIL_ABI {

/// Counts the items of [first, last) for which `pred` is true. `pred` is called once per item, in no fixed order.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Predicate>
RAMJET_HOST_DEVICE detail::difference_t<Input> count_if(const detail::policy<D>& exec, Input first, Input last,
                                                        Predicate pred) {
  RAMJET_DETAIL_OVERRIDABLE(count_if, exec, first, last, pred)
  RAMJET_DETAIL_NEEDS(need::tests<Predicate, Input>)
  {
    using total = detail::difference_t<Input>;
    return ramjet::transform_reduce(exec, first, last, detail::test<Predicate>{pred}, total{0}, plus<total>{});
  }
}

/// Counts the items that equal `value`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class T>
RAMJET_HOST_DEVICE detail::difference_t<Input> count(const detail::policy<D>& exec, Input first, Input last,
                                                     const T& value) {
  RAMJET_DETAIL_OVERRIDABLE(count, exec, first, last, value)
  RAMJET_DETAIL_NEEDS(need::equals<Input, T>)
  return ramjet::count_if(exec, first, last, detail::equals(value));
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
