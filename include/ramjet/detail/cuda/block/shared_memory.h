// A launch's dynamic shared memory.
//
// With -rdc or -G, a __shared__ variable that several kernels use has one offset in all of them, behind the largest
// such variable that any of them has. So an array of more than some hundred bytes is dynamic where it can be.
#pragma once

#include <ramjet/detail/cuda/thread/indices.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// How far the dynamic memory is aligned. To declare more would pad the user's kernels too, so the rest is done by
/// hand.
inline constexpr int shared_alignment = 16;

__device__ inline unsigned char* dynamic_shared() {
  extern __shared__ __align__(shared_alignment) unsigned char ramjet_shared_bytes[];
  return ramjet_shared_bytes;
}

__device__ inline unsigned shared_address(const void* address) {
  return static_cast<unsigned>(__cvta_generic_to_shared(address));
}

/// The first offset into the dynamic memory, from `offset` on, whose address is a multiple of `Alignment`.
template <int Alignment>
__device__ int aligned_offset(int offset = 0) {
  const int base = Alignment > shared_alignment ? static_cast<int>(shared_address(dynamic_shared())) : 0;
  return offset + (-(base + offset) & (Alignment - 1));
}

/// The dynamic memory that a launch needs for `dynamic_object<T>`.
template <class T>
inline constexpr std::size_t dynamic_bytes = sizeof(T) + (alignof(T) > shared_alignment ? alignof(T) : 0);

/// The dynamic memory as one `T`, never constructed.
template <class T>
__device__ T& dynamic_object() {
  return *static_cast<T*>(__builtin_assume_aligned(dynamic_shared() + aligned_offset<alignof(T)>(), alignof(T)));
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
