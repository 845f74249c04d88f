// A binary search as a functor of the value that is sought.
#pragma once

#include <ramjet/advance.h>
#include <ramjet/detail/base/invoke.h>
#include <ramjet/detail/base/rebuild.h>
#include <ramjet/detail/common/key_order.h>
#include <ramjet/detail/common/merge_path.h>
#include <ramjet/detail/nvcc/visibility.h>
#include <ramjet/distance.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

enum class sought { lower_bound, upper_bound, presence, equal_range };

template <class Position>
struct interval {
  Position begin, end;
};
using position_range = interval<index_t>;

template <>
struct enqueued_for<position_range> : std::type_identity<interval<enqueued>> {};

template <sought What, class Iterator, class Compare>
struct searcher {
  using rebuilt_self = searcher;
  using visible_result = void;
  using result = std::conditional_t<What == sought::presence, bool,
                                    std::conditional_t<What == sought::equal_range, position_range, index_t>>;
  static constexpr sought what = What;
  Iterator first;
  index_t n;
  mutable Compare less;

  template <class Lower>
  auto rebuilt(Lower lower) const {
    return searcher<What, decltype(lower.iterator(first)), decltype(lower.function(less))>{lower.iterator(first), n,
                                                                                           lower.function(less)};
  }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class T>
  RAMJET_HOST_DEVICE result operator()(T&& value) const {
    const index_t position = bound < What == sought::upper_bound > (value);
    if constexpr (What == sought::presence) {
      return position < n && lies_before<true>(detail::deref(ramjet::next(first, position)), value);
    } else if constexpr (What == sought::equal_range) {
      return {position, bound<true>(value)};
    } else {
      return position;
    }
  }

  /// Whether `item` lies before the lower or the `Upper` bound of `value`.
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <bool Upper = What == sought::upper_bound, class Item, class T>
  RAMJET_HOST_DEVICE bool lies_before(Item&& item, T& value) const {
    if constexpr (Upper) {
      return !detail::invoke(less, value, item);
    } else {
      return static_cast<bool>(detail::invoke(less, item, value));
    }
  }

 private:
  template <bool Upper, class T>
  RAMJET_HOST_DEVICE index_t bound(T& value) const {
    // On a GPU, probes at powers of two would crowd a few sets of the cache.
    if constexpr (device_pass && random_access<Iterator>)
      return detail::bisect<index_t>(0, n,
                                     [&](index_t i) { return lies_before<Upper>(detail::deref(first, i), value); });
    if (n == 0) return 0;
    Iterator low = first;
    // How much is left does not depend on the comparisons, so a CPU need not guess them.
    for (index_t left = n; left > 1; left -= left >> 1) {
      const Iterator middle = ramjet::next(low, left >> 1);
      if (lies_before<Upper>(detail::deref(middle), value)) low = middle;
    }
    return ramjet::distance(first, low) + (lies_before<Upper>(detail::deref(low), value) ? 1 : 0);
  }
};

/// A search of [first, last) for items of the iterator type `Needles`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <sought What, class Needles, class Iterator, class Compare>
RAMJET_HOST_DEVICE auto search_for(Iterator first, Iterator last, Compare comp) {
  auto less = detail::order_for<Iterator, Needles>(comp);
  return searcher<What, Iterator, decltype(less)>{first, detail::length(first, last), less};
}

}  // namespace ramjet::detail
RAMJET_DETAIL_END
