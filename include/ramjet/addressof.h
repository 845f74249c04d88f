#pragma once

#include <ramjet/detail/config.h>

namespace ramjet {

/// The address of `object`, even if its type overloads `operator&`.
template <class T>
RAMJET_HOST_DEVICE constexpr T* addressof(T& object) {
  return __builtin_addressof(object);
}

}  // namespace ramjet
