// Kernels carry items from thread to thread as their bytes. This says which types allow that.
#pragma once

#include <ramjet/detail/base/uninitialized.h>
#include <ramjet/type_traits/is_trivially_relocatable.h>

namespace ramjet::detail {

/// A copy of the bytes of a `T` is as good as the object, even after that is gone. Any other type may own memory or
/// point into itself, which takes a member that is aligned as a pointer is.
template <class T>
inline constexpr bool is_its_bytes =
    !may_own<T> && (!std::is_class_v<T> || copied_as_bytes<T> || plain<T> || alignof(T) < alignof(void*));

/// Whether an `Item` is a `T` in memory, or a row of the members of one.
template <class Item, class T>
inline constexpr bool is_place_of =
    std::is_same_v<std::remove_const_t<std::remove_reference_t<Item>>, T> && std::is_lvalue_reference_v<Item>;
template <template <class...> class Row, class... Items, template <class...> class Tuple, class... Ts>
  requires row_proxy<Row<Items...>>
inline constexpr bool is_place_of<Row<Items...>, Tuple<Ts...>> = (is_place_of<Items, Ts> && ...);

/// `is_its_bytes` of a type that follows from `Input`. The host chooses the kernel, so it has to see any other type.
template <class T, class Input>
RAMJET_HOST_DEVICE constexpr bool bytes_will_do() {
  static_assert(is_its_bytes<T> || visible_values<Input>,
                "ramjet: this __device__ lambda returns a type with a copy constructor or a destructor of its own, "
                "which the host has to see. State its return type, as in [] __device__ (int i) -> item { ... }.");
  return is_its_bytes<T> || !visible_values<Input>;
}

/// Whether a kernel may compare and reorder the bytes of these items. It may if the objects outlive the call, and do
/// not care where they are.
template <class Input>
inline constexpr bool travels_as_bytes = detail::bytes_will_do<value_t<Input>, Input>();
template <class Input>
  requires visible_values<Input> && may_own<value_t<Input>>
inline constexpr bool travels_as_bytes<Input> = plain<value_t<Input>> && is_place_of<item_t<Input>, value_t<Input>>;

}  // namespace ramjet::detail
