// The hook through which interop/ makes another library's types known. No header of that library is needed here.
#pragma once

#include <ramjet/detail/base/systems.h>

namespace ramjet::detail {

/// A specialisation has a static `native(object)`, which returns Ramjet's equivalent of an iterator, a functor, a
/// policy or a zip's row. One for a policy also names its `system`, and one for a row that equivalent, as `native_row`.
/// One for a proxy such as `device_reference` has only `using is_reference = void;`.
template <class T>
struct foreign {
  using is_unknown = void;
};

template <class T>
concept known_foreign = !requires { typename foreign<T>::is_unknown; };

template <class T>
concept foreign_reference = requires { typename foreign<std::remove_cvref_t<T>>::is_reference; };

template <class T>
concept foreign_row = requires { typename foreign<std::remove_cvref_t<T>>::native_row; };

/// Thrust's policies, known by the name of their root class.
template <class T>
concept foreign_policy = requires { typename T::execution_policy_marker; } && !any_policy<T>;

/// A parameter for a Thrust policy in a file that lacks the interop header.
struct unknown_policy {
  template <foreign_policy Policy>
    requires(!known_foreign<Policy>)
  RAMJET_HOST_DEVICE unknown_policy(const Policy& /*exec*/) {
    static_assert(always_false<Policy>, "ramjet: to pass a Thrust policy, include <ramjet/interop/thrust.h>");
  }
};

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class T>
RAMJET_HOST_DEVICE auto native(const T& object) {
  if constexpr (known_foreign<T>) {
    return foreign<T>::native(object);
  } else {
    return static_cast<void>(unknown_policy(object)), cpp::tag{};
  }
}

/// Thrust calls some helpers unqualified, and so finds ours of the same name if an argument is ours. A last parameter
/// `yields_to_thrust auto...`, which takes nothing, makes ours lose the tie.
template <class>
concept yields_to_thrust = false;

}  // namespace ramjet::detail
