// Warp collectives for any type and any associative operator. Unlike CUB's, they need no default constructor, keep the
// operands in order, and never show the operator a lane that holds no item.
#pragma once

#include <ramjet/detail/base/uninitialized.h>
#include <ramjet/detail/cuda/thread/indices.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// How far to unroll a loop that handles values of type `T`; large ones would only bloat the code.
template <class T>
inline constexpr int unrolled = sizeof(T) <= 32 ? 8 : 1;

template <class T>
inline constexpr int words_in = detail::ceil_div<int>(sizeof(T), 4);

template <class T, class Exchange>
__device__ uninitialized<T> shuffled(const uninitialized<T>& mine, Exchange exchange) {
  std::uint32_t words[words_in<T>] = {};
  memcpy(words, &mine, sizeof(T));
#pragma unroll(sizeof(T) <= 128 ? 32 : 1)
  for (std::uint32_t& word : words) word = exchange(word);
  uninitialized<T> theirs;
  memcpy(static_cast<void*>(&theirs), words, sizeof(T));
  return theirs;
}

template <class T>
__device__ uninitialized<T> shuffle_up(const uninitialized<T>& mine, int distance) {
  return gpu::shuffled(
      mine, [=](std::uint32_t word) { return __shfl_up_sync(all_lanes, word, static_cast<unsigned>(distance)); });
}

template <class T>
__device__ uninitialized<T> shuffle_down(const uninitialized<T>& mine, int distance) {
  return gpu::shuffled(
      mine, [=](std::uint32_t word) { return __shfl_down_sync(all_lanes, word, static_cast<unsigned>(distance)); });
}

template <class T>
__device__ uninitialized<T> shuffle_index(const uninitialized<T>& mine, int lane) {
  return gpu::shuffled(mine, [=](std::uint32_t word) { return __shfl_sync(all_lanes, word, lane); });
}

template <class Op, class T>
__device__ uninitialized<T> combine(Op& op, uninitialized<T> earlier, uninitialized<T> later) {
  return uninitialized<T>::of(op(earlier.value, later.value));
}

/// Lane 0 gets the values of the first `count` lanes, combined in their order or, if `Backwards`, against it.
template <bool Backwards = false, class T, class Op>
__device__ uninitialized<T> warp_reduce(uninitialized<T> value, int count, Op& op) {
#pragma unroll(unrolled<T>)
  for (int distance = 1; distance < warp_size; distance *= 2) {
    const uninitialized<T> other = gpu::shuffle_down(value, distance);
    if (lane_index() + distance < count)
      value = Backwards ? gpu::combine(op, other, value) : gpu::combine(op, value, other);
  }
  return value;
}

/// Each of the first `count` lanes, of at most `Lanes`, gets its value combined with all before it.
template <int Lanes = warp_size, class T, class Op>
__device__ uninitialized<T> warp_scan(uninitialized<T> value, int count, Op& op) {
#pragma unroll(unrolled<T>)
  for (int distance = 1; distance < Lanes; distance *= 2) {
    const uninitialized<T> other = gpu::shuffle_up(value, distance);
    if (lane_index() >= distance && lane_index() < count) value = gpu::combine(op, other, value);
  }
  return value;
}

/// A block's items are shared out twice: the whole batches among its warps, and then the remainder, by rows.
/// Each warp's share is one stretch, and the shares follow each other in the order of the items.
template <class Index>
struct share {
  Index begin, end;
  int warps;  // how many got any

  /// The calling warp's share of the items [first, last), in units of `unit`.
  __device__ share(Index first, Index last, int unit) {
    const Index each = detail::ceil_div<Index>(detail::ceil_div<Index>(last - first, unit), block_warps) * unit;
    begin = detail::min(first + warp_index() * each, last);
    end = detail::min(begin + each, last);
    warps = __popc(__ballot_sync(all_lanes, lane_index() < block_warps && first + lane_index() * each < last));
  }
};

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
