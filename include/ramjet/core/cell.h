// Room for one value that may not be there yet.
#pragma once

#include <ramjet/core/convert.h>
#include <ramjet/core/functor_box.h>

#include <cstring>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

/// Holds the bytes of a `T` and never runs its destructor, so `T` needs no default constructor, and moving a value
/// through shuffles, shared memory or the bus leaves constructions and destructions in balance.
/// It is aligned for the widest access that its size allows.
template <class T>
union alignas(detail::greatest(alignof(T), detail::least(sizeof(T) & -sizeof(T), std::size_t{16}))) cell {
  T value;

  RAMJET_DETAIL_COPIES
  RAMJET_HOST_DEVICE cell() {}
  RAMJET_DETAIL_COPIES
  RAMJET_HOST_DEVICE cell(const cell& other) { set(other.value); }
  RAMJET_DETAIL_COPIES
  RAMJET_HOST_DEVICE cell& operator=(const cell& other) {
    set(other.value);
    return *this;
  }
  RAMJET_DETAIL_COPIES
  RAMJET_HOST_DEVICE ~cell() {}

  RAMJET_DETAIL_COPIES
  RAMJET_HOST_DEVICE void set(const T& from) {
    if constexpr (copied_as_bytes<T>) {
      ::new (static_cast<void*>(this)) T(from);
    } else {
      memcpy(static_cast<void*>(this), __builtin_addressof(from), sizeof(T));
    }
  }

  RAMJET_DETAIL_COPIES
  template <class From>
  RAMJET_HOST_DEVICE static cell of(From&& from) {
    cell made;
    if constexpr (std::is_same_v<std::remove_cvref_t<From>, T>) {
      made.set(from);
    } else {
      made.set(detail::convert<T>(static_cast<From&&>(from)));
    }
    return made;
  }
};

}  // namespace ramjet::detail
RAMJET_DETAIL_END
