// The host side of a primitive, for its blocking and its async form alike.
#pragma once

#include <ramjet/detail/cuda/block/length.h>
#include <ramjet/detail/cuda/runtime/launch.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// The length and the way of reporting a result belong to the call's range, so a body may pass on no other.
template <class Length>
void require_capacity(const Length& n, index_t items) {
  if (items != n.capacity)
    detail::fail<std::logic_error>(
        "an algorithm with an async form must give its primitives a range as long as its own");
}

/// The length that a kernel gets for a range of `items`. In an async call that is only the range's capacity.
template <class D>
auto length_for([[maybe_unused]] const policy<D>& exec, index_t items) {
  if constexpr (is_deferred<D>) {
    gpu::require_capacity(detail::derived_cast(exec).n, items);
    return detail::derived_cast(exec).n;
  } else {
    return items;
  }
}

/// `length_for` for a primitive of two ranges.
template <class D>
auto lengths_for([[maybe_unused]] const policy<D>& exec, [[maybe_unused]] index_t first,
                 [[maybe_unused]] index_t second) {
  if constexpr (!is_deferred<D>) {
    return as_planned{};
  } else if constexpr (!has_count<decltype(D::n)> && !has_count<decltype(D::second_n)>) {
    return as_planned{};
  } else {
    gpu::require_capacity(detail::derived_cast(exec).second_n, second);
    return length_pair<decltype(D::n), decltype(D::second_n)>{gpu::length_for(exec, first),
                                                              detail::derived_cast(exec).second_n};
  }
}

/// Runs a primitive whose result is one or two positions or counts, which `enqueue(call, length, out)` has a kernel
/// write. An async call sends them to its output. A blocking one waits, and returns `use(first, second)`; for no items
/// it launches nothing, and both are 0.
template <class D, class Enqueue, class Use>
auto compute(const policy<D>& exec, index_t items, Enqueue enqueue, [[maybe_unused]] Use use)
    -> result_t<D, decltype(use(items, items))> {
  if constexpr (is_deferred<D>) {
    call_scope call(exec);
    enqueue(call, gpu::length_for(exec, items), detail::derived_cast(exec).result);
    return {};
  } else {
    if (items == 0) return use(0, 0);
    call_scope call(exec);
    index_t* const results = *call.result<index_t[2]>();
    enqueue(call, items, results);
    call.wait();
    return use(results[0], results[1]);
  }
}

template <class Length, class Output>
__global__ void write_length_kernel(Length n, Output out) {
  if (thread_index() == 0) gpu::write(out, 0, gpu::read_length(n));
}

template <class Length, class Output>
void enqueue_write_length(const call_scope& call, const Length& n, const Output& out) {
  gpu::launch(&write_length_kernel<Length, Output>, call, 1, 0, n, out);
}

/// `compute` for kernels that need a capacity of at least one item. `enqueue` gets no length.
template <class D, class Enqueue, class Use>
auto compute_unless_empty(const policy<D>& exec, index_t items, Enqueue enqueue, [[maybe_unused]] Use use) {
  if constexpr (is_deferred<D>) {
    call_scope call(exec);
    const auto& out = detail::derived_cast(exec).result;
    items > 0 ? enqueue(call, out) : gpu::enqueue_write_length(call, index_t{0}, out);
    return result_t<D, decltype(use(items, items))>{};
  } else {
    return gpu::compute(exec, items, [&](call_scope& call, index_t /*n*/, index_t* out) { enqueue(call, out); }, use);
  }
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
