// The small functors from which algorithms are composed.
#pragma once

#include <ramjet/detail/base/functor_box.h>
#include <ramjet/detail/base/invoke.h>
#include <ramjet/detail/base/proxy.h>
#include <ramjet/detail/base/rebuild.h>
#include <ramjet/detail/functional/copied_arguments.h>

#include <cuda/functional>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

/// The item as a `bool`, or with `Wanted` false its opposite.
template <bool Wanted>
struct has_truth {
  using only_reads = void;
  using visible_result = void;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class Item>
  RAMJET_HOST_DEVICE bool operator()(Item&& item) const {
    return static_cast<bool>(item) == Wanted;
  }
};

using truth = has_truth<true>;

/// `pred` as a `bool`, or with `Wanted` false its opposite.
template <class Predicate, bool Wanted = true>
struct test {
  using rebuilt_self = test;
  using users_functor = Predicate;
  using visible_result = void;
  mutable Predicate pred;

  template <bool ResultCopied, class... Items>
  static constexpr bool takes_copies = detail::takes_copies<Predicate, true, Items...>();
  template <class Lower>
  auto rebuilt(Lower lower) const {
    return test<decltype(lower.function(pred)), Wanted>{lower.function(pred)};
  }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class... Items>
  RAMJET_HOST_DEVICE bool operator()(Items&&... items) const {
    return static_cast<bool>(detail::invoke(pred, items...)) == Wanted;
  }
};

/// A type that can hold an `A` or a `B`: their common type, or else `A`.
template <class A, class B>
struct either : std::type_identity<A> {};
template <class A, class B>
  requires requires { typename std::common_type_t<A, B>; }
struct either<A, B> : std::common_type<A, B> {};

template <class A, class B>
using either_t = typename either<A, B>::type;

/// `f(item, value)`.
template <class F, class T>
struct bound_second {
  using rebuilt_self = bound_second;
  using only_reads = void;
  using visible_result = void;
  mutable F f;
  T value;

  template <class Lower>
  auto rebuilt(Lower lower) const {
    return bound_second<decltype(lower.function(f)), T>{lower.function(f), value};
  }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class Item>
  RAMJET_HOST_DEVICE bool operator()(Item&& item) const {
    return detail::invoke(f, item, value);
  }
};

/// A value that may be a `device_reference` or a string literal, as something that can be stored.
template <class T>
using stored_t = std::conditional_t<std::is_array_v<T>, std::decay_t<const T>, typename raw_value_of<T>::type>;

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class T>
RAMJET_HOST_DEVICE bound_second<::cuda::std::equal_to<>, stored_t<T>> equals(const T& value) {
  return {{}, value};
}

/// The default operator for an iterator's items; the transparent one if the host cannot name their type.
template <template <class> class Operator, class Iterator>
using default_for = Operator<std::conditional_t<visible_values<Iterator>, value_t<Iterator>, void>>;

/// The type in which to hand `Output` either an `A` or a `B`. Their common type could change a number on its way.
template <class Output, class A, class B>
using either_for = std::conditional_t<std::is_arithmetic_v<A> && std::is_arithmetic_v<B> && !std::is_same_v<A, B> &&
                                          std::is_arithmetic_v<std::remove_reference_t<item_t<Output>>>,
                                      std::remove_reference_t<item_t<Output>>, either_t<A, B>>;

/// Passes on its second argument; the first only counts positions.
struct second_of {
  template <bool ResultCopied, class...>
  static constexpr bool takes_copies = ResultCopied;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class Item>
  RAMJET_HOST_DEVICE Item operator()(index_t /*position*/, Item&& item) const {
    return static_cast<Item&&>(item);
  }
};

}  // namespace ramjet::detail
RAMJET_DETAIL_END
