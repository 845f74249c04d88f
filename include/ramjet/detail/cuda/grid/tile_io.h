// A tile's way from device memory into shared memory, and out again.
#pragma once

#include <ramjet/detail/cuda/block/tma.h>
#include <ramjet/detail/cuda/grid/tiling.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// How many of `count` items at `address` TMA can move.
template <class T, class Iterator>
__device__ int tma_items([[maybe_unused]] const Iterator& it, [[maybe_unused]] index_t first,
                         [[maybe_unused]] int count) {
  if constexpr (has_tma && plain<T> && (std::is_same_v<Iterator, T*> || std::is_same_v<Iterator, const T*>)) {
    constexpr int unit = tma_unit / detail::min<int>(sizeof(T) & -sizeof(T), tma_unit);
    return is_aligned(it + first, tma_unit) ? count - count % unit : 0;
  } else {
    return 0;
  }
}

/// Starts to fill `items` with the block's tile of `in`; `loads.finish()` completes it.
template <class T, class Input>
__device__ void load_tile(const tma_loads& loads, const tiling& tiles, const Input& in, uninitialized<T>* items) {
  const index_t first = tiles.first();
  const int count = tiles.count();
  int done = gpu::tma_items<T>(in, first, count);
  if (done > 0) {
    if constexpr (std::is_pointer_v<Input>)
      loads.start(items, const_cast<value_t<Input>*>(in + first), done * static_cast<int>(sizeof(T)));
  } else {
    using batch = typename plan<Input, sizeof(T)>::type;
    done = count - count % batch::items;
#pragma unroll 1
    for (int start = warp_index() * batch::items; start < done; start += block_warps * batch::items) {
      const int mine = start + lane_index() * batch::width;
      auto fetched = gpu::fetch<batch, true>(in, first + mine);
      uninitialized<T> values[batch::rows][batch::width];
#pragma unroll
      for (int i = 0; i < batch::rows * batch::width; ++i) {
        values[i / batch::width][i % batch::width] = uninitialized<T>::of(fetched(i / batch::width, i % batch::width));
      }
#pragma unroll
      for (int row = 0; row < batch::rows; ++row) {
        if constexpr (batch::width == 1) {
          items[mine + row * batch::pitch] = values[row][0];
        } else {
          word<sizeof values[row]> packed;
          memcpy(&packed, values[row], sizeof packed);
          *reinterpret_cast<decltype(packed)*>(items + mine + row * batch::pitch) = packed;
        }
      }
    }
  }
#pragma unroll 1
  for (int i = done + thread_index(); i < count; i += block_size)
    items[i] = uninitialized<T>::of(gpu::read(in, first + i));
}

/// Writes the block's tile to `out`. It starts with a barrier.
template <class T, class Output>
__device__ void store_tile(const tiling& tiles, uninitialized<T>* items, const Output& out) {
  const index_t first = tiles.first();
  const int count = tiles.count();
  const int done = gpu::tma_items<T>(out, first, count);
  if (done == 0) {
    __syncthreads();
  } else if constexpr (std::is_pointer_v<Output>) {
    gpu::tma_store(const_cast<value_t<Output>*>(out + first), items, done * static_cast<int>(sizeof(T)));
  }
#pragma unroll(unrolled<T> > 1 ? 4 : 1)
  for (int i = done + thread_index(); i < count; i += block_size) gpu::write(out, first + i, items[i].value);
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
