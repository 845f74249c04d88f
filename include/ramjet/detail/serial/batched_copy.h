#pragma once

#include <ramjet/detail/common/segment_path.h>
#include <ramjet/detail/serial/elementwise.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail::serial {

/// Copies the items [begin, end) of one range.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Sources, class Destinations>
RAMJET_HOST_DEVICE void copy_part(const policy<D>& exec, const Sources& sources, const Destinations& destinations,
                                  index_t range, index_t begin, index_t end) {
  const value_t<Sources> from = detail::deref(sources, range);
  const value_t<Destinations> to = detail::deref(destinations, range);
  serial::copy(exec, ramjet::next(from, begin), ramjet::next(from, end), ramjet::next(to, begin));
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Sources, class Destinations, class Sizes>
RAMJET_HOST_DEVICE void batched_copy(const policy<D>& exec, Sources sources, index_t ranges, Destinations destinations,
                                     Sizes sizes) {
  for (index_t range = 0; range < ranges; ++range) {
    const index_t size = detail::offset_at(sizes, range);
    if (size < 0) detail::fail_negative_size();
    serial::copy_part(exec, sources, destinations, range, 0, size);
  }
}

}  // namespace ramjet::detail::serial
RAMJET_DETAIL_END
