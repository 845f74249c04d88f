// Async calls on ranges. A plain range becomes its iterators, and a filter folds into the algorithm's functor.
#pragma once

#include <ramjet/copy.h>
#include <ramjet/count.h>
#include <ramjet/detail/async/call.h>
#include <ramjet/detail/ranges/accumulator.h>
#include <ramjet/for_each.h>
#include <ramjet/gather.h>
#include <ramjet/iterator/transform_output_iterator.h>
#include <ramjet/logical.h>
#include <ramjet/scatter.h>
#include <ramjet/segmented.h>
#include <ramjet/set_operations.h>

namespace ramjet::detail::inline RAMJET_DETAIL_ABI {

/// The length of these algorithms' input says nothing of how long their other ranges must be.
template <class Algorithm>
concept indexes_freely =
    one_of<Algorithm, declared::gather_algorithm, declared::gather_if_algorithm, declared::scatter_algorithm,
           declared::scatter_if_algorithm, declared::expand_algorithm>;

template <class Algorithm>
concept takes_from_first_only =
    one_of<Algorithm, declared::set_intersection_algorithm, declared::set_intersection_by_key_algorithm,
           declared::set_difference_algorithm, declared::set_difference_by_key_algorithm>;

/// `first` and `last` of a range, which may end on the device.
template <class R>
auto async_ends(R& items) {
  if constexpr (ends_on_device<R>) {
    return std::tuple(items.begin(), items.end());
  } else {
    const auto [first, last] = detail::ends_of(items);
    return std::tuple(first, last);
  }
}

template <class R>
index_t most_items(R& items) {
  if constexpr (ends_on_device<R>) {
    return detail::length(items.begin(), items.end().limit);
  } else {
    return detail::size_of(items);
  }
}

/// An argument after the first range, as the iterator form takes it. A range there must have `needed` items.
template <bool MayBeRange, bool BothEnds, class Argument>
auto unfolded(Argument& argument, [[maybe_unused]] index_t needed) {
  if constexpr (!MayBeRange || !has_ends<Argument>) {
    return std::tuple<std::decay_t<Argument>>(argument);
  } else if constexpr (BothEnds) {
    return detail::async_ends(argument);
  } else {
    if (detail::most_items(argument) < needed)
      detail::fail<std::invalid_argument>(
          "a range is shorter than the call may need. Give it that size, or pass its begin() if it is long enough.");
    return std::tuple(argument.begin());
  }
}

/// How many items a call may read from or write to its argument `I` after the first range.
template <class Algorithm, bool TwoRanges, std::size_t I, class R, class... Rest>
index_t items_needed(R& items, Rest&... rest) {
  const index_t n = detail::most_items(items);
  [[maybe_unused]] const std::tuple<Rest&...> others(rest...);
  if constexpr (indexes_freely<Algorithm>) {
    return 0;
  } else if constexpr (TwoRanges) {
    const index_t m = detail::most_items(std::get<0>(others));
    // By key, the values of each range come before the outputs.
    constexpr std::size_t values = Algorithm::template iterators<> > 5 ? Algorithm::template iterators<> - 6 : 0;
    if constexpr (Algorithm::async == async_form::search) return m;
    if (I <= values) return I == 1 ? n : m;
    return takes_from_first_only<Algorithm> ? n : n + m;
  } else if constexpr (Algorithm::async == async_form::limited) {
    constexpr std::size_t k = std::is_arithmetic_v<std::tuple_element_t<0, std::tuple<Rest...>>> ? 0 : 1;
    return I < k ? n : detail::min(n, static_cast<index_t>(std::get<k>(others)));
  } else {
    return n;
  }
}

/// `last`, which may be an `async::end`, in another range that has `limit` for its end.
template <class Last, class Iterator>
auto end_like([[maybe_unused]] const Last& last, const Iterator& limit) {
  if constexpr (is_device_end<Last>) {
    return last.moved_to(limit);
  } else {
    return limit;
  }
}

template <class D, class Pipeline, class Last, class T, class Op, class Result>
void reduce_filtered(const policy<D>& exec, const Pipeline& items, const Last& end, const T& init, const Op& op,
                     const Result& result) {
  using input = typename Pipeline::unfiltered;
  auto add = detail::given_or_else(op, default_sum<input, T>{});
  auto start = detail::as_sum<decltype(add), input>(init);
  using sum = decltype(start);
  if constexpr (adds_numbers<decltype(add), sum>) {
    const auto [first, last] =
        detail::projected(items.source, items.then(converted<term_t<decltype(add), input, sum>>{}));
    call_async(declared::reduce_algorithm{}, exec, first, detail::end_like(end, last), start, add, result);
  } else {
    const auto [first, last] =
        detail::projected(items.source, items.then(detail::compose(converted<sum>{}, into_maybe{})));
    call_async(declared::reduce_algorithm{}, exec, first, detail::end_like(end, last), detail::just<sum>(start),
               detail::skip_absent<commutes_on_integers<decltype(add), sum>>(add),
               ramjet::make_transform_output_iterator(result, out_of_maybe{}));
  }
}

/// An async call on the items of a pipeline, whose source ends at `last`.
template <class Algorithm, class D, class Pipeline, class Last, class... Rest>
void call_filtered(const policy<D>& exec, const Pipeline& items, const Last& last, Rest&... rest) {
  using namespace declared;
  constexpr std::size_t count = sizeof...(Rest);
  const std::tuple<Rest&...> given(rest...);
  const auto first = items.source.first;
  if constexpr (one_of<Algorithm, copy_algorithm> && count == 2) {
    const auto out = std::get<0>(detail::unfolded<true, false>(std::get<0>(given), detail::size_of(items.source)));
    if constexpr (omitted<decltype(items.finish)>) {
      call_async(copy_if_algorithm{}, exec, first, last, out, items.passes, std::get<1>(given));
    } else {
      call_async(copy_if_algorithm{}, exec, first, last, ramjet::make_transform_output_iterator(out, items.finish),
                 items.passes, std::get<1>(given));
    }
  } else if constexpr (one_of<Algorithm, copy_if_algorithm> && count == 3) {
    const auto kept = detail::with_filter(items, std::get<1>(given));
    detail::call_filtered<copy_algorithm>(exec, kept, detail::end_like(last, kept.source.last), std::get<0>(given),
                                          std::get<2>(given));
  } else if constexpr (one_of<Algorithm, reduce_algorithm> && count == 1) {
    detail::reduce_filtered(exec, items, last, use_default{}, use_default{}, rest...);
  } else if constexpr (one_of<Algorithm, reduce_algorithm> && count == 2) {
    detail::reduce_filtered(exec, items, last, std::get<0>(given), use_default{}, std::get<1>(given));
  } else if constexpr (one_of<Algorithm, reduce_algorithm> && count == 3) {
    detail::reduce_filtered(exec, items, last, rest...);
  } else if constexpr (one_of<Algorithm, count_if_algorithm, any_of_algorithm, none_of_algorithm> && count == 2) {
    call_async(Algorithm{}, exec, first, last, items.testing(std::get<0>(given)), std::get<1>(given));
  } else if constexpr (one_of<Algorithm, count_algorithm> && count == 2) {
    call_async(count_if_algorithm{}, exec, first, last, items.testing(detail::equals(std::get<0>(given))),
               std::get<1>(given));
  } else if constexpr (one_of<Algorithm, all_of_algorithm> && count == 2) {
    call_async(
        none_of_algorithm{}, exec, first, last,
        items.testing(detail::as_test<false>(detail::as_predicate<typename Pipeline::unfiltered>(std::get<0>(given)))),
        std::get<1>(given));
  } else if constexpr (one_of<Algorithm, for_each_algorithm> && count == 1) {
    auto f = detail::invocable(detail::as_functor<typename Pipeline::unfiltered>(std::get<0>(given)));
    auto effect = items.then(for_effect<decltype(f)>{f});
    detail::run_without_result(
        exec, false,
        async_arguments<Algorithm, decltype(items.source.first), Last, decltype(effect)>{{first, last, effect}});
  } else {
    static_assert(
        always_false<Algorithm>,
        "ramjet: of the async calls, only copy, copy_if, reduce, count, count_if, all_of, any_of, none_of and "
        "for_each take a filtered view. Check the arguments, or store the items first with async::copy.");
  }
}

}  // namespace ramjet::detail::inline RAMJET_DETAIL_ABI

