// Warp collectives for any type and any associative operator. Unlike CUB's, they need no default constructor, keep the
// operands in order, and never show the operator a lane that holds no item.
#pragma once

#include <ramjet/detail/base/uninitialized.h>
#include <ramjet/detail/cuda/thread/indices.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// How far to unroll a loop that handles values of type `T`; large ones would only bloat the code.
template <class T>
inline constexpr int unrolled = sizeof(T) <= 32 ? 8 : 1;

/// Such a value stays in registers, so the loops over its words are unrolled.
template <class T>
concept fits_registers = sizeof(T) <= 288;

template <class T>
inline constexpr int words_in = detail::ceil_div<int>(sizeof(T), 4);

template <class T, class Exchange>
__device__ uninitialized<T> shuffled(const uninitialized<T>& mine, Exchange exchange) {
  std::uint32_t words[words_in<T>] = {};
  memcpy(words, &mine, sizeof(T));
#pragma unroll(fits_registers<T> ? 72 : 4)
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
__device__ uninitialized<T> shuffle_xor(const uninitialized<T>& mine, int mask) {
  return gpu::shuffled(mine, [=](std::uint32_t word) { return __shfl_xor_sync(all_lanes, word, mask); });
}

template <class T>
__device__ uninitialized<T> shuffle_index(const uninitialized<T>& mine, int lane) {
  return gpu::shuffled(mine, [=](std::uint32_t word) { return __shfl_sync(all_lanes, word, lane); });
}

template <class Op, class T>
__device__ uninitialized<T> combine(Op& op, uninitialized<T> earlier, uninitialized<T> later) {
  return uninitialized<T>::of(op(earlier.value, later.value));
}

/// Lane 0 gets the values of the first `count` lanes, of at most `Lanes`, combined in their order.
template <int Lanes = warp_size, class T, class Op>
__device__ uninitialized<T> warp_reduce(uninitialized<T> value, int count, Op& op) {
  for (int distance = 1; distance < Lanes; distance *= 2) {
    const uninitialized<T> other = gpu::shuffle_down(value, distance);
    if (lane_index() % (2 * distance) == 0 && lane_index() + distance < count) value = gpu::combine(op, value, other);
  }
  return value;
}

/// Each of the first `count` lanes, of at most `Lanes`, gets its value combined with all before it.
template <int Lanes = warp_size, class T, class Op>
__device__ uninitialized<T> warp_scan(uninitialized<T> value, int count, Op& op) {
  for (int distance = 1; distance < Lanes; distance *= 2) {
    const uninitialized<T> other = gpu::shuffle_up(value, distance);
    if (lane_index() >= distance && lane_index() < count) value = gpu::combine(op, other, value);
  }
  return value;
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
