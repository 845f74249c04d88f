#pragma once

#include <ramjet/backend/parallel/scan.h>
#include <ramjet/backend/serial/scan.h>
#include <ramjet/primitive/check_items.h>
#include <ramjet/primitive/dispatch.h>
#include <ramjet/primitive/widening.h>

#ifdef __CUDACC__
#include <ramjet/backend/cuda/scan.h>
#endif

RAMJET_DETAIL_BEGIN
namespace ramjet::detail::primitive::inline RAMJET_DETAIL_ABI {

/// Writes the running totals, `inclusive` or `exclusive`, starting from `seed`; an exclusive scan must have one.
/// An output is written only after its own item and all before it have been read.
RAMJET_DETAIL_COPIES
template <class D, class Kind, class Input, class Output, class Seed, class Op>
RAMJET_HOST_DEVICE Output scan(const policy<D>& exec, Kind kind, Input first, Input last, Output out, Seed seed,
                               Op op) {
  RAMJET_DETAIL_CHECK(in_place_or_apart(out, first, last));
  RAMJET_DETAIL_CHECK(as_long(exec, first, last, out));
  using wide = widening_to<Op, Input, Seed, Output>;
  RAMJET_DETAIL_CHECK(init<decltype(wide::seed(seed)), Input>(exec));
  RAMJET_DETAIL_DISPATCH(scan, exec, kind, wide::items(first), wide::items(last), out, wide::seed(seed), op);
}

}  // namespace ramjet::detail::primitive::inline RAMJET_DETAIL_ABI
RAMJET_DETAIL_END
