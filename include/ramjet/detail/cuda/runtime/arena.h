// A bump allocator over a block that is idle until a later step of a call. An earlier step takes its scratch memory
// from it. The later step's allocation can then come first, before any input changes, without raising the peak.
#pragma once

#include <ramjet/detail/cuda/runtime/call_scope.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// `exec`, with no scratch memory and no wait. An arena on it throws `std::bad_alloc` for what does not fit.
inline ramjet::cuda::par_t without_memory(const ramjet::cuda::par_t& exec) {
  static char owner;  // a source without one stands for the pool
  return detail::as_par(exec, false)
      .with({&owner, [](void*, std::size_t, cudaStream_t) -> void* { return nullptr; },
             [](void*, void*, std::size_t, cudaStream_t) {}});
}

class arena {
 public:
  template <class D>
  arena(const policy<D>& exec, void* begin, std::size_t bytes)
      : outer_(detail::scratch_terms_of(exec)),
        inner_(gpu::stock_copy(exec, outer_.source && outer_.waits)),
        begin_(static_cast<char*>(begin)),
        bytes_(bytes) {}

  /// A policy whose scratch memory comes from the block, and what does not fit from where `exec` would take it.
  ramjet::cuda::par_t borrower() { return inner_.with({this, &allocate, &deallocate}); }

 private:
  static void* allocate(void* owner, std::size_t bytes, cudaStream_t /*stream*/) {
    auto& self = *static_cast<arena*>(owner);
    if (bytes > self.bytes_ - self.taken_) return self.outer_.allocate(bytes);
    return self.begin_ + std::exchange(self.taken_, self.taken_ + bytes);
  }
  static void deallocate(void* owner, void* block, std::size_t bytes, cudaStream_t /*stream*/) {
    const auto& self = *static_cast<arena*>(owner);
    if (reinterpret_cast<std::size_t>(block) - reinterpret_cast<std::size_t>(self.begin_) < self.bytes_) return;
    self.outer_.deallocate(block, bytes, !self.outer_.waits);  // a borrower that waits has done so by now
  }

  scratch_terms outer_;
  ramjet::cuda::par_t inner_;
  char* begin_;
  std::size_t bytes_, taken_ = 0;
};

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
