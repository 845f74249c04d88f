#pragma once

#include <ramjet/detail/common/bins.h>
#include <ramjet/detail/common/counts.h>
#include <ramjet/detail/memory/scratch.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail::serial {

/// An output of integers that can be read back serves as the table of counters.
template <class Counts>
concept counted_in_place = std::is_lvalue_reference_v<item_t<Counts>> && std::is_integral_v<value_t<Counts>>;

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Counts>
RAMJET_HOST_DEVICE void histogram(const policy<D>& exec, Input first, Input last, Counts counts, index_t bins) {
  constexpr check_count<count_limit<Counts>> checked;
  if constexpr (counted_in_place<Counts>) {
    for (index_t bin = 0; bin < bins; ++bin) detail::deref(counts, bin) = 0;
    for (; first != last; ++first) {
      const std::uint64_t bin = detail::bin_number(*first);
      if (bin >= static_cast<std::uint64_t>(bins)) continue;
      auto& count = detail::deref(counts, static_cast<index_t>(bin));
      detail::assign(count, checked(static_cast<index_t>(count) + 1));
    }
  } else {
    const scratch<index_t, D> table(exec, bins);
    serial::histogram(exec, first, last, table.data(), bins);
    for (index_t bin = 0; bin < bins; ++bin) detail::assign(detail::deref(counts, bin), checked(table.data()[bin]));
  }
}

}  // namespace ramjet::detail::serial
RAMJET_DETAIL_END
