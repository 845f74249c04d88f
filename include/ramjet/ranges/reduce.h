// Algorithms that boil a range down to one value. All of them take a filtered view, in one pass.
#pragma once

#include <ramjet/count.h>
#include <ramjet/detail/common/key_order.h>
#include <ramjet/detail/primitive/extrema.h>
#include <ramjet/detail/ranges/accumulator.h>
#include <ramjet/detail/ranges/algorithm.h>
#include <ramjet/logical.h>
#include <ramjet/two_system_copy.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {
namespace detail {

/// Makes an item both the smallest and the largest so far.
template <class T>
struct into_extremes {
  using only_reads = void;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE extremes<T> operator()(const T& item) const { return {item, item}; }
};

/// Of equal items the first wins.
template <goal Goal, class Compare>
struct keep_extreme {
  using rebuilt_self = keep_extreme;
  mutable Compare less;

  template <class Lower>
  auto rebuilt(Lower lower) const {
    return keep_extreme<Goal, decltype(lower.function(less))>{lower.function(less)};
  }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class T>
  RAMJET_HOST_DEVICE T operator()(T& a, T& b) const {
    if constexpr (Goal == goal::both) {
      return {detail::invoke(less, b.smallest, a.smallest) ? b.smallest : a.smallest,
              detail::invoke(less, a.largest, b.largest) ? b.largest : a.largest};
    } else {
      return (Goal == goal::smallest ? detail::invoke(less, b, a) : detail::invoke(less, a, b)) ? b : a;
    }
  }
};

inline namespace RAMJET_DETAIL_ABI {

/// `reduce` over `f(item)` for the items of a pipeline, with an empty result for each that it rejects.
template <class D, class Pipeline, class F, class T, class Op>
T fold(const policy<D>& exec, const Pipeline& items, const F& f, const T& init, const Op& op) {
  const auto [first, last] = detail::projected(items.source, items.then(f));
  return ramjet::reduce(exec, first, last, init, op);
}

template <goal Goal, class D, class R, class Compare, class Projection>
auto extreme_items(const policy<D>& exec, R& range, const Compare& compare, const Projection& project) {
  using input = iterator_t<R>;
  using item = value_t<input>;
  using best = std::conditional_t<Goal == goal::both, extremes<item>, item>;
  detail::require_visible_values<input>();
  auto order = detail::order_for<input>(detail::item_order<R>(compare, project));
  constexpr bool numbers = ranks_keys<decltype(order)>;
  constexpr const char* no_items = "an empty range has no smallest or largest item";

  if constexpr (!numbers && !filtered<R> && multi_pass<input> && std::is_lvalue_reference_v<item_t<input>>) {
    // Records that lie in memory are faster to find by position, and read afterwards.
    const auto [first, last] = detail::keys_of(range, project);
    if (first == last) detail::fail<std::invalid_argument>(no_items);
    detail::wait_for_owners(exec, first);
    const auto found = primitive::extrema(exec, seek<Goal>{}, first, last, detail::operator_for<less>(first, compare));
    const auto read = [&](auto key) { return ramjet::get_iterator_value(exec, detail::lend_key<R&, Projection>(key)); };
    if constexpr (Goal == goal::both) {
      return best{read(found.smallest), read(found.largest)};
    } else {
      return read(Goal == goal::smallest ? found.smallest : found.largest);
    }
  } else {
    using nominate = std::conditional_t<Goal == goal::both, into_extremes<item>, converted<item>>;
    const auto keep = detail::skip_absent<numbers>(keep_extreme<Goal, decltype(order)>{order});
    const auto found =
        detail::fold(exec, detail::pipeline_of(range), detail::compose(nominate{}, into_maybe{}), maybe<best>(), keep);
    if (!found) detail::fail<std::invalid_argument>(no_items);
    return *found;
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace detail

namespace ranges::inline RAMJET_DETAIL_ABI {

/// Combines `init` (by default zero) and the items with `op` (by default `+`), in the type that `op` returns.
/// `op` must be associative, but needs no identity and need not commute.
template <class D, detail::range R, class T = use_default, class Op = use_default, class Projection = use_default>
auto reduce(const detail::policy<D>& exec, R&& range, T init = {}, Op op = {}, Projection proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(reduce, exec, range);
  auto items = detail::pipeline_of(range, proj);
  auto add = detail::given_or_else(op, detail::default_sum<detail::iterator_t<decltype(items)>, T>{});
  [[maybe_unused]] auto start = detail::as_sum<decltype(add), detail::iterator_t<decltype(items)>>(init);
  using sum = decltype(start);
  using input = detail::iterator_t<decltype(items)>;
  if constexpr (detail::widens<decltype(add), input, T> && detail::signed_integer<T> && std::is_unsigned_v<sum>) {
    // C++ would make `init` unsigned, and the sum modular, which nobody asked for.
    return detail::narrowed<sum>(ranges::reduce(exec, range, __int128_t{init}, op, proj)).checked();
  } else if constexpr (!detail::filtered<R>) {
    return ramjet::reduce(exec, items.source.first, items.source.last, start, add);
  } else if constexpr (detail::adds_numbers<decltype(add), sum>) {
    using term = detail::term_t<decltype(add), input, sum>;
    return detail::fold(exec, items, detail::converted<term>{}, start, add);
  } else {
    const auto wrap = detail::compose(detail::converted<sum>{}, detail::into_maybe{});
    return *detail::fold(exec, items, wrap, detail::just<sum>(start),
                         detail::skip_absent<detail::commutes_on_integers<decltype(add), sum>>(add));
  }
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(reduce, 1)

/// The number of items for which `pred` is true.
template <class D, detail::range R, class Predicate, class Projection = use_default>
std::ptrdiff_t count_if(const detail::policy<D>& exec, R&& range, Predicate pred, Projection proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(count_if, exec, range);
  const auto items = detail::pipeline_of(range, proj);
  return ramjet::count_if(exec, items.source.first, items.source.last, items.testing(pred));
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(count_if, 1)

/// The number of items that equal `value`.
template <class D, detail::range R, class T, class Projection = use_default>
std::ptrdiff_t count(const detail::policy<D>& exec, R&& range, const T& value, Projection proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(count, exec, range);
  return ranges::count_if(exec, range, detail::equals(value), proj);
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(count, 1)

/// The number of items. Only the stages up to the last filter run.
template <class D, detail::range R>
std::ptrdiff_t distance([[maybe_unused]] const detail::policy<D>& exec, R&& range) {
  RAMJET_DETAIL_RANGES_CALL(distance, exec, range);
  const auto items = detail::pipeline_of(range);
  if constexpr (detail::filtered<R>) {
    return ramjet::count_if(exec, items.source.first, items.source.last, items.passes);
  } else {
    return detail::size_of(items.source);
  }
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(distance, 1)

/// Whether `pred` is true for some item. It may stop at the first.
template <class D, detail::range R, class Predicate, class Projection = use_default>
bool any_of(const detail::policy<D>& exec, R&& range, Predicate pred, Projection proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(any_of, exec, range);
  const auto items = detail::pipeline_of(range, proj);
  return ramjet::any_of(exec, items.source.first, items.source.last, items.testing(pred));
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(any_of, 1)

/// Whether `pred` is false for every item.
template <class D, detail::range R, class Predicate, class Projection = use_default>
bool none_of(const detail::policy<D>& exec, R&& range, Predicate pred, Projection proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(none_of, exec, range);
  return !ranges::any_of(exec, range, pred, proj);
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(none_of, 1)

/// Whether `pred` is true for every item.
template <class D, detail::range R, class Predicate, class Projection = use_default>
bool all_of(const detail::policy<D>& exec, R&& range, Predicate pred, Projection proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(all_of, exec, range);
  return !ranges::any_of(exec, range, detail::negated<R, Projection>(pred), proj);
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(all_of, 1)

/// Whether some item equals `value`.
template <class D, detail::range R, class T, class Projection = use_default>
bool contains(const detail::policy<D>& exec, R&& range, const T& value, Projection proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(contains, exec, range);
  return ranges::any_of(exec, range, detail::equals(value), proj);
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(contains, 1)

/// The first of the smallest items, though of 0.0 and -0.0 it may be either. Throws `std::invalid_argument` if there
/// are none.
template <class D, detail::range R, class Compare = use_default, class Projection = use_default>
auto min(const detail::policy<D>& exec, R&& range, Compare comp = {}, Projection proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(min, exec, range);
  return detail::extreme_items<detail::goal::smallest>(exec, range, comp, proj);
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(min, 1)

/// The first of the largest items, likewise.
template <class D, detail::range R, class Compare = use_default, class Projection = use_default>
auto max(const detail::policy<D>& exec, R&& range, Compare comp = {}, Projection proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(max, exec, range);
  return detail::extreme_items<detail::goal::largest>(exec, range, comp, proj);
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(max, 1)

/// `min` and `max` in one pass.
template <class D, detail::range R, class Compare = use_default, class Projection = use_default>
auto minmax(const detail::policy<D>& exec, R&& range, Compare comp = {}, Projection proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(minmax, exec, range);
  const auto [smallest, largest] = detail::extreme_items<detail::goal::both>(exec, range, comp, proj);
  return std::ranges::minmax_result<detail::value_t<detail::iterator_t<R>>>{smallest, largest};
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(minmax, 1)

}  // namespace ranges::inline RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
