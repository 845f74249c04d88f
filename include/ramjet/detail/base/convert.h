// Turns proxies and other stand-ins into the values that a target or an operator wants.
#pragma once

#include <ramjet/detail/base/invoke.h>
#include <ramjet/detail/base/proxy.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

/// Converts implicitly where that is possible, since a cast may choose a constructor over a proxy's own conversion.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class T, class From>
RAMJET_HOST_DEVICE T convert(From&& from) {
  if constexpr (std::is_convertible_v<From, T> &&
                !(std::is_arithmetic_v<T> && std::is_arithmetic_v<std::remove_reference_t<From>>)) {
    return static_cast<From&&>(from);
  } else {
    return static_cast<T>(static_cast<From&&>(from));
  }
}

/// The item as a `T`.
template <class T>
struct converted {
  using only_reads = void;
  using visible_result = void;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class Item>
  RAMJET_HOST_DEVICE T operator()(Item&& item) const {
    return detail::convert<T>(item);
  }
};

template <class Op, class T, class Item>
concept takes_item_as_is = !(row_proxy<Item> && std::is_convertible_v<Item&, T>) && callable<Op, T&, Item&>;

/// `op(first, item)`. A zip's row, or an item that `op` cannot take, becomes a `T` first, as it does in a kernel.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Op, class T, class Item>
RAMJET_HOST_DEVICE auto call_with(Op& op, T& first, Item&& item) {
  if constexpr (takes_item_as_is<Op, T, Item>) {
    return detail::invoke(op, first, item);
  } else {
    T second = detail::convert<T>(item);
    return detail::invoke(op, first, second);
  }
}

/// `test(a, b)`. A test that wants two of one type gets a zip's row as a value.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Test, class A, class B>
RAMJET_HOST_DEVICE bool holds_for(Test& test, A& a, B& b) {
  if constexpr (row_proxy<A> == row_proxy<B> || callable<Test, A&, B&>) {
    return static_cast<bool>(detail::invoke(test, a, b));
  } else {
    typename raw_value_of<A>::type x = a;
    typename raw_value_of<B>::type y = b;
    return static_cast<bool>(detail::invoke(test, x, y));
  }
}

}  // namespace ramjet::detail
RAMJET_DETAIL_END
