#pragma once

#include <ramjet/detail/algorithm/declare.h>
#include <ramjet/detail/functional/functors.h>
#include <ramjet/detail/iterator/neighbour_iterator.h>
#include <ramjet/detail/primitive/temporary.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {
namespace detail {

template <class Output, class Op>
struct difference_step {
  using rebuilt_self = difference_step;
  Op op;

  template <class Item, class Value = typename raw_value_of<Item>::type>
  using result = either_for<Output, std::remove_cvref_t<call_t<Op, Value&, Value&>>, Value>;

  RAMJET_HOST_DEVICE static constexpr visibility result_visibility(visibility arguments) {
    return detail::worst_visibility(arguments, detail::result_visibility<Op>(arguments));
  }
  template <class Lower>
  auto rebuilt(Lower lower) const {
    return difference_step<Output, decltype(lower.function(op))>{lower.function(op)};
  }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class Item>
  RAMJET_HOST_DEVICE result<Item> operator()(Item&& item) {
    return detail::convert<result<Item>>(item);
  }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class Item, class Previous>
  RAMJET_HOST_DEVICE result<Item> operator()(Item&& item, Previous&& previous) {
    typename raw_value_of<Item>::type value = item;
    return detail::convert<result<Item>>(detail::call_with(op, value, previous));
  }
};

template <class Input, class Output>
concept both_contiguous = is_contiguous_iterator_v<Input> && is_contiguous_iterator_v<Output>;

template <class Input, class Output>
concept may_be_same = both_contiguous<Input, Output> || std::is_convertible_v<Output, Input>;

/// Fancy iterators of one type are taken to be the same, since `==` looks only at a part of a zip or a permutation.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Input, class Output>
RAMJET_HOST_DEVICE bool same_position([[maybe_unused]] const Input& in, [[maybe_unused]] const Output& out) {
  if constexpr (both_contiguous<Input, Output>) {
    const volatile void* address = ramjet::unwrap_contiguous_iterator(in);
    return address == ramjet::unwrap_contiguous_iterator(out);
  } else {
    return true;
  }
}

/// Keeps a copy of the previous item, so it takes single-pass iterators and works in place.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Input, class Output, class Op>
RAMJET_HOST_DEVICE Output serial_differences(Input first, Input last, Output out, Op op) {
  if (first == last) return out;
  value_t<Input> previous = detail::deref(first);
  detail::assign(detail::deref(out), previous);
  for (++first, ++out; first != last; ++first, ++out) {
    value_t<Input> item = detail::deref(first);
    detail::assign(detail::deref(out), detail::invoke(op, item, previous));
    previous = item;
  }
  return out;
}

inline namespace RAMJET_DETAIL_ABI {

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Output, class Op>
RAMJET_HOST_DEVICE Output parallel_differences(const policy<D>& exec, Input first, Input last, Output out, Op op) {
  const auto differences = detail::with_previous(difference_step<Output, Op>{op}, first);
  return detail::assign_all(exec, differences, differences + detail::length(first, last), out);
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace detail

RAMJET_DETAIL_ALGORITHM(adjacent_difference, 3, no_result)

inline namespace RAMJET_DETAIL_ABI {

/// Writes the first item, and then `op(item, previous item)` for each later one. `out` may be `first`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Output, class Op>
RAMJET_HOST_DEVICE Output adjacent_difference(const detail::policy<D>& exec, Input first, Input last, Output out,
                                              Op op) {
  const auto call = detail::enter<detail::need::copies<Input, Output>, detail::need::subtracts<Op, Input>>(
      RAMJET_DETAIL_NAMED(adjacent_difference, exec, first, last, out, op));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    RAMJET_DETAIL_CHECK(in_place_or_apart(out, first, last));
    RAMJET_DETAIL_CHECK(as_long(exec, first, last, out));
    if constexpr (detail::backend_of<D, Input, Output> == detail::backend::serial) {
      return detail::serial_differences(first, last, out, op);
    } else {
      if constexpr (detail::visible_values<Input> && detail::may_be_same<Input, Output>) {
        if (detail::same_position(first, out)) {
          const detail::temporary<detail::value_t<Input>, D> items(exec, first, last);
          return detail::parallel_differences(exec, items.begin(), items.end(), out, op);
        }
      }
      return detail::parallel_differences(exec, first, last, out, op);
    }
  }
}

/// `adjacent_difference` by subtraction.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Output>
RAMJET_HOST_DEVICE Output adjacent_difference(const detail::policy<D>& exec, Input first, Input last, Output out) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(adjacent_difference, exec, first, last, out));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::adjacent_difference(exec, first, last, out, detail::default_for<::cuda::std::minus, Input>{});
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
