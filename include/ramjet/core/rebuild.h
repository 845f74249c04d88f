// The hook through which a backend sees inside fancy iterators and composed functors.
#pragma once

#include <ramjet/core/config.h>

#include <type_traits>

namespace ramjet::detail {

/// A type takes part with `using rebuilt_self = Itself;` and a member `rebuilt(lower)`, which returns an equivalent
/// object made of `lower.iterator(part)` and `lower.function(part)`. Naming itself keeps derived classes out.
struct rebuilder {
  template <class T>
  static constexpr bool knows = requires { requires std::is_same_v<typename T::rebuilt_self, T>; };

  template <class T, class Lower>
  static auto rebuild(const T& object, Lower lower) {
    return object.rebuilt(lower);
  }
};

}  // namespace ramjet::detail
