// When a group's items may be combined in any order, as a table does, and still give the result of a stable sort.
#pragma once

#include <ramjet/detail/common/aggregate.h>
#include <ramjet/detail/common/columnwise.h>
#include <ramjet/detail/cuda/warp/fold.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::group {

/// For a lowered `Op` on `T`s. `allowed`: it commutes, but for the values that `needs_order` tells. `exact`: another
/// order does not even round differently.
template <class Op, class T>
struct any_order {
  static constexpr bool allowed =
      !has_values<T> || commutes<Op, T> || (half_float<T> && applies_one_of<Op, multiplies_operator>);
  static constexpr bool exact = !real_number<T>;

  template <class Value>
  __device__ static bool needs_order(const Value& /*value*/) {
    return false;
  }
};

template <class Op, real_number T>
  requires applies_one_of<Op, minimum_operator, maximum_operator> && one_of<typename Op::operand, void, T>
struct any_order<Op, T> {
  static constexpr bool allowed = ranked_number<T>, exact = true;

  __device__ static bool needs_order(const T& value) { return detail::has_twins(value); }
};

template <class Op, class T>
struct any_order<commutative_operator<Op>, T> {
  static constexpr bool allowed = true, exact = integer_number<T>;

  template <class Value>
  __device__ static bool needs_order(const Value& /*value*/) {
    return false;
  }
};

template <class... Ops, template <class...> class Row, class... Ts>
  requires(sizeof...(Ops) == sizeof...(Ts) && requires { tuple_size<Row<Ts...>>::value; })
struct any_order<columnwise_operator<Ops...>, Row<Ts...>> {
  static constexpr bool allowed = (any_order<Ops, Ts>::allowed && ...), exact = (any_order<Ops, Ts>::exact && ...);

  template <class... Values>
  __device__ static bool needs_order(const Row<Values...>& row) {
    return ::cuda::std::apply([](const Values&... value) { return (any_order<Ops, Ts>::needs_order(value) || ...); },
                              row);
  }
};

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::group
