// Algorithms that overwrite, drop or move about the items of a range.
#pragma once

#include <ramjet/detail/ranges/algorithm.h>
#include <ramjet/fill.h>
#include <ramjet/gather.h>
#include <ramjet/generate.h>
#include <ramjet/partition.h>
#include <ramjet/remove.h>
#include <ramjet/replace.h>
#include <ramjet/reverse.h>
#include <ramjet/scatter.h>
#include <ramjet/shuffle.h>
#include <ramjet/swap.h>
#include <ramjet/unique.h>

namespace ramjet::ranges::inline RAMJET_DETAIL_ABI {

/// Assigns `value` to each item. The range may end in a filter.
template <class D, detail::range R, class T>
auto fill(const detail::policy<D>& exec, R&& range, const T& value) {
  RAMJET_DETAIL_RANGES_CALL(fill, exec, range);
  const auto items = detail::pipeline_of(range);
  if constexpr (!detail::omitted<decltype(items.finish)>) {
    static_assert(detail::always_false<R>, "ramjet: fill cannot follow a filter and then a transform. Use for_each.");
  } else if constexpr (detail::filtered<R>) {
    ramjet::replace_if(exec, items.source.first, items.source.last, items.passes, value);
  } else {
    ramjet::fill(exec, items.source.first, items.source.last, value);
  }
  return detail::lend<R>(items.source.last);
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(fill, 1)

/// Assigns `generator()` to each item, in no fixed order.
template <class D, detail::range R, class Generator>
auto generate(const detail::policy<D>& exec, R&& range, Generator generator) {
  RAMJET_DETAIL_RANGES_CALL(generate, exec, range);
  const auto [first, last] = detail::ends_of(range);
  ramjet::generate(exec, first, last, generator);
  return detail::lend<R>(last);
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(generate, 1)

/// Assigns `value` to each item for which `pred` is true.
template <class D, detail::range R, class Predicate, class T, class Projection = use_default>
auto replace_if(const detail::policy<D>& exec, R&& range, Predicate pred, const T& value, Projection proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(replace_if, exec, range);
  const auto [first, last] = detail::ends_of(range);
  ramjet::replace_if(exec, first, last, detail::item_test<R>(pred, proj), value);
  return detail::lend<R>(last);
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(replace_if, 1)

/// Assigns `value` to each item that equals `old_value`.
template <class D, detail::range R, class Old, class T, class Projection = use_default>
auto replace(const detail::policy<D>& exec, R&& range, const Old& old_value, const T& value, Projection proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(replace, exec, range);
  return ranges::replace_if(exec, static_cast<R&&>(range), detail::equals(old_value), value, proj);
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(replace, 1)

/// Moves the items for which `pred` is false to the front, in their order. Returns what is left over behind them.
template <class D, detail::range R, class Predicate, class Projection = use_default>
auto remove_if(const detail::policy<D>& exec, R&& range, Predicate pred, Projection proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(remove_if, exec, range);
  const auto [first, last] = detail::ends_of(range);
  return detail::lend<R>(subrange(ramjet::remove_if(exec, first, last, detail::item_test<R>(pred, proj)), last));
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(remove_if, 1)

/// `remove_if` of the items that equal `value`.
template <class D, detail::range R, class T, class Projection = use_default>
auto remove(const detail::policy<D>& exec, R&& range, const T& value, Projection proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(remove, exec, range);
  return ranges::remove_if(exec, static_cast<R&&>(range), detail::equals(value), proj);
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(remove, 1)

/// Moves the first item of each run of equal ones to the front. Returns what is left over behind them.
template <class D, detail::range R, class Equal = use_default, class Projection = use_default>
auto unique(const detail::policy<D>& exec, R&& range, Equal equal = {}, Projection proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(unique, exec, range);
  const auto [first, last] = detail::ends_of(range);
  const auto same = detail::relation<equal_to, R>(equal, proj);
  return detail::lend<R>(subrange(ramjet::unique(exec, first, last, same), last));
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(unique, 1)

/// Copies the first item of each run of equal ones.
template <class D, detail::range R, class Output, class Equal = use_default, class Projection = use_default>
auto unique_copy(const detail::policy<D>& exec, R&& range, Output&& out, Equal equal = {}, Projection proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(unique_copy, exec, range, out);
  const auto items = detail::ends_of(range);
  const auto same = detail::relation<equal_to, R>(equal, proj);
  const auto run = [&](auto to) { return ramjet::unique_copy(exec, items.first, items.last, to, same); };
  return detail::read_and_wrote<R>(range, detail::write_at_most(exec, items, run, out));
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(unique_copy, 2)

/// Moves the items for which `pred` is true before the others, both in their order. Returns the others.
template <class D, detail::range R, class Predicate, class Projection = use_default>
auto stable_partition(const detail::policy<D>& exec, R&& range, Predicate pred, Projection proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(stable_partition, exec, range);
  const auto [first, last] = detail::ends_of(range);
  return detail::lend<R>(subrange(ramjet::stable_partition(exec, first, last, detail::item_test<R>(pred, proj)), last));
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(stable_partition, 1)

/// `stable_partition`, without its promise of order.
template <class D, detail::range R, class Predicate, class Projection = use_default>
auto partition(const detail::policy<D>& exec, R&& range, Predicate pred, Projection proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(partition, exec, range);
  return ranges::stable_partition(exec, static_cast<R&&>(range), pred, proj);
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(partition, 1)

/// Copies the items for which `pred` is true to one output, and the others to the other.
template <class D, detail::range R, class True, class False, class Predicate, class Projection = use_default>
auto partition_copy(const detail::policy<D>& exec, R&& range, True&& out_true, False&& out_false, Predicate pred,
                    Projection proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(partition_copy, exec, range, out_true, out_false);
  const auto items = detail::ends_of(range);
  const auto run = [&](auto... to) {
    return ramjet::stable_partition_copy(exec, items.first, items.last, to..., detail::item_test<R>(pred, proj));
  };
  const auto written = detail::write_at_most(exec, items, run, out_true, out_false);
  return detail::result_with<std::ranges::in_out_out_result>(detail::lend<R>(items.last), written.first,
                                                             written.second);
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(partition_copy, 3)

/// Turns the order of the items around.
template <class D, detail::range R>
auto reverse(const detail::policy<D>& exec, R&& range) {
  RAMJET_DETAIL_RANGES_CALL(reverse, exec, range);
  const auto [first, last] = detail::ends_of(range);
  ramjet::reverse(exec, first, last);
  return detail::lend<R>(last);
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(reverse, 1)

/// Copies the items from last to first.
template <class D, detail::range R, class Output>
auto reverse_copy(const detail::policy<D>& exec, R&& range, Output&& out) {
  RAMJET_DETAIL_RANGES_CALL(reverse_copy, exec, range, out);
  const auto [first, last] = detail::ends_of(range);
  return detail::read_and_wrote<R>(range, ramjet::reverse_copy(exec, first, last, detail::room_in(out, range)));
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(reverse_copy, 2)

/// Exchanges the items of two ranges, as far as the shorter one goes.
template <class D, detail::range A, detail::range B>
auto swap_ranges(const detail::policy<D>& exec, A&& a, B&& b) {
  RAMJET_DETAIL_RANGES_CALL(swap_ranges, exec, a, b);
  const auto [from_a, from_b] = detail::common_length(a, b);
  ramjet::swap_ranges(exec, from_a.first, from_a.last, from_b.first);
  return detail::result_with<std::ranges::in_in_result>(detail::lend<A>(from_a.last), detail::lend<B>(from_b.last));
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(swap_ranges, 2)

/// Puts the items in a random order, which is the same on every system.
template <class D, detail::range R, class Engine>
auto shuffle(const detail::policy<D>& exec, R&& range, Engine&& engine) {
  RAMJET_DETAIL_RANGES_CALL(shuffle, exec, range);
  const auto [first, last] = detail::ends_of(range);
  ramjet::shuffle(exec, first, last, engine);
  return detail::lend<R>(last);
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(shuffle, 1)

/// Writes `source[index]` for each of `indices`.
template <class D, detail::range Indices, detail::range Source, class Output>
auto gather(const detail::policy<D>& exec, Indices&& indices, Source&& source, Output&& out) {
  RAMJET_DETAIL_RANGES_CALL(gather, exec, indices, source, out);
  const auto [first, last] = detail::ends_of(indices);
  RAMJET_DETAIL_CHECK(indices_below(exec, first, last, detail::size_of(source)));
  return detail::read_and_wrote<Indices>(
      indices, ramjet::gather(exec, first, last, detail::begin_of(source), detail::room_in(out, indices)));
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(gather, 3)

/// Writes each item to `out[index]`, for its entry in `indices`.
template <class D, detail::range R, detail::range Indices, class Output>
void scatter(const detail::policy<D>& exec, R&& range, Indices&& indices, Output&& out) {
  RAMJET_DETAIL_RANGES_CALL(scatter, exec, range, indices, out);
  const auto [first, last] = detail::ends_of(range);
  const auto places = detail::values_for(range, indices);
  if constexpr (detail::output_range<Output>) {
    RAMJET_DETAIL_CHECK(
        indices_below(exec, places, ramjet::next(places, detail::size_of(range)), detail::size_of(out)));
  }
  ramjet::scatter(exec, first, last, places, detail::start_of(out));
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(scatter, 3)

}  // namespace ramjet::ranges::inline RAMJET_DETAIL_ABI
