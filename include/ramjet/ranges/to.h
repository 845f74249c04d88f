// Stores a range's items in a new container.
#pragma once

#include <ramjet/ranges/copy.h>
#include <ramjet/ranges/views.h>

namespace ramjet {
namespace detail {

/// A container that many threads can fill.
template <class Container>
concept fillable = is_contiguous_iterator_v<iterator_t<Container>> && resizable<Container>;

/// An adaptor that calls `make(range, arguments...)`. A policy among the arguments goes before the range.
template <class Make>
auto adaptor_for(Make make) {
  return adaptor{make};
}
template <class Make, class First, class... Rest>
auto adaptor_for(Make make, const First& first, const Rest&... rest) {
  if constexpr (any_policy<First>) {
    return adaptor{[=, exec = detail::derived_cast(first)](auto&& range) { return make(exec, range, rest...); }};
  } else if constexpr (foreign_policy<First>) {
    return detail::adaptor_for(make, detail::native(first), rest...);
  } else {
    return adaptor{[=](auto&& range) { return make(range, first, rest...); }};
  }
}

inline namespace RAMJET_DETAIL_ABI {

/// A container of the items of a plain range, which may be on another system.
template <class Container, class T, class D, class Iterator, class... Arguments>
Container build(const policy<D>& exec, ranges::subrange<Iterator> items, const Arguments&... arguments) {
  if constexpr (fillable<Container>) {
    Container made(arguments...);
    detail::set_size(made, detail::size_of(items));
    ramjet::two_system_copy(exec, iterator_system_t<iterator_t<Container>>{}, items.first, items.last, made.begin());
    return made;
  } else if constexpr (on_cuda<D>) {
    const cpp::tag here;
    temporary<T, cpp::tag> arrived(here, detail::size_of(items));
    const auto out = arrived.output();
    arrived.hold(ramjet::two_system_copy(exec, here, items.first, items.last, out) - out);
    return Container(arrived.begin(), arrived.end(), arguments...);
  } else {
    return Container(items.first, items.last, arguments...);
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace detail

namespace ranges::inline RAMJET_DETAIL_ABI {

/// A `Container` of the items; `arguments`, such as an allocator, go to its constructor.
template <class Container, class D, detail::range R, class... Arguments>
Container to(const detail::policy<D>& exec, R&& range, const Arguments&... arguments) {
  RAMJET_DETAIL_RANGES_CALL(to, exec, range);
  using input = detail::iterator_t<R>;
  using output = detail::iterator_t<Container>;
  static_assert(detail::multi_pass<input>,
                "ramjet: ranges::to needs a range that can be read twice, to learn its size");
  if constexpr (detail::fillable<Container> && detail::on_cuda<D> == detail::on_cuda<iterator_system_t<output>>) {
    Container made(arguments...);
    const auto out = ranges::resized(made);
    detail::drain(exec, detail::pipeline_of(range), out);
    return made;
  } else {
    using item = detail::value_t<std::conditional_t<detail::visible_values<input>, input, output>>;
    return detail::with_positions<item>(
        exec, range, [&](auto items) { return detail::build<Container, item>(exec, items, arguments...); });
  }
}

/// A range that refers to no memory is computed where the container is.
template <class Container, detail::range R, class... Arguments>
Container to(R&& range, const Arguments&... arguments) {
  using input = detail::iterator_t<R>;
  constexpr bool anywhere = std::is_same_v<iterator_system_t<input>, any_system_tag>;
  using located = std::conditional_t<anywhere, detail::iterator_t<Container>, input>;
  return ranges::to<Container>(detail::implied_policy<1, located>(), range, arguments...);
}

/// `to<device_vector>(range)`: the container's value type is the range's.
template <template <class...> class Container, detail::range R, class... Arguments>
auto to(R&& range, const Arguments&... arguments) {
  detail::require_visible_values<detail::iterator_t<R>>();
  return ranges::to<Container<detail::value_t<detail::iterator_t<R>>, Arguments...>>(range, arguments...);
}

template <template <class...> class Container, class D, detail::range R, class... Arguments>
auto to(const detail::policy<D>& exec, R&& range, const Arguments&... arguments) {
  RAMJET_DETAIL_RANGES_CALL(to, exec, range);
  detail::require_visible_values<detail::iterator_t<R>>();
  return ranges::to<Container<detail::value_t<detail::iterator_t<R>>, Arguments...>>(exec, range, arguments...);
}

template <class Container, detail::foreign_policy Policy, detail::range R, class... Arguments>
Container to(const Policy& exec, R&& range, const Arguments&... arguments) {
  return ranges::to<Container>(detail::native(exec), range, arguments...);
}

template <template <class...> class Container, detail::foreign_policy Policy, detail::range R, class... Arguments>
auto to(const Policy& exec, R&& range, const Arguments&... arguments) {
  return ranges::to<Container>(detail::native(exec), range, arguments...);
}

/// `range | to<Container>(policy, arguments...)`; the policy is optional.
template <class Container, class... Arguments>
  requires((!detail::range<Arguments> && ...))
auto to(const Arguments&... arguments) {
  return detail::adaptor_for([](auto&&... all) { return ranges::to<Container>(all...); }, arguments...);
}

template <template <class...> class Container, class... Arguments>
  requires((!detail::range<Arguments> && ...))
auto to(const Arguments&... arguments) {
  return detail::adaptor_for([](auto&&... all) { return ranges::to<Container>(all...); }, arguments...);
}

}  // namespace ranges::inline RAMJET_DETAIL_ABI
}  // namespace ramjet
