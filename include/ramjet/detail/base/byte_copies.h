// Kernels carry items from thread to thread as their bytes. This says which types allow that.
#pragma once

#include <ramjet/detail/base/uninitialized.h>
#include <ramjet/type_traits/is_trivially_relocatable.h>

namespace ramjet::detail {

/// Whether a bytewise copy of a `T` is valid, even after the original is destroyed. Any other type may own memory or
/// point into itself. Pointing into itself takes a pointer member, so a smaller alignment rules that out.
template <class T>
inline constexpr bool is_its_bytes =
    !may_own<T> && (!std::is_class_v<T> || copied_as_bytes<T> || plain<T> || alignof(T) < alignof(void*));

/// Whether `Item` is an lvalue reference to a `T`, or a zip's row of references to the members of a tuple `T`.
template <class Item, class T>
inline constexpr bool is_place_of =
    std::is_same_v<std::remove_const_t<std::remove_reference_t<Item>>, T> && std::is_lvalue_reference_v<Item>;
template <template <class...> class Row, class... Items, template <class...> class Tuple, class... Ts>
  requires row_proxy<Row<Items...>>
inline constexpr bool is_place_of<Row<Items...>, Tuple<Ts...>> = (is_place_of<Items, Ts> && ...);

/// `is_its_bytes` of a type `T` that depends on `Input`. The host chooses the kernel, so a `T` that it cannot see must
/// be `is_its_bytes`.
template <class T, class Input>
RAMJET_HOST_DEVICE constexpr bool bytes_will_do() {
  static_assert(is_its_bytes<T> || visible_values<Input>,
                "ramjet: this __device__ lambda returns a type with a copy constructor or a destructor of its own, "
                "which the host has to see. State its return type, as in [] __device__ (int i) -> item { ... }.");
  return is_its_bytes<T> || !visible_values<Input>;
}

/// Whether a kernel may compare and reorder bytewise copies of these items. A type that owns memory qualifies only if
/// it is trivially relocatable and the items lie in memory, so that the originals outlive the call.
template <class Input>
inline constexpr bool travels_as_bytes = detail::bytes_will_do<value_t<Input>, Input>();
template <class Input>
  requires visible_values<Input> && may_own<value_t<Input>>
inline constexpr bool travels_as_bytes<Input> = plain<value_t<Input>> && is_place_of<item_t<Input>, value_t<Input>>;

}  // namespace ramjet::detail
