// The keys or the values of a sort on CUB, double-buffered between the user's array and a spare one.
#pragma once

#include <ramjet/detail/common/key_order.h>
#include <ramjet/detail/cuda/cub/arguments.h>
#include <ramjet/detail/iterator/keyed_rows.h>

#include <cub/util_type.cuh>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::by_cub {

/// Keys for which CUB's radix order is ours. Reals are not among them: CUB would put a negative NaN first. It does not
/// know the wide and Unicode characters.
template <class Keys, class Order>
concept radix_keys = simple_array<Keys> && exact<value_t<Keys>> && ranks_keys<Order> &&
                     !one_of<value_t<Keys>, wchar_t, char8_t, char16_t, char32_t>;

template <class Values>
concept radix_values = !has_values<Values> || simple_array<Values>;

template <class Array>
class column {
  using T = value_t<Array>;
  scratch<T, ramjet::cuda::par_t> spare_;

 public:
  CUB_NS_QUALIFIER::DoubleBuffer<T> sides;

  column(const call_scope& call, T* items, index_t n) : spare_(call.exec(), n), sides(items, spare_.data()) {}

  /// Leaves the sorted items [begin, end) in the user's array.
  void copy_home(const call_scope& call, index_t begin, index_t end) const {
    if (sides.selector == 0) return;
    const std::size_t bytes = static_cast<std::size_t>(end - begin) * sizeof(T);
    gpu::check(cudaMemcpyAsync(sides.d_buffers[0] + begin, sides.d_buffers[1] + begin, bytes, cudaMemcpyDefault,
                               call.stream()),
               "cudaMemcpyAsync");
  }
};

/// Sorts the rows [begin, end) by `sort(scratch, bytes, key sides, value sides)`, or without the last if there are no
/// values.
template <class Keys, class Values, class Sort>
void sort_columns(const call_scope& call, Keys keys, [[maybe_unused]] Values values, index_t begin, index_t end,
                  Sort sort) {
  const auto run = [&](auto&&... columns) {
    by_cub::run(call, "CUB's sort",
                [&](void* memory, std::size_t& bytes) { return sort(memory, bytes, columns.sides...); });
    (columns.copy_home(call, begin, end), ...);
  };
  if constexpr (has_values<Values>) {
    run(column<Keys>(call, keys, end), column<Values>(call, values, end));
  } else {
    run(column<Keys>(call, keys, end));
  }
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::by_cub
