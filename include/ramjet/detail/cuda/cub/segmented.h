// Reductions and sorts of segments on CUB.
#pragma once

#include <ramjet/detail/cuda/cub/double_buffer.h>
#include <ramjet/detail/cuda/kernel/elementwise.h>

#include <cub/device/device_segmented_reduce.cuh>
#include <cub/device/device_segmented_sort.cuh>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::by_cub {

template <std::same_as<segmented_reduce> Job, class Input, class Offsets, class Output, class T, indifferent<T> Op>
  requires visible_values<Input>
bool enqueue_on_cub(Job /*job*/, call_scope& call, const Input& in, const Offsets& offsets, index_t segments,
                    const Output& out, const T& init, const Op& op) {
  if (segments > INT32_MAX) return false;
  const auto bounds = by_cub::as_input<index_t>(offsets);
  by_cub::run(call, "cub::DeviceSegmentedReduce", [&](void* memory, std::size_t& bytes) {
    return CUB_NS_QUALIFIER::DeviceSegmentedReduce::Reduce(
        memory, bytes, by_cub::as_input<T>(in), by_cub::as_output<T>(out), static_cast<int>(segments), bounds,
        bounds + 1, by_cub::as_operator<T>(op), init, call.stream());
  });
  return true;
}

/// CUB needs the number of items on the host, and waits for the stream itself.
template <std::same_as<segmented_sort> Job, class Keys, class Offsets, radix_values Values, class Order>
  requires radix_keys<Keys, Order>
bool enqueue_on_cub(Job /*job*/, call_scope& call, const Keys& keys, const Offsets& offsets, index_t segments,
                    const Values& values, const Order& /*less*/) {
  if (!call.waits() || segments > INT32_MAX) return false;
  const auto bounds = by_cub::as_input<index_t>(offsets);
  index_t* const ends = *call.result<index_t[2]>();
  gpu::enqueue_elementwise(call, bounds, 1, ends);
  gpu::enqueue_elementwise(call, bounds + segments, 1, ends + 1);
  call.wait();
  if (ends[1] <= ends[0] || ends[1] > INT32_MAX) return false;

  using segmented = CUB_NS_QUALIFIER::DeviceSegmentedSort;
  const auto n = static_cast<int>(ends[1]), count = static_cast<int>(segments);
  by_cub::sort_columns(call, keys, values, ends[0], n, [&](void* memory, std::size_t& bytes, auto&... sides) {
    if constexpr (has_values<Values> && Order::descending) {
      return segmented::StableSortPairsDescending(memory, bytes, sides..., n, count, bounds, bounds + 1, call.stream());
    } else if constexpr (has_values<Values>) {
      return segmented::StableSortPairs(memory, bytes, sides..., n, count, bounds, bounds + 1, call.stream());
    } else if constexpr (Order::descending) {
      return segmented::StableSortKeysDescending(memory, bytes, sides..., n, count, bounds, bounds + 1, call.stream());
    } else {
      return segmented::StableSortKeys(memory, bytes, sides..., n, count, bounds, bounds + 1, call.stream());
    }
  });
  return true;
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::by_cub
