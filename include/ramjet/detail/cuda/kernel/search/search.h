#pragma once

#include <ramjet/detail/common/search.h>
#include <ramjet/detail/cuda/kernel/search/tiles.h>
#include <ramjet/detail/cuda/runtime/compute.h>
#include <ramjet/detail/functional/functors.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

template <class Searcher, class Length, class T, class Output>
__global__ void search_kernel(Searcher searcher, Length n, T value, Output out) {
  if (thread_index() != 0) return;
  searcher.n = gpu::read_length(n);
  const auto found = searcher(value);
  if constexpr (Searcher::what == sought::equal_range) {
    gpu::write(out, 0, found.begin);
    gpu::write(out, 1, found.end);
  } else {
    gpu::write(out, 0, found);
  }
}

template <class D, class Searcher, class T>
result_t<D, typename Searcher::result> search(const policy<D>& exec, const Searcher& searcher, const T& value) {
  const auto enqueue = [&]<class Length, class Output>(call_scope& call, Length n, Output found) {
    gpu::launch(&search_kernel<on_device_t<Searcher>, Length, stored_t<T>, Output>, call, 1, 0,
                gpu::on_device(searcher), n, value, found);
  };
  return gpu::compute(exec, searcher.n, enqueue, [](index_t first, [[maybe_unused]] index_t second) {
    if constexpr (Searcher::what == sought::equal_range) {
      return position_range{first, second};
    } else {
      return static_cast<typename Searcher::result>(first);
    }
  });
}

/// A search is a long chain of loads, so each gets a thread to itself.
template <class Results, class Lengths, class Output>
__global__ void __launch_bounds__(block_size)
    plain_searches_kernel(Results results, index_t count, Lengths lengths, Output out) {
  gpu::settle_search(lengths, results.function().n, count);
  const index_t i = index_t{block_index()} * block_size + thread_index();
  if (i < count) gpu::write(out, i, gpu::read(results, i));
}

/// `searcher.n` and `count` are the capacities of the `lengths`. Needs a `count` of at least one.
template <class D, class Searcher, class Values, class Output, class Lengths = as_planned>
void enqueue_searches(const policy<D>& exec, const call_scope& call, const Searcher& searcher, const Values& values,
                      index_t count, const Output& out, const Lengths& lengths = {}) {
  if constexpr (gpu::searches_copies<Searcher, Values>()) {
    if (gpu::suits_tiles<decltype(Searcher::less)>(count, searcher.n))
      return gpu::enqueue_search_tiles(exec, call, searcher, values, count, out, lengths);
  }
  auto results = detail::map(searcher, values);
  gpu::launch(&plain_searches_kernel<decltype(results), Lengths, Output>, call,
              detail::ceil_div<index_t>(count, block_size), 0, results, count, lengths, out);
}

template <class D, class Searcher, class Values, class Output>
Output search_each(const policy<D>& exec, const Searcher& searcher, Values first, Values last, Output out) {
  const index_t count = detail::length(first, last);
  if (count == 0) return out;
  call_scope call(exec);
  gpu::enqueue_searches(exec, call, gpu::on_device(searcher), gpu::lower(first), count, gpu::lower(out),
                        gpu::lengths_for(exec, searcher.n, count));
  call.finish();
  return ramjet::next(out, count);
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
