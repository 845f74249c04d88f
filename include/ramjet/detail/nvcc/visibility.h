// What the host can know of a type. nvcc gives the host compiler a stand-in for a __device__ lambda, and unless the
// lambda states its return type, that stand-in claims to return `int`. No kernel's name may depend on such a type.
#pragma once

#include <ramjet/detail/config.h>

#include <type_traits>
#include <utility>

namespace ramjet::detail {

enum class visibility {
  visible,  ///< every pass of the compiler sees the true type
  hidden,   ///< this pass sees the true type, but the host compiler will not
  blind,    ///< this is the host compiler, and it does not see the true type
};

RAMJET_HOST_DEVICE constexpr visibility worst_visibility(auto... each) {
  visibility worst = visibility::visible;
  ((worst = detail::max(worst, each)), ...);
  return worst;
}

/// What the host compiler works with in place of a type that it cannot see.
struct hidden_value {
  template <class T>
  RAMJET_HOST_DEVICE operator T() const;
};

template <class F>
inline constexpr bool is_template_instance = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool is_template_instance<Template<Arguments...>> = true;

#ifdef __CUDACC_EXTENDED_LAMBDA__
template <class F>
inline constexpr bool is_device_lambda = __nv_is_extended_device_lambda_closure_type(F);
template <class F>
inline constexpr bool states_its_result = __nv_is_extended_device_lambda_with_preserved_return_type(F);
template <class F>
inline constexpr bool is_extended_lambda = is_device_lambda<F> || __nv_is_extended_host_device_lambda_closure_type(F);
#else
template <class F>
inline constexpr bool is_extended_lambda = false;
template <class F>
inline constexpr bool is_device_lambda = false;
template <class F>
inline constexpr bool states_its_result = false;
#endif

/// The visibility of what `F` returns, given that of its arguments. One of our functors answers with
/// `using visible_result = void;`, or with a static `result_visibility`.
template <class F>
RAMJET_HOST_DEVICE constexpr visibility result_visibility(visibility arguments = visibility::visible) {
  if constexpr (is_device_lambda<F>) {
    if (states_its_result<F>) return visibility::visible;
    return is_template_instance<F> ? visibility::blind : visibility::hidden;  // a true closure is no template instance
  } else if constexpr (requires { typename F::visible_result; }) {
    return visibility::visible;
  } else if constexpr (requires { F::result_visibility(arguments); }) {
    return F::result_visibility(arguments);
  } else if constexpr (requires { &F::operator(); }) {
    return visibility::visible;  // it has one signature
  } else {
    return arguments;
  }
}

/// The visibility of an iterator's value type.
template <class Iterator>
inline constexpr visibility value_visibility = visibility::visible;
template <class Iterator>
  requires requires { Iterator::value_visibility; }
inline constexpr visibility value_visibility<Iterator> = Iterator::value_visibility;

template <class Iterator>
concept visible_values = value_visibility<Iterator> == visibility::visible;

/// Call this where the host has to hold one of the iterator's values.
template <class Iterator>
RAMJET_HOST_DEVICE constexpr void require_visible_values() {
  static_assert(visible_values<Iterator>,
                "ramjet: the host cannot see what this __device__ lambda returns. State its return type, as in "
                "[] __device__ (int i) -> int { ... }, or make it __host__ __device__.");
}

template <class F, class... Arguments>
using call_t = decltype(std::declval<F&>()(std::declval<Arguments>()...));

template <class F, class... Arguments>
concept callable = requires { typename call_t<F, Arguments...>; };

}  // namespace ramjet::detail
