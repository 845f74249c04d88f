#pragma once

#include <ramjet/detail/primitive/reduce.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail::primitive::inline RAMJET_DETAIL_ABI {

/// `reduce`, whose total goes to `*out` without passing through the host.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Output, class T, class Op>
RAMJET_HOST_DEVICE void reduce_into(const policy<D>& exec, Input first, Input last, Output out, T init, Op op) {
  using wide = widening_to<Op, Input, T, Output>;
  if constexpr (on_cuda<D>) {
    RAMJET_DETAIL_CHECK(as_long(exec, first, last));
    RAMJET_DETAIL_LAUNCH(exec,
                         gpu::reduce_into(exec, wide::items(first), wide::items(last), out, wide::init(init), op));
  }
  if constexpr (!on_cuda<D>) {
    detail::assign(detail::deref(out), primitive::reduce(exec, first, last, wide::init(init), op));
  } else if constexpr (may_be_in_kernel<D> && visible_values<Input>) {
    detail::assign(detail::deref(out, 0), serial::reduce(exec, first, last, wide::init(init), op));
  } else if constexpr (may_be_in_kernel<D>) {
    detail::assign(detail::deref(out, 0), serial::reduce(exec, first, last, init, op));
  }
}

}  // namespace ramjet::detail::primitive::inline RAMJET_DETAIL_ABI
RAMJET_DETAIL_END
