#pragma once

#include <ramjet/functional.h>

namespace ramjet {

/// Whether `F` is Ramjet's or the standard's `less`, of any type.
template <class F>
struct is_operator_less_function_object : ::cuda::std::false_type {};
template <class T>
struct is_operator_less_function_object<less<T>> : ::cuda::std::true_type {};
template <class T>
struct is_operator_less_function_object<std::less<T>> : ::cuda::std::true_type {};
/// Its value.
template <class F>
inline constexpr bool is_operator_less_function_object_v = is_operator_less_function_object<F>::value;

/// Whether `F` is Ramjet's or the standard's `greater`, of any type.
template <class F>
struct is_operator_greater_function_object : ::cuda::std::false_type {};
template <class T>
struct is_operator_greater_function_object<greater<T>> : ::cuda::std::true_type {};
template <class T>
struct is_operator_greater_function_object<std::greater<T>> : ::cuda::std::true_type {};
/// Its value.
template <class F>
inline constexpr bool is_operator_greater_function_object_v = is_operator_greater_function_object<F>::value;

/// Whether `F` is either of the two.
template <class F>
inline constexpr bool is_operator_less_or_greater_function_object_v =
    is_operator_less_function_object_v<F> || is_operator_greater_function_object_v<F>;
/// The same as a class.
template <class F>
using is_operator_less_or_greater_function_object =
    ::cuda::std::bool_constant<is_operator_less_or_greater_function_object_v<F>>;

}  // namespace ramjet
