// Calls an algorithm whose result stays on the device, or whose length comes from there.
#pragma once

#include <ramjet/async/end.h>
#include <ramjet/detail/async/deferred.h>

#include <tuple>

namespace ramjet::detail::inline RAMJET_DETAIL_ABI {

/// Lowers `it`, and throws if a kernel could not reach it: the address of a plain host variable would cause a fault
/// that ends all of the process's GPU work. Pageable memory passes under capture, where a graph's own allocations are
/// still unmapped and look pageable.
template <class Iterator>
auto reachable(const Iterator& it, cudaStream_t stream, const char* problem) {
  auto lowered = gpu::lower(it);
  if constexpr (std::is_pointer_v<decltype(lowered)>) {
    const void* address = const_cast<const value_t<Iterator>*>(lowered);
    if (!address || (gpu::is_pageable(address) && !gpu::reaches_pageable_memory() && !gpu::is_capturing(stream)))
      detail::fail<std::invalid_argument>(problem);
  }
  return lowered;
}

template <class First, class Last>
gpu::device_length<gpu::no_count> length_until(const First& first, const Last& last, cudaStream_t /*stream*/) {
  return {{}, detail::length<First>(first, last)};
}
template <class First, class Iterator, class Count>
auto length_until(const First& first, const device_end<Iterator, Count>& last, cudaStream_t stream) {
  auto count = detail::reachable(last.count, stream, "the count of async::end must be in device or pinned memory");
  return gpu::device_length<decltype(count)>{count, detail::length<First>(first, last.limit), last.capacity};
}

/// Runs the algorithm under a `deferred` policy, on the range's full capacity. The kernels read the true length.
template <class Algorithm, class D, class Result, class First, class Last, class... Arguments>
auto defer(const policy<D>& exec, bool waits, const Result& result, const First& first, const Last& last,
           const Arguments&... arguments) {
  static_assert(on_cuda<D>, "ramjet: async calls and async::end need a CUDA policy, such as cuda::par.on(stream)");
  auto n = detail::length_until(first, last, detail::gpu::stream_of(exec));
  auto out = gpu::report_to<Algorithm::async>(result, n);
  const typename async_policy::deferred<decltype(n), decltype(out)>::type with{
      {}, gpu::stock_copy(exec, waits), n, out};
  return Algorithm::call(with, first, ramjet::next(first, n.capacity), arguments...);
}

}  // namespace ramjet::detail::inline RAMJET_DETAIL_ABI

namespace ramjet::detail::exposed::inline RAMJET_DETAIL_ABI {

/// `async::name`: the last of `rest` is where its result goes.
template <class Algorithm, class D, class First, class Last, class... Rest>
void call_async(Algorithm /*algorithm*/, const policy<D>& exec, const First& first, const Last& last,
                const Rest&... rest) {
  constexpr std::size_t others = detail::max<std::size_t>(sizeof...(Rest), 1) - 1;
  constexpr bool has_result = has_category<std::tuple_element_t<others, std::tuple<Rest..., void>>>;
  constexpr bool many_values = Algorithm::async == async_form::search && others > 2;
  static_assert(has_result, "ramjet: an async call's last argument is a pointer to where its result goes");
  static_assert(!many_values, "ramjet: a search for many values has no async form. Call it with cuda::par_nosync.");
  if constexpr (!is_device_end<Last> && !std::is_convertible_v<Last, First>) {
    verdict<mistake::no_such_form, First, Last>::divert();
  } else if constexpr (has_result && !many_values) {
    const std::tuple<const Rest&...> all(rest...);
    const auto result = detail::reachable(std::get<others>(all), detail::gpu::stream_of(exec),
                                          "the result must go to device or pinned memory");
    [&]<std::size_t... I>(std::index_sequence<I...>) {
      detail::defer<Algorithm>(exec, false, result, first, last, std::get<I>(all)...);
    }(std::make_index_sequence<others>{});
  }
}

/// A call that computes nothing for the host. An end that it returns is a `device_end` with the count of `last`.
template <class Algorithm, class D, class First, class Iterator, class Count, class... Rest>
  requires(Algorithm::async == async_form::no_result)
auto call_with_end(Algorithm /*algorithm*/, const policy<D>& exec, const First& first,
                   const device_end<Iterator, Count>& last, const Rest&... rest) {
  const auto run = [&] {
    return detail::defer<Algorithm>(exec, detail::policy_waits(exec), gpu::no_output{}, first, last, rest...);
  };
  if constexpr (std::is_void_v<decltype(run())>) {
    run();
  } else {
    return device_end<decltype(run()), Count>{run(), last.count, last.capacity};
  }
}

/// A call that returns a result waits in any case, so it fetches the count first.
template <class Algorithm, class D, class First, class Iterator, class Count, class... Rest>
  requires(has_async_form<Algorithm, D> && Algorithm::async != async_form::search)
auto call_with_end(Algorithm /*algorithm*/, const policy<D>& exec, const First& first,
                   const device_end<Iterator, Count>& last, const Rest&... rest) {
  const auto n = detail::length_until(first, last, detail::gpu::stream_of(exec));
  const First end = ramjet::next(first, n.given(ramjet::get_iterator_value(exec, last.count)));
  return Algorithm::call(exec, first, end, rest...);
}

}  // namespace ramjet::detail::exposed::inline RAMJET_DETAIL_ABI
