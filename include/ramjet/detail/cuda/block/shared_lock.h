// The accesses by which a word in shared memory guards other shared memory. <cuda/atomic> has them too, but takes long
// to compile.
#pragma once

#include <ramjet/detail/cuda/block/shared_memory.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// Loads whose addresses follow from the result see what was written before a `store_release` of it.
__device__ inline uint4 load_volatile(const uint4* words) {
  uint4 value;
  asm volatile("ld.volatile.shared.v4.u32 {%0, %1, %2, %3}, [%4];"
               : "=r"(value.x), "=r"(value.y), "=r"(value.z), "=r"(value.w)
               : "r"(gpu::shared_address(words))
               : "memory");
  return value;
}

__device__ inline unsigned exchange_acquire(unsigned* word, unsigned value) {
  unsigned old;
  asm volatile("atom.acquire.cta.shared.exch.b32 %0, [%1], %2;"
               : "=r"(old)
               : "r"(gpu::shared_address(word)), "r"(value)
               : "memory");
  return old;
}

__device__ inline void store_release(unsigned* word, unsigned value) {
  asm volatile("st.release.cta.shared.u32 [%0], %1;" ::"r"(gpu::shared_address(word)), "r"(value) : "memory");
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
