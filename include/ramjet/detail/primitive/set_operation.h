#pragma once

#include <ramjet/detail/common/key_order.h>
#include <ramjet/detail/primitive/check_lengths.h>
#include <ramjet/detail/primitive/dispatch.h>
#include <ramjet/detail/primitive/positions.h>
#include <ramjet/detail/serial/merge.h>
#include <ramjet/detail/threads/merge.h>

#ifdef __CUDACC__
#include <ramjet/detail/cuda/kernel/merge/set_operation.h>
#endif

RAMJET_DETAIL_BEGIN
namespace ramjet::detail::primitive::inline RAMJET_DETAIL_ABI {

/// Writes, in order, the items of two sorted ranges that a `set_rule` keeps. The k-th of several equal items in one
/// range matches the k-th in the other.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Rule, class A, class B, class Output, class Compare>
RAMJET_HOST_DEVICE result_t<D, Output> set_operation(const policy<D>& exec, Rule rule, A a, A a_last, B b, B b_last,
                                                     Output out, Compare comp) {
  auto less = detail::order_for<A, B>(comp);
  RAMJET_DETAIL_CHECK(merge(exec, a, a_last, b, b_last, out, less, false));
  RAMJET_DETAIL_CHECK(room_for(
      exec, random_access<A> && random_access<B> ? check::known_length(a, a_last) + check::known_length(b, b_last) : 0,
      [&](const auto& with) -> index_t {
        const discard_iterator<> none;
        return primitive::set_operation(with, rule, a, a_last, b, b_last, none, less) - none;
      },
      out));
  if constexpr (by_position<D, A, B>) {
    const auto choose_positions = [&](auto... arguments) { return primitive::set_operation(exec, rule, arguments...); };
    return detail::combine_positions(choose_positions, a, a_last, b, b_last, out, less);
  } else {
    RAMJET_DETAIL_DISPATCH(set_operation, exec, rule, a, a_last, b, b_last, out, less);
  }
}

}  // namespace ramjet::detail::primitive::inline RAMJET_DETAIL_ABI
RAMJET_DETAIL_END
