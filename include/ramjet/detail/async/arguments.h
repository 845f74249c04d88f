// The arguments of a call in which a range may end at an `async::end`.
#pragma once

#include <ramjet/async/end.h>
#include <ramjet/detail/common/device_length.h>
#include <ramjet/detail/iterator/map_iterator.h>
#include <ramjet/distance.h>
#include <ramjet/iterator/counting_iterator.h>

#include <tuple>

namespace ramjet::detail::inline RAMJET_DETAIL_ABI {

template <class First, class Last>
device_length<no_count> length_until(const First& first, const Last& last) {
  static_assert(multi_pass<First> || std::forward_iterator<First>,
                "ramjet: an async call needs a range that can be read twice, to learn its size");
  return {{}, detail::length<First>(first, last)};
}
template <class First, class Iterator, class Count>
device_length<Count> length_until(const First& first, const device_end<Iterator, Count>& last) {
  return {last.count, detail::length<First>(first, last.limit), last.capacity};
}

/// The sum of two lengths, from their counts.
struct sum_of_lengths {
  using only_reads = void;
  using visible_result = void;
  device_length<no_count> a, b;

  template <class A, class B>
  RAMJET_HOST_DEVICE index_t operator()(const A& count_a, const B& count_b) const {
    return a.given(static_cast<typename raw_value_of<A>::type>(count_a)) +
           b.given(static_cast<typename raw_value_of<B>::type>(count_b));
  }
};

template <class A, class B>
auto operator+(const device_length<A>& a, const device_length<B>& b) {
  const index_t capacity = a.capacity + b.capacity;
  if constexpr (has_count<device_length<A>> || has_count<device_length<B>>) {
    const auto count_of = []<class Length>(const Length& n) {
      if constexpr (has_count<Length>) {
        return n.count;
      } else {
        return index_iterator(0);
      }
    };
    const auto sum =
        detail::map(sum_of_lengths{{{}, a.capacity, a.full}, {{}, b.capacity, b.full}}, count_of(a), count_of(b));
    return device_length<std::remove_const_t<decltype(sum)>>{sum, capacity, capacity};
  } else {
    return device_length<no_count>{{}, capacity};
  }
}

/// Whether a call with `Count` arguments has a second range, as its third and fourth.
template <class Algorithm, std::size_t Count>
concept has_two_ranges = Count > 4 && (Algorithm::async == async_form::merged || Algorithm::async == async_form::set ||
                                       Algorithm::async == async_form::search);

/// Whether the lengths of the input tell the length of the output, so that the host needs nothing from the device.
template <class Algorithm, std::size_t Count>
concept computes_nothing = Algorithm::async == async_form::no_result || Algorithm::async == async_form::copied ||
                           Algorithm::async == async_form::merged || Algorithm::async == async_form::limited ||
                           (Algorithm::async == async_form::search && Count > 4);

/// Refers to a call's arguments after the policy, without the result of an async form.
template <class Algorithm, class... Arguments>
struct async_arguments {
  using algorithm = Algorithm;
  static constexpr std::size_t size = sizeof...(Arguments);
  static constexpr bool two_ranges = has_two_ranges<Algorithm, size>;
  template <std::size_t I>
  using type = std::tuple_element_t<I, std::tuple<Arguments...>>;
  template <std::size_t I>
  static constexpr bool ends_range = I == 1 || (I == 3 && two_ranges);

  std::tuple<const Arguments&...> all;

  /// Whether each `async::end` is in the place of a `last`.
  static constexpr bool ends_in_place = []<std::size_t... I>(std::index_sequence<I...>) {
    return ((ends_range<I> || !is_device_end<Arguments>) && ...);
  }(std::index_sequence_for<Arguments...>{});

  /// Whether each `last` suits its `first`.
  static constexpr bool has_ranges = []<std::size_t... I>(std::index_sequence<I...>) {
    return size > 1 && ((!ends_range<I> || is_device_end<Arguments> ||
                         std::is_convertible_v<Arguments, type<(I > 0 ? I - 1 : 0)>>) &&
                        ...);
  }(std::index_sequence_for<Arguments...>{});

  auto length() const { return detail::length_until(std::get<0>(all), std::get<1>(all)); }

  auto second_length() const {
    if constexpr (two_ranges) {
      return detail::length_until(std::get<2>(all), std::get<3>(all));
    } else {
      return device_length<no_count>{};
    }
  }

  /// For an algorithm that `computes_nothing`.
  auto output_length() const {
    if constexpr (Algorithm::async == async_form::merged) {
      return length() + second_length();
    } else if constexpr (Algorithm::async == async_form::search) {
      return second_length();
    } else if constexpr (Algorithm::async == async_form::limited) {
      constexpr std::size_t k = std::is_arithmetic_v<type<2>> || !has_category<type<2>> ? 2 : 3;
      return length().limited_to(static_cast<index_t>(std::get<k>(all)));
    } else {
      return length();
    }
  }

  /// Runs the algorithm on the first `n` items of its range, and the first `m` of a second one.
  template <class D>
  auto run(const policy<D>& exec, index_t n, index_t m) const {
    return [&]<std::size_t... I>(std::index_sequence<I...>) {
      return Algorithm::call(exec, argument<I>(I == 1 ? n : m)...);
    }(std::index_sequence_for<Arguments...>{});
  }

 private:
  template <std::size_t I>
  decltype(auto) argument([[maybe_unused]] index_t n) const {
    if constexpr (ends_range<I>) {
      return ramjet::next(std::get<I - 1>(all), n);
    } else {
      return std::get<I>(all);
    }
  }
};

}  // namespace ramjet::detail::inline RAMJET_DETAIL_ABI
