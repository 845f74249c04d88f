// A view with a filter in it. It has no iterators; an algorithm folds its stages into the functor that it runs.
#pragma once

#include <ramjet/detail/iterator/map_iterator.h>
#include <ramjet/detail/ranges/fit.h>
#include <ramjet/detail/ranges/maybe.h>
#include <ramjet/ranges/subrange.h>

namespace ramjet::detail {

/// `project(item)` for each item from `first`.
template <class Iterator, class Projection>
auto projected(const Iterator& first, [[maybe_unused]] const Projection& project) {
  if constexpr (no_projection<Projection>) {
    return first;
  } else {
    return detail::map(detail::invocable(detail::as_projection<Iterator>(project)), first);
  }
}

template <class Iterator, class Projection>
auto projected(const ranges::subrange<Iterator>& items, [[maybe_unused]] const Projection& project) {
  if constexpr (no_projection<Projection>) {
    return items;
  } else {
    const auto first = detail::projected(items.first, project);
    return ranges::subrange(first, first.until(items.last));
  }
}

namespace exposed {

/// `finish(item)` for each item of `source` that passes. A plain range is one with both functors omitted.
template <class Iterator, class Test = use_default, class Finish = use_default>
struct pipeline {
  /// Has the type of the items, but does not skip any.
  using unfiltered = decltype(detail::projected(std::declval<Iterator>(), std::declval<Finish>()));

  ranges::subrange<Iterator> source;
  Test passes;
  Finish finish;

  /// `f(finish(item))` where an item passes, and elsewhere an empty result.
  template <class F>
  auto then(const F& f) const {
    return detail::guard(passes, detail::compose(finish, f));
  }

  /// Whether an item passes, and then satisfies `pred`.
  template <class Predicate>
  auto testing(const Predicate& pred) const {
    return then(detail::as_test(detail::as_predicate<unfiltered>(pred)));
  }

  // An algorithm or view that cannot fuse a filter calls these, and gets the compile error.
  unfiltered begin() const {
    static_assert(always_false<Test>,
                  "ramjet: this needs the items' positions, which are unknown after views::filter. Filter later in the "
                  "pipeline, or store the items first with ranges::to.");
    return detail::projected(source.first, finish);
  }
  unfiltered end() const { return detail::projected(source.last, finish); }
};

/// A pipeline whose source ends at an `async::end`.
template <class Pipeline, class End>
struct pipeline_until {
  Pipeline at_capacity;
  End last;

  typename Pipeline::unfiltered begin() const { return at_capacity.begin(); }
  End end() const { return last; }
};

}  // namespace exposed

template <class R>
inline constexpr bool has_filter = false;
template <class Iterator, class Test, class Finish>
inline constexpr bool has_filter<pipeline<Iterator, Test, Finish>> = !omitted<Test>;

template <class R>
concept filtered = has_filter<std::remove_cvref_t<R>>;

template <class Iterator, class Test, class Finish>
pipeline<Iterator, Test, Finish> make_pipeline(const ranges::subrange<Iterator>& source, const Test& passes,
                                               const Finish& finish) {
  return {source, passes, finish};
}

/// Any range as a pipeline, whose items are `project(item)`.
template <class R, class Projection = use_default>
auto pipeline_of(R& items, const Projection& project = {}) {
  if constexpr (!filtered<R>) {
    return detail::make_pipeline(detail::projected(detail::ends_of(items), project), use_default{}, use_default{});
  } else if constexpr (no_projection<Projection>) {
    return items;
  } else {
    return detail::make_pipeline(items.source, items.passes,
                                 detail::compose(items.finish, detail::as_projection<iterator_t<R>>(project)));
  }
}

/// Adds a filter. Any transforms before it move into the source, so that they still run only once.
template <class Iterator, class Test, class Finish, class Predicate>
auto with_filter(const pipeline<Iterator, Test, Finish>& items, const Predicate& pred) {
  if constexpr (omitted<Finish>) {
    return detail::make_pipeline(items.source, items.testing(pred), use_default{});
  } else {
    auto test = detail::as_predicate<typename pipeline<Iterator, Test, Finish>::unfiltered>(pred);
    return detail::make_pipeline(detail::projected(items.source, items.then(into_maybe{})),
                                 detail::guard(truth{}, detail::as_test(detail::compose(out_of_maybe{}, test))),
                                 out_of_maybe{});
  }
}

/// All the items that a range which `ends_on_device` may have.
template <class R>
auto at_capacity(const R& items) {
  if constexpr (requires { items.at_capacity; }) {
    return items.at_capacity;
  } else {
    return ranges::subrange(items.begin(), items.end().limit);
  }
}

/// A view of `at_capacity(items)`, which again ends at `last`, the end of `items`.
template <class View, class End>
auto ending_at(const View& view, const End& last) {
  if constexpr (filtered<View>) {
    const auto end = last.moved_to(view.source.last);
    return pipeline_until<View, std::remove_const_t<decltype(end)>>{view, end};
  } else {
    return ranges::subrange(view.first, last.moved_to(view.last));
  }
}

}  // namespace ramjet::detail

template <class Iterator, class Test, class Finish>
inline constexpr bool std::ranges::enable_borrowed_range<ramjet::detail::pipeline<Iterator, Test, Finish>> = true;
template <class Pipeline, class End>
inline constexpr bool std::ranges::enable_borrowed_range<ramjet::detail::pipeline_until<Pipeline, End>> = true;
