// How a kernel calls a functor: through a __device__-only caller, which makes a host-only functor a compile error.
#pragma once

#include <ramjet/detail/base/invoke.h>
#include <ramjet/detail/functional/copied_arguments.h>

#include <cuda/functional>
#include <functional>

namespace ramjet {
template <class T>
struct square;
}

namespace ramjet::detail::gpu {

/// A standard function object, applying its operator in __device__ code. The original would hide a host-only operator,
/// and those of `std` are host code themselves. `T` is its template argument.
template <class Operator, class T>
struct standard_call {
  using only_reads = void;
  using operation = Operator;
  using operand = T;
  using result = std::conditional_t<Operator::tests, bool, T>;
  using visible_result = void;

  __device__ result operator()(const T& a) const { return static_cast<result>(Operator::apply(a)); }
  __device__ result operator()(const T& a, const T& b) const { return static_cast<result>(Operator::apply(a, b)); }
};

template <class Operator>
struct standard_call<Operator, void> {
  using only_reads = void;
  using operation = Operator;
  using operand = void;

  template <class... Operands>
  __device__ auto operator()([[maybe_unused]] Operands&&... operands) const -> decltype(Operator::apply(operands...)) {
    return Operator::apply(operands...);
  }
};

template <class F>
struct standard_call_for {};

#define RAMJET_DETAIL_OPERATOR(name, is_test, parameters, expression)                                         \
  struct name##_operator {                                                                                    \
    static constexpr bool tests = is_test;                                                                    \
    static __device__ auto apply parameters->std::remove_cvref_t<decltype(expression)> { return expression; } \
  };
#define RAMJET_DETAIL_STANDARD(name, ...)                                                            \
  RAMJET_DETAIL_OPERATOR(name, __VA_ARGS__)                                                          \
  template <class T>                                                                                 \
  struct standard_call_for<std::name<T>> : std::type_identity<standard_call<name##_operator, T>> {}; \
  template <class T>                                                                                 \
  struct standard_call_for<::cuda::std::name<T>> : standard_call_for<std::name<T>> {};

// clang-format off
RAMJET_DETAIL_STANDARD(plus, false, (auto&& a, auto&& b), a + b)
RAMJET_DETAIL_STANDARD(minus, false, (auto&& a, auto&& b), a - b)
RAMJET_DETAIL_STANDARD(multiplies, false, (auto&& a, auto&& b), a * b)
RAMJET_DETAIL_STANDARD(divides, false, (auto&& a, auto&& b), a / b)
RAMJET_DETAIL_STANDARD(modulus, false, (auto&& a, auto&& b), a % b)
RAMJET_DETAIL_STANDARD(negate, false, (auto&& a), -a)
RAMJET_DETAIL_STANDARD(bit_and, false, (auto&& a, auto&& b), a & b)
RAMJET_DETAIL_STANDARD(bit_or, false, (auto&& a, auto&& b), a | b)
RAMJET_DETAIL_STANDARD(bit_xor, false, (auto&& a, auto&& b), a ^ b)
RAMJET_DETAIL_STANDARD(bit_not, false, (auto&& a), ~a)
RAMJET_DETAIL_STANDARD(equal_to, true, (auto&& a, auto&& b), a == b)
RAMJET_DETAIL_STANDARD(not_equal_to, true, (auto&& a, auto&& b), a != b)
RAMJET_DETAIL_STANDARD(less, true, (auto&& a, auto&& b), a < b)
RAMJET_DETAIL_STANDARD(less_equal, true, (auto&& a, auto&& b), a <= b)
RAMJET_DETAIL_STANDARD(greater, true, (auto&& a, auto&& b), a > b)
RAMJET_DETAIL_STANDARD(greater_equal, true, (auto&& a, auto&& b), a >= b)
RAMJET_DETAIL_STANDARD(logical_and, true, (auto&& a, auto&& b), a && b)
RAMJET_DETAIL_STANDARD(logical_or, true, (auto&& a, auto&& b), a || b)
RAMJET_DETAIL_STANDARD(logical_not, true, (auto&& a), !a)
RAMJET_DETAIL_OPERATOR(square, false, (auto&& a), static_cast<std::remove_cvref_t<decltype(a)>>(a * a))
RAMJET_DETAIL_OPERATOR(maximum, false, (auto&& a, auto&& b), a < b ? b : a)
RAMJET_DETAIL_OPERATOR(minimum, false, (auto&& a, auto&& b), a < b ? a : b)
// clang-format on
#undef RAMJET_DETAIL_STANDARD
#undef RAMJET_DETAIL_OPERATOR

template <class T>
struct standard_call_for<square<T>> : std::type_identity<standard_call<square_operator, T>> {};
template <class T>
struct standard_call_for<::cuda::maximum<T>> : std::type_identity<standard_call<maximum_operator, T>> {};
template <class T>
struct standard_call_for<::cuda::minimum<T>> : std::type_identity<standard_call<minimum_operator, T>> {};

/// One of the function objects above, unless the program is known to have specialised it.
template <class F>
concept standard_object = requires { typename standard_call_for<F>::type; } && !is_specialised<F>;

/// Those of `std`, which a kernel cannot call.
template <class F>
inline constexpr bool is_host_only = requires { typename F::result_type; };

/// A program may specialise the call operator alone for a type of its own, so for such a type the object itself is
/// called, if a kernel can do that.
template <class F>
concept is_bare_operator =
    standard_object<F> && (is_host_only<F> || std::is_fundamental_v<typename standard_call_for<F>::type::operand> ||
                           std::is_pointer_v<typename standard_call_for<F>::type::operand>);

/// Whether the operand type of a `standard_call` has its operator.
template <class Call, class... Arguments>
concept applies_to = requires(std::conditional_t<true, const typename Call::operand&, Arguments>... operands) {
  Call::operation::apply(operands...);
};

template <class F>
struct device_call {
  using is_transparent = void;
  mutable F f;

  RAMJET_HOST_DEVICE static constexpr visibility result_visibility(visibility arguments) {
    return detail::result_visibility<F>(arguments);
  }
  template <bool ResultCopied, class... Items>
  static constexpr bool takes_copies = standard_object<F> || detail::takes_copies<F, ResultCopied, Items...>();

  template <class... Arguments>
  __device__ auto operator()([[maybe_unused]] Arguments&&... arguments) const -> invoke_t<F, Arguments...> {
    if constexpr (standard_object<F>) {
      using bare = typename standard_call_for<F>::type;
      if constexpr (applies_to<bare, Arguments...>) {
        if (false) bare{}(arguments...);  // NOLINT(readability-simplify-boolean-expr): a host-only operator is an error
      }
    }
    return f(static_cast<Arguments&&>(arguments)...);
  }
};

template <class Op, class... Operators>
concept applies_one_of = (std::is_same_v<typename Op::operation, Operators> || ...);

}  // namespace ramjet::detail::gpu
