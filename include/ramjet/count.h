#pragma once

#include <ramjet/detail/algorithm/declare.h>
#include <ramjet/transform_reduce.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {

RAMJET_DETAIL_ALGORITHM(count, 2, count)
RAMJET_DETAIL_ALGORITHM(count_if, 2, count)

inline namespace RAMJET_DETAIL_ABI {

/// Counts the items of [first, last) for which `pred` is true. `pred` is called once per item, in no fixed order.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Predicate>
RAMJET_HOST_DEVICE detail::result_t<D, detail::difference_t<Input>> count_if(const detail::policy<D>& exec, Input first,
                                                                             Input last, Predicate pred) {
  const auto call =
      detail::enter<detail::need::tests<Predicate, Input>>(RAMJET_DETAIL_NAMED(count_if, exec, first, last, pred));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    using total = detail::difference_t<Input>;
    return ramjet::transform_reduce(exec, first, last, detail::test<Predicate>{pred}, total{0}, plus<total>{});
  }
}

/// Counts the items that equal `value`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class T>
RAMJET_HOST_DEVICE detail::result_t<D, detail::difference_t<Input>> count(const detail::policy<D>& exec, Input first,
                                                                          Input last, const T& value) {
  const auto call = detail::enter<detail::need::equals<Input, T>>(RAMJET_DETAIL_NAMED(count, exec, first, last, value));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::count_if(exec, first, last, detail::equals(value));
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
