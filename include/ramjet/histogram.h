#pragma once

#include <ramjet/detail/algorithm/declare.h>
#include <ramjet/detail/functional/functors.h>
#include <ramjet/detail/iterator/map_iterator.h>
#include <ramjet/detail/primitive/histogram.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {

RAMJET_DETAIL_ALGORITHM(histogram, 4, none)

inline namespace RAMJET_DETAIL_ABI {

/// Sets `bins_first[b]` to the number of items of [first, last) for which `bin_of(item)` is the integer `b`. Items of
/// any other bin are skipped. `bin_of` is called once per item, in no fixed order. A count that its bin cannot hold
/// throws `std::overflow_error`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Bins, class BinOf>
RAMJET_HOST_DEVICE void histogram(const detail::policy<D>& exec, Input first, Input last, Bins bins_first,
                                  Bins bins_last, BinOf bin_of) {
  const auto call = detail::enter<detail::need::maps<BinOf, Input>, detail::need::output<Bins>>(
      RAMJET_DETAIL_NAMED(histogram, exec, first, last, bins_first, bins_last, bin_of));
  if constexpr (call.is_diverted) {
    call.divert();
  } else {
    RAMJET_DETAIL_CHECK(apart(detail::check::known_length(bins_first, bins_last), bins_first, first, last));
    static_assert(detail::random_access<Bins>, "ramjet: a histogram's bins need random-access iterators");
    const auto chosen_bins = detail::map(bin_of, first);
    detail::primitive::histogram(exec, chosen_bins, chosen_bins.until(last), bins_first,
                                 detail::length(bins_first, bins_last));
  }
}

/// `histogram` of items that are themselves the numbers of their bins.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Bins>
RAMJET_HOST_DEVICE void histogram(const detail::policy<D>& exec, Input first, Input last, Bins bins_first,
                                  Bins bins_last) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(histogram, exec, first, last, bins_first, bins_last));
  if constexpr (call.is_diverted) {
    call.divert();
  } else {
    ramjet::histogram(exec, first, last, bins_first, bins_last, detail::own_bin{});
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
