#pragma once

#include <ramjet/detail/algorithm/declare.h>
#include <ramjet/detail/base/uninitialized.h>
#include <ramjet/detail/common/selection.h>
#include <ramjet/iterator/counting_iterator.h>
#include <ramjet/transform.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {
namespace detail {

template <class T>
struct always {
  T value;

  template <class Item>
  RAMJET_HOST_DEVICE const T& operator()(const Item& /*item*/) const {
    return value;
  }
};

/// The item, or `value` if it passes the test, in a type that can hold either.
template <class Output, class Test, class T>
struct replaced {
  using rebuilt_self = replaced;
  Test passes;
  T value;

  template <bool ResultCopied, class... Items>
  static constexpr bool takes_copies = detail::takes_copies<Test, true, Items...>();
  template <class Lower>
  auto rebuilt(Lower lower) const {
    return replaced<Output, decltype(lower.function(passes)), T>{lower.function(passes), value};
  }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class Item, class Mark>
  RAMJET_HOST_DEVICE auto operator()(Item&& item, Mark&& mark) {
    using result = either_for<Output, typename raw_value_of<Item>::type, T>;
    return passes(item, mark) ? detail::convert<result>(value) : detail::convert<result>(item);
  }
};

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <tested Subject, class Output, class Predicate, class T>
RAMJET_HOST_DEVICE replaced<Output, keep_if<Subject, true, Predicate>, stored_t<T>> replacing(Predicate pred,
                                                                                              const T& value) {
  return {{pred}, value};
}

}  // namespace detail

RAMJET_DETAIL_ALGORITHM(replace, 2, no_result)
RAMJET_DETAIL_ALGORITHM(replace_if, 3, no_result)
RAMJET_DETAIL_ALGORITHM(replace_copy, 3, no_result)
RAMJET_DETAIL_ALGORITHM(replace_copy_if, 4, no_result)

inline namespace RAMJET_DETAIL_ABI {

/// Assigns `value` to each item of [first, last) for whose entry in `stencil` `pred` is true.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator, class Stencil, class Predicate, class T>
RAMJET_HOST_DEVICE void replace_if(const detail::policy<D>& exec, Iterator first, Iterator last, Stencil stencil,
                                   Predicate pred, const T& value) {
  const auto call =
      detail::enter<detail::need::writes<Iterator, detail::stored_t<T>>, detail::need::tests<Predicate, Stencil>>(
          RAMJET_DETAIL_NAMED(replace_if, exec, first, last, stencil, pred, value));
  if constexpr (call.is_diverted) {
    call.divert();
  } else {
    ramjet::transform_if(exec, first, last, stencil, first, detail::always<detail::stored_t<T>>{value}, pred);
  }
}

/// Assigns `value` to each item for which `pred` is true.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator, class Predicate, class T>
RAMJET_HOST_DEVICE void replace_if(const detail::policy<D>& exec, Iterator first, Iterator last, Predicate pred,
                                   const T& value) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(replace_if, exec, first, last, pred, value));
  if constexpr (call.is_diverted) {
    call.divert();
  } else {
    ramjet::replace_if(exec, first, last, first, pred, value);
  }
}

/// Assigns `new_value` to each item that equals `old_value`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator, class T>
RAMJET_HOST_DEVICE void replace(const detail::policy<D>& exec, Iterator first, Iterator last, const T& old_value,
                                const T& new_value) {
  const auto call = detail::enter<detail::need::equals<Iterator, T>>(
      RAMJET_DETAIL_NAMED(replace, exec, first, last, old_value, new_value));
  if constexpr (call.is_diverted) {
    call.divert();
  } else {
    ramjet::replace_if(exec, first, last, detail::equals(old_value), new_value);
  }
}

/// Copies [first, last) to `out`, with `value` for each item for whose entry in `stencil` `pred` is true.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Stencil, class Output, class Predicate, class T>
RAMJET_HOST_DEVICE Output replace_copy_if(const detail::policy<D>& exec, Input first, Input last, Stencil stencil,
                                          Output out, Predicate pred, const T& value) {
  const auto call = detail::enter<detail::need::output<Output>, detail::need::tests<Predicate, Stencil>>(
      RAMJET_DETAIL_NAMED(replace_copy_if, exec, first, last, stencil, out, pred, value));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::transform(exec, first, last, stencil, out,
                             detail::replacing<detail::tested::stencil, Output>(pred, value));
  }
}

/// Copies [first, last) to `out`, with `value` for each item for which `pred` is true.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Output, class Predicate, class T>
RAMJET_HOST_DEVICE Output replace_copy_if(const detail::policy<D>& exec, Input first, Input last, Output out,
                                          Predicate pred, const T& value) {
  const auto call = detail::enter<detail::need::output<Output>, detail::need::tests<Predicate, Input>>(
      RAMJET_DETAIL_NAMED(replace_copy_if, exec, first, last, out, pred, value));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::transform(exec, first, last, detail::index_iterator(0), out,
                             detail::replacing<detail::tested::item, Output>(pred, value));
  }
}

/// Copies [first, last) to `out`, with `new_value` for each item that equals `old_value`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Output, class T>
RAMJET_HOST_DEVICE Output replace_copy(const detail::policy<D>& exec, Input first, Input last, Output out,
                                       const T& old_value, const T& new_value) {
  const auto call = detail::enter<detail::need::equals<Input, T>>(
      RAMJET_DETAIL_NAMED(replace_copy, exec, first, last, out, old_value, new_value));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::replace_copy_if(exec, first, last, out, detail::equals(old_value), new_value);
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
