// What the ranges algorithms have in common: the form without a policy, projections, and iterators as results.
// An argument whose default is `use_default` can be left out, or given as `{}`.
#pragma once

#include <ramjet/detail/algorithm/declare.h>
#include <ramjet/detail/diagnostics/check_arguments.h>
#include <ramjet/detail/functional/default_order.h>
#include <ramjet/detail/ranges/output.h>

#include <algorithm>

namespace ramjet::detail {

/// What tells an argument's system: a range's iterator, or else the argument itself.
template <class Argument>
struct locator : std::type_identity<Argument> {};
template <range R>
struct locator<R> : std::type_identity<iterator_t<R>> {};

template <class Argument>
using locator_t = std::decay_t<typename locator<Argument>::type>;

/// How many arguments there are before those at the end that are omitted.
template <class... Arguments>
inline constexpr int given_count = 0;
template <class First, class... Rest>
inline constexpr int given_count<First, Rest...> =
    (omitted<First> && ... && omitted<Rest>) ? 0 : 1 + given_count<Rest...>;

/// The catch-all overload's parameter: it takes any argument by a user-defined conversion, so it is the worst match.
struct anything {
  anything() = default;
  anything(const auto& /*argument*/) {}
};

/// One of the standard's result types.
template <template <class...> class Result, class... Members>
Result<Members...> result_with(const Members&... members) {
  return {members...};
}

/// A position in `R` as an algorithm returns it: `std::ranges::dangling` if `R` is filtered or not a borrowed range.
template <class R, class Position>
auto lend(const Position& position) {
  constexpr bool lasts = borrowed<R> && !filtered<R>;
  return std::conditional_t<lasts, Position, std::ranges::dangling>(position);
}

/// `lend` for the end of the range.
template <class R>
auto lend_end(R& items) {
  return detail::lend<R>(detail::pipeline_of(items).source.last);
}

/// The result of an algorithm that has read all of `items`, and written up to `out`.
template <class R, class Output>
auto read_and_wrote(R& items, const Output& out) {
  return detail::result_with<std::ranges::in_out_result>(detail::lend_end<R>(items), out);
}

/// `project(item)` for each item.
template <class R, class Projection>
auto keys_of(R& items, const Projection& project) {
  return detail::projected(detail::ends_of(items), project);
}

template <class R, class Projection>
using keys_t = decltype(detail::projected(std::declval<iterator_t<R>>(), std::declval<Projection>()));

/// `pred(project(item))`, for an item of `R`.
template <class R, class Predicate, class Projection>
auto item_test(const Predicate& pred, const Projection& project) {
  return detail::compose(detail::as_projection<iterator_t<R>>(project),
                         detail::as_predicate<keys_t<R, Projection>>(pred));
}

/// The opposite of `pred`, for the projection of an item of `R`.
template <class R, class Projection, class Predicate>
auto negated(const Predicate& pred) {
  return detail::as_test<false>(detail::as_predicate<keys_t<R, Projection>>(pred));
}

/// `lend` for a position among `keys_of(items, project)`.
template <class R, class Projection, class Keys>
auto lend_key(const Keys& position) {
  if constexpr (no_projection<Projection>) {
    return detail::lend<R>(position);
  } else {
    return detail::lend<R>(position.source());
  }
}

/// The start of `values`, which must have an item for each key.
template <class Keys, class Values>
iterator_t<Values> values_for(Keys& keys, Values& values) {
  if (detail::size_of(values) < detail::size_of(keys))
    detail::fail<std::invalid_argument>("the second range is shorter than the first");
  return detail::begin_of(values);
}

/// As much of both ranges as the shorter one has.
template <class A, class B>
auto common_length(A& a, B& b) {
  if constexpr (endless<A>) detail::ends_of(b);  // one of them has to end
  const index_t n = detail::min(detail::size_of(a), detail::size_of(b));
  return std::pair(detail::counted_range(detail::begin_of(a), n), detail::counted_range(detail::begin_of(b), n));
}

/// `Default` for the items of `Iterator`. A `tie` gets the transparent one, since the typed one would copy its members.
template <template <class> class Default, class Iterator>
using default_operator = std::conditional_t<tied<item_t<Iterator>>, Default<void>, default_for<Default, Iterator>>;

/// `op`, or by default `Default` for the items of `Iterator`.
template <template <class> class Default, class Iterator, class Op>
auto operator_for(const Iterator& /*items*/, const Op& op) {
  return detail::given_or_else(op, default_operator<Default, Iterator>{});
}

/// `op`, or by default `Default` between the items of `Iterator` and those of `Other`.
template <template <class> class Default, class Other, class Iterator, class Op>
auto operator_between(const Iterator& /*items*/, const Op& op) {
  return detail::given_or_else(op, default_between<Default, Iterator, Other>{});
}

/// `compare`, or by default `Default`, for two items of `R` by way of their projections.
template <template <class> class Default, class R, class Compare, class Projection>
auto relation(const Compare& compare, const Projection& project) {
  using keys = keys_t<R, Projection>;
  return detail::compare_by(detail::given_or_else(compare, default_operator<Default, keys>{}),
                            detail::as_projection<iterator_t<R>>(project));
}

/// The order of `sort`, NaNs included, as a comparison of two items of `R`.
template <class R, class Compare, class Projection>
auto item_order(const Compare& compare, const Projection& project) {
  using keys = keys_t<R, Projection>;
  if constexpr (!no_projection<Projection>) {
    const auto given = detail::given_or_else(compare, default_between<less, keys, keys>{});
    return detail::compare_by(detail::order_for<keys>(given), detail::as_projection<iterator_t<R>>(project));
  } else {
    return detail::relation<less, R>(compare, project);
  }
}

#ifdef RAMJET_CHECKED
/// The iterator that a check looks at for an argument. None without random access: `begin` could consume an item.
template <class Argument>
auto checked_iterator([[maybe_unused]] Argument& argument) {
  if constexpr (filtered<Argument>) {
    return argument.source.first;
  } else if constexpr (!range<Argument>) {
    return argument;
  } else if constexpr (random_access<iterator_t<Argument>>) {
    return detail::begin_of(argument);
  } else {
    return use_default{};
  }
}

template <class D, class... Arguments>
check::call check_ranges(const policy<D>& exec, const char* names, Arguments&... arguments) {
  return {exec, sizeof...(Arguments), names, detail::checked_iterator(arguments)...};
}
#endif

}  // namespace ramjet::detail

