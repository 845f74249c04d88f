// Looking through proxy references to the elements behind them.
#pragma once

#include <ramjet/detail/base/foreign.h>
#include <ramjet/iterator/iterator_traits.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {

template <class Element, class Pointer, class Derived = use_default>
class reference;

namespace detail {

template <class Element, class Pointer, class Derived>
std::true_type derives_from_reference(const reference<Element, Pointer, Derived>*);
std::false_type derives_from_reference(const volatile void*);

/// A proxy reference such as `device_reference`, ours or Thrust's.
template <class T>
concept tagged_proxy =
    std::is_class_v<std::remove_reference_t<T>> &&
    (decltype(detail::derives_from_reference(static_cast<std::remove_reference_t<T>*>(nullptr)))::value ||
     foreign_reference<T>);

/// What a zip iterator yields.
template <class T>
concept row_proxy = requires { typename std::remove_cvref_t<T>::row_values; };

template <class T>
inline constexpr bool holds_tagged_proxy = tagged_proxy<T> || foreign_row<T>;
template <row_proxy T>
inline constexpr bool holds_tagged_proxy<T> = std::remove_cvref_t<T>::has_tagged_proxy;

/// The plain reference behind a proxy. Anything else is passed on: a reference as itself, a temporary by value.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class T>
RAMJET_HOST_DEVICE decltype(auto) raw(T&& item) {
  if constexpr (tagged_proxy<T>) {
    return *(&item).get();
  } else if constexpr (foreign_row<T>) {
    return detail::raw(detail::native(item));
  } else if constexpr (holds_tagged_proxy<T>) {
    return item.raw_row();
  } else {
    return static_cast<T>(static_cast<T&&>(item));
  }
}

namespace exposed {
template <class... References>
class row;
}

/// Our row for the tuple of references that a `cuda::zip_iterator` yields. It is defined in iterator/row.h.
template <class Iterator>
struct libcu_row;

/// `*it` with proxies unwrapped, for code that runs on the system that holds the items.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Iterator>
RAMJET_HOST_DEVICE decltype(auto) deref(Iterator&& it) {
  if constexpr (yields_libcu_tuples<std::remove_cvref_t<Iterator>>) {
    return libcu_row<std::remove_cvref_t<Iterator>>::from(*it);
  } else if constexpr (holds_tagged_proxy<decltype(*it)>) {
    return detail::raw(*it);
  } else {
    return *it;
  }
}

/// The same for `it[i]`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Iterator>
RAMJET_HOST_DEVICE decltype(auto) deref(Iterator&& it, index_t i) {
  const auto offset = static_cast<difference_t<std::remove_cvref_t<Iterator>>>(i);
  if constexpr (!requires { it[offset]; }) {
    return detail::deref(it + offset);
  } else if constexpr (yields_libcu_tuples<std::remove_cvref_t<Iterator>>) {
    return libcu_row<std::remove_cvref_t<Iterator>>::from(it[offset]);
  } else if constexpr (holds_tagged_proxy<decltype(it[offset])>) {
    return detail::raw(it[offset]);
  } else {
    return it[offset];
  }
}

template <class T>
struct raw_type : std::type_identity<T> {};
template <tagged_proxy T>
struct raw_type<T> : std::type_identity<decltype(*(&std::declval<T&>()).get())> {};
template <row_proxy T>
struct raw_type<T> : std::type_identity<typename std::remove_cvref_t<T>::raw_row_type> {};
template <foreign_row T>
struct raw_type<T> : raw_type<typename foreign<std::remove_cvref_t<T>>::native_row> {};

/// The value that a reference or a proxy stands for.
template <class T>
struct raw_value_of : std::remove_cvref<typename raw_type<T>::type> {};
template <row_proxy T>
struct raw_value_of<T> : std::type_identity<typename std::remove_cvref_t<T>::row_values> {};
template <foreign_row T>
struct raw_value_of<T> : raw_value_of<typename raw_type<T>::type> {};

/// What `deref` returns. Spelled out, since deducing it would compile the iterator's `operator*` for the host.
template <class Iterator>
struct item_of : raw_type<reference_t<Iterator>> {};
template <class Iterator>
  requires(requires(Iterator& it) { *it; } && !yields_libcu_tuples<Iterator>)
struct item_of<Iterator> : raw_type<decltype(*std::declval<Iterator&>())> {};

template <class Iterator>
using item_t = typename item_of<Iterator>::type;

template <libcu_items Items, class First, class... Rest>
struct item_of<libcu_shape<Items, First, Rest...>>
    : std::conditional<Items == libcu_items::zipped, row<item_t<First>, item_t<Rest>...>, item_t<First>> {};
template <class Iterator>
  requires yields_libcu_tuples<Iterator>
struct item_of<Iterator> : item_of<libcu_shape_t<Iterator>> {};

/// `target = value`. Numbers are cast, since the caller chose to mix their types and wants no conversion warning.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Target, class Value>
RAMJET_HOST_DEVICE void assign(Target&& target, Value&& value) {
  using target_type = std::remove_reference_t<Target>;
  if constexpr (std::is_arithmetic_v<target_type> && std::is_arithmetic_v<std::remove_reference_t<Value>>) {
    target = static_cast<std::remove_cv_t<target_type>>(value);
  } else {
    static_cast<Target&&>(target) = static_cast<Value&&>(value);
  }
}

}  // namespace detail
}  // namespace ramjet
RAMJET_DETAIL_END
