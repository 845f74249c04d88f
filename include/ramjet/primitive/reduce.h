#pragma once

#include <ramjet/backend/parallel/reduce.h>
#include <ramjet/backend/serial/reduce.h>
#include <ramjet/primitive/check_items.h>
#include <ramjet/primitive/dispatch.h>

#ifdef __CUDACC__
#include <ramjet/backend/cuda/reduce.h>
#endif

RAMJET_DETAIL_BEGIN
namespace ramjet::detail::primitive::inline RAMJET_DETAIL_ABI {

/// Combines `init` and the items, in order but grouped in any way. `op` sees only items and results of its own.
RAMJET_DETAIL_COPIES
template <class D, class Input, class T, class Op>
RAMJET_HOST_DEVICE T reduce(const policy<D>& exec, Input first, Input last, T init, Op op) {
  RAMJET_DETAIL_CHECK(init<T, Input>(exec));
  RAMJET_DETAIL_CHECK(as_long(exec, first, last));
  RAMJET_DETAIL_DISPATCH(reduce, exec, first, last, init, op);
}

}  // namespace ramjet::detail::primitive::inline RAMJET_DETAIL_ABI
RAMJET_DETAIL_END
