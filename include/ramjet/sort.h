#pragma once

#include <ramjet/detail/algorithm/declare.h>
#include <ramjet/detail/algorithm/sorted_copy.h>
#include <ramjet/detail/algorithm/split_at_rank.h>
#include <ramjet/detail/iterator/neighbour_iterator.h>
#include <ramjet/detail/primitive/sort.h>
#include <ramjet/find.h>
#include <ramjet/functional.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {
namespace detail {

/// Whether assigning a `T` to an `Item` stores it anywhere: `Item` must be a reference or a proxy, not a copy.
template <class Item, class T>
inline constexpr bool stores = !std::is_same_v<std::remove_cv_t<Item>, T> && std::is_assignable_v<Item, T>;
template <class... Items, class... Ts>
inline constexpr bool stores<row<Items...>, tuple<Ts...>> = (stores<Items, Ts> && ...);

template <class Iterator>
concept rearrangeable = !has_values<Iterator> || (stores<item_t<Iterator>, value_t<Iterator>> &&
                                                  !detail::is_read_only<Iterator, value_t<Iterator>>());

/// True at an item that belongs before the previous one.
template <class Compare>
struct out_of_order {
  using wraps_functors = out_of_order;
  using visible_result = void;
  Compare less;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class Item>
  RAMJET_HOST_DEVICE bool operator()(Item&& /*first*/) {
    return false;
  }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class Item, class Previous>
  RAMJET_HOST_DEVICE bool operator()(Item&& item, Previous&& previous) {
    return static_cast<bool>(detail::invoke(less, item, previous));
  }
};

inline namespace RAMJET_DETAIL_ABI {

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Keys, class Values, class Compare>
RAMJET_HOST_DEVICE void checked_sort(const policy<D>& exec, Keys first, Keys last, Values values, Compare less) {
  static_assert(random_access<Keys>, "ramjet: sorting needs random-access iterators");
  static_assert(rearrangeable<Keys>, "ramjet: these keys are read-only. Copy them to a vector, and sort that.");
  static_assert(rearrangeable<Values>, "ramjet: these values are read-only. Copy them to a vector, and sort that.");
  if constexpr (random_access<Keys> && rearrangeable<Keys> && rearrangeable<Values>)
    primitive::sort(exec, first, last, values, detail::sort_order<value_t<Keys>>(less));
}

/// `nth_element`, or with `SortsFront` `partial_sort`, which also sorts the items before `nth`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <bool SortsFront, class D, class Keys, class Compare>
RAMJET_HOST_DEVICE void sort_up_to(const policy<D>& exec, Keys first, Keys nth, Keys last, Compare comp) {
  const index_t front = ramjet::distance(first, nth), n = detail::length(first, last);
  if (front < 0 || front > n) detail::fail<std::invalid_argument>("the middle iterator is outside the range");
  if (front == (SortsFront ? 0 : n)) return;
  RAMJET_DETAIL_CHECK(within(exec, n, first));
  if constexpr (random_access<Keys> && rearrangeable<Keys>) {
    const auto less = detail::sort_order<value_t<Keys>>(comp);
    if constexpr (SortsFront) {
      if (detail::sorts_all_for_front<D, std::remove_const_t<decltype(less)>>(front, n) ||
          !detail::try_nth_element(detail::for_early_steps(exec), first, n, front, less))
        nth = last;
    } else {
      if (detail::try_nth_element(exec, first, n, front, less)) return;
      nth = last;
    }
  }
  detail::checked_sort(exec, first, nth, no_values{}, comp);
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace detail

RAMJET_DETAIL_ALGORITHM(sort, 2, no_result)
RAMJET_DETAIL_ALGORITHM(stable_sort, 2, no_result)
RAMJET_DETAIL_ALGORITHM(sort_by_key, 3, no_result)
RAMJET_DETAIL_ALGORITHM(stable_sort_by_key, 3, no_result)
RAMJET_DETAIL_ALGORITHM(argsort, 3, no_result)
RAMJET_DETAIL_ALGORITHM(nth_element, 3, none)
RAMJET_DETAIL_ALGORITHM(partial_sort, 3, none)
RAMJET_DETAIL_ALGORITHM(is_sorted, 2, not_found)
RAMJET_DETAIL_ALGORITHM(is_sorted_until, 2, count)

inline namespace RAMJET_DETAIL_ABI {

/// Sorts [first, last), and keeps equal items in their order. Under `less` and `greater`, the two zeros are equal, and
/// NaNs of either sign are equal to each other and greater than every number.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator, class Compare>
RAMJET_HOST_DEVICE void stable_sort(const detail::policy<D>& exec, Iterator first, Iterator last, Compare comp) {
  const auto call =
      detail::enter<detail::need::orders<Compare, Iterator>>(RAMJET_DETAIL_NAMED(stable_sort, exec, first, last, comp));
  if constexpr (call.is_diverted) {
    call.divert();
  } else {
    detail::checked_sort(exec, first, last, detail::no_values{}, comp);
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator>
RAMJET_HOST_DEVICE void stable_sort(const detail::policy<D>& exec, Iterator first, Iterator last) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(stable_sort, exec, first, last));
  if constexpr (call.is_diverted) {
    call.divert();
  } else {
    ramjet::stable_sort(exec, first, last, detail::default_for<less, Iterator>{});
  }
}

/// `stable_sort`, without its promise about equal items.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator, class Compare>
RAMJET_HOST_DEVICE void sort(const detail::policy<D>& exec, Iterator first, Iterator last, Compare comp) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(sort, exec, first, last, comp));
  if constexpr (call.is_diverted) {
    call.divert();
  } else {
    ramjet::stable_sort(exec, first, last, comp);
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator>
RAMJET_HOST_DEVICE void sort(const detail::policy<D>& exec, Iterator first, Iterator last) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(sort, exec, first, last));
  if constexpr (call.is_diverted) {
    call.divert();
  } else {
    ramjet::sort(exec, first, last, detail::default_for<less, Iterator>{});
  }
}

/// `stable_sort` of the keys [first, last), which moves each value along with its key.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Keys, class Values, class Compare>
RAMJET_HOST_DEVICE void stable_sort_by_key(const detail::policy<D>& exec, Keys first, Keys last, Values values,
                                           Compare comp) {
  const auto call = detail::enter<detail::need::orders<Compare, Keys>, detail::need::iterator<Values>>(
      RAMJET_DETAIL_NAMED(stable_sort_by_key, exec, first, last, values, comp));
  if constexpr (call.is_diverted) {
    call.divert();
  } else {
    RAMJET_DETAIL_CHECK(apart(detail::check::known_length(first, last), values, first, last));
    detail::checked_sort(exec, first, last, values, comp);
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Keys, class Values>
RAMJET_HOST_DEVICE void stable_sort_by_key(const detail::policy<D>& exec, Keys first, Keys last, Values values) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(stable_sort_by_key, exec, first, last, values));
  if constexpr (call.is_diverted) {
    call.divert();
  } else {
    ramjet::stable_sort_by_key(exec, first, last, values, detail::default_for<less, Keys>{});
  }
}

/// `stable_sort_by_key`, without its promise about equal keys.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Keys, class Values, class Compare>
RAMJET_HOST_DEVICE void sort_by_key(const detail::policy<D>& exec, Keys first, Keys last, Values values, Compare comp) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(sort_by_key, exec, first, last, values, comp));
  if constexpr (call.is_diverted) {
    call.divert();
  } else {
    ramjet::stable_sort_by_key(exec, first, last, values, comp);
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Keys, class Values>
RAMJET_HOST_DEVICE void sort_by_key(const detail::policy<D>& exec, Keys first, Keys last, Values values) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(sort_by_key, exec, first, last, values));
  if constexpr (call.is_diverted) {
    call.divert();
  } else {
    ramjet::sort_by_key(exec, first, last, values, detail::default_for<less, Keys>{});
  }
}

