#pragma once

#include <ramjet/core/functors.h>
#include <ramjet/detail/temporary.h>
#include <ramjet/iterator/detail/neighbour_iterator.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {
namespace detail {

template <class Op>
struct difference_step {
  using rebuilt_self = difference_step;
  Op op;

  template <class Item, class Value = typename raw_value_of<Item>::type>
  using result = either_t<std::remove_cvref_t<call_t<Op, Value&, Value&>>, Value>;

  RAMJET_HOST_DEVICE static constexpr sight result_sight(sight arguments) {
    return detail::worst_sight(arguments, detail::result_sight<Op>(arguments));
  }
  template <class Lower>
  auto rebuilt(Lower lower) const {
    return difference_step<decltype(lower.function(op))>{lower.function(op)};
  }

  template <class Item>
  RAMJET_HOST_DEVICE result<Item> operator()(Item&& item) {
    return detail::convert<result<Item>>(item);
  }
  template <class Item, class Previous>
  RAMJET_HOST_DEVICE result<Item> operator()(Item&& item, Previous&& previous) {
    return detail::convert<result<Item>>(op(item, previous));
  }
};

/// Whether the output may be the input. Two fancy iterators that cannot be compared are taken to differ.
template <class Input, class Output>
RAMJET_HOST_DEVICE bool same_position(const Input& in, const Output& out) {
  if constexpr (is_contiguous_iterator_v<Input> && is_contiguous_iterator_v<Output>) {
    return static_cast<const volatile void*>(ramjet::unwrap_contiguous_iterator(in)) ==
           ramjet::unwrap_contiguous_iterator(out);
  } else {
    return std::is_convertible_v<Output, Input>;  // `==` looks only at a part of a zip or a permutation
  }
}

}  // namespace detail

RAMJET_DETAIL_ALGORITHM(adjacent_difference, 3)

inline namespace RAMJET_DETAIL_ABI {

/// Writes the first item, and then `op(item, previous item)` for each later one. `out` may be `first`.
template <class D, class Input, class Output, class Op>
RAMJET_HOST_DEVICE Output adjacent_difference(const detail::policy<D>& exec, Input first, Input last, Output out,
                                              Op op) {
  RAMJET_DETAIL_OVERRIDABLE(adjacent_difference, exec, first, last, out, op)
  {
    if (first == last) return out;
    if constexpr (detail::backend_of<D, Input, Output> == detail::backend::serial) {
      detail::value_t<Input> previous = detail::deref(first);
      detail::assign(detail::deref(out), previous);
      while (++out, ++first != last) {
        detail::value_t<Input> item = detail::deref(first);
        detail::assign(detail::deref(out), op(item, previous));
        previous = item;
      }
      return out;
    } else {
      const auto differences_of = [&, n = detail::length(first, last)](auto items) {
        const auto differences = detail::with_previous(detail::difference_step<Op>{op}, items);
        return detail::assign_all(exec, differences, differences + n, out);
      };
      if constexpr (detail::visible_values<Input>) {
        if (detail::same_position(first, out))
          return differences_of(detail::temporary<detail::value_t<Input>, D>(exec, first, last).begin());
      }
      return differences_of(first);
    }
  }
}

/// `adjacent_difference` by subtraction.
template <class D, class Input, class Output>
RAMJET_HOST_DEVICE Output adjacent_difference(const detail::policy<D>& exec, Input first, Input last, Output out) {
  RAMJET_DETAIL_OVERRIDABLE(adjacent_difference, exec, first, last, out)
  return ramjet::adjacent_difference(exec, first, last, out, detail::default_for<::cuda::std::minus, Input>{});
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
