// Prepares arguments for a kernel: contiguous iterators become pointers, fancy ones are rebuilt over lowered parts, and
// every functor gets a __device__-only caller, which makes a host-only one a compile error that names it.
#pragma once

#include <ramjet/core/arrays.h>
#include <ramjet/core/copied_arguments.h>
#include <ramjet/core/invoke.h>
#include <ramjet/iterator/detail/map_iterator.h>
#include <ramjet/iterator/reverse_iterator.h>
#include <ramjet/type_traits/unwrap_contiguous_iterator.h>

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

  RAMJET_HOST_DEVICE static constexpr sight result_sight(sight /*arguments*/) { return sight::visible; }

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
  mutable F f;

  RAMJET_HOST_DEVICE static constexpr sight result_sight(sight arguments) { return detail::result_sight<F>(arguments); }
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

struct lowering {
  template <class F>
  static auto function(const F& f) {
    if constexpr (rebuilder::knows<F>) {
      return rebuilder::rebuild(f, lowering{});
    } else if constexpr (known_foreign<F>) {
      return function(detail::native(f));
    } else if constexpr (is_bare_operator<F>) {
      return typename standard_call_for<F>::type{};
    } else {
      return device_call<F>{f};
    }
  }

  template <class Iterator>
  static auto iterator(const Iterator& it) {
    if constexpr (is_contiguous_iterator_v<Iterator>) {
      // Spelled anew: nvcc would name the kernel with a user's alias, such as `index_t*`, and then find ours instead.
      return static_cast<typename std::type_identity<unwrap_contiguous_iterator_t<Iterator>>::type>(
          ramjet::unwrap_contiguous_iterator(it));
    } else if constexpr (rebuilder::knows<Iterator>) {
      return rebuilder::rebuild(it, lowering{});
    } else if constexpr (known_foreign<Iterator>) {
      return iterator(detail::native(it));
    } else if constexpr (goes_backwards<Iterator>) {
      return ramjet::make_reverse_iterator(iterator(it.base()));
    } else {
      return it;
    }
  }

  template <class F, class... Sources>
  static auto map(const F& lowered, const Sources&... sources) {
    return detail::map(lowered, iterator(sources)...);
  }
};

template <class Iterator>
auto lower(const Iterator& it) {
  static_assert(random_access<Iterator> || std::random_access_iterator<Iterator>,
                "ramjet: CUDA algorithms need random-access iterators");
  return lowering::iterator(it);
}

template <class F>
auto on_device(const F& f) {
  return lowering::function(f);
}

template <class Iterator>
using lowered_t = decltype(gpu::lower(std::declval<Iterator>()));
template <class F>
using on_device_t = decltype(gpu::on_device(std::declval<F>()));

}  // namespace ramjet::detail::gpu
