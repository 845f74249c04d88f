#pragma once

#include <ramjet/detail/iterator/map_iterator.h>
#include <ramjet/detail/primitive/dispatch.h>
#include <ramjet/detail/serial/elementwise.h>
#include <ramjet/detail/threads/elementwise.h>

#ifdef RAMJET_DETAIL_HAS_CUDA
#include <ramjet/detail/cuda/runtime/copy_bytes.h>
#endif
#ifdef __CUDACC__
#include <ramjet/detail/cuda/kernel/elementwise.h>
#endif
#ifdef RAMJET_DETAIL_ALL_ON_CUB
#include <ramjet/detail/cuda/cub/transform.h>
#endif

RAMJET_DETAIL_BEGIN
namespace ramjet::detail::primitive::inline RAMJET_DETAIL_ABI {

/// Dereferences each position of a `map_iterator` once, in no fixed order, for its functor's side effects.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Map>
RAMJET_HOST_DEVICE Map evaluate(const policy<D>& exec, Map first, Map last) {
  RAMJET_DETAIL_DISPATCH(evaluate, exec, first, last);
}

/// Assigns each item to its place in `out`, in no fixed order. An item may be computed from the one it replaces.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Output>
RAMJET_HOST_DEVICE Output copy(const policy<D>& exec, Input first, Input last, Output out) {
#ifdef RAMJET_DETAIL_HAS_CUDA
  constexpr bool one_transfer = on_cuda<D> && copies_as_bytes<Input, Output> && !is_deferred<D>;
  if constexpr (one_transfer && !device_pass) {
    return gpu::copy_bytes(exec, first, last, out);
  } else if constexpr (one_transfer) {
    return serial::copy(exec, first, last, out);
  } else
#endif
  {
    RAMJET_DETAIL_DISPATCH(copy, exec, first, last, out);
  }
}

}  // namespace ramjet::detail::primitive::inline RAMJET_DETAIL_ABI
RAMJET_DETAIL_END