namespace ramjet::detail::exposed::inline RAMJET_DETAIL_ABI {

/// `async::name` with a range for its first argument.
template <class Algorithm, class D, class R, class... Rest>
auto call_async_on_range(Algorithm algorithm, const policy<D>& exec, R& items, Rest&... rest) {
  if constexpr (filtered<R>) {
    detail::call_filtered<Algorithm>(exec, items, items.source.last, rest...);
  } else if constexpr (requires { items.at_capacity; }) {
    detail::call_filtered<Algorithm>(exec, items.at_capacity, items.last, rest...);
  } else {
    // The one value of a search may be a range too, such as a string.
    using second = std::tuple_element_t<0, std::tuple<Rest..., int>>;
    constexpr bool second_range = has_ends<second> && !std::is_convertible_v<second&, value_t<iterator_t<R>>>;
    constexpr bool two = second_range && has_two_ranges<Algorithm, sizeof...(Rest) + 3>;
    constexpr std::size_t iterators =
        two && Algorithm::async == async_form::search ? 5 : Algorithm::template iterators<>;
    const auto all = [&]<std::size_t... I>(std::index_sequence<I...>) {
      return std::tuple_cat(detail::async_ends(items), detail::unfolded < (I + (two ? 3 : 2) < iterators),
                            two && I == 0 > (rest, detail::items_needed<Algorithm, two, I>(items, rest...))...);
    }(std::index_sequence_for<Rest...>{});
    return std::apply(
        [&]<class... All>(const All&... each) {
          if constexpr (Algorithm::async != async_form::no_result && !(two && Algorithm::async == async_form::search)) {
            call_async(algorithm, exec, each...);
          } else if constexpr (detail::suit_async_call<D, async_arguments<Algorithm, All...>>()) {
            return detail::run_without_result(exec, false, async_arguments<Algorithm, All...>{{each...}});
          }
        },
        all);
  }
}

}  // namespace ramjet::detail::exposed::inline RAMJET_DETAIL_ABI
