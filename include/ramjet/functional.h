// Function objects. Those that libcu++ has are libcu++'s.
#pragma once

#include <ramjet/detail/base/std_functors.h>
#include <ramjet/detail/functional/functors.h>
#include <ramjet/detail/functional/lexicographic.h>
#include <ramjet/detail/functional/placeholders.h>

#include <cuda/functional>

RAMJET_DETAIL_BEGIN
namespace ramjet {

using ::cuda::maximum;
using ::cuda::minimum;
using ::cuda::std::bit_and;
using ::cuda::std::bit_or;
using ::cuda::std::bit_xor;
using ::cuda::std::divides;
using ::cuda::std::equal_to;
using ::cuda::std::greater;
using ::cuda::std::greater_equal;
using ::cuda::std::less;
using ::cuda::std::less_equal;
using ::cuda::std::logical_and;
using ::cuda::std::logical_not;
using ::cuda::std::logical_or;
using ::cuda::std::minus;
using ::cuda::std::modulus;
using ::cuda::std::multiplies;
using ::cuda::std::negate;
using ::cuda::std::not_equal_to;
using ::cuda::std::plus;

/// An order for tuples, pairs or the rows of a zip, with a comparison for each column: the first column in which two
/// rows differ decides. Columns of numbers under `less` and `greater` get the radix sort.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class First, class... Rest>
RAMJET_HOST_DEVICE constexpr detail::by_columns<First, Rest...> lexicographic(First first, Rest... rest) {
  return {{{first}, {rest}...}};
}

/// x * x.
template <class T = void>
struct square {
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE constexpr T operator()(const T& x) const { return static_cast<T>(x * x); }
};

template <>
struct square<void> {
  using is_transparent = void;
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class T>
  RAMJET_HOST_DEVICE constexpr T operator()(const T& x) const {
    return square<T>{}(x);
  }
};

/// Its argument, as a `T`.
template <class T = void>
struct identity {
  RAMJET_HOST_DEVICE constexpr const T& operator()(const T& x) const { return x; }
};

template <>
struct identity<void> {
  using is_transparent = void;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class T>
  RAMJET_HOST_DEVICE constexpr T&& operator()(T&& x) const noexcept {
    return static_cast<T&&>(x);
  }
};

/// The first of two arguments.
template <class First = void, class Second = void>
struct project1st {
  RAMJET_HOST_DEVICE constexpr const First& operator()(const First& first, const Second& /*second*/) const {
    return first;
  }
};

template <>
struct project1st<void, void> {
  using is_transparent = void;
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class First, class Second>
  RAMJET_HOST_DEVICE constexpr First&& operator()(First&& first, Second&& /*second*/) const {
    return static_cast<First&&>(first);
  }
};

/// The second of two arguments.
template <class First = void, class Second = void>
struct project2nd {
  RAMJET_HOST_DEVICE constexpr const Second& operator()(const First& /*first*/, const Second& second) const {
    return second;
  }
};

template <>
struct project2nd<void, void> {
  using is_transparent = void;
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class First, class Second>
  RAMJET_HOST_DEVICE constexpr Second&& operator()(First&& /*first*/, Second&& second) const {
    return static_cast<Second&&>(second);
  }
};

namespace detail {
template <class T>
inline constexpr bool returns_an_argument<identity<T>> = true;
template <class First, class Second>
inline constexpr bool returns_an_argument<project1st<First, Second>> = true;
template <class First, class Second>
inline constexpr bool returns_an_argument<project2nd<First, Second>> = true;
}  // namespace detail

/// The opposite of the predicate `pred`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Predicate>
RAMJET_HOST_DEVICE constexpr detail::test<Predicate, false> not_fn(Predicate pred) {
  return {pred};
}

/// Bases that only name a functor's argument and result types, for code written for Thrust 2.
template <class Argument, class Result>
struct unary_function {
  /// What the functor takes.
  using argument_type = Argument;
  using result_type = Result;
};

/// `unary_function` for a functor of two arguments.
template <class First, class Second, class Result>
struct binary_function {
  /// What the functor takes first.
  using first_argument_type = First;
  /// What it takes second.
  using second_argument_type = Second;
  using result_type = Result;
};

/// Stand-ins for a functor's arguments: `2 * _1 + _2` is a functor of two.
namespace placeholders {
RAMJET_DETAIL_CONSTANT detail::expression<detail::argument<0>> _1;   ///< The first argument.
RAMJET_DETAIL_CONSTANT detail::expression<detail::argument<1>> _2;   ///< The second argument.
RAMJET_DETAIL_CONSTANT detail::expression<detail::argument<2>> _3;   ///< The third argument.
RAMJET_DETAIL_CONSTANT detail::expression<detail::argument<3>> _4;   ///< The fourth argument.
RAMJET_DETAIL_CONSTANT detail::expression<detail::argument<4>> _5;   ///< The fifth argument.
RAMJET_DETAIL_CONSTANT detail::expression<detail::argument<5>> _6;   ///< The sixth argument.
RAMJET_DETAIL_CONSTANT detail::expression<detail::argument<6>> _7;   ///< The seventh argument.
RAMJET_DETAIL_CONSTANT detail::expression<detail::argument<7>> _8;   ///< The eighth argument.
RAMJET_DETAIL_CONSTANT detail::expression<detail::argument<8>> _9;   ///< The ninth argument.
RAMJET_DETAIL_CONSTANT detail::expression<detail::argument<9>> _10;  ///< The tenth argument.
}  // namespace placeholders

}  // namespace ramjet
RAMJET_DETAIL_END
