// Temporary memory on a policy's system.
#pragma once

#include <ramjet/detail/base/align.h>
#include <ramjet/detail/cuda/tuning.h>
#include <ramjet/detail/policy/user_scratch.h>

#ifdef RAMJET_DETAIL_HAS_CUDA
#include <ramjet/detail/cuda/resources/scratch_block.h>
#endif

#include <cstdlib>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

#ifdef RAMJET_DETAIL_HAS_CUDA
namespace gpu::inline RAMJET_DETAIL_ABI {

/// The policy's stream, with null resolved to this file's default stream. Inline functions are shared between files
/// whose default streams differ, so they are never handed a null one.
template <class D>
cudaStream_t stream_of(const policy<D>& exec) {
  if (cudaStream_t chosen = ramjet::cuda::stream(exec)) return chosen;
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
  return cudaStreamPerThread;
#else
  return cudaStreamLegacy;
#endif
}

}  // namespace gpu::inline RAMJET_DETAIL_ABI
#endif

template <class D>
RAMJET_HOST_DEVICE bool policy_waits(const policy<D>& exec) {
  if constexpr (requires(D& policy) { must_perform_optional_stream_synchronization(policy); }) {
    return must_perform_optional_stream_synchronization(detail::unwrapped(exec));
  } else {
    return true;
  }
}

/// Whether the policy comes from `deterministic()`.
template <class D>
RAMJET_HOST_DEVICE bool wants_same_bits([[maybe_unused]] const policy<D>& exec) {
  if constexpr (requires(D& policy) { is_deterministic(policy); }) {
    return is_deterministic(detail::derived_cast(exec));
  } else {
    return false;
  }
}

/// Memory from the system itself: the pool for CUDA, and otherwise, or inside a kernel, the heap.
template <class D>
RAMJET_HOST_DEVICE void* system_allocate([[maybe_unused]] const policy<D>& exec, std::size_t bytes) {
#if defined(RAMJET_DETAIL_HAS_CUDA) && !defined(__CUDA_ARCH__)
  if constexpr (on_cuda<D>) return gpu::pool_allocate(bytes, gpu::stream_of(exec));
#endif
  void* block = ::malloc(bytes);
  if (!block) detail::fail<out_of_memory>("out of host memory");
  return block;
}

template <class D>
RAMJET_HOST_DEVICE void system_free([[maybe_unused]] const policy<D>& exec, void* block) {
#if defined(RAMJET_DETAIL_HAS_CUDA) && !defined(__CUDA_ARCH__)
  if constexpr (on_cuda<D>) return gpu::pool_free(block, gpu::stream_of(exec));
#endif
  ::free(block);
}

/// A policy's overloads, in Thrust's order: its temporary buffers, else its `malloc` and `free`, else the system's.
struct overload_calls {
  template <class D>
  RAMJET_HOST_DEVICE static void* allocate(D& exec, std::size_t bytes, [[maybe_unused]] CUstream_st* stream) {
    if constexpr (has_own_buffers<D>) {
      const auto wanted = static_cast<std::ptrdiff_t>(bytes);
      const auto buffer = probe::get_temporary_buffer_probe<char>::call(exec, wanted);
      void* block = ramjet::raw_pointer_cast(buffer.first);
      if (static_cast<std::ptrdiff_t>(buffer.second) >= wanted) return block;
      if (block) deallocate(exec, block, static_cast<std::size_t>(buffer.second), stream);
      return nullptr;
    } else if constexpr (has_own_malloc<D>) {
      return ramjet::raw_pointer_cast(probe::malloc_probe::call(exec, bytes));
    } else {
      return detail::system_allocate(exec, bytes);
    }
  }
  template <class D>
  RAMJET_HOST_DEVICE static void deallocate(D& exec, void* block, std::size_t bytes, CUstream_st* /*stream*/) {
    const pointer<char, D> tagged(static_cast<char*>(block));
    if (detail::try_own_return(exec, tagged, static_cast<std::ptrdiff_t>(bytes))) return;
    if (!detail::try_own_free(exec, tagged)) detail::system_free(exec, block);
  }
};

