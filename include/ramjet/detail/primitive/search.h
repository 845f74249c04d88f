#pragma once

#include <ramjet/detail/common/search.h>
#include <ramjet/detail/functional/functors.h>
#include <ramjet/detail/iterator/map_iterator.h>
#include <ramjet/detail/primitive/check_items.h>
#include <ramjet/detail/primitive/dispatch.h>
#include <ramjet/detail/serial/elementwise.h>

#ifdef __CUDACC__
#include <ramjet/detail/cuda/kernel/search/search.h>
#endif

RAMJET_DETAIL_BEGIN
namespace ramjet::detail::primitive::inline RAMJET_DETAIL_ABI {

/// `searcher(value)`, run by one thread where the items live.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Searcher, class T>
RAMJET_HOST_DEVICE result_t<D, typename Searcher::result> search([[maybe_unused]] const policy<D>& exec,
                                                                 const Searcher& searcher, const T& value) {
  RAMJET_DETAIL_CHECK(partitioned(exec, searcher, value));
  if constexpr (on_cuda<D>) {
    RAMJET_DETAIL_LAUNCH(exec, gpu::search(exec, searcher, value));
  }
  if constexpr (on_cuda<D> && !may_be_in_kernel<D>) {
    __builtin_unreachable();
  } else if constexpr (holds_tagged_proxy<T>) {
    return searcher(detail::convert<stored_t<T>>(value));
  } else {
    return searcher(value);
  }
}

/// Writes `searcher(value)` for each of the values, for a CUDA policy. On other systems that is a plain `copy`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Searcher, class Values, class Output>
RAMJET_HOST_DEVICE Output search_each(const policy<D>& exec, Searcher searcher, Values first, Values last, Output out) {
  RAMJET_DETAIL_LAUNCH(exec, gpu::search_each(exec, searcher, first, last, out));
  if constexpr (device_pass) {
    const auto results = detail::map(searcher, first);
    return serial::copy(exec, results, results.until(last), out);
  }
  __builtin_unreachable();
}

}  // namespace ramjet::detail::primitive::inline RAMJET_DETAIL_ABI
RAMJET_DETAIL_END
