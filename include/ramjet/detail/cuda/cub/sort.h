// Sorts on CUB. A user's comparison stays with our kernels: if it is not a strict weak order, CUB's merge sort could
// lose items.
#pragma once

#include <ramjet/detail/cuda/cub/double_buffer.h>

#include <cub/device/device_merge_sort.cuh>
#include <cub/device/device_radix_sort.cuh>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::by_cub {

template <std::same_as<sort> Job, class Keys, radix_values Values, class Order>
  requires radix_keys<Keys, Order>
bool enqueue_on_cub(Job /*job*/, call_scope& call, const Keys& keys, index_t n, const Values& values,
                    const Order& /*less*/) {
  using radix = CUB_NS_QUALIFIER::DeviceRadixSort;
  by_cub::sort_columns(call, keys, values, 0, n, [&](void* memory, std::size_t& bytes, auto&... sides) {
    constexpr int bits = 8 * sizeof(value_t<Keys>);
    if constexpr (has_values<Values> && Order::descending) {
      return radix::SortPairsDescending(memory, bytes, sides..., n, 0, bits, call.stream());
    } else if constexpr (has_values<Values>) {
      return radix::SortPairs(memory, bytes, sides..., n, 0, bits, call.stream());
    } else if constexpr (Order::descending) {
      return radix::SortKeysDescending(memory, bytes, sides..., n, 0, bits, call.stream());
    } else {
      return radix::SortKeys(memory, bytes, sides..., n, 0, bits, call.stream());
    }
  });
  return true;
}

/// Keys that are tuples of numbers, as those of a zip are.
template <std::same_as<sort> Job, class Keys, radix_values Values, ranks_tuples Order>
  requires(sizeof(value_t<Keys>) <= 32)
bool enqueue_on_cub(Job /*job*/, call_scope& call, const Keys& keys, index_t n, [[maybe_unused]] const Values& values,
                    const Order& less) {
  by_cub::run(call, "cub::DeviceMergeSort", [&](void* memory, std::size_t& bytes) {
    if constexpr (has_values<Values>) {
      return CUB_NS_QUALIFIER::DeviceMergeSort::StableSortPairs(memory, bytes, keys, values, n, less, call.stream());
    } else {
      return CUB_NS_QUALIFIER::DeviceMergeSort::StableSortKeys(memory, bytes, keys, n, less, call.stream());
    }
  });
  return true;
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::by_cub
