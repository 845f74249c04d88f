// The start of every public algorithm: it names the call, and finds out whether the algorithm's own body runs.
//
//   const auto call = detail::enter<rules...>(RAMJET_DETAIL_NAMED(name, exec, arguments...));
//   if constexpr (call.is_diverted) {
//     return call.divert();
//   } else {
//     the body
//   }
//
// A call is diverted to a user's overload for its policy, or to a short compile error if it breaks one of the rules.
#pragma once

#include <ramjet/detail/base/error.h>
#include <ramjet/detail/base/pack.h>
#include <ramjet/detail/diagnostics/check_arguments.h>
#include <ramjet/detail/diagnostics/mistakes.h>
#include <ramjet/detail/diagnostics/plain_lambda.h>
#include <ramjet/detail/policy/overloads.h>
#include <ramjet/detail/policy/owner_streams.h>

#include <utility>

/// The arguments of `detail::enter`. Their names serve a checked build's messages, and tell which ones end a range.
#define RAMJET_DETAIL_NAMED(name, exec, ...) detail::declared::name##_algorithm{}, #__VA_ARGS__, exec, __VA_ARGS__

RAMJET_DETAIL_BEGIN
namespace ramjet::detail::inline RAMJET_DETAIL_ABI {

/// A call that runs the algorithm's body.
class own_call {
 public:
  static constexpr bool is_diverted = false;

  template <class D, class... Arguments>
  RAMJET_HOST_DEVICE own_call(const char* name, [[maybe_unused]] std::size_t iterators,
                              [[maybe_unused]] const char* names, [[maybe_unused]] const policy<D>& exec,
                              [[maybe_unused]] const Arguments&... arguments)
      : named_(name)
#ifdef RAMJET_CHECKED
        ,
        checked_(exec, iterators, names, arguments...)
#endif
  {
  }

 private:
  named_call named_;
#ifdef RAMJET_CHECKED
  check::call checked_;
#endif
};

/// A call that `Target::call(policy, arguments...)` takes over.
template <class Target, class D, class... Arguments>
class diverted_call {
 public:
  static constexpr bool is_diverted = true;

  RAMJET_HOST_DEVICE diverted_call(const char* name, const policy<D>& exec, Arguments&... arguments)
      : named_(name), exec_(detail::unwrapped(exec)), arguments_{{__builtin_addressof(arguments)}...} {}

  RAMJET_HOST_DEVICE decltype(auto) divert() const { return forward(std::index_sequence_for<Arguments...>{}); }

 private:
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <std::size_t... I>
  RAMJET_HOST_DEVICE decltype(auto) forward(std::index_sequence<I...> /*each*/) const {
    return Target::call(exec_, *detail::member<I>(arguments_)...);
  }

  named_call named_;
  D& exec_;
  pack<Arguments*...> arguments_;
};

/// Takes a CUDA call that has a lambda without __device__, for the reason that plain_lambda.h gives.
template <class Algorithm>
struct on_calling_thread {
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class D, class... Arguments>
  RAMJET_HOST_DEVICE static decltype(auto) call(D& /*exec*/, Arguments&... arguments) {
    detail::refuse_host_lambdas(arguments...);
    if constexpr (is_deferred<D>) {
      return hidden_value{};
    } else {
      return Algorithm::call(cpp::tag{}, arguments...);
    }
  }
};

/// Whether `Test` holds for a part of some argument. `Test` is instantiated only if `Applies` is true.
template <template <class> class Test, bool Applies, class... Arguments>
concept holds = Applies && (any_part<Test, std::remove_const_t<Arguments>> || ...);

template <class Algorithm, class Rules, class D, class First, class... Rest>
RAMJET_HOST_DEVICE auto choose_call() {
  // On CUDA every algorithm launches a kernel, unless it only copies or a user's overload takes over.
  constexpr bool launches = on_cuda<D> && stock<D> && !Algorithm::only_copies;
  using rules =
      need::judged<need::arguments<launches, Algorithm::template iterators<Rest...>, std::index_sequence_for<Rest...>,
                                   std::decay_t<First>, std::decay_t<Rest>...>,
                   Rules>;
  if constexpr (overrides<typename Algorithm::probe, D, First, Rest...>) {
    return std::type_identity<diverted_call<typename Algorithm::probe, D, First, Rest...>>{};
  } else if constexpr (holds<is_plain_lambda, launches, First, Rest...>) {
    return std::type_identity<diverted_call<on_calling_thread<Algorithm>, D, First, Rest...>>{};
  } else if constexpr (rules::made != mistake::none) {
    return std::type_identity<typename rules::broken>{};
  } else {
    return std::type_identity<own_call>{};
  }
}

/// The result must live until the algorithm returns. `Rules` are from mistakes.h.
template <class... Rules, class Algorithm, class D, class First, class... Rest>
RAMJET_HOST_DEVICE typename decltype(detail::choose_call<Algorithm, need::all<Rules...>, D, First, Rest...>())::type
enter(Algorithm /*algorithm*/, [[maybe_unused]] const char* names, const policy<D>& exec, First& first, Rest&... rest) {
  using call = typename decltype(detail::choose_call<Algorithm, need::all<Rules...>, D, First, Rest...>())::type;
  [[maybe_unused]] constexpr std::size_t iterators = Algorithm::template iterators<Rest...>;
  constexpr bool calls_on_host = stock<D> && !on_cuda<D> && !Algorithm::only_copies;
  // The lambda's own call would give this error too, but with a far longer trace.
  static_assert(!holds<refused_on_host, calls_on_host, First, Rest...>);
  if constexpr (names_no_stream<D>) detail::wait_for_owners(Algorithm::title(), exec, iterators, names, first, rest...);
  if constexpr (!call::is_diverted) {
    return {Algorithm::title(), iterators, names, exec, first, rest...};
  } else if constexpr (std::is_empty_v<call>) {
    return {};
  } else {
    return {Algorithm::title(), exec, first, rest...};
  }
}

}  // namespace ramjet::detail::inline RAMJET_DETAIL_ABI
RAMJET_DETAIL_END
