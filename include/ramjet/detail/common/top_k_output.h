// Where a segmented top-k leaves its results.
#pragma once

#include <ramjet/detail/iterator/keyed_rows.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

/// `Items` and `Values` are both `no_values` if only positions are wanted.
template <class Items, class Values, class Positions>
struct top_k_output {
  using rebuilt_self = top_k_output;
  static constexpr index_t spare = -1;

  Items items;
  Values values;
  Positions positions;

  template <class Lower>
  auto rebuilt(Lower lower) const {
    return top_k_output<decltype(lower.iterator(items)), decltype(lower.iterator(values)),
                        decltype(lower.iterator(positions))>{lower.iterator(items), lower.iterator(values),
                                                             lower.iterator(positions)};
  }

  /// Gives `place` of the output to the item at `position` in the segment that starts at `begin`, unless it is `spare`.
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE void operator()(index_t place, [[maybe_unused]] index_t begin, index_t position) const {
    detail::assign(detail::deref(positions, place), position);
    if constexpr (has_values<Values>) {
      if (position != spare) detail::assign(detail::deref(values, place), detail::deref(items, begin + position));
    }
  }
};

}  // namespace ramjet::detail
RAMJET_DETAIL_END
