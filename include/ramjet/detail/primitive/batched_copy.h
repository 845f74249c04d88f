#pragma once

#include <ramjet/detail/primitive/check_bounds.h>
#include <ramjet/detail/primitive/dispatch.h>
#include <ramjet/detail/serial/batched_copy.h>
#include <ramjet/detail/threads/batched_copy.h>

#ifdef __CUDACC__
#include <ramjet/detail/cuda/cub/batched_copy.h>
#endif

RAMJET_DETAIL_BEGIN
namespace ramjet::detail::primitive::inline RAMJET_DETAIL_ABI {

/// Copies `sizes[i]` items from `sources[i]` to `destinations[i]`, for each of `ranges` ranges, at least one.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Sources, class Destinations, class Sizes>
RAMJET_HOST_DEVICE void batched_copy(const policy<D>& exec, Sources sources, index_t ranges, Destinations destinations,
                                     Sizes sizes) {
  RAMJET_DETAIL_CHECK(within(exec, ranges, sources, destinations, sizes));
  RAMJET_DETAIL_DISPATCH(batched_copy, exec, sources, ranges, destinations, sizes);
}

}  // namespace ramjet::detail::primitive::inline RAMJET_DETAIL_ABI
RAMJET_DETAIL_END
