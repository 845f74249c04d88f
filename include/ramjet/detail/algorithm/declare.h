// The one declaration of a public algorithm. Beside the overloads that its header writes out, it gives the algorithm
// its forms without a policy, with one of Thrust's policies and with an `async::end`, and its async form.
#pragma once

#include <ramjet/detail/algorithm/call.h>
#include <ramjet/detail/policy/foreign_policy.h>
#include <ramjet/detail/policy/implied.h>

namespace ramjet::detail {

/// What `async::name` writes in place of the algorithm's result.
enum class async_form {
  none,         ///< there is no such form, and `last` cannot be an `async::end`
  no_result,    ///< `cuda::par_nosync` is the async form, and `last` can be an `async::end`
  copied,       ///< the output's length, which is the input's
  merged,       ///< the output's length, which is that of two ranges together
  limited,      ///< the output's length, which is the input's or the argument `k`, whichever is less
  value,        ///< the result as it is
  count,        ///< a count; a position or an end as its distance from the last iterator argument of its type
  kept,         ///< an end as its distance from `first`
  set,          ///< the same as `count`, for an algorithm of two ranges
  positions,    ///< two positions
  both_counts,  ///< how many items are kept, and then how many are rejected
  found,        ///< whether the primitive's search has a hit
  not_found,    ///< whether it has none
  search,       ///< one or two positions, in the forms for one value only
};

/// `Dependent` puts the test off until there is a call.
template <class Algorithm, class Dependent>
concept has_async_form = Algorithm::async != async_form::none && Algorithm::async != async_form::no_result &&
                         std::is_same_v<Dependent, Dependent>;

/// A container or a view. An array is taken for an iterator.
template <class T>
concept has_ends = requires(T& items) {
  items.begin();
  items.end();
};

template <bool HasForm, class Dependent>
void refuse_async() {
  static_assert(HasForm, "ramjet: this algorithm has no async form. Call it with cuda::par_nosync.");
  static_assert(!HasForm,
                "ramjet: an async call takes a policy, the algorithm's arguments, and a pointer for its result");
}

namespace exposed {

template <class Iterator, class Count>
struct device_end;

/// The base of each algorithm's tag, through which argument-dependent lookup finds the functions of async/call.h.
struct algorithm_tag {};

/// async.h has a better overload for an end in the place of `last`, if the algorithm can take one.
template <class Algorithm, class... Arguments>
void call_with_end(Algorithm /*algorithm*/, const Arguments&... /*arguments*/) {
  static_assert(always_false<Algorithm>, RAMJET_DETAIL_NO_DEVICE_END);
}

}  // namespace exposed

/// True of what `async::end` returns.
template <class T>
inline constexpr bool is_device_end = false;
template <class Iterator, class Count>
inline constexpr bool is_device_end<device_end<Iterator, Count>> = true;

/// The parameter of the catch-all overload: it takes any argument by a user-defined conversion, so it is the worst
/// match. It refuses an implied policy, so that SFINAE drops a form without a policy unless a real overload matches.
struct unfit {
  unfit() = default;
  template <class T>
    requires(!is_implied<T>)
  RAMJET_HOST_DEVICE unfit(const T& /*argument*/) {}
};

/// An iterator that the standard's algorithms would walk on the calling thread, although it belongs to a device.
template <class Iterator, class System = system_hint<Iterator>>
concept of_device =
    on_cuda<System> || (std::is_same_v<System, device_system_tag> && !std::is_same_v<System, host_system_tag>);

namespace unqualified {}

}  // namespace ramjet::detail

namespace ramjet {
using namespace detail::unqualified;
}

// Use it in namespace ramjet, before an algorithm's overloads. Only the first `leading` arguments may be iterators;
// later ones may be values that happen to be pointers. `async` is an `async_form`.
#define RAMJET_DETAIL_ALGORITHM(name, leading, async) \
  RAMJET_DETAIL_PROBE(name)                           \
  RAMJET_DETAIL_FORMS(name, leading, async, false)    \
  RAMJET_DETAIL_POLICY_OPTIONAL(name)

