// Room for one value that may not be there yet.
#pragma once

#include <ramjet/detail/base/convert.h>
#include <ramjet/detail/base/functor_box.h>

#include <cstring>
#include <utility>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

/// A `T` may own memory, so a bytewise copy is valid only while the original is alive and unchanged.
template <class T>
concept may_own = std::is_class_v<T> && !std::is_trivially_destructible_v<T>;

/// Copies the bytes of an object, or of each member of a zip's row. Nothing is constructed, assigned or destroyed.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <std::size_t I = 0, class To, class From>
RAMJET_HOST_DEVICE void copy_object_bytes(To&& to, const From& from) {
  if constexpr (!row_proxy<To> && !row_proxy<From>) {
    static_assert(std::is_same_v<To, From&>);
    memcpy(static_cast<void*>(__builtin_addressof(to)), __builtin_addressof(from), sizeof from);
  } else if constexpr (I < std::tuple_size_v<std::conditional_t<row_proxy<To>, std::remove_cvref_t<To>, From>>) {
    detail::copy_object_bytes(get<I>(to), get<I>(from));
    detail::copy_object_bytes<I + 1>(to, from);
  }
}

/// Holds the bytes of a `T` and never runs its destructor, so `T` needs no default constructor, and moving a value
/// through shuffles, shared memory or a transfer leaves constructions and destructions in balance. It is aligned for
/// the widest access that its size allows.
template <class T>
union alignas(detail::max(alignof(T), detail::min(sizeof(T) & -sizeof(T), std::size_t{16}))) uninitialized {
  T value;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE uninitialized() {}
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE uninitialized(const uninitialized& other) { set(other.value); }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE uninitialized& operator=(const uninitialized& other) {
    set(other.value);
    return *this;
  }
  // constexpr, so that nvcc has instantiated it by the time that it asks whether a __shared__ one is empty.
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE constexpr ~uninitialized() {}

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE void set(const T& from) {
    if constexpr (copied_as_bytes<T>) {
      ::new (static_cast<void*>(this)) T(from);
    } else {
      memcpy(static_cast<void*>(this), __builtin_addressof(from), sizeof(T));
    }
  }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class From>
  RAMJET_HOST_DEVICE static uninitialized of(From&& from) {
    uninitialized made;
    if constexpr (std::is_same_v<std::remove_cvref_t<From>, T>) {
      made.set(from);
    } else if constexpr (may_own<T> && row_proxy<From> && std::is_same_v<typename raw_value_of<From>::type, T>) {
      detail::copy_object_bytes(made.value, from);  // a temporary tuple would die before its bytes are used
    } else {
      made.set(detail::convert<T>(static_cast<From&&>(from)));
    }
    return made;
  }
};

}  // namespace ramjet::detail
RAMJET_DETAIL_END
