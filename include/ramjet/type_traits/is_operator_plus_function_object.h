#pragma once

#include <ramjet/functional.h>

namespace ramjet {

/// Whether `F` is Ramjet's or the standard's `plus`, of any type.
template <class F>
struct is_operator_plus_function_object : ::cuda::std::false_type {};
template <class T>
struct is_operator_plus_function_object<plus<T>> : ::cuda::std::true_type {};
template <class T>
struct is_operator_plus_function_object<std::plus<T>> : ::cuda::std::true_type {};
/// Its value.
template <class F>
inline constexpr bool is_operator_plus_function_object_v = is_operator_plus_function_object<F>::value;

}  // namespace ramjet
