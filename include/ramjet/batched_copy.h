#pragma once

#include <ramjet/detail/algorithm/declare.h>
#include <ramjet/detail/primitive/batched_copy.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {
namespace detail::need {

template <class Sources, class Destinations>
struct copies_ranges : copies<value_t<Sources>, value_t<Destinations>> {};

}  // namespace detail::need

RAMJET_DETAIL_ALGORITHM(batched_copy, 4, none)

inline namespace RAMJET_DETAIL_ABI {

/// For each position `i` of [sources_first, sources_last), copies `sizes[i]` items from the iterator `sources_first[i]`
/// to the iterator `destinations[i]`. No destination may overlap another, or a source. A negative size throws
/// `std::invalid_argument`, perhaps after other ranges were copied.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Sources, class Destinations, class Sizes>
RAMJET_HOST_DEVICE void batched_copy(const detail::policy<D>& exec, Sources sources_first, Sources sources_last,
                                     Destinations destinations, Sizes sizes) {
  const auto call = detail::enter<detail::need::iterator<Destinations>, detail::need::indices<Sizes>,
                                  detail::need::copies_ranges<Sources, Destinations>>(
      RAMJET_DETAIL_NAMED(batched_copy, exec, sources_first, sources_last, destinations, sizes));
  if constexpr (call.is_diverted) {
    call.divert();
  } else {
    static_assert(detail::random_access<Sources> && detail::random_access<Destinations> &&
                      detail::random_access<Sizes> && detail::random_access<detail::value_t<Sources>> &&
                      detail::random_access<detail::value_t<Destinations>>,
                  "ramjet: batched_copy needs random-access iterators");
    detail::require_visible_values<Sources>();
    detail::require_visible_values<Destinations>();
    if (const detail::index_t ranges = detail::length(sources_first, sources_last))
      detail::primitive::batched_copy(exec, sources_first, ranges, destinations, sizes);
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
