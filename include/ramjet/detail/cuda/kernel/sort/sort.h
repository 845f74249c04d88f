// Chooses how to sort on the GPU. The host goes by the types and the length alone, so it never waits.
#pragma once

#include <ramjet/detail/cuda/kernel/radix/sort.h>
#include <ramjet/detail/cuda/kernel/sort/merge_sort.h>
#include <ramjet/detail/cuda/runtime/arena.h>
#include <ramjet/iterator/counting_iterator.h>
#include <ramjet/iterator/permutation_iterator.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// Values that are better moved once, after their positions have been sorted, than in every pass.
template <class Values>
concept wide_values = has_values<Values> && sizeof(value_t<Values>) > tuning::radix_item_bytes;

/// Needs at least one key.
template <class D, class Keys, class Values, class Compare>
void enqueue_sort(const policy<D>& exec, const call_scope& call, Keys keys, index_t n, Values values, Compare less) {
  if constexpr (wide_values<Values>) {
    using T = value_t<Values>;
    const scratch<index_t, D> order(exec, n);
    constexpr auto value_size = index_t{sizeof(T)}, sorting_size = index_t{sizeof(value_t<Keys>) + sizeof(index_t) + 1};
    const index_t room = n + n / value_size * detail::max<index_t>(sorting_size - value_size, 0);
    const scratch<bytes_of<T>, D> sorted(exec, room);  // before the keys move, since it may fail
    arena meanwhile(exec, sorted.data(), static_cast<std::size_t>(room) * sizeof(T));
    gpu::enqueue_elementwise(call, gpu::lower(index_iterator(0)), n, order.data());
    gpu::enqueue_sort(meanwhile.borrower(), call, keys, n, order.data(), less);
    gpu::enqueue_pack(call, gpu::lower(ramjet::make_permutation_iterator(values, order.data())), n, sorted.data());
    gpu::enqueue_unpack(call, sorted.data(), n, gpu::lower(values));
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
