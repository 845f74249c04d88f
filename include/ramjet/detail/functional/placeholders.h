// The expression trees that operators on placeholders build.
#pragma once

#include <ramjet/detail/base/pack.h>
#include <ramjet/detail/functional/functors.h>
#include <ramjet/detail/functional/sum_types.h>

#include <cuda/functional>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

template <std::size_t Index>
struct argument {
  static constexpr bool writes = false;

  template <class First, class... Rest>
  RAMJET_HOST_DEVICE auto& operator()([[maybe_unused]] First& first, [[maybe_unused]] Rest&... rest) const {
    if constexpr (Index == 0) {
      return first;
    } else {
      static_assert(sizeof...(Rest) >= Index, "ramjet: this placeholder's number is past the functor's last argument");
      return argument<Index - 1>{}(rest...);
    }
  }
};

template <class T>
struct constant {
  static constexpr bool writes = false;
  T value;

  RAMJET_HOST_DEVICE const T& operator()(auto&... /*arguments*/) const { return value; }
};

template <bool Writes, class Op, class... Operands>
struct operation {
  using rebuilt_self = operation;
  static constexpr bool writes = Writes || (Operands::writes || ...);
  Op op;
  pack<Operands...> operands;

  template <class Lower>
  auto rebuilt(Lower lower) const {
    return operands.apply([&](const Operands&... each) {
      return operation<Writes, decltype(lower.function(op)), decltype(operation::rebuilt_node(each, lower))...>{
          lower.function(op), {{operation::rebuilt_node(each, lower)}...}};
    });
  }
  template <class Node, class Lower>
  static auto rebuilt_node(const Node& node, [[maybe_unused]] Lower lower) {
    if constexpr (rebuilder::knows<Node>) {
      return node.rebuilt(lower);
    } else {
      return node;
    }
  }

  RAMJET_HOST_DEVICE decltype(auto) operator()(auto&... arguments) const {
    return operands.apply(
        [&](const Operands&... each) -> decltype(auto) { return detail::invoke(op, each(arguments...)...); });
  }
};

template <class Node>
struct expression;

template <class T>
inline constexpr bool is_expression = false;
template <class Node>
inline constexpr bool is_expression<expression<Node>> = true;

template <class T>
RAMJET_HOST_DEVICE auto as_node(const T& operand) {
  if constexpr (is_expression<T>) {
    return operand.node;
  } else {
    return constant<stored_t<T>>{operand};
  }
}

template <bool Writes, class Op, class... Operands>
RAMJET_HOST_DEVICE auto compose(Op op, const Operands&... operands) {
  using node = operation<Writes, Op, decltype(detail::as_node(operands))...>;
  return expression<node>{{op, {{detail::as_node(operands)}...}}};
}

struct assign_operator {
  RAMJET_HOST_DEVICE auto& operator()(auto& target, const auto& value) const {
    detail::assign(target, value);
    return target;
  }
};

template <class Node>
struct expression {
  using rebuilt_self = expression;
  Node node = {};

  template <bool ResultCopied, class...>
  static constexpr bool takes_copies = !Node::writes;
  template <class Lower>
  auto rebuilt(Lower lower) const {
    auto lowered = operation<false, void*>::rebuilt_node(node, lower);
    return expression<decltype(lowered)>{lowered};
  }

  /// Returns by value, since a reference might be to a temporary argument.
  RAMJET_HOST_DEVICE auto operator()(auto&&... arguments) const { return node(arguments...); }

  template <class T>
  RAMJET_HOST_DEVICE auto operator=(const T& value) const {
    return detail::compose<true>(assign_operator{}, *this, value);
  }
};

template <>
inline constexpr bool adds_placeholders<expression<operation<false, ::cuda::std::plus<>, argument<0>, argument<1>>>> =
    true;

#define RAMJET_DETAIL_UNARY(symbol, writes, Op)                              \
  template <class Node>                                                      \
  RAMJET_HOST_DEVICE auto operator symbol(const expression<Node>& operand) { \
    return detail::compose<writes>(Op{}, operand);                           \
  }
#define RAMJET_DETAIL_BINARY(symbol, Op)                            \
  template <class A, class B>                                       \
    requires(is_expression<A> || is_expression<B>)                  \
  RAMJET_HOST_DEVICE auto operator symbol(const A& a, const B& b) { \
    return detail::compose<false>(Op{}, a, b);                      \
  }
