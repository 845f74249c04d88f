// Threads take even shares of the items, however those are spread over the ranges.
#pragma once

#include <ramjet/detail/serial/batched_copy.h>
#include <ramjet/detail/threads/segmented.h>

namespace ramjet::detail::threads {

template <class D, class Sources, class Destinations, class Sizes>
void batched_copy(const policy<D>& exec, Sources sources, index_t ranges, Destinations destinations, Sizes sizes) {
  const scratch<index_t, D> memory(exec, ranges + 1);
  index_t* const offsets = memory.data();
  offsets[0] = 0;
  threads::scan(exec, inclusive{}, sizes, ramjet::next(sizes, ranges), offsets + 1, index_t{0}, add_lengths{});
  if (offsets[ranges] < 0) detail::fail_negative_size();
  const stretches<index_t*> parts(offsets, ranges);
  parts.for_each(exec, [&](index_t /*piece*/, const path_part& part) {
    parts.for_each_portion(part, [&](index_t range, index_t begin, index_t end) {
      serial::copy_part(exec, sources, destinations, range, begin - offsets[range], end - offsets[range]);
    });
  });
}

}  // namespace ramjet::detail::threads
