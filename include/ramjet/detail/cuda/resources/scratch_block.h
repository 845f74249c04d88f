// One block of a call's scratch memory on the GPU: from the graph under capture, else from the user's source, else from
// the pool.
#pragma once

#include <ramjet/detail/base/align.h>
#include <ramjet/detail/cuda/resources/allocate.h>
#include <ramjet/detail/cuda/resources/graph_memory.h>
#include <ramjet/detail/cuda/resources/on_stream.h>
#include <ramjet/detail/cuda/resources/pool.h>
#include <ramjet/detail/cuda/tuning.h>

#include <utility>

namespace ramjet::detail::gpu {

/// What a CUDA policy says about scratch memory.
struct scratch_terms {
  cudaStream_t stream;        // never null
  cudaStream_t given_stream;  // as the policy names it, which is what `source` is told
  bool waits;                 // whether the call ends with a wait
  scratch_source source;      // empty for the pool

  /// Memory for work on the stream from now on, outside any capture.
  [[gnu::noinline]] void* allocate(std::size_t bytes) const {
    if (!source) return gpu::pool_allocate(bytes, stream, false, waits);
    const on_stream order(stream);
    void* const block = source.allocate(source.owner, bytes, given_stream);
    if (!block) detail::fail<out_of_memory>("the policy's allocator gave no scratch memory");
    return block;
  }

  /// `in_use` says that work now on the stream may still use the block.
  [[gnu::noinline]] void deallocate(void* block, std::size_t bytes, bool in_use) const noexcept {
    if (!source) return gpu::pool_free(block, stream);
    detail::quietly([&] {
      const on_stream order(stream, in_use);
      source.deallocate(source.owner, block, bytes, given_stream);
    });
  }
};

class scratch_block {
 public:
  scratch_block() = default;
  scratch_block(const scratch_block&) = delete;
  ~scratch_block() { release(); }

  /// Releases the memory that it holds, and returns new memory. `alignment` is at least the pool's.
  [[gnu::noinline]] void* acquire(const scratch_terms& terms, std::size_t bytes, std::size_t alignment) {
    release();
    terms_ = terms;
    bytes_ = bytes + (terms.source || alignment > allocation_alignment ? alignment - 1 : 0);
    in_use_ = true;
    const bool capturing = gpu::is_capturing(terms.stream);
    gpu::forbid_wait_if(capturing && terms.waits);
    if (capturing) terms_.source = gpu::graph_scratch(terms.stream, bytes_);
    address_ = terms_.allocate(bytes_);
    return detail::align_up(address_, alignment);
  }

  /// A blocking call waits before a block goes back to a user's source, which may know nothing of streams and hand it
  /// out again at once. It waits after a large block goes back to the pool, so that the driver can reclaim it.
  [[gnu::noinline]] void release() noexcept {
    if (!address_) return;
    if (terms_.source && in_use_ && terms_.waits) wait();
    terms_.deallocate(std::exchange(address_, nullptr), bytes_, in_use_);
    if (!terms_.source && bytes_ >= tuning::awaited_free_bytes && terms_.waits) wait();
  }

  /// Says that the host has waited for all the work that uses the memory.
  void work_has_ended() { in_use_ = false; }

 private:
  void wait() noexcept {
    const beside_captures relaxed;
    succeeded(cudaStreamSynchronize(terms_.stream));
    in_use_ = false;
  }

  scratch_terms terms_{};
  void* address_ = nullptr;
  std::size_t bytes_ = 0;
  bool in_use_ = true;
};

}  // namespace ramjet::detail::gpu
