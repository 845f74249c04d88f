// The operators that `columnwise` and `commutative` return, and the types in which groups are added up.
#pragma once

#include <ramjet/detail/base/pack.h>
#include <ramjet/detail/common/key_order.h>
#include <ramjet/detail/common/widening.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

namespace exposed {

template <class... Ops>
struct columnwise_operator {
  using rebuilt_self = columnwise_operator;
  using only_reads = void;
  mutable pack<Ops...> ops;

  template <class Lower>
  auto rebuilt(Lower lower) const {
    return ops.apply([&](const Ops&... op) {
      return columnwise_operator<decltype(lower.function(op))...>{{{lower.function(op)}...}};
    });
  }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class A, class B, class Row = typename raw_value_of<A>::type>
    requires has_columns<Row, sizeof...(Ops)>
  RAMJET_HOST_DEVICE Row operator()(const A& a, const B& b) const {
    return each_column<Row>(a, b, std::index_sequence_for<Ops...>{});
  }

 private:
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class Row, class A, class B, std::size_t... I>
  RAMJET_HOST_DEVICE Row each_column(const A& a, const B& b, std::index_sequence<I...> /*columns*/) const {
    return Row(one_column<column_t<I, Row>>(detail::member<I>(ops), get<I>(a), get<I>(b))...);
  }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class T, class Op, class A, class B>
  RAMJET_HOST_DEVICE static T one_column(Op& op, const A& a, const B& b) {
    T first = detail::convert<T>(a), second = detail::convert<T>(b);
    return detail::convert<T>(detail::invoke(op, first, second));
  }
};

template <class Op>
struct commutative_operator {
  using wraps_functors = commutative_operator;
  using users_functor = Op;
  mutable Op op;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class A, class B>
    requires callable<Op, A&, B&>
  RAMJET_HOST_DEVICE typename raw_value_of<A>::type operator()(A&& a, B&& b) const {
    return detail::convert<typename raw_value_of<A>::type>(detail::invoke(op, a, b));
  }
};

}  // namespace exposed

/// The type in which `Op` combines the values of a group, for an output of `Out`s. Sums of numbers widen to that type,
/// column by column, and those of half floats to `float` at least.
template <class Op, class Value, class Out>
struct group_total : std::type_identity<Value> {};

template <untyped_plus Op, any_number Value, class Out>
struct group_total<Op, Value, Out> {
  using sum = sum_under<widest_sum<void, std::conditional_t<any_number<Out>, Out, void>>, Value>;
  using type = std::conditional_t<half_float<sum>, float, sum>;
};

template <class Op, class Value, class Out>
struct group_total<commutative_operator<Op>, Value, Out> : group_total<Op, Value, Out> {};

/// Either row may be a tuple or a pair.
template <class... Ops, template <class...> class Row, class... Values, template <class...> class OutRow, class... Outs>
  requires(sizeof...(Values) == sizeof...(Ops) && sizeof...(Outs) == sizeof...(Ops))
struct group_total<columnwise_operator<Ops...>, Row<Values...>, OutRow<Outs...>>
    : std::type_identity<Row<typename group_total<Ops, Values, Outs>::type...>> {};

template <class Op, class Values, class Output, class Number = typename wanted_number<Output>::type>
using group_total_t =
    typename group_total<Op, value_t<Values>, std::conditional_t<any_number<Number>, Number, value_t<Output>>>::type;

}  // namespace ramjet::detail
RAMJET_DETAIL_END