#define RAMJET_DETAIL_UPDATE(symbol, name)                                         \
  struct name##_update {                                                           \
    RAMJET_HOST_DEVICE auto& operator()(auto& a, const auto& b) const {            \
      a symbol b;                                                                  \
      return a;                                                                    \
    }                                                                              \
  };                                                                               \
  template <class Node, class B>                                                   \
  RAMJET_HOST_DEVICE auto operator symbol(const expression<Node>& a, const B& b) { \
    return detail::compose<true>(name##_update{}, a, b);                           \
  }

// clang-format off
struct unary_plus { RAMJET_HOST_DEVICE auto operator()(const auto& a) const { return +a; } };
struct shift_left { RAMJET_HOST_DEVICE auto operator()(const auto& a, const auto& b) const { return a << b; } };
struct shift_right { RAMJET_HOST_DEVICE auto operator()(const auto& a, const auto& b) const { return a >> b; } };
struct step_up { RAMJET_HOST_DEVICE auto& operator()(auto& a) const { return ++a; } };
struct step_down { RAMJET_HOST_DEVICE auto& operator()(auto& a) const { return --a; } };
struct step_up_after { RAMJET_HOST_DEVICE auto operator()(auto& a) const { return a++; } };
struct step_down_after { RAMJET_HOST_DEVICE auto operator()(auto& a) const { return a--; } };

RAMJET_DETAIL_UNARY(+, false, unary_plus)
RAMJET_DETAIL_UNARY(-, false, ::cuda::std::negate<>)
RAMJET_DETAIL_UNARY(!, false, ::cuda::std::logical_not<>)
RAMJET_DETAIL_UNARY(~, false, ::cuda::std::bit_not<>)
RAMJET_DETAIL_UNARY(++, true, step_up)
RAMJET_DETAIL_UNARY(--, true, step_down)
RAMJET_DETAIL_BINARY(+, ::cuda::std::plus<>)
RAMJET_DETAIL_BINARY(-, ::cuda::std::minus<>)
RAMJET_DETAIL_BINARY(*, ::cuda::std::multiplies<>)
RAMJET_DETAIL_BINARY(/, ::cuda::std::divides<>)
RAMJET_DETAIL_BINARY(%, ::cuda::std::modulus<>)
RAMJET_DETAIL_BINARY(&, ::cuda::std::bit_and<>)
RAMJET_DETAIL_BINARY(|, ::cuda::std::bit_or<>)
RAMJET_DETAIL_BINARY(^, ::cuda::std::bit_xor<>)
RAMJET_DETAIL_BINARY(<<, shift_left)
RAMJET_DETAIL_BINARY(>>, shift_right)
RAMJET_DETAIL_BINARY(==, ::cuda::std::equal_to<>)
RAMJET_DETAIL_BINARY(!=, ::cuda::std::not_equal_to<>)
RAMJET_DETAIL_BINARY(<, ::cuda::std::less<>)
RAMJET_DETAIL_BINARY(<=, ::cuda::std::less_equal<>)
RAMJET_DETAIL_BINARY(>, ::cuda::std::greater<>)
RAMJET_DETAIL_BINARY(>=, ::cuda::std::greater_equal<>)
RAMJET_DETAIL_BINARY(&&, ::cuda::std::logical_and<>)
RAMJET_DETAIL_BINARY(||, ::cuda::std::logical_or<>)
RAMJET_DETAIL_UPDATE(+=, plus)
RAMJET_DETAIL_UPDATE(-=, minus)
RAMJET_DETAIL_UPDATE(*=, multiplies)
RAMJET_DETAIL_UPDATE(/=, divides)
RAMJET_DETAIL_UPDATE(%=, modulus)
RAMJET_DETAIL_UPDATE(&=, bit_and)
RAMJET_DETAIL_UPDATE(|=, bit_or)
RAMJET_DETAIL_UPDATE(^=, bit_xor)
RAMJET_DETAIL_UPDATE(<<=, shift_left)
RAMJET_DETAIL_UPDATE(>>=, shift_right)
// clang-format on
#undef RAMJET_DETAIL_UNARY
#undef RAMJET_DETAIL_BINARY
#undef RAMJET_DETAIL_UPDATE

template <class Node>
RAMJET_HOST_DEVICE auto operator++(const expression<Node>& operand, int) {
  return detail::compose<true>(step_up_after{}, operand);
}
template <class Node>
RAMJET_HOST_DEVICE auto operator--(const expression<Node>& operand, int) {
  return detail::compose<true>(step_down_after{}, operand);
}

}  // namespace ramjet::detail
RAMJET_DETAIL_END