/// Writes the positions of the items of [first, last) in the order of `stable_sort`, and leaves the items as they are.
/// Returns the end of the output. Throws `std::length_error` if its type cannot hold every position.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Indices, class Compare>
RAMJET_HOST_DEVICE Indices argsort(const detail::policy<D>& exec, Input first, Input last, Indices indices,
                                   Compare comp) {
  const auto call = detail::enter<detail::need::orders<Compare, Input>, detail::need::output<Indices>>(
      RAMJET_DETAIL_NAMED(argsort, exec, first, last, indices, comp));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    RAMJET_DETAIL_CHECK(apart(detail::check::known_length(first, last), indices, first, last));
    RAMJET_DETAIL_CHECK(as_long(exec, first, last, indices));
    detail::require_visible_values<Input>();
    using position = detail::position_t<Indices>;
    const detail::index_t n = detail::length(first, last);
    detail::require_positions<position>(n);
    if (n == 0) return indices;
    const auto order = detail::sort_order<detail::value_t<Input>>(comp);
    [[maybe_unused]] const detail::index_iterator positions(0);
    if constexpr (detail::on_cuda<D> && !detail::is_deferred<D> &&
                  detail::ranks_keys<std::remove_const_t<decltype(order)>>) {
      if (n <= detail::widest_window)  // one launch
        return detail::primitive::rank(exec, first, n, {0, n}, positions, indices, order);
    }
    if constexpr (detail::sorts_strings<Input, std::remove_const_t<decltype(order)>> && detail::random_access<Input> &&
                  detail::random_access<Indices>) {
      detail::primitive::argsort_strings(exec, first, n, indices, order);
      return ramjet::next(indices, n);
    } else {
      return detail::sorted_copy<position>(exec, first, positions, n, n, discard_iterator<>(), indices, order).second;
    }
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Indices>
RAMJET_HOST_DEVICE Indices argsort(const detail::policy<D>& exec, Input first, Input last, Indices indices) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(argsort, exec, first, last, indices));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::argsort(exec, first, last, indices, detail::default_for<less, Input>{});
  }
}

