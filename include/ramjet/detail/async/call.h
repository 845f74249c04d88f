// Calls an algorithm whose result stays on the device, or whose length comes from there.
#pragma once

#include <ramjet/async/end.h>
#include <ramjet/detail/async/deferred.h>

#include <tuple>

namespace ramjet::detail::inline RAMJET_DETAIL_ABI {

/// `it` for a kernel. The address of a plain variable would otherwise end in a fault that takes the process's GPU work
/// with it. Memory that a graph allocates is not mapped yet during its capture.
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

/// Runs the algorithm under a `deferred` policy, as far as the range could reach.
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
template <class Algorithm, class Policy, class First, class Last, class... Rest>
void call_async(Algorithm algorithm, const Policy& exec, const First& first, const Last& last, const Rest&... rest) {
  constexpr std::size_t others = detail::max<std::size_t>(sizeof...(Rest), 1) - 1;
  constexpr bool computes = Algorithm::async != async_form::none && Algorithm::async != async_form::no_result;
  constexpr bool has_policy = any_policy<Policy> || foreign_policy<Policy>;
  constexpr bool has_result = has_category<std::tuple_element_t<others, std::tuple<Rest..., void>>>;
  constexpr bool many_values = Algorithm::async == async_form::search && others > 2;
  static_assert(computes, "ramjet: this algorithm has no async form. Call it with cuda::par_nosync.");
  static_assert(!computes || has_policy,
                "ramjet: an async call's first argument is a CUDA policy, such as cuda::par.on(stream)");
  static_assert(!computes || !has_policy || has_result,
                "ramjet: an async call's last argument is a pointer to where its result goes");
  static_assert(!many_values, "ramjet: a search for many values has no async form. Call it with cuda::par_nosync.");
  if constexpr (!computes || !has_policy || !has_result || many_values) {
    return;
  } else if constexpr (foreign_policy<Policy>) {
    exposed::call_async(algorithm, detail::native(exec), first, last, rest...);
  } else {
    const std::tuple<const Rest&...> all(rest...);
    const auto result = detail::reachable(std::get<others>(all), detail::gpu::stream_of(exec),
                                          "the result must go to device or pinned memory");
    [&]<std::size_t... I>(std::index_sequence<I...>) {
      detail::defer<Algorithm>(exec, false, result, first, last, std::get<I>(all)...);
    }(std::make_index_sequence<others>{});
  }
}

/// A call that computes nothing for the host. The end that it returns is as unknown as `last`.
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
  requires(Algorithm::async != async_form::none && Algorithm::async != async_form::no_result &&
           Algorithm::async != async_form::search)
auto call_with_end(Algorithm /*algorithm*/, const policy<D>& exec, const First& first,
                   const device_end<Iterator, Count>& last, const Rest&... rest) {
  const auto n = detail::length_until(first, last, detail::gpu::stream_of(exec));
  const First end = ramjet::next(first, n.given(ramjet::get_iterator_value(exec, last.count)));
  return Algorithm::call(detail::derived_cast(exec), first, end, rest...);
}

}  // namespace ramjet::detail::exposed::inline RAMJET_DETAIL_ABI
