// Temporary memory on a policy's system.
#pragma once

#include <ramjet/detail/cuda/tuning.h>
#include <ramjet/detail/policy/user_scratch.h>

#ifdef RAMJET_DETAIL_HAS_CUDA
#include <ramjet/detail/cuda/resources/graph_memory.h>
#include <ramjet/detail/cuda/resources/on_stream.h>
#include <ramjet/detail/cuda/resources/pool.h>
#endif

#include <cstdlib>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

#ifdef RAMJET_DETAIL_HAS_CUDA
namespace gpu::inline RAMJET_DETAIL_ABI {

/// The policy's stream, never null: what that means differs between files, which share our inline functions.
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

/// The source that the user chose, or an empty one.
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

inline namespace RAMJET_DETAIL_ABI {

/// Uninitialised memory for `count` objects, until the end of the scope.
template <class T, class D>
class scratch {
 public:
  RAMJET_HOST_DEVICE scratch(const policy<D>& exec, index_t count) : exec_(exec), source_(detail::scratch_of(exec)) {
    if (count == 0) return;
    bytes_ = detail::checked_bytes<T>(static_cast<std::size_t>(count)) + (source_ || !pooled ? alignment - 1 : 0);
#if defined(RAMJET_DETAIL_HAS_CUDA) && !defined(__CUDA_ARCH__)
    if constexpr (on_cuda<D>) {
      cudaStream_t stream = gpu::stream_of(exec);
      const bool capturing = gpu::is_capturing(stream);
      gpu::forbid_wait_if(capturing && detail::policy_waits(exec));
      if (capturing) source_ = gpu::graph_scratch(stream, bytes_);
      if (source_) {
        const gpu::on_stream order(stream);
        take_from_source();
      } else {
        block_ = gpu::pool_allocate(bytes_, stream, false, detail::policy_waits(exec));
      }
      return;
    }
#endif
    take_from_source();
  }
  scratch(const scratch&) = delete;
  RAMJET_HOST_DEVICE ~scratch() {
    if (!block_) return;
#if defined(RAMJET_DETAIL_HAS_CUDA) && !defined(__CUDA_ARCH__)
    if constexpr (on_cuda<D>) {
      cudaStream_t stream = gpu::stream_of(exec_);
      if (!source_) gpu::pool_free(block_, stream);
      // The user's allocator may know nothing of streams, and hand the block out again at once.
      if ((source_ ? in_use_ : bytes_ >= gpu::tuning::awaited_free_bytes) && detail::policy_waits(exec_)) {
        const gpu::beside_captures relaxed;
        gpu::succeeded(cudaStreamSynchronize(stream));
        in_use_ = false;
      }
      if (!source_) return;
      detail::quietly([&] {
        const gpu::on_stream order(stream, in_use_);
        give_to_source();
      });
      return;
    }
#endif
    detail::quietly([this] { give_to_source(); });
  }

  /// Says that the host has waited for all the work that uses the memory.
  void work_has_ended() { in_use_ = false; }

  RAMJET_HOST_DEVICE T* data() const {
    const auto address = reinterpret_cast<std::size_t>(block_);
    return reinterpret_cast<T*>(static_cast<char*>(block_) + (detail::round_up(address, alignment) - address));
  }

 private:
  static constexpr std::size_t alignment = detail::max(alignof(T), std::size_t{on_cuda<D> && !device_pass ? 256 : 16});
  static constexpr bool pooled = on_cuda<D> && !device_pass && alignment == 256;  // the pool aligns that far

  RAMJET_HOST_DEVICE void take_from_source() {
    block_ = source_ ? source_.allocate(source_.owner, bytes_, ramjet::cuda::stream(exec_))
                     : detail::system_allocate(exec_, bytes_);
    if (!block_) detail::fail<out_of_memory>("the policy's allocator gave no scratch memory");
  }
  RAMJET_HOST_DEVICE void give_to_source() {
    source_ ? source_.deallocate(source_.owner, block_, bytes_, ramjet::cuda::stream(exec_)) : ::free(block_);
  }

  const policy<D>& exec_;
  scratch_source source_;
  void* block_ = nullptr;
  std::size_t bytes_ = 0;
  bool in_use_ = true;
};

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet::detail
RAMJET_DETAIL_END
