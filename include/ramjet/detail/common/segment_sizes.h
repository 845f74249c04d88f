// What the host knows of some segments, from which it chooses kernels and takes scratch memory.
#pragma once

#include <ramjet/iterator/equal_offsets_iterator.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

template <class Offsets>
concept equally_spaced = std::is_same_v<Offsets, equal_offsets_iterator>;

/// The segments cover the items [begin, end). By default nothing is known.
struct segment_sizes {
  index_t begin = 0, end = 0, longest = -1;

  RAMJET_HOST_DEVICE static segment_sizes of(const equal_offsets_iterator& offsets, index_t segments) {
    return {offsets[0], offsets[segments], offsets.length()};
  }

  RAMJET_HOST_DEVICE bool known() const { return longest >= 0; }
  RAMJET_HOST_DEVICE index_t items() const { return end - begin; }
};

}  // namespace ramjet::detail
RAMJET_DETAIL_END
