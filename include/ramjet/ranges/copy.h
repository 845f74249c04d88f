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
output_t<Output> drain(const policy<D>& exec, const pipeline<Iterator, Test, Finish>& items, Output& out) {
  const Iterator first = items.source.first, last = items.source.last;
  if constexpr (omitted<Test>) {
    return ramjet::copy(exec, first, last, detail::room_in(out, items.source));
  } else {
    const auto select = [&](auto to) {
      if constexpr (omitted<Finish>) {
        return ramjet::copy_if(exec, first, last, to, items.passes);
      } else {
        return ramjet::copy_if(exec, first, last, ramjet::make_transform_output_iterator(to, items.finish),
                               items.passes)
            .base();
      }
    };
    return detail::write_at_most(exec, items.source, select, out);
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
  auto fitted = detail::invocable(detail::as_functor<detail::keys_t<R, Projection>>(f));
  const detail::for_effect<decltype(fitted)> effect{fitted};
  ramjet::for_each(exec, items.source.first, items.source.last,
                   items.then(detail::compose(detail::as_projection<detail::iterator_t<R>>(proj), effect)));
  return detail::result_with<std::ranges::in_fun_result>(detail::lend_end<R>(range), f);
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(for_each, 1)

/// Copies the items to `out`, in their order.
template <class D, detail::range R, class Output>
auto copy(const detail::policy<D>& exec, R&& range, Output&& out) {
  RAMJET_DETAIL_RANGES_CALL(copy, exec, range, out);
  using input = detail::iterator_t<R>;
  using output = detail::output_t<Output>;
  if constexpr (detail::filtered<R> && detail::on_cuda<D> && detail::in_host_container<output>) {
    using cargo = detail::value_t<std::conditional_t<detail::visible_values<input>, input, output>>;
    RAMJET_DETAIL_CHECK(current.out_of_reach = {});  // no kernel touches `out`
    const auto bring = [&](auto items) {
      return ramjet::copy(exec, items.first, items.last, detail::room_in(out, items));
    };
    return detail::read_and_wrote<R>(range, detail::with_positions<cargo>(exec, range, bring));
  } else {
    return detail::read_and_wrote<R>(range, detail::drain(exec, detail::pipeline_of(range), out));
  }
}

template <detail::foreign_policy Policy, detail::range R, class Output>
auto copy(const Policy& exec, R&& range, Output&& out) {
  return ranges::copy(detail::native(exec), static_cast<R&&>(range), out);
}

/// Without a policy, the range and the output may be on different systems.
template <detail::range R, class Output>
auto copy(R&& range, Output&& out) {
  using input = detail::iterator_t<R>;
  using output = detail::output_t<Output>;
  if constexpr (std::is_same_v<detail::system_of<input, output>, detail::mixed_systems>) {
    const detail::named_call named("ranges::copy");
    const auto& from = detail::implied_policy<1, input>();
    const auto cross = [&](auto items) {
      return ramjet::two_system_copy(from, iterator_system_t<output>{}, items.first, items.last,
                                     detail::room_in(out, items));
    };
    using cargo = detail::value_t<std::conditional_t<detail::visible_values<input>, input, output>>;
    return detail::read_and_wrote<R>(range, detail::with_positions<cargo>(from, range, cross));
  } else {
    return ranges::copy(detail::implied_policy<2, input, output>(), static_cast<R&&>(range), out);
  }
}

/// Copies the items for which `pred` is true, in their order.
template <class D, detail::range R, class Output, class Predicate, class Projection = use_default>
auto copy_if(const detail::policy<D>& exec, R&& range, Output&& out, Predicate pred, Projection proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(copy_if, exec, range, out);
  const auto kept = detail::with_filter(detail::pipeline_of(range), detail::item_test<R>(pred, proj));
  return detail::read_and_wrote<R>(range, detail::drain(exec, kept, out));
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(copy_if, 2)

/// Copies the items for which `pred` is false, in their order.
template <class D, detail::range R, class Output, class Predicate, class Projection = use_default>
auto remove_copy_if(const detail::policy<D>& exec, R&& range, Output&& out, Predicate pred, Projection proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(remove_copy_if, exec, range, out);
  return ranges::copy_if(exec, static_cast<R&&>(range), out, detail::negated<R, Projection>(pred), proj);
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(remove_copy_if, 2)

/// Copies the items that do not equal `value`, in their order.
template <class D, detail::range R, class Output, class T, class Projection = use_default>
auto remove_copy(const detail::policy<D>& exec, R&& range, Output&& out, const T& value, Projection proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(remove_copy, exec, range, out);
  return ranges::remove_copy_if(exec, static_cast<R&&>(range), out, detail::equals(value), proj);
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(remove_copy, 2)

/// Writes `f(item)` for each item.
template <class D, detail::range R, class Output, class F, class Projection = use_default>
  requires(!detail::output<F>)
auto transform(const detail::policy<D>& exec, R&& range, Output&& out, F f, Projection proj = {}) {
  RAMJET_DETAIL_RANGES_CALL(transform, exec, range, out);
  auto items = detail::pipeline_of(range, proj);
  const auto fitted = detail::as_functor<detail::keys_t<R, Projection>>(f);
  if constexpr (detail::filtered<R>) {
    return detail::read_and_wrote<R>(range, detail::drain(exec, detail::pipeline_of(items, fitted), out));
  } else {
    return detail::read_and_wrote<R>(
        range, ramjet::transform(exec, items.source.first, items.source.last, detail::room_in(out, items.source),
                                 detail::invocable(fitted)));
  }
}

/// Writes `f(item of a, item of b)`, as far as the shorter range goes.
template <class D, detail::range A, detail::range B, detail::output Output, class F, class ProjectionA = use_default,
          class ProjectionB = use_default>
auto transform(const detail::policy<D>& exec, A&& a, B&& b, Output&& out, F f, ProjectionA proj_a = {},
               ProjectionB proj_b = {}) {
  RAMJET_DETAIL_RANGES_CALL(transform, exec, a, b, out);
  const auto [from_a, from_b] = detail::common_length(a, b);
  const auto [first, last] = detail::projected(from_a, proj_a);
  const auto end = ramjet::transform(exec, first, last, detail::projected(from_b.first, proj_b),
                                     detail::room_in(out, from_a), detail::invocable(f));
  return detail::result_with<std::ranges::in_in_out_result>(detail::lend<A>(from_a.last), detail::lend<B>(from_b.last),
                                                            end);
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(transform, 3)

}  // namespace ranges::inline RAMJET_DETAIL_ABI
}  // namespace ramjet
