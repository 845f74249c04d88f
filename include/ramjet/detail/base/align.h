// Rounds an address up to an alignment.
#pragma once

#include <ramjet/detail/config.h>

namespace ramjet::detail {

RAMJET_HOST_DEVICE inline void* align_up(void* address, std::size_t alignment) {
  return static_cast<char*>(address) + -reinterpret_cast<std::uintptr_t>(address) % alignment;
}

}  // namespace ramjet::detail
