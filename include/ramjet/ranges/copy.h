// Algorithms that hand each item on, to a functor or to an output. All that take one range take a filtered view too.
#pragma once

#include <ramjet/copy.h>
#include <ramjet/detail/ranges/algorithm.h>
#include <ramjet/for_each.h>
#include <ramjet/iterator/transform_output_iterator.h>
#include <ramjet/transform.h>

namespace ramjet {
namespace detail::inline RAMJET_DETAIL_ABI {

/// Writes a pipeline's items to `out`. The last transforms run as the kept items are stored.
template <class D, class Iterator, class Test, class Finish, class Output>
Output drain(const policy<D>& exec, const pipeline<Iterator, Test, Finish>& items, Output out) {
  const auto [first, last] = items.source;
  if constexpr (omitted<Test>) {
    return ramjet::copy(exec, first, last, out);
  } else if constexpr (omitted<Finish>) {
    return ramjet::copy_if(exec, first, last, out, items.passes);
  } else {
    return ramjet::copy_if(exec, first, last, ramjet::make_transform_output_iterator(out, items.finish), items.passes)
        .base();
  }
}

/// Calls `use` with a plain range of the items. Those of a filtered view are stored as `T`s first.
template <class T, class D, class R, class Use>
auto with_positions([[maybe_unused]] const policy<D>& exec, R& range, Use use) {
  if constexpr (filtered<R>) {
    temporary<T, D> kept(exec, detail::size_of(range.source));
    const auto out = kept.output();
    kept.hold(detail::drain(exec, range, out) - out);
    return use(ranges::subrange(kept.begin(), kept.end()));
  } else {
    return use(detail::ends_of(range));
  }
}

}  // namespace detail::inline RAMJET_DETAIL_ABI

namespace ranges::inline RAMJET_DETAIL_ABI {

/// Calls `f` on each item, once and in no fixed order.
template <class D, detail::range R, class F, class Projection = use_default>
auto for_each(const detail::policy<D>& exec, R&& range, F f, Projection proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(for_each, exec, range);
  const auto items = detail::pipeline_of(range);
  const detail::for_effect<decltype(detail::invocable(f))> effect{detail::invocable(f)};
  ramjet::for_each(exec, items.source.first, items.source.last, items.then(detail::compose(proj, effect)));
  return detail::result_with<std::ranges::in_fun_result>(detail::lend_end<R>(range), f);
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(for_each, 1)

/// Copies the items to `out`, in their order.
template <class D, detail::range R, class Output>
auto copy(const detail::policy<D>& exec, R&& range, Output out) {
  RAMJET_DETAIL_RANGES_CALL(copy, exec, range, out);
  using input = detail::iterator_t<R>;
  if constexpr (detail::filtered<R> && detail::on_cuda<D> && detail::in_host_container<Output>) {
    using cargo = detail::value_t<std::conditional_t<detail::visible_values<input>, input, Output>>;
    RAMJET_DETAIL_CHECK(current.out_of_reach = {});  // no kernel touches `out`
    const auto bring = [&](auto items) { return ramjet::copy(exec, items.first, items.last, out); };
    return detail::read_and_wrote<R>(range, detail::with_positions<cargo>(exec, range, bring));
  } else {
    return detail::read_and_wrote<R>(range, detail::drain(exec, detail::pipeline_of(range), out));
  }
}

template <detail::foreign_policy Policy, detail::range R, class Output>
auto copy(const Policy& exec, R&& range, Output out) {
  return ranges::copy(detail::native(exec), static_cast<R&&>(range), out);
}

/// Without a policy, the range and the output may be on different systems.
template <detail::range R, class Output>
auto copy(R&& range, Output out) {
  using input = detail::iterator_t<R>;
  if constexpr (std::is_same_v<detail::system_of<input, Output>, detail::mixed_systems>) {
    const detail::named_call named("ranges::copy");
    const auto& from = detail::implied_policy<1, input>();
    const auto cross = [&](auto items) {
      return ramjet::two_system_copy(from, iterator_system_t<Output>{}, items.first, items.last, out);
    };
    using cargo = detail::value_t<std::conditional_t<detail::visible_values<input>, input, Output>>;
    return detail::read_and_wrote<R>(range, detail::with_positions<cargo>(from, range, cross));
  } else {
    return ranges::copy(detail::implied_policy<2, input, Output>(), static_cast<R&&>(range), out);
  }
}

/// Copies the items for which `pred` is true, in their order.
template <class D, detail::range R, class Output, class Predicate, class Projection = use_default>
auto copy_if(const detail::policy<D>& exec, R&& range, Output out, Predicate pred, Projection proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(copy_if, exec, range, out);
  const auto kept = detail::with_filter(detail::pipeline_of(range), detail::compose(proj, pred));
  return detail::read_and_wrote<R>(range, detail::drain(exec, kept, out));
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(copy_if, 2)

/// Copies the items for which `pred` is false, in their order.
template <class D, detail::range R, class Output, class Predicate, class Projection = use_default>
auto remove_copy_if(const detail::policy<D>& exec, R&& range, Output out, Predicate pred, Projection proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(remove_copy_if, exec, range, out);
  return ranges::copy_if(exec, static_cast<R&&>(range), out, detail::as_test<false>(pred), proj);
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(remove_copy_if, 2)

/// Copies the items that do not equal `value`, in their order.
template <class D, detail::range R, class Output, class T, class Projection = use_default>
auto remove_copy(const detail::policy<D>& exec, R&& range, Output out, const T& value, Projection proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(remove_copy, exec, range, out);
  return ranges::remove_copy_if(exec, static_cast<R&&>(range), out, detail::equals(value), proj);
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(remove_copy, 2)

/// Writes `f(item)` for each item.
template <class D, detail::range R, class Output, class F, class Projection = use_default>
  requires(!detail::has_category<F>)
auto transform(const detail::policy<D>& exec, R&& range, Output out, F f, Projection proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(transform, exec, range, out);
  auto items = detail::pipeline_of(range, proj);
  if constexpr (detail::filtered<R>) {
    return detail::read_and_wrote<R>(range, detail::drain(exec, detail::pipeline_of(items, f), out));
  } else {
    return detail::read_and_wrote<R>(
        range, ramjet::transform(exec, items.source.first, items.source.last, out, detail::invocable(f)));
  }
}

/// Writes `f(item of a, item of b)`, as far as the shorter range goes.
template <class D, detail::range A, detail::range B, detail::has_category Output, class F,
          class ProjectionA = use_default, class ProjectionB = use_default>
auto transform(const detail::policy<D>& exec, A&& a, B&& b, Output out, F f, ProjectionA proj_a = {},
               ProjectionB proj_b = {}) {
  RAMJET_DETAIL_RANGES_CALL(transform, exec, a, b, out);
  const auto [from_a, from_b] = detail::common_length(a, b);
  const auto [first, last] = detail::projected(from_a, proj_a);
  out = ramjet::transform(exec, first, last, detail::projected(from_b.first, proj_b), out, detail::invocable(f));
  return detail::result_with<std::ranges::in_in_out_result>(detail::lend<A>(from_a.last), detail::lend<B>(from_b.last),
                                                            out);
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(transform, 3)

}  // namespace ranges::inline RAMJET_DETAIL_ABI
}  // namespace ramjet
