// Tells a program's own specialisation of `less`, `plus` and their kin from the standard one. Only the standard one
// may be replaced by a fast path.
#pragma once

#include <type_traits>

namespace ramjet::detail {

/// A fingerprint of `F`: whether it is empty, and which of libcu++'s and libstdc++'s member types it has.
template <class F>
inline constexpr int library_marks =
    (requires { typename F::__result_type; } ? 1 : 0) + (requires { typename F::result_type; } ? 2 : 0) +
    (requires { typename F::first_argument_type; } ? 4 : 0) + (std::is_empty_v<F> ? 8 : 0);

struct never_specialised_for {};

template <class Result, template <class> class Op, class T, class... Parameters>
  requires(std::is_same_v<Parameters, const T&> && ...)
Op<T>* declarer_of(Result (Op<T>::*)(Parameters...) const);

/// The libraries' function objects inherit no call operator, and take their operands by reference.
template <class F>
concept declares_usual_call = std::is_same_v<decltype(detail::declarer_of(&F::operator())), F*>;

/// Whether the program has specialised the standard function object `F`: its fingerprint or its call operator differs
/// from the primary template's. A specialisation of the call operator alone goes undetected.
template <class F>
inline constexpr bool is_specialised = false;
template <template <class> class Op, class T>
  requires(!std::is_void_v<T>)
inline constexpr bool is_specialised<Op<T>> =
    library_marks<Op<T>> != library_marks<Op<never_specialised_for>> || !declares_usual_call<Op<T>>;

template <class T, class... Choices>
concept one_of = (std::is_same_v<T, Choices> || ...);

/// One of the `Standard` function objects as its library wrote it, for operands of type `T` or of any type.
template <class F, class T, template <class> class... Standard>
concept one_of_standard = (one_of<F, Standard<T>, Standard<void>> || ...) && !is_specialised<F>;

}  // namespace ramjet::detail
