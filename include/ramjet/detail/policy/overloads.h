// Finds out whether a user has overloaded an algorithm for a policy of their own.
#pragma once

#include <ramjet/detail/base/systems.h>

#include <concepts>

namespace ramjet::detail {

struct no_override {};

/// One of our own policies, for which nobody writes overloads.
template <class D>
concept stock = std::is_same_v<D, typename D::tag_type> || std::is_same_v<D, typename D::stock_policy> ||
                std::is_same_v<D, any_system_tag>;

/// An ambiguous overload counts, so that the user is told of it.
template <class Probe, class D, class... Arguments>
concept overrides = !stock<D> && !requires(D& exec, Arguments&... arguments) {
  { Probe::call(exec, arguments...) } -> std::same_as<no_override>;
};

}  // namespace ramjet::detail

// Declares, and never defines, an overload that beats ours and loses to a user's, so its result shows which exists.
// The pack is by value: with references, a user's overload that takes `const T&` would lose.
#define RAMJET_DETAIL_PROBE(name)                                                                         \
  namespace detail::probe {                                                                               \
  template <class D, class... A>                                                                          \
  no_override name(execution_policy<D>&, A...);                                                           \
  struct name##_probe {                                                                                   \
    RAMJET_DETAIL_EXEC_CHECK_DISABLE                                                                      \
    template <class D, class... A>                                                                        \
    RAMJET_HOST_DEVICE static auto call(D& exec, A&... arguments) -> decltype(name(exec, arguments...)) { \
      return name(exec, arguments...);                                                                    \
    }                                                                                                     \
  };                                                                                                      \
  }
