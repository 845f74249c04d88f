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
RAMJET_HOST_DEVICE result_t<D, T> reduce(const policy<D>& exec, Input first, Input last, T init, Op op) {
  if constexpr (is_deferred<D> && !on_cuda<D>) {
    const D& call = detail::derived_cast(exec);
    detail::assign(*call.result, primitive::reduce(call.exec, first, last, init, op));
    return {};
  } else {
    RAMJET_DETAIL_CHECK(init<T, Input>(exec));
    RAMJET_DETAIL_CHECK(as_long(exec, first, last));
    RAMJET_DETAIL_DISPATCH(reduce, exec, first, last, init, op);
  }
}

/// An async sum's total has its output's type, unless that type is not a number or would drop the fractions of a `T`.
template <class D, class T>
struct sum_result : std::type_identity<T> {};
template <is_deferred D, class T>
struct sum_result<D, T> {
  using stored = stored_number_t<decltype(D::result)>;
  using type = std::conditional_t<real_number<stored> || (integer_number<stored> && integer_number<T>), stored, T>;
};

/// The sum of numbers, which fails if a `T` cannot hold it.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class T>
RAMJET_HOST_DEVICE result_t<D, T> sum(const policy<D>& exec, Input first, Input last, T init) {
  using total = typename sum_result<D, T>::type;
  using wide = widening<checked_sum<T, total>, Input, T>;
  constexpr ::cuda::std::plus<> add;
  if constexpr (visible_values<Input> && !is_deferred<D>) {
    return narrowed<T>(primitive::reduce(exec, first, last, wide::init(init), add)).checked();
  } else if constexpr (is_deferred<D> && !on_cuda<D>) {
    const D& call = detail::derived_cast(exec);
    const auto all = primitive::reduce(call.exec, wide::items(first), wide::items(last), wide::init(init), add);
    detail::assign(*call.result, narrowed<total>(all).checked());
    return {};
  } else {
    // The host cannot hold the wide total, so the kernel narrows it.
    if constexpr (on_cuda<D>) {
      RAMJET_DETAIL_LAUNCH(exec, gpu::reduce_to(exec, wide::items(first), wide::items(last), wide::init(init), add,
                                                narrowed<total>(init))
                                     .checked());
    }
    if constexpr (may_be_in_kernel<D> || !on_cuda<D>) {
      const auto start = static_cast<sum_under<checked_sum<T>, value_t<Input>>>(init);
      return narrowed<T>(serial::reduce(exec, first, last, start, add)).checked();
    }
    __builtin_unreachable();
  }
}

}  // namespace ramjet::detail::primitive::inline RAMJET_DETAIL_ABI
RAMJET_DETAIL_END
