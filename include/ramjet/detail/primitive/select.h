#pragma once

#include <ramjet/detail/functional/functors.h>
#include <ramjet/detail/iterator/neighbour_iterator.h>
#include <ramjet/detail/primitive/check_lengths.h>
#include <ramjet/detail/primitive/dispatch.h>
#include <ramjet/detail/primitive/positions.h>
#include <ramjet/detail/serial/select.h>
#include <ramjet/detail/threads/select.h>

#ifdef __CUDACC__
#include <ramjet/detail/cuda/kernel/select.h>
#endif
#ifdef RAMJET_DETAIL_ALL_ON_CUB
#include <ramjet/detail/cuda/cub/select.h>
#endif

RAMJET_DETAIL_BEGIN
namespace ramjet::detail::primitive::inline RAMJET_DETAIL_ABI {

/// Writes the items for which `keep(item, stencil entry)` is true to `out`, and the others to `rejected`, both in their
/// order. Each item is read and tested once. `out` may be `first`, unless the items go `by_position`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Stencil, class Keep, class Output, class Rejected = drop_rejected>
RAMJET_HOST_DEVICE result_t<D, pair<Output, Rejected>> select(const policy<D>& exec, Input first, Input last,
                                                              Stencil stencil, Keep keep, Output out,
                                                              Rejected rejected = {}) {
  RAMJET_DETAIL_CHECK(selection(exec, first, last, stencil, keep, out, rejected));
  if constexpr (by_position<D, Input>) {
    const item_at<Input> at{first};
    const auto ends = primitive::select(exec, index_iterator(0), index_iterator(detail::length(first, last)), stencil,
                                        keep_at<Input, Keep>{at, keep}, ramjet::make_transform_output_iterator(out, at),
                                        ramjet::make_transform_output_iterator(rejected, at));
    return {ends.first.base(), ends.second.base()};
  } else {
    RAMJET_DETAIL_DISPATCH(select, exec, first, last, stencil, keep, out, rejected);
  }
}

/// Writes the first item of each run of `equal` items.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Output, class Equal>
RAMJET_HOST_DEVICE result_t<D, Output> unique(const policy<D>& exec, Input first, Input last, Output out, Equal equal) {
  if constexpr (backend_of<D, Input, Output> == backend::serial) {
    RAMJET_DETAIL_CHECK(room_for_runs(exec, first, last, equal, out));
    return serial::unique(first, last, out, equal);
  } else {
    return primitive::select(exec, first, last, detail::run_heads(first, equal),
                             keep_if<tested::stencil, true, truth>{}, out)
        .first;
  }
}

}  // namespace ramjet::detail::primitive::inline RAMJET_DETAIL_ABI
RAMJET_DETAIL_END
