#pragma once

#include <ramjet/detail/serial/string_sort.h>
#include <ramjet/distance.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail::serial {

/// Up to so many items get an insertion sort, which needs no scratch memory: that is slow to get and scarce in a
/// kernel.
inline constexpr index_t sorted_in_place = device_pass ? 128 : 32;

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Keys, class Values, class Compare>
RAMJET_HOST_DEVICE void sort(const policy<D>& exec, Keys first, Keys last, Values values, Compare less) {
  const index_t n = detail::length(first, last);
  auto rows = detail::rows_of(first, values);
  auto order = detail::row_order<Values>(less);
  if (n <= sorted_in_place) return serial::insertion_sort(rows, 0, n, order);

  using T = value_t<decltype(rows)>;
  const spare_items<T, D> spare(exec, rows, n);
  if constexpr (!device_pass && radix_sortable<Compare, T>) {
    serial::radix_sort<Compare>(rows, spare.data(), n);
  } else if constexpr (!device_pass && sorts_strings<Keys, Compare>) {
    const scratch<coded_row, D> codes(exec, 2 * n);
    serial::sort_by_strings<Compare>(alone{codes.data(), codes.data() + n, n}, first, rows, spare.data());
  } else {
    serial::merge_sort(rows, spare.data(), n, order);
  }
}

}  // namespace ramjet::detail::serial
RAMJET_DETAIL_END
