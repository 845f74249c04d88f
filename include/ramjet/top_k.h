#pragma once

#include <ramjet/detail/algorithm/declare.h>
#include <ramjet/detail/algorithm/sorted_copy.h>
#include <ramjet/detail/algorithm/split_at_rank.h>
#include <ramjet/functional.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {
namespace detail {

/// `items[i]` for each i of `positions`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Items, class Positions>
RAMJET_HOST_DEVICE auto gathered([[maybe_unused]] Items items, [[maybe_unused]] Positions positions) {
  if constexpr (has_values<Items>) {
    return ramjet::make_permutation_iterator(items, positions);
  } else {
    return no_values{};
  }
}

/// Stores a position, and after it the next one.
struct store_with_next {
  index_t* out;

  RAMJET_HOST_DEVICE void operator()(index_t /*index*/, index_t position) const {
    out[0] = position;
    out[1] = position + 1;
  }
};

inline namespace RAMJET_DETAIL_ABI {

/// Selects the first `k` of `n` items under the policy `early`, and sorts them under `exec`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Value, class Early, class D, class Keys, class Values, class KeysOut, class ValuesOut, class Compare>
RAMJET_HOST_DEVICE pair<KeysOut, ValuesOut> select_and_sort(const policy<Early>& early, const policy<D>& exec,
                                                            Keys keys, Values values, index_t n, index_t k,
                                                            KeysOut keys_out, ValuesOut values_out, Compare less) {
  const scratch<index_t, D> memory(exec, k + 3);
  index_t *const list = memory.data(), *const pivot = list + k, *const ties_end = pivot + 1, *const count = pivot + 2;
  primitive::rank(early, keys, n, window{k - 1, k}, index_iterator(0),
                  ramjet::make_tabulate_output_iterator(store_with_next{pivot}), less);
  const ahead_of_pivot<Keys, Compare> chosen{keys, less, pivot, ties_end, true};
  primitive::find_all(early, detail::map(chosen, keys, index_iterator(0)), n, list_position{list, k, 0}, count);
  const auto positions = detail::map(listed_position{list, count}, index_iterator(0));
  return detail::sorted_copy<Value>(exec, detail::gathered(keys, positions), detail::gathered(values, positions), k, k,
                                    keys_out, values_out, less);
}

/// For a small `k`, ranks the items directly. For a larger one, selects the items ahead of rank `k` and sorts those,
/// unless a sort of the whole range is as quick.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Keys, class Values, class KeysOut, class ValuesOut, class Compare>
RAMJET_HOST_DEVICE pair<KeysOut, ValuesOut> first_k(const policy<D>& exec, Keys keys, Keys last, Values values,
                                                    index_t k, KeysOut keys_out, ValuesOut values_out, Compare comp) {
  static_assert(random_access<Keys>, "ramjet: top_k needs random-access iterators");
  detail::require_visible_values<Keys>();
  detail::require_visible_values<Values>();
  using value = value_or_none_t<Values>;
  if (k < 0) detail::fail<std::invalid_argument>("k is negative");
  const index_t n = detail::length(keys, last);
  k = detail::min(k, n);
  if (k == 0) return {keys_out, values_out};
  RAMJET_DETAIL_CHECK(overlap(false, k, keys_out, n, keys, values));
  RAMJET_DETAIL_CHECK(overlap(false, k, values_out, n, keys, values));
  RAMJET_DETAIL_CHECK(within(exec, n, keys, values));
  RAMJET_DETAIL_CHECK(within(exec, k, keys_out, values_out));
  const auto less = detail::sort_order<value_t<Keys>>(comp);

  if (detail::ranks_top_k<D>(k, n)) {
    const auto end = primitive::rank(exec, keys, n, window{0, k}, detail::rows_of(keys, values),
                                     detail::rows_of(keys_out, values_out), less);
    if constexpr (has_values<Values>) {
      return detail::unzipped(end);
    } else {
      return {end, values_out};
    }
  }
  if constexpr (is_deferred<D>) {  // only this policy has the length
    if (k == n) return detail::sorted_copy<value>(exec, keys, values, n, k, keys_out, values_out, less);
    return detail::select_and_sort<value>(exec, detail::derived_cast(exec).limited_to(k), keys, values, n, k, keys_out,
                                          values_out, less);
  } else {
    if (detail::sorts_all_for_top_k<D>(k, n))
      return detail::sorted_copy<value>(exec, keys, values, n, k, keys_out, values_out, less);
    return detail::select_and_sort<value>(detail::for_early_steps(exec), exec, keys, values, n, k, keys_out, values_out,
                                          less);
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace detail

RAMJET_DETAIL_ALGORITHM(top_k, 4, limited)
RAMJET_DETAIL_ALGORITHM(top_k_by_key, 6, limited)

inline namespace RAMJET_DETAIL_ABI {

/// Writes the first `k` items of a stable sort of [first, last) by `comp`, or all if there are fewer, and leaves the
/// input as it is. Returns the end of the output, which may not overlap the input.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Output, class Compare>
RAMJET_HOST_DEVICE Output top_k(const detail::policy<D>& exec, Input first, Input last, std::int64_t k, Output out,
                                Compare comp) {
  const auto call = detail::enter<detail::need::orders<Compare, Input>, detail::need::copies<Input, Output>>(
      RAMJET_DETAIL_NAMED(top_k, exec, first, last, k, out, comp));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return detail::first_k(exec, first, last, detail::no_values{}, k, out, detail::no_values{}, comp).first;
  }
}

/// The `k` greatest items, greatest first.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Output>
RAMJET_HOST_DEVICE Output top_k(const detail::policy<D>& exec, Input first, Input last, std::int64_t k, Output out) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(top_k, exec, first, last, k, out));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::top_k(exec, first, last, k, out, detail::default_for<greater, Input>{});
  }
}

/// `top_k` of the keys [first, last), which also writes the value of each. Returns the ends of both outputs.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Keys, class Values, class KeysOut, class ValuesOut, class Compare>
RAMJET_HOST_DEVICE pair<KeysOut, ValuesOut> top_k_by_key(const detail::policy<D>& exec, Keys first, Keys last,
                                                         Values values, std::int64_t k, KeysOut keys_out,
                                                         ValuesOut values_out, Compare comp) {
  const auto call = detail::enter<detail::need::orders<Compare, Keys>, detail::need::copies<Keys, KeysOut>,
                                  detail::need::copies<Values, ValuesOut>>(
      RAMJET_DETAIL_NAMED(top_k_by_key, exec, first, last, values, k, keys_out, values_out, comp));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return detail::first_k(exec, first, last, values, k, keys_out, values_out, comp);
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Keys, class Values, class KeysOut, class ValuesOut>
RAMJET_HOST_DEVICE pair<KeysOut, ValuesOut> top_k_by_key(const detail::policy<D>& exec, Keys first, Keys last,
                                                         Values values, std::int64_t k, KeysOut keys_out,
                                                         ValuesOut values_out) {
  const auto call =
      detail::enter(RAMJET_DETAIL_NAMED(top_k_by_key, exec, first, last, values, k, keys_out, values_out));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::top_k_by_key(exec, first, last, values, k, keys_out, values_out,
                                detail::default_for<greater, Keys>{});
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
