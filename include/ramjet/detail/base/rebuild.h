// The hook through which a backend sees inside fancy iterators and composed functors.
#pragma once

#include <ramjet/detail/config.h>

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

/// Whether `Test` holds for `T`, or for a part of it if it is one of our iterators or functors.
template <template <class> class Test, class T>
inline constexpr bool any_part = Test<T>::value;
template <template <class> class Test, template <class...> class Wrapper, class... Parts>
  requires rebuilder::knows<Wrapper<Parts...>>
inline constexpr bool any_part<Test, Wrapper<Parts...>> = (any_part<Test, Parts> || ...);
template <template <class> class Test, template <class, bool> class Wrapper, class F, bool Flag>
  requires rebuilder::knows<Wrapper<F, Flag>>
inline constexpr bool any_part<Test, Wrapper<F, Flag>> = any_part<Test, F>;

}  // namespace ramjet::detail
