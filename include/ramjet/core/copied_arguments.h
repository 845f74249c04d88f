// Whether a functor may be given copies of its arguments, which lets a kernel load them ahead and 16 bytes at a time.
// Some programs take an argument's address to find its index, so the answer is no unless it is sure to be yes.
#pragma once

#include <ramjet/core/proxy.h>
#include <ramjet/core/sight.h>

#include <cuda/functional>

namespace ramjet::detail {

template <class Parameter>
inline constexpr bool holds_no_reference = !std::is_reference_v<Parameter> && !row_proxy<Parameter>;
template <class... Ts>
inline constexpr bool holds_no_reference<::cuda::std::tuple<Ts...>> = (holds_no_reference<Ts> && ...);

template <class R, class F, class... Parameters>
std::bool_constant<(holds_no_reference<Parameters> && ...)> takes_values(R (F::*)(Parameters...));
template <class R, class F, class... Parameters>
std::bool_constant<(holds_no_reference<Parameters> && ...)> takes_values(R (F::*)(Parameters...) const);

/// `ResultCopied` tells a functor that hands its arguments on, as a zip does, whether the next one takes copies.
/// Ours answer with `using only_reads = void;` or with a member template like this one.
template <class F, bool ResultCopied, class... Items>
RAMJET_HOST_DEVICE constexpr bool takes_copies() {
  if constexpr (requires { typename F::only_reads; } || ::cuda::proclaims_copyable_arguments<F>::value) {
    return true;
  } else if constexpr (requires { F::template takes_copies<ResultCopied, Items...>; }) {
    return F::template takes_copies<ResultCopied, Items...>;
  } else if constexpr (requires { detail::takes_values(&F::operator()); }) {
    return decltype(detail::takes_values(&F::operator()))::value;
  } else if constexpr ((row_proxy<Items> || ...)) {
    return false;  // a copy of a row still refers to the elements
  } else {
    return requires { static_cast<call_t<F, Items...> (F::*)(std::remove_cvref_t<Items>...) const>(&F::operator()); };
  }
}

}  // namespace ramjet::detail
