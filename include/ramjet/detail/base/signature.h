// What can be told of a functor's parameters.
#pragma once

#include <ramjet/detail/nvcc/visibility.h>

namespace ramjet::detail {

template <class... Types>
struct type_list {};

template <class R, class F, class... Parameters>
type_list<Parameters...> parameters_of(R (F::*)(Parameters...));
template <class R, class F, class... Parameters>
type_list<Parameters...> parameters_of(R (F::*)(Parameters...) const);

/// A functor whose call operator is neither a template nor overloaded.
template <class F>
concept has_one_signature = requires { detail::parameters_of(&F::operator()); };

/// Whether `Test<parameter, argument>` holds in each place. False if the counts differ.
template <template <class, class> class Test, class Parameters, class... Arguments>
inline constexpr bool each_pair = false;
template <template <class, class> class Test, class... Parameters, class... Arguments>
  requires(sizeof...(Parameters) == sizeof...(Arguments))
inline constexpr bool each_pair<Test, type_list<Parameters...>, Arguments...> =
    (Test<Parameters, Arguments>::value && ...);

template <template <class, class> class Test, class F, class... Arguments>
inline constexpr bool each_parameter = each_pair<Test, decltype(detail::parameters_of(&F::operator())), Arguments...>;

/// Whether a generic or overloaded functor has a call operator of exactly this type.
template <class F, class Result, class... Parameters>
concept has_const_overload = requires { static_cast<Result (F::*)(Parameters...) const>(&F::operator()); };
template <class F, class Result, class... Parameters>
concept has_mutable_overload = requires { static_cast<Result (F::*)(Parameters...)>(&F::operator()); };
template <class F, class Result, class... Parameters>
concept has_overload = has_const_overload<F, Result, Parameters...> || has_mutable_overload<F, Result, Parameters...>;

}  // namespace ramjet::detail
