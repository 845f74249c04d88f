// Merge-path load balancing for segments, however long or empty (Merrill and Garland, 2016). The path merges the items
// with the segments' ends, one step for each, and every worker gets an equal share of the steps.
#pragma once

#include <ramjet/detail/base/error.h>
#include <ramjet/detail/common/merge_path.h>
#include <ramjet/detail/common/segment_sizes.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Offsets>
RAMJET_HOST_DEVICE index_t offset_at(const Offsets& offsets, index_t segment) {
  return detail::convert<index_t>(detail::deref(offsets, segment));
}

/// Adds up the lengths of segments. After a negative one, or an overflow, every total is negative.
struct add_lengths {
  template <class Length>
  RAMJET_HOST_DEVICE index_t operator()(index_t total, Length length) const {
    const auto more = static_cast<index_t>(length);
    return (total | more) < 0
               ? -1
               : static_cast<index_t>(static_cast<std::uint64_t>(total) + static_cast<std::uint64_t>(more));
  }
};

/// For a range of `batched_copy`.
RAMJET_HOST_DEVICE inline void fail_negative_size() { detail::fail<std::invalid_argument>("a size is negative"); }

RAMJET_HOST_DEVICE inline index_t checked_total(index_t total) {
  if (total < 0) detail::fail<std::invalid_argument>("a count is negative, or their sum overflows");
  return total;
}

/// A point on the path: the next segment to end, and the next item.
struct place {
  index_t segment, item;
};

struct path_part {
  place begin, end;
};

template <class Offsets>
struct segment_path {
  const Offsets& offsets;
  index_t segments, first_item, steps;

  RAMJET_HOST_DEVICE segment_path(const Offsets& all, index_t count)
      : offsets(all), segments(count), first_item(offset(0)), steps(offset(count) - first_item + count) {}

  RAMJET_HOST_DEVICE index_t offset(index_t segment) const { return detail::offset_at(offsets, segment); }
  RAMJET_HOST_DEVICE index_t first_step(index_t segment) const { return offset(segment) - first_item + segment; }

  /// The place after `step` steps. `search` does what `bisect` does.
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class Search>
  RAMJET_HOST_DEVICE place after(index_t step, [[maybe_unused]] Search search) const {
    index_t ended = 0;
    if constexpr (equally_spaced<Offsets>) {
      ended = step < steps ? step / (offsets.length() + 1) : segments;
    } else {
      ended = search(detail::max<index_t>(step - (steps - segments), 0), detail::min(step, segments),
                     [&](index_t segment) { return first_step(segment + 1) <= step; });
    }
    return {ended, first_item + step - ended};
  }
};

}  // namespace ramjet::detail
RAMJET_DETAIL_END
