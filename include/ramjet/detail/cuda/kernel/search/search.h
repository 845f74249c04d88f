#pragma once

#include <ramjet/detail/common/search.h>
#include <ramjet/detail/cuda/kernel/search/tiles.h>
#include <ramjet/detail/functional/functors.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

template <class Searcher, class T>
__global__ void search_kernel(Searcher searcher, T value, typename Searcher::result* out) {
  if (thread_index() == 0) *out = searcher(value);
}

template <class D, class Searcher, class T>
typename Searcher::result search(const policy<D>& exec, const Searcher& searcher, const T& value) {
  if (searcher.n == 0) return {};
  call_scope call(exec);
  auto* found = call.result<typename Searcher::result>();
  auto lowered = gpu::on_device(searcher);
  gpu::launch(&search_kernel<decltype(lowered), stored_t<T>>, call, 1, 0, lowered, value, found);
  call.wait();
  return *found;
}

/// A search is a long chain of loads, so each gets a thread to itself.
template <class Results, class Output>
__global__ void __launch_bounds__(block_size) plain_searches_kernel(Results results, index_t count, Output out) {
  const index_t i = index_t{block_index()} * block_size + thread_index();
  if (i < count) gpu::write(out, i, gpu::read(results, i));
}

/// Needs at least one value.
template <class D, class Searcher, class Values, class Output>
void enqueue_searches(const policy<D>& exec, const call_scope& call, const Searcher& searcher, const Values& values,
                      index_t count, const Output& out) {
  if constexpr (gpu::searches_copies<Searcher, Values>()) {
    if (gpu::suits_tiles(count, searcher.n)) return gpu::enqueue_search_tiles(exec, call, searcher, values, count, out);
  }
  auto results = detail::map(searcher, values);
  gpu::launch(&plain_searches_kernel<decltype(results), Output>, call, detail::ceil_div<index_t>(count, block_size), 0,
              results, count, out);
}

template <class D, class Searcher, class Values, class Output>
Output search_each(const policy<D>& exec, const Searcher& searcher, Values first, Values last, Output out) {
  const index_t count = detail::length(first, last);
  if (count == 0) return out;
  call_scope call(exec);
  gpu::enqueue_searches(exec, call, gpu::on_device(searcher), gpu::lower(first), count, gpu::lower(out));
  call.finish();
  return ramjet::next(out, count);
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
