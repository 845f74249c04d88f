// Sums are kept in the type that their operator returns, so a narrow starting value or item loses nothing.
#pragma once

#include <ramjet/detail/functional/init.h>
#include <ramjet/detail/functional/sum_types.h>
#include <ramjet/detail/ranges/pipeline.h>

namespace ramjet::detail {

template <class Op, class Iterator>
concept visible_sums = (detail::result_visibility<Op>(value_visibility<Iterator>) == visibility::visible);

template <class T, class Op, class Iterator>
struct operator_result : std::type_identity<T> {};
template <class T, class Op, class Iterator>
  requires(detail::result_visibility<Op>(value_visibility<Iterator>) != visibility::blind &&
           callable<Op, T&, value_t<Iterator>&>)
struct operator_result<T, Op, Iterator> : raw_value_of<call_t<Op, T&, value_t<Iterator>&>> {};

/// What `op(T, item)` returns. If the host cannot see that type, it assumes `T`, and the device pass checks the guess.
template <class T, class Op, class Iterator>
struct sum_type {
  using result = typename operator_result<T, Op, Iterator>::type;
  using type = std::conditional_t<visible_sums<Op, Iterator>, result, T>;
  static_assert(std::is_same_v<type, result>,
                "ramjet: the sum needs a type that the host cannot see, because of a __device__ lambda. State the "
                "lambda's return type, as in [] __device__ (int i) -> double { ... }.");
};

template <class T, class Op, class Iterator>
using sum_t = typename sum_type<T, Op, Iterator>::type;

/// The items as the type in which `Op` adds them up.
template <class Op, class Iterator>
auto as_sums(const ranges::subrange<Iterator>& items) {
  using sum = sum_t<value_t<Iterator>, Op, Iterator>;
  if constexpr (!visible_sums<Op, Iterator> || (visible_values<Iterator> && std::is_same_v<sum, value_t<Iterator>>)) {
    return items;
  } else {
    return detail::projected(items, converted<sum>{});
  }
}

/// `init`, or by default zero, as the type in which `Op` adds the items of `Iterator` to it.
template <class Op, class Iterator, class T>
auto as_sum([[maybe_unused]] const T& init) {
  if constexpr (omitted<T>) {
    detail::require_visible_values<Iterator>();
    return detail::as_sum<Op, Iterator>(value_t<Iterator>{});
  } else {
    return detail::convert<sum_t<typename raw_value_of<T>::type, Op, Iterator>>(init);
  }
}

/// `as_sum` for a scan, which unlike a reduction can start from a zero that only the device can make.
template <class Op, class Iterator, class T>
auto as_init([[maybe_unused]] const T& init) {
  if constexpr (widens<Op, Iterator, T>) {
    return static_cast<wider_t<T, int>>(init);  // the scan widens it further, and keeps its sign
  } else if constexpr (omitted<T> && !visible_values<Iterator>) {
    static_cast<void>(sum_type<value_t<Iterator>, Op, Iterator>{});  // for its check
    return zero_init{};
  } else {
    return detail::as_sum<Op, Iterator>(init);
  }
}

/// Whether a rejected item can count as a zero.
template <class Op, class T>
concept adds_numbers = (std::is_arithmetic_v<T> || integer_number<T>) &&
                       (untyped_plus<Op> || one_of_standard<Op, T, std::plus, ::cuda::std::plus>);

template <class Op, class T>
concept commutes_on_integers =
    std::is_integral_v<T> && one_of_standard<Op, T, minimum, maximum, multiplies, bit_and, bit_or, bit_xor>;

/// What an item becomes in such a sum. One that the reduction widens by itself stays as it is.
template <class Op, class Iterator, class Sum>
using term_t = std::conditional_t<visible_values<Iterator> && widens<Op, Iterator, Sum>, value_t<Iterator>, Sum>;

}  // namespace ramjet::detail
