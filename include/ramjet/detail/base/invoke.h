// The one way in which code for both the host and the device calls a user's functor.
#pragma once

#include <ramjet/detail/base/rebuild.h>
#include <ramjet/detail/base/signature.h>
#include <ramjet/detail/nvcc/execution_space.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

/// Whether a parameter is a value, or a reference to the argument itself and not to a converted temporary.
template <class Parameter, class Argument>
struct binds_directly
    : std::bool_constant<!std::is_reference_v<Parameter> ||
                         std::is_convertible_v<std::add_pointer_t<Argument>, std::add_pointer_t<Parameter>>> {};

/// Whether the call is sure to bind no parameter to a converted temporary. A transparent functor never converts.
template <class F, class Result, class... Arguments>
concept converts_nothing =
    requires { typename F::is_transparent; } ||
    (has_one_signature<F> && each_parameter<binds_directly, F, Arguments...>) ||
    has_overload<F, Result, std::remove_cvref_t<Arguments>...> || has_overload<F, Result, Arguments&&...> ||
    has_overload<F, Result, const std::remove_reference_t<Arguments>&...>;

/// A reference that can bind to a temporary, and whose referent can be returned by value instead.
template <class Result>
concept may_dangle = std::is_reference_v<Result> &&
                     (std::is_rvalue_reference_v<Result> || std::is_const_v<std::remove_reference_t<Result>>) &&
                     std::is_convertible_v<Result, std::remove_cvref_t<Result>>;

template <class Result, class F, class... Arguments>
struct lasting_result : std::type_identity<Result> {};
template <may_dangle Result, class F, class... Arguments>
  requires(!converts_nothing<F, Result, Arguments...>)
struct lasting_result<Result, F, Arguments...> : std::remove_cvref<Result> {};

/// What `F` returns, decayed to a value if it may be a reference to an argument that was converted for the call.
template <class F, class... Arguments>
using invoke_t = typename lasting_result<call_t<F, Arguments...>, F, Arguments...>::type;

template <visibility Visibility, class F, class... Arguments>
struct result_of {
  using type = invoke_t<F, Arguments...>;
};
template <class F, class... Arguments>
struct result_of<visibility::blind, F, Arguments...> : std::type_identity<hidden_value> {};

/// `f(arguments...)`. The result does not dangle, and a functor that cannot run here is a compile error.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class F, class... Arguments>
RAMJET_HOST_DEVICE invoke_t<F, Arguments...> invoke(F& f, [[maybe_unused]] Arguments&&... arguments) {
  using functor = std::remove_const_t<F>;
  if constexpr (!rebuilder::knows<functor>) detail::require_callable_here<functor, Arguments...>();
  return f(static_cast<Arguments&&>(arguments)...);
}

}  // namespace ramjet::detail
RAMJET_DETAIL_END
