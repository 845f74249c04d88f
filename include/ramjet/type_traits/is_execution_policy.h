#pragma once

#include <ramjet/detail/base/systems.h>

namespace ramjet {

/// Whether `T` is one of Ramjet's policies or is derived from one.
template <class T>
using is_execution_policy = std::is_base_of<detail::execution_policy_marker, T>;

/// The value of `is_execution_policy`.
template <class T>
inline constexpr bool is_execution_policy_v = is_execution_policy<T>::value;

}  // namespace ramjet
