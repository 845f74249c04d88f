// Keys and their values as one range of rows, so that a by-key algorithm can reuse the plain algorithm.
#pragma once

#include <ramjet/detail/functional/by_first.h>
#include <ramjet/iterator/zip_iterator.h>
#include <ramjet/pair.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

/// Replaces the values' iterator in a call that has only keys.
struct no_values {};

template <class Values>
concept has_values = !std::is_same_v<Values, no_values>;

template <class Values>
struct value_or_none : std::type_identity<no_values> {};
template <has_values Values>
struct value_or_none<Values> : std::type_identity<value_t<Values>> {};

template <class Values>
using value_or_none_t = typename value_or_none<Values>::type;

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Keys, class Values>
RAMJET_HOST_DEVICE auto rows_of(Keys keys, [[maybe_unused]] Values values) {
  if constexpr (has_values<Values>) {
    return ramjet::make_zip_iterator(keys, values);
  } else {
    return keys;
  }
}

/// The end of `rows_of(first, values)`. Zips compare only their first iterators, so `values` is advanced only if that
/// takes constant time.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Keys, class Values>
RAMJET_HOST_DEVICE auto rows_end([[maybe_unused]] Keys first, Keys last, Values values) {
  if constexpr (random_access<Keys> && random_access<Values>) ramjet::advance(values, last - first);
  return detail::rows_of(last, values);
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Keys, class Values>
RAMJET_HOST_DEVICE pair<Keys, Values> unzipped(const zip_iterator<tuple<Keys, Values>>& rows) {
  const auto parts = rows.get_iterator_tuple();
  return {get<0>(parts), get<1>(parts)};
}

RAMJET_HOST_DEVICE inline pair<enqueued, enqueued> unzipped(enqueued /*rows*/) { return {}; }

/// `less` for the items of `rows_of(keys, values)`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Values, class Compare>
RAMJET_HOST_DEVICE std::conditional_t<has_values<Values>, by_first<Compare>, Compare> row_order(const Compare& less) {
  if constexpr (has_values<Values>) {
    return {less};
  } else {
    return less;
  }
}

}  // namespace ramjet::detail
RAMJET_DETAIL_END
