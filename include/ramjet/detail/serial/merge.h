#pragma once

#include <ramjet/detail/common/merge_path.h>
#include <ramjet/detail/serial/elementwise.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail::serial {

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Output, class Item>
RAMJET_HOST_DEVICE void append(Output& out, Item& item) {
  detail::assign(detail::deref(out), item);
  ++out;
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class A, class B, class Output, class Compare>
RAMJET_HOST_DEVICE Output merge(const policy<D>& exec, A a, A a_last, B b, B b_last, Output out, Compare less) {
  while (a != a_last && b != b_last) {
    auto&& x = detail::deref(a);
    auto&& y = detail::deref(b);
    if (detail::holds_for(less, y, x)) {
      serial::append(out, y);
      ++b;
    } else {
      serial::append(out, x);
      ++a;
    }
  }
  return serial::copy(exec, b, b_last, serial::copy(exec, a, a_last, out));
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Rule, class A, class B, class Output, class Compare>
RAMJET_HOST_DEVICE Output set_operation([[maybe_unused]] const policy<D>& exec, Rule /*rule*/, A a, A a_last, B b,
                                        B b_last, Output out, Compare less) {
  while (a != a_last && b != b_last) {
    auto&& x = detail::deref(a);
    auto&& y = detail::deref(b);
    if (detail::holds_for(less, x, y)) {
      if constexpr (Rule::only_in_first) serial::append(out, x);
      ++a;
    } else if (detail::holds_for(less, y, x)) {
      if constexpr (Rule::only_in_second) serial::append(out, y);
      ++b;
    } else {
      if constexpr (Rule::in_both) serial::append(out, x);
      ++a;
      ++b;
    }
  }
  if constexpr (Rule::only_in_second) {
    if (a == a_last) return serial::copy(exec, b, b_last, out);
  }
  if constexpr (Rule::only_in_first) {
    return serial::copy(exec, a, a_last, out);
  } else {
    return out;
  }
}

}  // namespace ramjet::detail::serial
RAMJET_DETAIL_END
