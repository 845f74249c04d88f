// A user's operator in the form that CUB's warp and block collectives take.
#pragma once

#include <ramjet/detail/cuda/collective/group.h>
#include <ramjet/detail/cuda/warp/fold.h>

namespace ramjet::detail::collective::inline RAMJET_DETAIL_ABI {

/// What a kernel calls in the place of `Op`, which tells `gpu::commutes` and its kin what it does.
template <class Op>
struct called_as : std::type_identity<Op> {};
template <gpu::is_bare_operator Op>
struct called_as<Op> : gpu::standard_call_for<Op> {};

template <class Op, class T>
concept commutes = gpu::commutes<typename called_as<Op>::type, T>;

/// `op` for two carried values of type `T`.
template <class T, class Op>
__device__ auto for_carried([[maybe_unused]] Op& op) {
  if constexpr (gpu::adds_words<typename called_as<Op>::type, T>) {
    return ::cuda::std::plus<>{};
  } else {
    return [&op](carried<T> a, carried<T> b) {
      if constexpr (gpu::is_bare_operator<Op>) {
        return collective::carry<T>(typename called_as<Op>::type{}(collective::value_of(a), collective::value_of(b)));
      } else {
        return collective::carry<T>(op(collective::value_of(a), collective::value_of(b)));
      }
    };
  }
}

}  // namespace ramjet::detail::collective::inline RAMJET_DETAIL_ABI