/// The source of scratch memory that the policy names, or an empty one for the system's own.
template <class D>
RAMJET_HOST_DEVICE scratch_source scratch_of([[maybe_unused]] const policy<D>& exec) {
  if constexpr (has_own_buffers<D> || has_own_malloc<D>) {
    return scratch_source::from<overload_calls>(detail::unwrapped(exec));
  } else if constexpr (requires(D& policy) { own_scratch(policy); }) {
    return own_scratch(detail::derived_cast(exec));
  } else {
    return {};
  }
}

/// Any CUDA policy as a `par_t`, with all its settings but whether to wait. The policy of every step of a call starts
/// here, and is then edited, so that none loses a setting by leaving it out.
template <class D>
RAMJET_HOST_DEVICE cuda::par_t as_par(const policy<D>& exec, bool waits) {
  const cuda::par_t copy = cuda::par_t(cuda::stream(exec), waits).with(detail::scratch_of(exec));
  return detail::wants_same_bits(exec) ? copy.deterministic() : copy;
}

/// Scratch memory for code that runs on the CPU or inside a kernel: from the user's source, else from the heap.
class heap_block {
 public:
  heap_block() = default;
  heap_block(const heap_block&) = delete;
  RAMJET_HOST_DEVICE ~heap_block() {
    if (!address_) return;
    detail::quietly(
        [this] { source_ ? source_.deallocate(source_.owner, address_, bytes_, stream_) : ::free(address_); });
  }

  /// Call it at most once.
  RAMJET_HOST_DEVICE void* acquire(scratch_source source, CUstream_st* stream, std::size_t bytes,
                                   std::size_t alignment) {
    source_ = source;
    stream_ = stream;
    bytes_ = bytes + alignment - 1;
    address_ = source ? source.allocate(source.owner, bytes_, stream) : ::malloc(bytes_);
    if (!address_)
      detail::fail<out_of_memory>(source ? "the policy's allocator gave no scratch memory" : "out of host memory");
    return detail::align_up(address_, alignment);
  }

 private:
  scratch_source source_;
  CUstream_st* stream_ = nullptr;
  void* address_ = nullptr;
  std::size_t bytes_ = 0;
};

inline namespace RAMJET_DETAIL_ABI {

#ifdef RAMJET_DETAIL_HAS_CUDA
template <class D>
gpu::scratch_terms scratch_terms_of(const policy<D>& exec) {
  return {gpu::stream_of(exec), ramjet::cuda::stream(exec), detail::policy_waits(exec), detail::scratch_of(exec)};
}
#endif

/// Uninitialised memory for `count` objects, until the end of the scope.
template <class T, class D>
class scratch {
 public:
  RAMJET_HOST_DEVICE scratch(const policy<D>& exec, index_t count) {
    if (count == 0) return;
    const std::size_t bytes = detail::checked_bytes<T>(static_cast<std::size_t>(count));
    if constexpr (std::is_same_v<block, heap_block>) {
      data_ = block_.acquire(detail::scratch_of(exec), ramjet::cuda::stream(exec), bytes, alignment_of(16));
    } else {
#if defined(RAMJET_DETAIL_HAS_CUDA) && !defined(__CUDA_ARCH__)
      data_ = block_.acquire(detail::scratch_terms_of(exec), bytes, alignment_of(gpu::allocation_alignment));
#endif
    }
  }
  scratch(const scratch&) = delete;

  RAMJET_HOST_DEVICE T* data() const { return static_cast<T*>(data_); }

 private:
#if defined(RAMJET_DETAIL_HAS_CUDA) && !defined(__CUDA_ARCH__)
  using block = std::conditional_t<on_cuda<D>, gpu::scratch_block, heap_block>;
#else
  using block = heap_block;
#endif

  RAMJET_HOST_DEVICE static constexpr std::size_t alignment_of(std::size_t least) {
    return detail::max(alignof(T), least);
  }

  block block_;
  void* data_ = nullptr;
};

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet::detail
RAMJET_DETAIL_END
