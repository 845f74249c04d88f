#pragma once

#include <ramjet/detail/common/widening.h>
#include <ramjet/detail/primitive/check_items.h>
#include <ramjet/detail/primitive/dispatch.h>
#include <ramjet/detail/serial/reduce.h>
#include <ramjet/detail/threads/reduce.h>

#ifdef __CUDACC__
#include <ramjet/detail/cuda/kernel/reduce.h>
#endif
#ifdef RAMJET_DETAIL_ALL_ON_CUB
#include <ramjet/detail/cuda/cub/reduce.h>
#endif

RAMJET_DETAIL_BEGIN
namespace ramjet::detail::primitive::inline RAMJET_DETAIL_ABI {

/// Combines `init` and the items, in order but grouped in any way. `op` sees only items and results of its own.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class T, class Op>
RAMJET_HOST_DEVICE T reduce(const policy<D>& exec, Input first, Input last, T init, Op op) {
  RAMJET_DETAIL_CHECK(init<T, Input>(exec));
  RAMJET_DETAIL_CHECK(as_long(exec, first, last));
  RAMJET_DETAIL_DISPATCH(reduce, exec, first, last, init, op);
}

/// The sum of numbers, which fails if a `T` cannot hold it.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class T>
RAMJET_HOST_DEVICE T sum(const policy<D>& exec, Input first, Input last, T init) {
  using wide = widening<checked_sum<T>, Input, T>;
  constexpr ::cuda::std::plus<> add;
  if constexpr (is_deferred<policy<D>>) {
    RAMJET_DETAIL_LAUNCH(exec, detail::derived_cast(exec).sum(first, init));
  } else if constexpr (on_cuda<D> && !visible_values<Input>) {
    RAMJET_DETAIL_LAUNCH(
        exec, gpu::reduce_to(exec, wide::items(first), wide::items(last), wide::init(init), add, narrowed<T>(init))
                  .checked());
  }
  if constexpr (visible_values<Input> && !is_deferred<policy<D>>) {
    return narrowed<T>(primitive::reduce(exec, first, last, wide::init(init), add)).checked();
  } else if constexpr (device_pass || !on_cuda<D>) {
    const auto start = static_cast<sum_under<checked_sum<T>, value_t<Input>>>(init);
    return narrowed<T>(serial::reduce(exec, first, last, start, add)).checked();
  }
  __builtin_unreachable();
}

}  // namespace ramjet::detail::primitive::inline RAMJET_DETAIL_ABI
RAMJET_DETAIL_END
