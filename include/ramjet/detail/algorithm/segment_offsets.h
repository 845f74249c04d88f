// What every segmented algorithm asks of its offsets.
#pragma once

#include <ramjet/detail/algorithm/declare.h>
#include <ramjet/detail/primitive/segmented.h>
#include <ramjet/functional.h>
#include <ramjet/iterator/equal_offsets_iterator.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

template <class Iterator>
concept yields_integers = !visible_values<Iterator> || std::is_integral_v<value_t<Iterator>>;

inline namespace RAMJET_DETAIL_ABI {

/// How many segments the offsets describe. `Ranges` are the iterators into which they point.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class... Ranges, class D, class Offsets>
RAMJET_HOST_DEVICE index_t checked_segments([[maybe_unused]] const policy<D>& exec, Offsets first, Offsets last) {
  static_assert(random_access<Offsets> && (random_access<Ranges> && ...),
                "ramjet: segmented algorithms need random-access iterators");
  static_assert(yields_integers<Offsets>, "ramjet: offsets must be integers. Check the order of the arguments.");
  const index_t segments = detail::length(first, last) - 1;
  if (segments <= 0) return 0;
  RAMJET_DETAIL_CHECK(offsets(exec, first, segments));
  return segments;
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet::detail
RAMJET_DETAIL_END
