// The hook through which a backend sees inside fancy iterators and composed functors.
#pragma once

#include <ramjet/detail/config.h>

#include <type_traits>

namespace ramjet::detail {

/// Makes an equivalent object of `lower.iterator(part)` and `lower.function(part)`. A type takes part in one of three
/// ways, and names itself, which keeps derived classes out:
///
///   using wraps_functors = Itself;    its one or two template parameters are the types of its members, all functors
///   using wraps_iterators = Itself;   the same, all iterators
///   using rebuilt_self = Itself;      it has a member `rebuilt(lower)`
struct rebuilder {
  template <class T>
  static constexpr bool knows = requires {
    requires std::is_same_v<typename T::rebuilt_self, T> || std::is_same_v<typename T::wraps_functors, T> ||
                 std::is_same_v<typename T::wraps_iterators, T>;
  };

  template <class T, class Lower>
  static auto rebuild(const T& object, Lower lower) {
    if constexpr (requires { typename T::wraps_functors; }) {
      return rebuilder::map_members(object, [&](const auto& part) { return lower.function(part); });
    } else if constexpr (requires { typename T::wraps_iterators; }) {
      return rebuilder::map_members(object, [&](const auto& part) { return lower.iterator(part); });
    } else {
      return object.rebuilt(lower);
    }
  }

 private:
  template <template <class...> class Wrapper, class... Parts, class F>
  static auto map_members(const Wrapper<Parts...>& object, F f) {
    if constexpr (sizeof...(Parts) == 1) {
      const auto& [only] = object;
      return Wrapper<decltype(f(only))>{f(only)};
    } else {
      const auto& [first, second] = object;
      return Wrapper<decltype(f(first)), decltype(f(second))>{f(first), f(second)};
    }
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
