// Items of any size and alignment on their way into shared memory, and out of it in a new order.
#pragma once

#include <ramjet/detail/cuda/block/collectives.h>
#include <ramjet/detail/cuda/kernel/radix/code.h>
#include <ramjet/detail/cuda/thread/fetch.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::radix {

inline constexpr int chunk = sizeof(uint4);

/// Copies between two addresses that are equally far off alignment; `copy_chunk` does the aligned part.
template <class CopyChunk>
__device__ void copy_in_chunks(void* target, const void* source, int bytes, CopyChunk copy_chunk) {
  char* to = static_cast<char*>(target);
  const char* from = static_cast<const char*>(source);
  const int head = ::min(static_cast<int>(-reinterpret_cast<std::size_t>(from) % chunk), bytes);
  const int body = (bytes - head) / chunk * chunk;
#pragma unroll 2
  for (int i = head + thread_index() * chunk; i < head + body; i += block_size * chunk)
    copy_chunk(reinterpret_cast<uint4*>(to + i), reinterpret_cast<const uint4*>(from + i));
  if (const int i = thread_index() + (thread_index() < head ? 0 : body); i < bytes) to[i] = from[i];
}

/// Written out because <cuda_pipeline_primitives.h> is full of warnings when clang is the host compiler.
__device__ inline void start_chunk(uint4* shared, const uint4* global) {
#if __CUDA_ARCH__ >= 800
  const auto to = static_cast<unsigned>(__cvta_generic_to_shared(shared));
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(to), "l"(global) : "memory");
#else
  *shared = *global;
#endif
}

/// Starts to copy `count` items into shared memory at `room`, and returns where they will be after `await_staged`.
template <class T>
__device__ const T* stage(char* room, const T* items, int count) {
  room += reinterpret_cast<std::size_t>(items) % chunk;
  radix::copy_in_chunks(room, items, count * static_cast<int>(sizeof(T)),
                        [](uint4* to, const uint4* from) { radix::start_chunk(to, from); });
  return reinterpret_cast<const T*>(room);
}

__device__ inline void await_staged() {
#if __CUDA_ARCH__ >= 800
  asm volatile("cp.async.wait_all;" ::: "memory");
#endif
  __syncthreads();
}

/// A row's way from its place among the staged rows to its position in an array.
struct route {
  u32 place;
  index_t position;
};

/// Writes `count` staged items by `route_of(0)` and so on. Neighbouring threads take neighbouring units of them.
template <class T, class RouteOf>
__device__ void write_routed(const T* staged, int count, T* out, RouteOf route_of) {
  constexpr int unit_bytes = detail::min<int>(alignof(T), chunk), units = sizeof(T) / unit_bytes;
  using unit = word<unit_bytes>;
  struct parcel {
    unit contents;
    index_t position;
  };
  // Tells the compiler that this is global memory. Assuming `__isGlobal(out)` crashes it if `T` starts with bytes.
  auto* const target = static_cast<unit*>(__cvta_global_to_generic(__cvta_generic_to_global(out)));
  gpu::for_share<4>(
      0, count * units,
      [&](int i) {
        const auto u = static_cast<u32>(i);
        const route way = route_of(u / units);
        return parcel{reinterpret_cast<const unit*>(staged)[way.place * units + u % units],
                      way.position * units + u % units};
      },
      [&](const parcel& each) { target[each.position] = each.contents; });
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::radix
