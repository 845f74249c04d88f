// What every public algorithm has in common: a form without a policy, and a user's overload taking precedence.
#pragma once

#include <ramjet/detail/base/error.h>
#include <ramjet/detail/diagnostics/mistakes.h>
#include <ramjet/detail/diagnostics/plain_lambda.h>
#include <ramjet/detail/policy/implied.h>
#include <ramjet/detail/policy/overloads.h>
#include <ramjet/detail/policy/owner_streams.h>

#include <utility>

namespace ramjet::detail {

namespace exposed {
template <class Iterator, class Count>
struct device_end;
}

/// True of what `async::end` returns.
template <class T>
inline constexpr bool is_device_end = false;
template <class Iterator, class Count>
inline constexpr bool is_device_end<device_end<Iterator, Count>> = true;

/// Fits an argument worse than any other parameter does. It refuses an implied policy, so that a form without a policy
/// exists only where one with a policy does.
struct unfit {
  unfit() = default;
  template <class T>
    requires(!is_implied<T>)
  RAMJET_HOST_DEVICE unfit(const T& /*argument*/) {}
};

/// Whether `Test` holds for a part of some argument. It is not instantiated unless it `Applies`.
template <template <class> class Test, bool Applies, class... Arguments>
concept holds = Applies && (any_part<Test, std::remove_const_t<Arguments>> || ...);

/// How many of an algorithm's arguments may be iterators; later ones may be values that happen to be pointers.
/// On CUDA every algorithm launches a kernel, unless it `Copies` or a user's overload takes over.
template <class D, std::size_t Iterators, bool Copies, class First, class... Rest>
struct call_shape {
  static constexpr std::size_t iterators = Iterators;
  static constexpr bool waits_for_owners = names_no_stream<D>;
  static constexpr bool launches = on_cuda<D> && stock<D> && !Copies;
  static constexpr bool has_plain_lambda = holds<is_plain_lambda, launches, First, Rest...>;
  static constexpr bool calls_on_host = stock<D> && !on_cuda<D> && !Copies;
  // The lambda's own call would give this error too, but with a far longer trace.
  static_assert(!holds<refused_on_host, calls_on_host, First, Rest...>);
  using rules = need::arguments<launches, Iterators, std::index_sequence_for<Rest...>, std::decay_t<First>,
                                std::decay_t<Rest>...>;
};

}  // namespace ramjet::detail

#define RAMJET_DETAIL_NO_DEVICE_END \
  "ramjet: this call cannot take an async::end. Bring the count to the host, and pass first + count."

// Declares the algorithm's `call_shape`, and the overload that gets a call which fits no other.
// A copy has only this, since its forms without a policy may cross systems.
#define RAMJET_DETAIL_SHAPE(name, iterators, copies)                                                            \
  namespace detail::shape {                                                                                     \
  template <class D, class First, class... Rest>                                                                \
  RAMJET_HOST_DEVICE call_shape<D, iterators, copies, First, Rest...> name(const policy<D>&, First&, Rest&...); \
  }                                                                                                             \
  inline namespace RAMJET_DETAIL_ABI {                                                                          \
  template <class Never = void>                                                                                 \
  RAMJET_HOST_DEVICE auto name(detail::unfit = {}, detail::unfit = {}, detail::unfit = {}, detail::unfit = {},  \
                               detail::unfit = {}, detail::unfit = {}, detail::unfit = {}, detail::unfit = {},  \
                               detail::unfit = {}, detail::unfit = {}, detail::unfit = {}) {                    \
    detail::explain(detail::verdict<detail::mistake::no_such_form, Never, detail::probe::name##_probe>{});      \
    return detail::hidden_value{};                                                                              \
  }                                                                                                             \
  }

// Gives each overload of an algorithm its form without a policy. The system comes from the iterators among the first
// `iterators` arguments; later ones may be values that happen to be pointers. The second function gets
// an `async::end` unless async.h has a better overload, and the last two get what needs interop/thrust.h.
// The first states its result, or nvcc would leave the caller's line out of its errors.
#define RAMJET_DETAIL_POLICY_OPTIONAL(name, iterators)                                                            \
  RAMJET_DETAIL_SHAPE(name, iterators, false)                                                                     \
  inline namespace RAMJET_DETAIL_ABI {                                                                            \
  template <class First, class... Rest, class Policy = typename detail::implied<iterators, First, Rest...>::type, \
            class Result = std::decay_t<decltype(name(std::declval<const Policy&>(), std::declval<First&>(),      \
                                                      std::declval<Rest>()...))>>                                 \
  Result name(First first, Rest&&... rest) {                                                                      \
    return name(detail::implied_policy<iterators, First, Rest...>(), first, static_cast<Rest&&>(rest)...);        \
  }                                                                                                               \
  template <class D, class... Arguments>                                                                          \
    requires(detail::is_device_end<Arguments> || ...)                                                             \
  void name(const detail::policy<D>&, Arguments...) {                                                             \
    static_assert(detail::always_false<D>, RAMJET_DETAIL_NO_DEVICE_END);                                          \
  }                                                                                                               \
  template <class... Rest>                                                                                        \
  detail::hidden_value name(detail::unknown_policy, const Rest&...);                                              \
  template <class Tag, class... Rest>                                                                             \
    requires detail::misleads_thrust<Tag, Rest...>                                                                \
  RAMJET_HOST_DEVICE auto name(Tag&, const Rest&...) {                                                            \
    static_assert(detail::always_false<Tag>,                                                                      \
                  "ramjet: to give Thrust these iterators, include <ramjet/interop/thrust.h>");                   \
    return detail::hidden_value{};                                                                                \
  }                                                                                                               \
  }

// Stands in namespace ramjet, before an algorithm's overloads.
#define RAMJET_DETAIL_ALGORITHM(name, iterators) \
  RAMJET_DETAIL_PROBE(name)                      \
  RAMJET_DETAIL_POLICY_OPTIONAL(name, iterators)

// The statement that follows is compiled only if these rules from core/mistakes.h hold.
#define RAMJET_DETAIL_NEEDS(...)                                                    \
  if constexpr (detail::need::judged<__VA_ARGS__>::made != detail::mistake::none) { \
    detail::explain(detail::need::judged<__VA_ARGS__>{});                           \
    __builtin_unreachable();                                                        \
  } else

// Opens an overload's body: the statement that follows runs unless the policy has an overload of its own.
#define RAMJET_DETAIL_OVERRIDABLE(name, exec, ...)                                                                   \
  const detail::named_call named(#name);                                                                             \
  namespace need = detail::need;                                                                                     \
  using shape = decltype(detail::shape::name(exec, __VA_ARGS__));                                                    \
  if constexpr (shape::waits_for_owners) detail::wait_for_owners(exec, shape::iterators, #__VA_ARGS__, __VA_ARGS__); \
  if constexpr (decltype(detail::probe::name##_probe::found(exec, __VA_ARGS__))::value)                              \
    return detail::probe::name##_probe::call(detail::unwrapped(exec), __VA_ARGS__);                                  \
  else if constexpr (shape::has_plain_lambda)                                                                        \
    return detail::refuse_host_lambdas(__VA_ARGS__), ramjet::name(cpp::tag{}, __VA_ARGS__);                          \
  else                                                                                                               \
    RAMJET_DETAIL_NEEDS(typename shape::rules)                                                                       \
  if constexpr (RAMJET_DETAIL_CHECK_CALL(shape::iterators, exec, __VA_ARGS__); false) {                              \
  } else
