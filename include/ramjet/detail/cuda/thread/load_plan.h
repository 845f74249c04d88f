// How many items a warp reads at once, and how wide its loads are, from the type of the input alone.
#pragma once

#include <ramjet/detail/base/uninitialized.h>
#include <ramjet/detail/cuda/thread/indices.h>
#include <ramjet/detail/iterator/neighbour_iterator.h>
#include <ramjet/iterator/reverse_iterator.h>
#include <ramjet/type_traits/is_trivially_relocatable.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// A lane has `Width` consecutive items in each of `Rows` rows, which lie `Pitch` items apart.
template <int Width, int Rows, int Pitch = Width * warp_size>
struct shape {
  static constexpr int width = Width, rows = Rows, pitch = Pitch, items = Rows * Pitch;
};

inline constexpr std::size_t widest_load = 16;

template <std::size_t Bytes>
using word = std::conditional_t<
    Bytes == 16, uint4,
    std::conditional_t<
        Bytes == 8, uint2,
        std::conditional_t<Bytes == 4, std::uint32_t, std::conditional_t<Bytes == 2, std::uint16_t, std::uint8_t>>>>;

template <class T>
concept preloadable = !std::is_volatile_v<T> && copied_as_bytes<T> && sizeof(T) <= 64;

template <class T>
concept fits_word = preloadable<T> && widest_load % sizeof(T) == 0;

RAMJET_HOST_DEVICE inline bool is_aligned(const void* address, std::size_t bytes) {
  return reinterpret_cast<std::size_t>(address) % bytes == 0;
}

/// What a lowered iterator reads: the bytes behind each item, and how many items a lane should take at once.
/// A width of 0 means no preference. `bytes` must not depend on anything that the host cannot see.
template <class Iterator>
struct footprint {
  static constexpr bool computed = std::is_same_v<iterator_system_t<Iterator>, any_system_tag>;
  static constexpr std::size_t bytes = computed ? 0 : 8;
  template <bool Copies>
  static constexpr int width = computed ? 0 : 1;
};

template <class T>
struct footprint<T*> {
  static constexpr std::size_t bytes = sizeof(T);
  template <bool Copies>
  static constexpr int width = Copies && fits_word<T> ? widest_load / sizeof(T) : 1;
};

template <class T>
struct footprint<reverse_iterator<T*>> {
  static constexpr std::size_t bytes = sizeof(T);
  template <bool Copies>
  static constexpr int width = 1;
};

/// With no preference at all the width is 1: a functor of an index usually reads memory at that index.
RAMJET_HOST_DEVICE constexpr int narrowest(auto... widths) {
  int width = 0;
  ((width = width == 0 || (widths != 0 && widths < width) ? widths : width), ...);
  return detail::max(width, 1);
}

/// A functor with room for a pointer may read memory at the indices that it is given. Those loads coalesce only if
/// neighbouring lanes hold neighbouring items. Items of 1 or 2 bytes can index no more than the cache holds.
template <class F, std::size_t ItemBytes>
concept may_index_memory = alignof(F) >= alignof(void*) && ItemBytes != 1 && ItemBytes != 2;

template <class F, class... Sources>
struct footprint<map_iterator<F, Sources...>> {
  static constexpr std::size_t bytes = (footprint<Sources>::bytes + ...);
  template <bool Copies>
  static constexpr bool passes_copies = detail::takes_copies<F, Copies, item_t<Sources>...>();
  template <bool Copies>
  static constexpr int width =
      may_index_memory<F, bytes> ? 1 : narrowest(footprint<Sources>::template width<passes_copies<Copies>>...);
};

template <int Step, class F, class Source>
struct footprint<neighbour_iterator<Step, F, Source>> {
  static constexpr std::size_t bytes = footprint<Source>::bytes;
  template <bool Copies>
  static constexpr int width = narrowest(footprint<Source>::template width<true>);
};

/// The items that a lane holds at once, a power of two.
RAMJET_HOST_DEVICE constexpr int lane_items(std::size_t item_bytes) {
  int items = item_bytes == 0 ? 16 : 64;
  while (items > 1 && static_cast<std::size_t>(items) * item_bytes > tuning::thread_load_bytes) items /= 2;
  return items;
}

/// The batch for reading `Iterator` into values of `TargetBytes` that are stored side by side.
template <class Iterator, std::size_t TargetBytes = 1, int MostItems = 64>
struct plan {
  static constexpr int items = detail::min(MostItems, lane_items(detail::max(footprint<Iterator>::bytes, TargetBytes)));
  static constexpr int wanted = footprint<Iterator>::template width<true>;
  static constexpr int storable = widest_load % TargetBytes == 0 ? widest_load / TargetBytes : 1;
  static constexpr int width = detail::min(detail::min(wanted == 0 ? storable : wanted, storable), items);
  using type = shape<width, detail::min(items / width, 16)>;
};

using single = shape<1, 1, 1>;

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
