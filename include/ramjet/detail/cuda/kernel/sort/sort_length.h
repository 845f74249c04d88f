// The length of a sort: an integer, or a word of scratch memory. Every kind of `device_length` becomes the latter, so
// that a sort's kernels are compiled once for all of them.
#pragma once

#include <ramjet/detail/cuda/block/length.h>
#include <ramjet/detail/cuda/runtime/launch.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// Its count is from 0 to its capacity, and stays as it is while the sort runs.
using stored_length = device_length<const index_t*>;

template <class Length>
__global__ void store_length_kernel(Length n, index_t* stored) {
  *stored = gpu::read_length(n);
}

/// Calls `then` with `n` as an `index_t` or a `stored_length`, unless there can be no items.
template <class D, class Length, class Then>
void with_sort_length([[maybe_unused]] const policy<D>& exec, [[maybe_unused]] const call_scope& call, const Length& n,
                      Then then) {
  const index_t capacity = gpu::capacity_of(n);
  if (capacity == 0) return;
  if constexpr (on_host<Length> || std::is_same_v<Length, device_length<no_count>>) {
    then(capacity);
  } else {
    const scratch<index_t, D> stored(exec, 1);
    gpu::launch(&store_length_kernel<Length>, call, {1, 1}, 0, n, stored.data());
    then(stored_length{stored.data(), capacity, capacity});
  }
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
