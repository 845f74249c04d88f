// Room for one value that may not be there yet.
#pragma once

#include <ramjet/core/functor_box.h>
#include <ramjet/core/proxy.h>
#include <ramjet/core/sight.h>

#include <cstring>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

/// Converts implicitly where that is possible, since a cast may choose a constructor over a proxy's own conversion.
RAMJET_DETAIL_COPIES
template <class T, class From>
RAMJET_HOST_DEVICE T convert(From&& from) {
  if constexpr (std::is_convertible_v<From, T> &&
                !(std::is_arithmetic_v<T> && std::is_arithmetic_v<std::remove_reference_t<From>>)) {
    return static_cast<From&&>(from);
  } else {
    return static_cast<T>(static_cast<From&&>(from));
  }
}

template <class Op, class T, class Item>
concept takes_item_as_is = !(row_proxy<Item> && std::is_convertible_v<Item&, T>) && callable<Op, T&, Item&>;

/// `op(first, item)`. A zip's row, or an item that `op` cannot take, becomes a `T` first, as it does in a kernel.
RAMJET_DETAIL_COPIES
template <class Op, class T, class Item>
RAMJET_HOST_DEVICE auto call_with(Op& op, T& first, Item&& item) {
  if constexpr (takes_item_as_is<Op, T, Item>) {
    return op(first, item);
  } else {
    T second = detail::convert<T>(item);
    return op(first, second);
  }
}

/// `test(a, b)`. A test that wants two of one type gets a zip's row as a value.
RAMJET_DETAIL_COPIES
template <class Test, class A, class B>
RAMJET_HOST_DEVICE bool holds_for(Test& test, A& a, B& b) {
  if constexpr (row_proxy<A> == row_proxy<B> || callable<Test, A&, B&>) {
    return static_cast<bool>(test(a, b));
  } else {
    typename raw_value_of<A>::type x = a;
    typename raw_value_of<B>::type y = b;
    return static_cast<bool>(test(x, y));
  }
}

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