// The algorithm's tag, its async form, and the overloads for an `async::end`, for Thrust's policies and for a call that
// fits no other. The tag's `call` finds the overloads that follow by argument-dependent lookup.
#define RAMJET_DETAIL_FORMS(name, leading, form, copies)                                                       \
  namespace detail::declared::inline RAMJET_DETAIL_ABI {                                                       \
  void name() = delete;                                                                                        \
  struct name##_algorithm : algorithm_tag {                                                                    \
    using probe = detail::probe::name##_probe;                                                                 \
    static constexpr async_form async = async_form::form;                                                      \
    static constexpr bool only_copies = copies;                                                                \
    template <class... Rest>                                                                                   \
    static constexpr std::size_t iterators = leading;                                                          \
    RAMJET_HOST_DEVICE static constexpr const char* title() { return #name; }                                  \
    RAMJET_DETAIL_EXEC_CHECK_DISABLE                                                                           \
    template <class D, class... Arguments>                                                                     \
    RAMJET_HOST_DEVICE static auto call(const policy<D>& exec, Arguments&&... arguments) {                     \
      return name(exec, arguments...);                                                                         \
    }                                                                                                          \
  };                                                                                                           \
  }                                                                                                            \
  namespace detail::async_forms::inline RAMJET_DETAIL_ABI {                                                    \
  template <class D, class First, class Last, class... Rest>                                                   \
    requires(has_async_form<declared::name##_algorithm, D> && !has_ends<First>)                                \
  void name(const policy<D>& exec, First first, Last last, Rest... rest) {                                     \
    const named_call named("async::" #name);                                                                   \
    call_async(declared::name##_algorithm{}, exec, first, last, rest...);                                      \
  }                                                                                                            \
  template <class D, has_ends R, class... Rest>                                                                \
    requires(declared::name##_algorithm::async != async_form::none && std::is_same_v<D, D>)                    \
  auto name(const policy<D>& exec, R&& items, Rest&&... rest) {                                                \
    const named_call named("async::" #name);                                                                   \
    return call_async_on_range(declared::name##_algorithm{}, exec, items, rest...);                            \
  }                                                                                                            \
  template <foreign_policy Policy, class First, class... Rest>                                                 \
    requires(has_async_form<declared::name##_algorithm, Policy> || has_ends<First>)                            \
  auto name(const Policy& exec, First&& first, Rest&&... rest) {                                               \
    return async_forms::name(detail::native(exec), first, rest...);                                            \
  }                                                                                                            \
  template <class Never = void>                                                                                \
  void name(...) {                                                                                             \
    detail::refuse_async<has_async_form<declared::name##_algorithm, Never>, Never>();                          \
  }                                                                                                            \
  }                                                                                                            \
  inline namespace RAMJET_DETAIL_ABI {                                                                         \
  template <class D, class... Arguments>                                                                       \
    requires(detail::is_device_end<Arguments> || ...)                                                          \
  auto name(const detail::policy<D>& exec, Arguments... arguments) {                                           \
    const detail::named_call named(#name);                                                                     \
    return call_with_end(detail::declared::name##_algorithm{}, exec, arguments...);                            \
  }                                                                                                            \
  RAMJET_DETAIL_TAKES_THRUST_POLICY(name, const Arguments&)                                                    \
  template <class Never = void>                                                                                \
  RAMJET_HOST_DEVICE auto name(detail::unfit = {}, detail::unfit = {}, detail::unfit = {}, detail::unfit = {}, \
                               detail::unfit = {}, detail::unfit = {}, detail::unfit = {}, detail::unfit = {}, \
                               detail::unfit = {}, detail::unfit = {}, detail::unfit = {}) {                   \
    return detail::verdict<detail::mistake::no_such_form, Never, detail::probe::name##_probe>::divert();       \
  }                                                                                                            \
  }

// The forms without a policy; the copies write their own, since they may cross systems. The first overload states its
// return type, or nvcc would leave the caller's line out of its errors. The second catches Thrust's internal dispatch
// when Thrust has taken our device iterators for the host's. Only an unqualified call after `using namespace ramjet`
// sees the last one. The standard's algorithm of that name would beat the first overload, and run on the host in
// silence; with this one the call is ambiguous.
#define RAMJET_DETAIL_POLICY_OPTIONAL(name)                                                                        \
  inline namespace RAMJET_DETAIL_ABI {                                                                             \
  template <class First, class... Rest,                                                                            \
            class Policy = typename detail::implied<detail::declared::name##_algorithm::iterators<Rest...>, First, \
                                                    Rest...>::type,                                                \
            class Result = std::decay_t<decltype(name(std::declval<const Policy&>(), std::declval<First&>(),       \
                                                      std::declval<Rest>()...))>>                                  \
  Result name(First first, Rest&&... rest) {                                                                       \
    return name(detail::implied_policy<detail::declared::name##_algorithm::iterators<Rest...>, First, Rest...>(),  \
                first, static_cast<Rest&&>(rest)...);                                                              \
  }                                                                                                                \
  template <class Tag, class... Rest>                                                                              \
    requires detail::misleads_thrust<Tag, Rest...>                                                                 \
  RAMJET_HOST_DEVICE auto name(Tag&, const Rest&...) {                                                             \
    static_assert(detail::always_false<Tag>,                                                                       \
                  "ramjet: to give Thrust these iterators, include <ramjet/interop/thrust.h>");                    \
    return detail::hidden_value{};                                                                                 \
  }                                                                                                                \
  }                                                                                                                \
  namespace detail::unqualified::inline RAMJET_DETAIL_ABI {                                                        \
  void name() = delete;                                                                                            \
  template <template <class...> class Iterator, class... Parts, class Second, class... Rest,                       \
            of_device First = Iterator<Parts...>,                                                                  \
            std::size_t Count = declared::name##_algorithm::iterators<Second, Rest...>,                            \
            class Policy = typename implied<Count, First, Second, Rest...>::type,                                  \
            class Result = std::decay_t<decltype(name(std::declval<const Policy&>(), std::declval<First&>(),       \
                                                      std::declval<Second>(), std::declval<Rest>()...))>>          \
  Result name(Iterator<Parts...> first, Second&& second, Rest&&... rest) {                                         \
    return name(detail::implied_policy<Count, First, Second, Rest...>(), first, static_cast<Second&&>(second),     \
                static_cast<Rest&&>(rest)...);                                                                     \
  }                                                                                                                \
  }
