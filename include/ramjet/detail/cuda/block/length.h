// A kernel's number of items: an integer, or a `device_length` that the host cannot read.
#pragma once

#include <ramjet/detail/common/device_length.h>
#include <ramjet/detail/cuda/thread/fetch.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

using detail::device_length;
using detail::no_count;

/// The length for which the host plans a launch.
inline index_t capacity_of(index_t n) { return n; }
template <class Count>
index_t capacity_of(const device_length<Count>& n) {
  return n.capacity;
}

template <class Length>
concept on_host = std::is_integral_v<Length>;

/// The length, for one thread.
template <class Length>
__device__ index_t read_length(const Length& n) {
  if constexpr (on_host<Length>) {
    return static_cast<index_t>(n);
  } else if constexpr (std::is_same_v<Length, device_length<no_count>>) {
    return n.capacity;
  } else {
    return n.given(gpu::read(n.count, 0));
  }
}

/// The length, for a whole block. It is read once, since it may lie across the bus, or be replaced by the result.
template <class Length>
__device__ index_t block_length(const Length& n) {
  if constexpr (on_host<Length> || std::is_same_v<Length, device_length<no_count>>) {
    return gpu::read_length(n);
  } else {
    __shared__ index_t length;
    if (thread_index() == 0) length = gpu::read_length(n);
    __syncthreads();
    return length;
  }
}

/// The lengths of two ranges, for a launch that was planned for their capacities.
template <class A, class B>
struct length_pair {
  A first;
  B second;
};

/// In place of a `length_pair`: the host knew both.
struct as_planned {};

template <class Lengths>
concept is_planned = std::is_same_v<std::remove_cv_t<Lengths>, as_planned>;

/// `block_length` of both.
template <class A, class B>
__device__ length_pair<index_t, index_t> block_lengths(const length_pair<A, B>& lengths) {
  __shared__ length_pair<index_t, index_t> both;
  if (thread_index() == 0) both = {gpu::read_length(lengths.first), gpu::read_length(lengths.second)};
  __syncthreads();
  return both;
}

/// Tells the part of a scan by key that looks at the next key where the range really ends.
template <class Iterator>
__device__ void end_at(Iterator& /*it*/, index_t /*n*/) {}
template <class Equal, class Keys>
__device__ void end_at(neighbour_iterator<1, run_boundary<1, Equal>, Keys>& it, index_t n) {
  it = detail::with_next(it.function(), it.source(), n);
}
template <class F, class... Sources>
__device__ void end_at(map_iterator<F, Sources...>& it, index_t n) {
  it.sources().apply([n](Sources&... each) { (gpu::end_at(each, n), ...); });
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
