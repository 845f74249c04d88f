// Scratch memory on the device, up to a limit.
#pragma once

#include <utility>

#include "testing.h"

/// It takes its blocks from one array, one after another, and starts again when all are back.
struct limited_memory {
  using value_type = char;
  ramjet::device_vector<char> bytes;
  std::size_t used = 0;
  int held = 0, refused = 0;

  explicit limited_memory(std::size_t limit) : bytes(limit, ramjet::no_init) {}

  char* allocate(std::size_t n) {
    if (n > bytes.size() - used) {
      ++refused;
      throw std::bad_alloc();
    }
    ++held;
    return bytes.data().get() + std::exchange(used, used + n);
  }
  void deallocate(char* /*block*/, std::size_t /*n*/) {
    if (--held == 0) used = 0;
  }
};
