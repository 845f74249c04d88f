// Merges on CUB. It does not promise stability, and strays out of bounds if an input is not sorted. So it takes only
// `exact` items, and only in a call that can wait to learn that both inputs are sorted.
#pragma once

#include <ramjet/detail/common/key_order.h>
#include <ramjet/detail/common/merge_path.h>
#include <ramjet/detail/cuda/cub/arguments.h>
#include <ramjet/detail/cuda/kernel/find.h>

#include <cub/device/device_merge.cuh>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::by_cub {

template <class Order>
struct comes_after {
  using only_reads = void;

  template <class T>
  __device__ bool operator()(T earlier, T later) const {
    return Order{}(later, earlier);
  }
};

/// Checks both inputs, with one wait.
template <class Order, class T>
bool are_sorted(call_scope& call, const T* a, const T* b, merge_partition<index_t> sizes) {
  const merge_partition<index_t> pairs{detail::max<index_t>(sizes.a - 1, 0), detail::max<index_t>(sizes.b - 1, 0)};
  auto* const in_order = ::new (call.result<merge_partition<index_t>>()) merge_partition<index_t>{0, 0};
  if (pairs.a > 0) gpu::enqueue_find(call, detail::map(comes_after<Order>{}, a, a + 1), pairs.a, &in_order->a);
  if (pairs.b > 0) gpu::enqueue_find(call, detail::map(comes_after<Order>{}, b, b + 1), pairs.b, &in_order->b);
  call.wait();
  return in_order->a == pairs.a && in_order->b == pairs.b;
}

template <std::same_as<merge> Job, exact T, ranks_keys Order, class Output>
bool enqueue_on_cub(Job /*job*/, call_scope& call, const T* a, const T* b, merge_partition<index_t> sizes,
                    const Output& out, const device_call<Order>& /*less*/) {
  if (!call.waits() || sizes.a + sizes.b > INT32_MAX) return false;
  if (!by_cub::are_sorted<Order>(call, a, b, sizes)) return false;
  using compare = std::conditional_t<Order::descending, ::cuda::std::greater<>, ::cuda::std::less<>>;
  by_cub::run(call, "cub::DeviceMerge", [&](void* memory, std::size_t& bytes) {
    return CUB_NS_QUALIFIER::DeviceMerge::MergeKeys(memory, bytes, a, static_cast<int>(sizes.a), b,
                                                    static_cast<int>(sizes.b), by_cub::as_output<T>(out), compare{},
                                                    call.stream());
  });
  return true;
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::by_cub
