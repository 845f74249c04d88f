// The comparison that an algorithm on two ranges uses if it is given none.
#pragma once

#include <ramjet/detail/functional/functors.h>

namespace ramjet::detail {

template <class A, class B>
concept same_values = visible_values<A> && visible_values<B> && std::is_same_v<value_t<A>, value_t<B>>;

/// `<` between the items of two ranges. Items of different types are compared as they are, so neither is narrowed.
template <class A, class B>
using default_order = ::cuda::std::less<std::conditional_t<same_values<A, B>, value_t<A>, void>>;

/// Whether to call `Operator<T>` and not the transparent one: it is specialised, or calling it costs no conversion,
/// which covers a specialisation that `is_specialised` cannot detect.
template <template <class> class Operator, class A, class B, class T = value_t<A>>
concept may_be_specialised =
    same_values<A, B> && (is_specialised<Operator<T>> || (std::is_same_v<std::remove_cvref_t<item_t<A>>, T> &&
                                                          std::is_same_v<std::remove_cvref_t<item_t<B>>, T> &&
                                                          callable<Operator<void>, const T&, const T&>));

/// The default `Operator` between the items of two ranges. Unless it may be specialised it is the transparent one,
/// which compares items in place, without a copy.
template <template <class> class Operator, class A, class B>
using default_between = Operator<std::conditional_t<may_be_specialised<Operator, A, B>, value_t<A>, void>>;

/// Stands for a single value where an iterator type is wanted.
template <class T>
using one_value = const stored_t<T>*;

}  // namespace ramjet::detail
