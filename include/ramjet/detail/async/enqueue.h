// Async calls on CUDA, whose kernels read the lengths and write the result.
#pragma once

#include <ramjet/detail/async/arguments.h>
#include <ramjet/detail/async/deferred.h>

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

/// A length as a kernel takes it.
template <class Count>
auto lowered_length(const device_length<Count>& n, [[maybe_unused]] cudaStream_t stream) {
  if constexpr (has_count<device_length<Count>>) {
    auto count = detail::reachable(n.count, stream, "the count of async::end must be in device or pinned memory");
    return device_length<decltype(count)>{count, n.capacity, n.full};
  } else {
    return n;
  }
}

template <class First, class Last>
auto length_until(const First& first, const Last& last, cudaStream_t stream) {
  return detail::lowered_length(detail::length_until(first, last), stream);
}

/// Runs the algorithm under a `deferred` policy, on the ranges' full capacities. The kernels read the true lengths.
/// `result` is lowered.
template <class D, class Arguments, class Result>
auto defer(const policy<D>& exec, bool waits, const Arguments& arguments, const Result& result) {
  const ramjet::cuda::par_t stock = gpu::stock_copy(exec, waits);
  auto n = detail::lowered_length(arguments.length(), get_stream(stock));
  auto m = detail::lowered_length(arguments.second_length(), get_stream(stock));
  if constexpr (std::is_same_v<Result, gpu::no_output> && !has_count<decltype(n)> && !has_count<decltype(m)>) {
    return arguments.run(stock, n.capacity, m.capacity);
  } else {
    auto out = gpu::report_to<Arguments::algorithm::async>(result, n);
    const typename async_policy::deferred<decltype(n), decltype(out), decltype(m)>::type with{{}, stock, n, out, m};
    return arguments.run(with, n.capacity, m.capacity);
  }
}

template <class D, class Arguments, class Output>
void enqueue_with_result(const policy<D>& exec, const Arguments& arguments, const Output& result) {
  cudaStream_t stream = gpu::stream_of(exec);
  const auto out = detail::reachable(result, stream, "the result must go to device or pinned memory");
  if constexpr (computes_nothing<typename Arguments::algorithm, Arguments::size>) {
    detail::defer(exec, false, arguments, gpu::no_output{});
    const auto n = detail::lowered_length(arguments.output_length(), stream);
    gpu::enqueue_write_length(gpu::call_scope(gpu::stock_copy(exec, false)), n,
                              gpu::report_to<async_form::count>(out, n));
  } else {
    detail::defer(exec, false, arguments, out);
  }
}

}  // namespace ramjet::detail::inline RAMJET_DETAIL_ABI
