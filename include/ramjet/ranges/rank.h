// Algorithms that find out part of a range's order, or count its items by kind.
#pragma once

#include <ramjet/detail/ranges/algorithm.h>
#include <ramjet/histogram.h>
#include <ramjet/iterator/discard_iterator.h>
#include <ramjet/run_length.h>
#include <ramjet/sort.h>
#include <ramjet/top_k.h>

namespace ramjet {
namespace detail {

/// Turns `no_bin` into the zero that a filter yields for a rejected item, and back.
struct inverted_bin {
  using only_reads = void;
  using visible_result = void;

  template <class Number>
  RAMJET_HOST_DEVICE std::uint64_t operator()(const Number& number) const {
    return ~detail::bin_number(number);
  }
};

}  // namespace detail

namespace ranges::inline RAMJET_DETAIL_ABI {

/// Writes the items' positions in the order of `stable_sort`. Returns the output's end.
template <class D, detail::range R, class Indices, class Compare = use_default, class Projection = use_default>
detail::output_t<Indices> argsort(const detail::policy<D>& exec, R&& range, Indices&& indices, Compare comp = {},
                                  Projection proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(argsort, exec, range, indices);
  const auto [first, last] = detail::keys_of(range, proj);
  return ramjet::argsort(exec, first, last, detail::room_in(indices, range), detail::operator_for<less>(first, comp));
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(argsort, 2)

/// Puts at `nth` an item that a sort could put there, with none on the wrong side of it.
template <class D, detail::range R, class Compare = use_default, class Projection = use_default>
auto nth_element(const detail::policy<D>& exec, R&& range, detail::iterator_t<R> nth, Compare comp = {},
                 Projection proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(nth_element, exec, range);
  const auto [first, last] = detail::ends_of(range);
  ramjet::nth_element(exec, first, nth, last, detail::item_order<R>(comp, proj));
  return detail::lend<R>(last);
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(nth_element, 1)

/// Puts before `middle` what a sort could put there.
template <class D, detail::range R, class Compare = use_default, class Projection = use_default>
auto partial_sort(const detail::policy<D>& exec, R&& range, detail::iterator_t<R> middle, Compare comp = {},
                  Projection proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(partial_sort, exec, range);
  const auto [first, last] = detail::ends_of(range);
  ramjet::partial_sort(exec, first, middle, last, detail::item_order<R>(comp, proj));
  return detail::lend<R>(last);
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(partial_sort, 1)

/// `top_k` of the keys, which also writes the value of each. Returns the ends of both outputs.
template <class D, detail::range Keys, detail::range Values, class KeysOut, class ValuesOut,
          class Compare = use_default>
pair<detail::output_t<KeysOut>, detail::output_t<ValuesOut>> top_k_by_key(const detail::policy<D>& exec, Keys&& keys,
                                                                          Values&& values, std::int64_t k,
                                                                          KeysOut&& keys_out, ValuesOut&& values_out,
                                                                          Compare comp = {}) {
  RAMJET_DETAIL_RANGES_CALL(top_k_by_key, exec, keys, values, keys_out, values_out);
  const auto [first, last] = detail::ends_of(keys);
  const auto along = detail::values_for(keys, values);
  const auto written = detail::clamp<detail::index_t>(k, 0, detail::size_of(keys));
  return ramjet::top_k_by_key(exec, first, last, along, k, detail::room_in(keys_out, written),
                              detail::room_in(values_out, written), detail::operator_for<greater>(first, comp));
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(top_k_by_key, 5)

/// Writes the first `k` items of a stable sort by `comp`, by default `greater`. Returns the output's end.
template <class D, detail::range R, class Output, class Compare = use_default, class Projection = use_default>
detail::output_t<Output> top_k(const detail::policy<D>& exec, R&& range, std::int64_t k, Output&& out,
                               Compare comp = {}, Projection proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(top_k, exec, range, out);
  const auto keys = detail::keys_of(range, proj);
  if constexpr (detail::no_projection<Projection>) {
    const auto to = detail::room_in(out, detail::clamp<detail::index_t>(k, 0, detail::size_of(keys)));
    return ramjet::top_k(exec, keys.first, keys.last, k, to, detail::operator_for<greater>(keys.first, comp));
  } else {
    return ranges::top_k_by_key(exec, keys, range, k, discard_iterator<>(), out, comp).second;
  }
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(top_k, 3)

/// Sets `bins[b]` to the number of items for which `bin_of(item)`, by default the item, is `b`. Items of any other bin
/// are skipped. It takes a filtered view.
template <class D, detail::range R, detail::range Bins, class BinOf = use_default>
void histogram(const detail::policy<D>& exec, R&& range, Bins&& bins, BinOf bin_of = {}) {
  RAMJET_DETAIL_RANGES_CALL(histogram, exec, range, bins);
  const auto items = detail::pipeline_of(range, bin_of);
  const auto [first, last] = detail::ends_of(bins);
  if constexpr (detail::filtered<R>) {
    const auto inverted = detail::projected(items.source, items.then(detail::inverted_bin{}));
    ramjet::histogram(exec, inverted.first, inverted.last, first, last, detail::inverted_bin{});
  } else {
    ramjet::histogram(exec, items.source.first, items.source.last, first, last);
  }
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(histogram, 2)

/// Writes the first item and the length of each run of equal items. Returns the ends of both outputs.
template <class D, detail::range R, class ValuesOut, class CountsOut, class Equal = use_default,
          class Projection = use_default>
pair<detail::output_t<ValuesOut>, detail::output_t<CountsOut>> run_length_encode(const detail::policy<D>& exec,
                                                                                 R&& range, ValuesOut&& values_out,
                                                                                 CountsOut&& counts_out,
                                                                                 Equal equal = {},
                                                                                 Projection proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(run_length_encode, exec, range, values_out, counts_out);
  const auto items = detail::ends_of(range);
  const auto run = [&](auto... to) {
    return ramjet::run_length_encode(exec, items.first, items.last, to..., detail::relation<equal_to, R>(equal, proj));
  };
  return detail::write_at_most(exec, items, run, values_out, counts_out);
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(run_length_encode, 3)

}  // namespace ranges::inline RAMJET_DETAIL_ABI
}  // namespace ramjet
