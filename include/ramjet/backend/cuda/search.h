#pragma once

#include <ramjet/backend/cuda/launch.h>
#include <ramjet/core/functors.h>
#include <ramjet/core/search.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

template <class Searcher, class T>
__global__ void search_kernel(Searcher searcher, T value, typename Searcher::result* out) {
  if (thread_index() == 0) *out = searcher(value);
}

template <class D, class Searcher, class T>
typename Searcher::result search(const policy<D>& exec, const Searcher& searcher, const T& value) {
  if (searcher.n == 0) return {};
  context call(exec);
  auto* found = call.result<typename Searcher::result>();
  auto lowered = gpu::on_device(searcher);
  gpu::launch(&search_kernel<decltype(lowered), stored_t<T>>, call, 1, 0, lowered, value, found);
  call.wait();
  return *found;
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
