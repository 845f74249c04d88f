// A bump allocator over the block that a later step of a call needs, which an earlier step uses as its scratch memory.
// So the later step has no allocation left to fail, and yet the two never hold memory side by side.
#pragma once

#include <ramjet/detail/cuda/runtime/call_scope.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

class arena {
 public:
  template <class D>
  arena(const policy<D>& exec, void* begin, std::size_t bytes)
      : outer_(gpu::stock_copy(exec, detail::policy_waits(exec))), begin_(static_cast<char*>(begin)), bytes_(bytes) {}

  /// Takes scratch memory from the block, and what does not fit from the first policy's source.
  ramjet::cuda::par_t borrower() {
    const bool waits = own_scratch(outer_) && detail::policy_waits(outer_);
    return {get_stream(outer_), waits, {this, &allocate, &deallocate}};
  }

 private:
  static void* allocate(void* owner, std::size_t bytes, cudaStream_t stream) {
    auto& self = *static_cast<arena*>(owner);
    if (bytes <= self.bytes_ - self.taken_) return self.begin_ + std::exchange(self.taken_, self.taken_ + bytes);
    const scratch_source source = own_scratch(self.outer_);
    return source ? source.allocate(source.owner, bytes, stream) : gpu::pool_allocate(bytes, stream);
  }
  static void deallocate(void* owner, void* block, std::size_t bytes, cudaStream_t stream) {
    const auto& self = *static_cast<arena*>(owner);
    if (reinterpret_cast<std::size_t>(block) - reinterpret_cast<std::size_t>(self.begin_) < self.bytes_) return;
    const scratch_source source = own_scratch(self.outer_);
    source ? source.deallocate(source.owner, block, bytes, stream) : gpu::pool_free(block, stream);
  }

  ramjet::cuda::par_t outer_;
  char* begin_;
  std::size_t bytes_, taken_ = 0;
};

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