// Opens an algorithm's body, and names the call. The arguments after the policy are its ranges and outputs.
#ifdef RAMJET_CHECKED
#define RAMJET_DETAIL_RANGES_CALL(name, exec, ...)  \
  const detail::named_call named("ranges::" #name); \
  detail::require_resized_apart(__VA_ARGS__);       \
  const auto checked_call = detail::check_ranges(exec, #__VA_ARGS__, __VA_ARGS__)
#else
#define RAMJET_DETAIL_RANGES_CALL(name, exec, ...)  \
  const detail::named_call named("ranges::" #name); \
  detail::require_resized_apart(__VA_ARGS__)
#endif

#define RAMJET_DETAIL_CALL_WITH_GIVEN(name)                                                                   \
  constexpr int given = detail::given_count<A, B, C, D, E>;                                                   \
  if constexpr (given == 0) return ranges::name(exec, static_cast<R&&>(items));                               \
  if constexpr (given == 1) return ranges::name(exec, static_cast<R&&>(items), static_cast<A&&>(a));          \
  if constexpr (given == 2) return ranges::name(exec, static_cast<R&&>(items), static_cast<A&&>(a), b);       \
  if constexpr (given == 3) return ranges::name(exec, static_cast<R&&>(items), static_cast<A&&>(a), b, c);    \
  if constexpr (given == 4) return ranges::name(exec, static_cast<R&&>(items), static_cast<A&&>(a), b, c, d); \
  if constexpr (given == 5) return ranges::name(exec, static_cast<R&&>(items), static_cast<A&&>(a), b, c, d, e)

// Follows an algorithm's overloads, and gives them their forms without a policy and with Thrust's. The system comes
// from the first `located` arguments. The parameters are not a pack, which could not take `{}`. The first overload is
// the catch-all that reports a wrong call.
#define RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(name, located)                                                      \
  template <class Never = void>                                                                                  \
  auto name(detail::anything = {}, detail::anything = {}, detail::anything = {}, detail::anything = {},          \
            detail::anything = {}, detail::anything = {}, detail::anything = {}, detail::anything = {}) {        \
    detail::verdict<detail::mistake::no_such_ranges_form, Never>::divert();                                      \
    return detail::hidden_value{};                                                                               \
  }                                                                                                              \
  template <detail::range R, class A = use_default, class B = use_default, class C = use_default,                \
            class D = use_default, class E = use_default>                                                        \
  auto name(R&& items, A&& a = {}, B&& b = {}, C&& c = {}, D&& d = {}, E&& e = {}) {                             \
    using detail::locator_t;                                                                                     \
    const auto& exec =                                                                                           \
        detail::implied_policy<located, locator_t<R>, locator_t<A>, locator_t<B>, locator_t<C>, locator_t<D>>(); \
    RAMJET_DETAIL_CALL_WITH_GIVEN(name);                                                                         \
  }                                                                                                              \
  template <detail::foreign_policy Policy, detail::range R, class A = use_default, class B = use_default,        \
            class C = use_default, class D = use_default, class E = use_default>                                 \
  auto name(const Policy& theirs, R&& items, A&& a = {}, B&& b = {}, C&& c = {}, D&& d = {}, E&& e = {}) {       \
    const auto exec = detail::native(theirs);                                                                    \
    RAMJET_DETAIL_CALL_WITH_GIVEN(name);                                                                         \
  }
