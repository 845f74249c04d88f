// Sorting. Keys that a projection computes are radix sorted if they are numbers or tuples of numbers.
#pragma once

#include <ramjet/copy.h>
#include <ramjet/detail/algorithm/early_steps.h>
#include <ramjet/detail/ranges/algorithm.h>
#include <ramjet/iterator/zip_iterator.h>
#include <ramjet/sort.h>

namespace ramjet {
namespace detail {

/// An `item_order` whose projection yields keys that a radix sort can take.
template <class Order>
concept by_radix_keys = ranks_keys<decltype(Order::compare)> || ranks_columns<decltype(Order::compare)>;

/// Scratch memory for keys, with an array for each member of a tuple.
template <class Key, class D>
struct key_columns : scratch<Key, D> {
  using scratch<Key, D>::scratch;
  Key* begin() const { return this->data(); }
};

template <class... Members, class D>
struct key_columns<tuple<Members...>, D> {
  pack<scratch<Members, D>...> arrays;

  key_columns(const policy<D>& exec, index_t n) : arrays{{scratch<Members, D>(exec, n)}...} {}
  auto begin() const {
    return arrays.apply([](const auto&... each) { return ramjet::make_zip_iterator(each.data()...); });
  }
};

template <class A, class B, class D>
struct key_columns<pair<A, B>, D> : key_columns<tuple<A, B>, D> {
  using key_columns<tuple<A, B>, D>::key_columns;
};

}  // namespace detail

namespace ranges::inline RAMJET_DETAIL_ABI {

/// Sorts the items, and keeps equal ones in their order.
template <class D, detail::range R, class Compare = use_default, class Projection = use_default>
auto stable_sort(const detail::policy<D>& exec, R&& range, Compare comp = {}, Projection proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(stable_sort, exec, range);
  const auto [first, last] = detail::ends_of(range);
  auto order = detail::item_order<R>(comp, proj);
  // A sort by key copies its values, which on a CPU may own memory.
  constexpr bool copies =
      detail::on_cuda<D> || std::is_trivially_copy_constructible_v<detail::value_t<detail::iterator_t<R>>>;
  if constexpr (detail::by_radix_keys<decltype(order)> && copies) {
    using key_order = decltype(order.compare);
    const auto keys = detail::keys_of(range, proj);
    const detail::key_columns<typename key_order::key, D> columns(exec, detail::size_of(keys));
    detail::wait_for_owners(exec, keys.first);
    const auto end = ramjet::copy(detail::for_early_steps(exec), keys.first, keys.last, columns.begin());
    if constexpr (detail::ranks_keys<key_order> || detail::ranks_tuples<key_order>) {
      ramjet::stable_sort_by_key(exec, columns.begin(), end, first,
                                 std::conditional_t<key_order::descending, greater<>, less<>>{});
    } else {
      ramjet::stable_sort_by_key(exec, columns.begin(), end, first, comp);
    }
  } else {
    ramjet::stable_sort(exec, first, last, order);
  }
  return detail::lend<R>(last);
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(stable_sort, 1)

/// `stable_sort`, without its promise about equal items.
template <class D, detail::range R, class Compare = use_default, class Projection = use_default>
auto sort(const detail::policy<D>& exec, R&& range, Compare comp = {}, Projection proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(sort, exec, range);
  return ranges::stable_sort(exec, static_cast<R&&>(range), comp, proj);
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(sort, 1)

/// `stable_sort` of the keys, which moves each value along with its key.
template <class D, detail::range Keys, detail::range Values, class Compare = use_default>
void stable_sort_by_key(const detail::policy<D>& exec, Keys&& keys, Values&& values, Compare comp = {}) {
  RAMJET_DETAIL_RANGES_CALL(stable_sort_by_key, exec, keys, values);
  const auto [first, last] = detail::ends_of(keys);
  ramjet::stable_sort_by_key(exec, first, last, detail::values_for(keys, values),
                             detail::operator_for<less>(first, comp));
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(stable_sort_by_key, 2)

/// `stable_sort_by_key`, without its promise about equal keys.
template <class D, detail::range Keys, detail::range Values, class Compare = use_default>
void sort_by_key(const detail::policy<D>& exec, Keys&& keys, Values&& values, Compare comp = {}) {
  RAMJET_DETAIL_RANGES_CALL(sort_by_key, exec, keys, values);
  ranges::stable_sort_by_key(exec, keys, values, comp);
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(sort_by_key, 2)

/// The first item that belongs before the previous one, or the end.
template <class D, detail::range R, class Compare = use_default, class Projection = use_default>
auto is_sorted_until(const detail::policy<D>& exec, R&& range, Compare comp = {}, Projection proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(is_sorted_until, exec, range);
  const auto [first, last] = detail::keys_of(range, proj);
  return detail::lend_key<R, Projection>(
      ramjet::is_sorted_until(exec, first, last, detail::operator_for<less>(first, comp)));
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(is_sorted_until, 1)

/// Whether no item belongs before the previous one.
template <class D, detail::range R, class Compare = use_default, class Projection = use_default>
bool is_sorted(const detail::policy<D>& exec, R&& range, Compare comp = {}, Projection proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(is_sorted, exec, range);
  const auto [first, last] = detail::keys_of(range, proj);
  return ramjet::is_sorted(exec, first, last, detail::operator_for<less>(first, comp));
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(is_sorted, 1)

}  // namespace ranges::inline RAMJET_DETAIL_ABI
}  // namespace ramjet
