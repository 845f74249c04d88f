// Ranks a few thousand items by counting, for each, those that come before it.
#pragma once

#include <ramjet/detail/common/key_order.h>
#include <ramjet/detail/cuda/runtime/launch.h>
#include <ramjet/detail/cuda/thread/stable_order.h>
#include <ramjet/detail/cuda/thread/unroll.h>
#include <ramjet/detail/cuda/warp/collectives.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// The order of the unsigned integers to which `number_order` maps numbers.
struct by_bits {};

template <class Order>
struct bits_of {
  using only_reads = void;

  __device__ typename Order::bits operator()(typename Order::key key) const { return Order::rank(key); }
};

/// All ones if `a` is ahead of `b`, and otherwise 0.
template <class T, class Compare>
__device__ unsigned ahead_mask(placed<T>& a, placed<T>& b, Compare& less) {
  if constexpr (std::is_same_v<Compare, by_bits>) {  // the borrow of one long subtraction
    unsigned borrow;
    asm("{ .reg .u64 t; sub.cc.u64 t, %1, %2; subc.cc.u64 t, %3, %4; subc.u32 %0, 0, 0; }"
        : "=r"(borrow)
        : "l"(a.position), "l"(b.position), "l"(std::uint64_t{a.key.value}), "l"(std::uint64_t{b.key.value}));
    return borrow;
  } else {
    return a.is_ahead_of(b, less) ? ~0U : 0U;
  }
}

__device__ inline int warp_sum(int value) {
#if __CUDA_ARCH__ >= 800
  return __reduce_add_sync(all_lanes, value);
#else
  for (int distance = 1; distance < warp_size; distance *= 2) value += __shfl_xor_sync(all_lanes, value, distance);
  return value;
#endif
}

/// How many items a block ranks at once.
inline constexpr int ranked_together = 16;

/// Shared memory for the items that a block ranks at once.
template <class Keys>
using group_memory = uninitialized<placed<value_t<Keys>>>[ranked_together];

/// Ranks one `group` of the `count` items at `position(i)` among them all, and has its first threads call
/// `found(rank, position)`, one for each.
template <class Keys, class Compare, class Position, class Found>
__device__ void rank_group(const Keys& keys, Compare less, int count, index_t group, group_memory<Keys>& own,
                           Position position, Found found) {
  using item = placed<value_t<Keys>>;
  constexpr int held = detail::min(4, lane_items(2 * sizeof(value_t<Keys>)));
  __shared__ int ranks[ranked_together];
  const int first = static_cast<int>(group) * ranked_together, members = detail::min(count - first, ranked_together);
  int in_warp = 0;  // how many of this warp's items are ahead of the lane's member
#pragma unroll 1
  for (int start = 0; start < count; start += held * block_size) {
    const auto nth = [&](int i) { return item::at(keys, position(detail::min(i, count - 1))); };
    item others[held];
#pragma unroll
    for (int row = 0; row < held; ++row) others[row] = nth(start + row * block_size + thread_index());
    if (start == 0) {
      if (thread_index() < members) {
        own[thread_index()].set(nth(first + thread_index()));
        ranks[thread_index()] = 0;
      }
      __syncthreads();
    }
    const unsigned real =
        (1U << detail::clamp(detail::ceil_div(count - start - thread_index(), block_size), 0, held)) - 1;
#pragma unroll(std::is_same_v<Compare, by_bits> ? 4 : 1)
    for (int member = 0; member < members; ++member) {
      item mine = own[member].value;
      unsigned bits = 0;
      gpu::for_range<unroll_for<held, Compare>>(
          0, held, [&](int row) { bits |= gpu::ahead_mask(others[row], mine, less) & 1U << row; });
      const int ahead = gpu::warp_sum(__popc(bits & real));
      if (lane_index() == member) in_warp += ahead;
    }
  }
  if (lane_index() < members) atomicAdd(ranks + lane_index(), in_warp);
  __syncthreads();
  if (thread_index() < members) found(ranks[thread_index()], own[thread_index()].value.position);
}

/// Numbers are compared as unsigned integers, which is quicker.
template <class Keys, class Order, class Position, class Found>
  requires ranks_keys<Order> && (sizeof(typename Order::bits) <= 8)
__device__ void rank_group(const Keys& keys, device_call<Order> /*less*/, int count, index_t group,
                           group_memory<Keys>& own, Position position, Found found) {
  auto bits = detail::map(bits_of<Order>{}, keys);
  gpu::rank_group(bits, by_bits{}, count, group, reinterpret_cast<group_memory<decltype(bits)>&>(own), position, found);
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