/// Rearranges [first, last) so that `nth` holds an item that a sort could put there, with none before it that belongs
/// after it, and none after it that belongs before it.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator, class Compare>
RAMJET_HOST_DEVICE void nth_element(const detail::policy<D>& exec, Iterator first, Iterator nth, Iterator last,
                                    Compare comp) {
  const auto call = detail::enter<detail::need::orders<Compare, Iterator>>(
      RAMJET_DETAIL_NAMED(nth_element, exec, first, nth, last, comp));
  if constexpr (call.is_diverted) {
    call.divert();
  } else {
    detail::sort_up_to<false>(exec, first, nth, last, comp);
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator>
RAMJET_HOST_DEVICE void nth_element(const detail::policy<D>& exec, Iterator first, Iterator nth, Iterator last) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(nth_element, exec, first, nth, last));
  if constexpr (call.is_diverted) {
    call.divert();
  } else {
    ramjet::nth_element(exec, first, nth, last, detail::default_for<less, Iterator>{});
  }
}

/// Rearranges [first, last) so that [first, middle) holds what `sort` could put there. The rest are in no fixed order.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator, class Compare>
RAMJET_HOST_DEVICE void partial_sort(const detail::policy<D>& exec, Iterator first, Iterator middle, Iterator last,
                                     Compare comp) {
  const auto call = detail::enter<detail::need::orders<Compare, Iterator>>(
      RAMJET_DETAIL_NAMED(partial_sort, exec, first, middle, last, comp));
  if constexpr (call.is_diverted) {
    call.divert();
  } else {
    detail::sort_up_to<true>(exec, first, middle, last, comp);
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator>
RAMJET_HOST_DEVICE void partial_sort(const detail::policy<D>& exec, Iterator first, Iterator middle, Iterator last) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(partial_sort, exec, first, middle, last));
  if constexpr (call.is_diverted) {
    call.divert();
  } else {
    ramjet::partial_sort(exec, first, middle, last, detail::default_for<less, Iterator>{});
  }
}

/// The first item of [first, last) that belongs before the previous one, or `last`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator, class Compare>
RAMJET_HOST_DEVICE detail::result_t<D, Iterator> is_sorted_until(const detail::policy<D>& exec, Iterator first,
                                                                 Iterator last, Compare comp) {
  const auto call = detail::enter<detail::need::compares<Compare, Iterator>>(
      RAMJET_DETAIL_NAMED(is_sorted_until, exec, first, last, comp));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    auto order = detail::order_for<Iterator>(comp);
    if constexpr (detail::random_access<Iterator>) {
      const auto drops = detail::with_previous(detail::out_of_order<decltype(order)>{order}, first);
      return detail::iterator_at(
          first, ramjet::find_if(exec, drops, drops + detail::length(first, last), detail::truth{}) - drops);
    } else {
      if (first == last) return last;
      Iterator previous = first;
      while (++first != last && !detail::serial::precedes(order, first, previous)) previous = first;
      return first;
    }
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator>
RAMJET_HOST_DEVICE detail::result_t<D, Iterator> is_sorted_until(const detail::policy<D>& exec, Iterator first,
                                                                 Iterator last) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(is_sorted_until, exec, first, last));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::is_sorted_until(exec, first, last, detail::default_for<less, Iterator>{});
  }
}

/// Whether no item of [first, last) belongs before the previous one.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator, class Compare>
RAMJET_HOST_DEVICE detail::result_t<D, bool> is_sorted(const detail::policy<D>& exec, Iterator first, Iterator last,
                                                       Compare comp) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(is_sorted, exec, first, last, comp));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::is_sorted_until(exec, first, last, comp) == last;
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator>
RAMJET_HOST_DEVICE detail::result_t<D, bool> is_sorted(const detail::policy<D>& exec, Iterator first, Iterator last) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(is_sorted, exec, first, last));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::is_sorted(exec, first, last, detail::default_for<less, Iterator>{});
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
