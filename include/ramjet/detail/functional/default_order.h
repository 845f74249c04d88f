// The comparison that an algorithm on two ranges uses if it is given none.
#pragma once

#include <ramjet/detail/functional/functors.h>

namespace ramjet::detail {

template <class A, class B>
concept same_values = visible_values<A> && visible_values<B> && std::is_same_v<value_t<A>, value_t<B>>;

/// `<` between the items of two ranges. Items of different types are compared as they are, so neither is narrowed.
template <class A, class B>
using default_order = ::cuda::std::less<std::conditional_t<same_values<A, B>, value_t<A>, void>>;

/// Whether `Operator<T>` differs from the bare operator, or might and costs no more to call.
template <template <class> class Operator, class A, class B, class T = value_t<A>>
concept may_be_specialised =
    same_values<A, B> && (is_specialised<Operator<T>> || (std::is_same_v<std::remove_cvref_t<item_t<A>>, T> &&
                                                          std::is_same_v<std::remove_cvref_t<item_t<B>>, T> &&
                                                          callable<Operator<void>, const T&, const T&>));

/// `Operator` between the items of two ranges, where they are otherwise compared in place, without a copy.
template <template <class> class Operator, class A, class B>
using default_between = Operator<std::conditional_t<may_be_specialised<Operator, A, B>, value_t<A>, void>>;

/// Stands for a single value where an iterator type is wanted.
template <class T>
using one_value = const stored_t<T>*;

}  // namespace ramjet::detail
