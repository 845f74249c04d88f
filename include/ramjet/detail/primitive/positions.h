// On CUDA, items that cannot travel as their bytes stay where they are. A kernel selects, sorts or merges their
// positions instead, and each item is then copied once, by its own assignment.
#pragma once

#include <ramjet/detail/base/byte_copies.h>
#include <ramjet/detail/iterator/map_iterator.h>
#include <ramjet/distance.h>
#include <ramjet/iterator/counting_iterator.h>
#include <ramjet/iterator/transform_output_iterator.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

template <class D, class... Inputs>
concept by_position = on_cuda<D> && !(travels_as_bytes<Inputs> && ...);

template <class Items>
struct item_at {
  using wraps_iterators = item_at;
  Items items;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE decltype(auto) operator()(index_t position) const { return detail::deref(items, position); }
};

/// A position in the second of two ranges.
enum class in_second : index_t {};

template <class A, class B>
struct either_item_at {
  using wraps_iterators = either_item_at;
  A a;
  B b;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE decltype(auto) operator()(index_t position) const { return detail::deref(a, position); }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE decltype(auto) operator()(in_second position) const {
    return detail::deref(b, static_cast<index_t>(position));
  }
};

/// Applies `test` to the items at two positions, or with `Binary` false to one position's item and a stencil entry.
template <class At, class Test, bool Binary = true>
struct test_at {
  using rebuilt_self = test_at;
  At at;
  mutable Test test;

  template <class Lower>
  auto rebuilt(Lower lower) const {
    return test_at<decltype(lower.function(at)), decltype(lower.function(test)), Binary>{lower.function(at),
                                                                                         lower.function(test)};
  }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class Position, class Other>
  RAMJET_HOST_DEVICE bool operator()(Position position, Other&& other) const {
    auto&& item = at(position);
    if constexpr (Binary) {
      auto&& other_item = at(other);
      return detail::holds_for(test, item, other_item);
    } else {
      return detail::invoke(test, item, other);
    }
  }
};

template <class Items, class Compare>
using order_at = test_at<item_at<Items>, Compare>;
template <class Items, class Keep>
using keep_at = test_at<item_at<Items>, Keep, false>;

/// Calls a merge or a set operation with the positions of two ranges, and an output that fetches their items.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Combine, class A, class B, class Output, class Compare>
RAMJET_HOST_DEVICE auto combine_positions(Combine combine, A a, A a_last, B b, B b_last, Output out, Compare less) {
  const either_item_at<A, B> at{a, b};
  const auto second = detail::map(converted<in_second>{}, index_iterator(0));
  return combine(index_iterator(0), index_iterator(detail::length(a, a_last)), second,
                 second + detail::length(b, b_last), ramjet::make_transform_output_iterator(out, at),
                 test_at<either_item_at<A, B>, Compare>{at, less})
      .base();
}

}  // namespace ramjet::detail
RAMJET_DETAIL_END
