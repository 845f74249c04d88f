// Chooses how to sort on the GPU. The host goes by the types and the length alone, so it never waits.
#pragma once

#include <ramjet/detail/cuda/kernel/radix/sort.h>
#include <ramjet/detail/cuda/kernel/sort/merge_sort.h>
#include <ramjet/detail/cuda/runtime/arena.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// Values that are better moved once, after their positions have been sorted, than in every pass.
template <class Values>
concept wide_values = has_values<Values> && sizeof(value_t<Values>) > tuning::radix_item_bytes;

/// The same for keys, which the comparison then reads where they are.
template <class Keys, class Values>
concept wide_keys = sizeof(value_t<Keys>) >
                    (has_values<Values> ? tuning::moved_key_bytes_with_values : tuning::moved_key_bytes);

template <class Keys, class Compare>
struct keys_at_less {
  Keys keys;
  mutable Compare less;

  __device__ bool operator()(index_t a, index_t b) const { return detail::comes_before(less, keys, a, keys, b); }
};

/// Needs at least one key.
template <class D, class Keys, class Values, class Compare>
void enqueue_sort(const policy<D>& exec, const call_scope& call, Keys keys, index_t n, Values values, Compare less) {
  if constexpr (wide_keys<Keys, Values> || wide_values<Values>) {
    // The room for reordering is taken first, since that may fail, and meanwhile serves as the sort's scratch memory.
    using K = value_t<Keys>;
    using V = value_t<std::conditional_t<has_values<Values>, Values, Keys>>;
    constexpr std::size_t row_bytes =
        detail::max(sizeof(V), sizeof(K) + (wide_keys<Keys, Values> ? 0 : sizeof(index_t) + 1));
    constexpr std::size_t alignment = detail::max(alignof(K), alignof(V));
    using unit = opaque<alignment, alignment>;
    const std::size_t bytes = detail::checked_bytes<char[row_bytes]>(static_cast<std::size_t>(n));
    const scratch<index_t, D> order(exec, n);
    const scratch<unit, D> room(exec, static_cast<index_t>(detail::ceil_div(bytes, sizeof(unit))));
    arena meanwhile(exec, room.data(), bytes);
    gpu::enqueue_elementwise(call, gpu::lower(index_iterator(0)), n, order.data());
    if constexpr (wide_keys<Keys, Values>) {
      const keys_at_less<lowered_t<Keys>, on_device_t<Compare>> by_key{gpu::lower(keys), gpu::on_device(less)};
      gpu::enqueue_merge_sort(meanwhile.borrower(), call, order.data(), n, by_key);
      gpu::enqueue_reorder(call, keys, order.data(), n, room.data());
    } else {
      gpu::enqueue_sort(meanwhile.borrower(), call, keys, n, order.data(), less);
    }
    if constexpr (has_values<Values>) gpu::enqueue_reorder(call, values, order.data(), n, room.data());
  } else {
    const auto rows = gpu::lower(detail::rows_of(keys, values));
    const auto order = gpu::on_device(detail::row_order<Values>(less));
    if constexpr (!radix::takes<Compare>) {
      gpu::enqueue_merge_sort(exec, call, rows, n, order);
    } else if (n <= tile_sort_limit<value_t<std::remove_const_t<decltype(rows)>>>) {
      gpu::enqueue_tile_sort(call, rows, static_cast<int>(n), order);
    } else {
      gpu::enqueue_radix_sort<Compare>(exec, call, keys, n, values);
    }
  }
}

template <class D, class Keys, class Values, class Compare>
void sort(const policy<D>& exec, Keys first, Keys last, Values values, Compare less) {
  const index_t n = detail::length(first, last);
  if (n < 2) return;
  call_scope call(exec);
  if (!gpu::try_cub<D>(by_cub::sort{}, call, gpu::lower(first), n, lowering::iterator(values), less))
    gpu::enqueue_sort(exec, call, first, n, values, less);
  call.finish();
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
