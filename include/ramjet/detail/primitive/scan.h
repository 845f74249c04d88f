#pragma once

#include <ramjet/detail/common/widening.h>
#include <ramjet/detail/primitive/check_items.h>
#include <ramjet/detail/primitive/dispatch.h>
#include <ramjet/detail/serial/scan.h>
#include <ramjet/detail/threads/scan.h>

#ifdef __CUDACC__
#include <ramjet/detail/cuda/kernel/scan.h>
#endif
#ifdef RAMJET_DETAIL_ALL_ON_CUB
#include <ramjet/detail/cuda/cub/scan.h>
#endif

RAMJET_DETAIL_BEGIN
namespace ramjet::detail::primitive::inline RAMJET_DETAIL_ABI {

/// Writes the running totals, `inclusive` or `exclusive`, starting from `init`; an exclusive scan must have one.
/// An output is written only after its own item has been read, and on a GPU all before it too.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Kind, class Input, class Output, class Init, class Op>
RAMJET_HOST_DEVICE Output scan(const policy<D>& exec, Kind kind, Input first, Input last, Output out, Init init,
                               Op op) {
  RAMJET_DETAIL_CHECK(in_place_or_apart(out, first, last));
  RAMJET_DETAIL_CHECK(as_long(exec, first, last, out));
  using wide = widening_to<Op, Input, Init, Output>;
  RAMJET_DETAIL_CHECK(init<decltype(wide::init(init)), Input>(exec));
  RAMJET_DETAIL_DISPATCH(scan, exec, kind, wide::items(first), wide::items(last), out, wide::init(init), op);
}

}  // namespace ramjet::detail::primitive::inline RAMJET_DETAIL_ABI
RAMJET_DETAIL_END
