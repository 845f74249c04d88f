// The predicate that partitions around a pivot, whose position stays in the policy's memory: the host never reads it.
#pragma once

#include <ramjet/detail/base/rebuild.h>
#include <ramjet/detail/base/uninitialized.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

/// Whether an item is ahead of the one at `*pivot`, or with `wanted` false whether it is not. An item that ties with
/// the pivot is ahead if its position is below `*ties_end`.
template <class Items, class Compare>
struct ahead_of_pivot {
  using rebuilt_self = ahead_of_pivot;
  using only_reads = void;
  Items items;
  Compare less;
  const index_t *pivot, *ties_end;
  bool wanted;

  template <class Lower>
  auto rebuilt(Lower lower) const {
    return ahead_of_pivot<decltype(lower.iterator(items)), decltype(lower.function(less))>{
        lower.iterator(items), lower.function(less), pivot, ties_end, wanted};
  }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class Item>
  RAMJET_HOST_DEVICE bool operator()(Item&& item, index_t position) {
    auto&& bound = detail::deref(items, *pivot);
    const bool ahead =
        position < *ties_end ? !detail::holds_for(less, bound, item) : detail::holds_for(less, item, bound);
    return ahead == wanted;
  }
};

}  // namespace ramjet::detail
RAMJET_DETAIL_END
