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

template <class Order, class T>
bool is_sorted(call_scope& call, const T* items, index_t n) {
  if (n < 2) return true;
  auto* const sorted_pairs = call.result<index_t>();
  gpu::enqueue_find(call, detail::map(comes_after<Order>{}, items, items + 1), n - 1, sorted_pairs);
  call.wait();
  return *sorted_pairs == n - 1;
}

template <std::same_as<merge> Job, exact T, ranks_keys Order, class Output>
bool enqueue_on_cub(Job /*job*/, call_scope& call, const T* a, const T* b, merge_partition<index_t> sizes,
                    const Output& out, const device_call<Order>& /*less*/) {
  if (!call.waits() || sizes.a + sizes.b > INT32_MAX) return false;
  if (!by_cub::is_sorted<Order>(call, a, sizes.a) || !by_cub::is_sorted<Order>(call, b, sizes.b)) return false;
  using compare = std::conditional_t<Order::descending, ::cuda::std::greater<>, ::cuda::std::less<>>;
  by_cub::run(call, "cub::DeviceMerge", [&](void* memory, std::size_t& bytes) {
    return ::cub::DeviceMerge::MergeKeys(memory, bytes, a, static_cast<int>(sizes.a), b, static_cast<int>(sizes.b),
                                         by_cub::as_output<T>(out), compare{}, call.stream());
  });
  return true;
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::by_cub
