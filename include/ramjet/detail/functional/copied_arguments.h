// Whether a functor may be given copies of its arguments, which lets a kernel load them ahead and 16 bytes at a time.
// Some programs take an argument's address to find its index, so the answer is no unless it is sure to be yes.
#pragma once

#include <ramjet/detail/base/numbers.h>
#include <ramjet/detail/base/proxy.h>
#include <ramjet/detail/base/signature.h>

#include <cuda/functional>

namespace ramjet::detail {

/// Whether a `Parameter` made from an `Item` cannot refer to the element in memory. That holds for a computed item, a
/// plain copy and a number. A constructor, such as `reference_wrapper`'s, might keep the address.
template <class Parameter, class Item, class T = std::remove_cvref_t<Item>>
inline constexpr bool holds_no_reference =
    (!std::is_reference_v<Item> && !row_proxy<Item>) || (any_number<Parameter> && any_number<T>) ||
    (!std::is_reference_v<Parameter> && !row_proxy<Item> && !std::is_array_v<T> &&
     std::is_trivially_constructible_v<Parameter, Item>);

template <class Parameter, class Item>
struct is_independent : std::bool_constant<holds_no_reference<Parameter, Item>> {};

template <class... Members, class Item, template <class...> class Row, class... Items>
  requires row_proxy<Item>
inline constexpr bool holds_no_reference<::cuda::std::tuple<Members...>, Item, Row<Items...>> =
    each_pair<is_independent, type_list<Members...>, Items...>;

/// Whether assigning a copy of an `Item` to `Output` is the same as assigning the item.
template <class Output, class Item>
concept stores_copies = !has_category<Output> || !std::is_class_v<value_t<Output>> ||
                        !std::is_assignable_v<value_t<Output>&, Item> || holds_no_reference<value_t<Output>, Item>;

/// One of our functors that neither keeps nor returns a reference to an argument.
template <class F>
concept only_reads = requires { typename F::only_reads; };

/// A functor that does nothing with its arguments but return one of them.
template <class F>
inline constexpr bool returns_an_argument = false;

/// Whether `F` may be given copies of `Items`. `ResultCopied` says that the consumer of its result takes copies too,
/// which matters if `F` passes its arguments on, as a zip does. Our own functors declare the answer with `using
/// only_reads = void;` or with a member template `takes_copies`.
template <class F, bool ResultCopied, class... Items>
RAMJET_HOST_DEVICE constexpr bool takes_copies() {
  if constexpr (only_reads<F>) {
    return true;
  } else if constexpr (returns_an_argument<F>) {
    return ResultCopied;
  } else if constexpr (::cuda::proclaims_copyable_arguments<F>::value) {
    return ResultCopied || !requires { requires std::is_reference_v<call_t<F, Items...>>; };
  } else if constexpr (requires { F::template takes_copies<ResultCopied, Items...>; }) {
    return F::template takes_copies<ResultCopied, Items...>;
  } else if constexpr (has_one_signature<F>) {
    return each_parameter<is_independent, F, Items...>;
  } else if constexpr ((row_proxy<Items> || ...)) {
    return false;  // a copy of a row still refers to the elements
  } else {         // an overload that is not const would be chosen first
    return requires {
      requires has_const_overload<F, call_t<F, Items...>, std::remove_cvref_t<Items>...>;
      requires !has_mutable_overload<F, call_t<F, Items...>, Items&...>;
    };
  }
}

}  // namespace ramjet::detail
