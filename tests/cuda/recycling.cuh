// Tells a recycled block from a new one at the same address.
#pragma once

#include <ramjet/system/cuda/memory.h>

#include "cuda/support.cuh"

/// One allocation by CUDA, whose id no later one has.
struct block_mark {
  const void* address = nullptr;
  unsigned long long id = 0;

  block_mark() = default;
  explicit block_mark(const void* block) : address(block), id(ramjet::detail::gpu::allocation(block).id) {}
  template <class T, class A>
  explicit block_mark(const ramjet::device_vector<T, A>& v) : block_mark(v.data().get()) {}

  bool is_allocated() const { return id != 0 && block_mark(address).id == id; }
  bool operator==(const block_mark&) const = default;
};

/// The block of a vector of `bytes` that has ended.
inline block_mark ended_vector(std::size_t bytes) {
  return block_mark(ramjet::device_vector<char>(bytes, ramjet::no_init));
}

inline std::size_t card_bytes() {
  std::size_t available = 0, total = 0;
  REQUIRE_CUDA(cudaMemGetInfo(&available, &total));
  return total;
}
