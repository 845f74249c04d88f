// A thread copies a word from device to shared memory: past its registers with cp.async, where the card has that.
// The toolkit's wrappers are static functions, of which clang as the host compiler would warn.
#pragma once

#include <ramjet/detail/cuda/tuning.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// Starts the copy, which `finish_async_copies` waits for.
template <class Word>
__device__ void start_async_copy(Word* to, const Word* from) {
  if constexpr (!has_cp_async || sizeof(Word) < 4) {
    *to = *from;
  } else {
    const auto target = static_cast<unsigned>(__cvta_generic_to_shared(to));
    const std::size_t source = __cvta_generic_to_global(from);
    if constexpr (sizeof(Word) == 4) {
      asm volatile("cp.async.ca.shared.global [%0], [%1], 4;" ::"r"(target), "l"(source) : "memory");
    } else {
      static_assert(sizeof(Word) == 16);
      asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(target), "l"(source) : "memory");
    }
  }
}

__device__ inline void finish_async_copies() {
  if constexpr (has_cp_async) asm volatile("cp.async.wait_all;" ::: "memory");
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
