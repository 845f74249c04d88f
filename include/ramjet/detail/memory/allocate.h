// Long-lived memory on any system. Temporary memory is in scratch.h.
#pragma once

#include <ramjet/detail/base/error.h>
#include <ramjet/detail/base/systems.h>

#ifdef RAMJET_DETAIL_HAS_CUDA
#include <ramjet/detail/cuda/resources/allocate.h>
#include <ramjet/detail/cuda/resources/pool.h>
#endif

#include <cstdlib>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

/// `cudaMalloc`, `cudaMallocManaged` or `cudaMallocHost`. On the CPU systems all three are the heap.
enum class memory_kind { native, managed, pinned };

/// What `malloc<T>` counts in: bytes if `T` is void.
template <class T>
using unit_t = std::conditional_t<std::is_void_v<T>, char, T>;

/// Null if the heap is full.
RAMJET_HOST_DEVICE inline void* heap_allocate(std::size_t bytes, std::size_t alignment) {
  if (bytes > PTRDIFF_MAX) return nullptr;
  if (alignment <= alignof(std::max_align_t)) return ::malloc(bytes);
#ifdef __CUDA_ARCH__
  return __nv_aligned_device_malloc(bytes, alignment);
#else
  return std::aligned_alloc(alignment, detail::round_up(bytes, alignment));
#endif
}

/// The CUDA runtime's failures throw; the heap, which also serves kernels, gives null.
template <class System, memory_kind Kind = memory_kind::native>
RAMJET_HOST_DEVICE void* allocate_bytes(std::size_t bytes, std::size_t alignment) {
#ifndef RAMJET_DETAIL_HAS_CUDA
  static_assert(!on_cuda<System>, "ramjet: CUDA memory needs the CUDA device system, or nvcc");
#elif !defined(__CUDA_ARCH__)
  if constexpr (on_cuda<System>) {
    return gpu::allocate_aligned(bytes, alignment, [](std::size_t padded) {
      if constexpr (Kind == memory_kind::native) {
        return gpu::device_allocate(padded);
      } else {
        constexpr bool managed = Kind == memory_kind::managed;
        void* block = nullptr;
        const auto allocate = [&] {
          return managed ? cudaMallocManaged(&block, padded) : cudaMallocHost(&block, padded);
        };
        gpu::check(gpu::reclaiming(allocate), managed ? "cudaMallocManaged" : "cudaMallocHost");
        return block;
      }
    });
  }
#endif
  return detail::heap_allocate(bytes, alignment);
}

template <class System, memory_kind Kind = memory_kind::native>
RAMJET_HOST_DEVICE void free_bytes(void* block) noexcept {
#if defined(RAMJET_DETAIL_HAS_CUDA) && !defined(__CUDA_ARCH__)
  if constexpr (on_cuda<System>) {
    return gpu::free_aligned(block, [](void* start) {
      gpu::succeeded(Kind == memory_kind::pinned ? cudaFreeHost(start) : cudaFree(start));
    });
  }
#endif
  ::free(block);
}

/// `allocate_bytes` for callers that report every failure by throwing.
template <class System, memory_kind Kind = memory_kind::native>
void* allocate_or_throw(std::size_t bytes, std::size_t alignment) {
  void* block = detail::allocate_bytes<System, Kind>(bytes, alignment);
  if (!block && bytes > 0) detail::fail<out_of_memory>("out of host memory");
  return block;
}

}  // namespace ramjet::detail
RAMJET_DETAIL_END
