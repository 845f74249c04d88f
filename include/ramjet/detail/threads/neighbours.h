#pragma once

#include <ramjet/detail/iterator/neighbour_iterator.h>

namespace ramjet::detail::threads {

/// Yields the same as `it + 1`. Only the first item has no neighbour, so a loop over this needs no test for that, and
/// can be vectorised.
template <class F, class Source>
auto after_first(const neighbour_iterator<-1, F, Source>& it) {
  return detail::map(it.function(), ramjet::next(it.source()), it.source());
}

}  // namespace ramjet::detail::threads
