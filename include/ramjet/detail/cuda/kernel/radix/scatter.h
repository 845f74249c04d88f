// Writes a tile from shared memory in a new order.
#pragma once

#include <ramjet/detail/cuda/block/shared_span.h>
#include <ramjet/detail/cuda/kernel/radix/code.h>
#include <ramjet/detail/cuda/kernel/sort/packing.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::radix {

/// A row's place in the tile, and its position in the array to which it goes.
struct route {
  u32 place;
  index_t position;
};

/// How many of the `count` items at `items` come before the start of a cache line.
template <class T>
__device__ int items_to_line(const T* items, int count) {
  constexpr std::size_t line = 128;
  return ::min(static_cast<int>(-reinterpret_cast<std::size_t>(items) % line / sizeof(T)), count);
}

/// Writes the `count` items of a tile by `route_of(0)` and so on. Neighbouring threads write neighbouring words, so
/// wide items too are written coalesced.
template <class T, class RouteOf>
__device__ void scatter(const T* tile, int count, T* out, RouteOf route_of) {
  using unit = unit_of<T>;
  constexpr int units = units_in<T>;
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
        return parcel{reinterpret_cast<const unit*>(tile)[way.place * units + u % units],
                      way.position * units + u % units};
      },
      [&](const parcel& each) { target[each.position] = each.contents; });
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::radix
