// Moves stretches that start and end anywhere between device memory and a block's shared memory. A stretch lies as far
// into a cache line in the one as in the other, so the copy engine can move all but a few bytes at its ends.
#pragma once

#include <ramjet/backend/cuda/block.h>
#include <ramjet/backend/cuda/bulk_copy.h>
#include <ramjet/backend/cuda/relocate.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// The most shared memory that is skipped before a stretch.
inline constexpr int stretch_gap = 128;

/// Items in the launch's shared memory, between two offsets in bytes.
template <class T>
struct stretch {
  static constexpr int size = sizeof(T);
  int begin, end;

  /// Room for `count` items at the first offset, from `free` on, that suits their alignment.
  __device__ static stretch after(int free, int count) {
    const int first = gpu::aligned_offset<detail::least<int>(alignof(cell<T>), stretch_gap)>(free);
    return {first, first + count * size};
  }

  __device__ static cell<T>& at(int offset) {
    return *static_cast<cell<T>*>(__builtin_assume_aligned(gpu::dynamic_shared() + offset, alignof(cell<T>)));
  }
  __device__ cell<T>& operator[](int i) const { return at(begin + i * size); }
  __device__ int count() const { return static_cast<int>(static_cast<unsigned>(end - begin) / size); }
  /// The items [first, last), or as many of them as there are.
  __device__ stretch part(int first, int last) const {
    return {detail::least(begin + first * size, end), detail::least(begin + last * size, end)};
  }
};

/// Room for `count` positions after `items`.
template <class T>
__device__ stretch<std::uint16_t> positions_after(const stretch<T>& items, int count) {
  return stretch<std::uint16_t>::after(items.end, count);
}

template <class Iterator>
__device__ cell<value_t<Iterator>> copy_of(const Iterator& it, index_t i) {
  return cell<value_t<Iterator>>::of(gpu::read(it, i));
}

template <class Iterator, class T>
concept points_to = std::is_same_v<Iterator, T*> || std::is_same_v<Iterator, const T*>;

template <class T>
__device__ bool suits_bulk_copy(const T* items) {
  return has_bulk_copy && (alignof(T) == alignof(cell<T>) || is_aligned(items, alignof(cell<T>)));
}

/// Room for `count` items that mirrors `address`, at or after the offset `free`.
template <class T>
__device__ stretch<T> mirror_of(const T* address, int count, int free) {
  const int into_line = static_cast<int>(reinterpret_cast<std::size_t>(address) % stretch_gap);
  const int begin = gpu::aligned_offset<stretch_gap>(free - into_line) + into_line;
  return {begin, begin + count * stretch<T>::size};
}

/// The bytes of a stretch that the copy engine can move, counted from its start.
struct bulk_part {
  int begin, end, whole;

  template <class T>
  __device__ explicit bulk_part(const stretch<T>& items) : whole(items.end - items.begin) {
    begin = detail::least(-items.begin & (bulk_unit - 1), whole);
    end = begin + ((whole - begin) & -bulk_unit);
  }

  /// One warp copies the other bytes.
  __device__ void copy_ends(void* to, const void* from) const {
    const int i = lane_index() < bulk_unit ? lane_index() : end + lane_index() - bulk_unit;
    if (i < (lane_index() < bulk_unit ? begin : whole)) static_cast<char*>(to)[i] = static_cast<const char*>(from)[i];
  }
};

/// How many blocks ahead a block fetches into the L2 cache: enough to hide a load's delay, and far from filling it.
inline constexpr int prefetch_blocks = 128;

/// Fills the launch's shared memory with stretches, one after another.
class stretch_loads {
 public:
  /// Starts to load `count` items from `first` on. Every thread calls it.
  template <class Input, class T = value_t<Input>>
  __device__ stretch<T> start(const Input& in, index_t first, int count) {
    auto items = stretch<T>::after(free_, count);
    if constexpr (points_to<Input, T>) {
      if (gpu::suits_bulk_copy(in)) {
        items = gpu::mirror_of<T>(in + first, count, free_);
        free_ = items.end;
        const bulk_part part(items);
        if (part.end > part.begin)
          loads_.start(&items.at(items.begin + part.begin), reinterpret_cast<const char*>(in + first) + part.begin,
                       part.end - part.begin);
        if (warp_index() == ++started_) part.copy_ends(&items[0], in + first);
        return items;
      }
    }
    free_ = items.end;
    constexpr int rows = detail::least(lane_items(sizeof(T)), 8);
#pragma unroll 1
    for (int i = thread_index(); i < count; i += rows * block_size) {
      cell<T> held[rows];  // all of the loads go before the stores
#pragma unroll
      for (int row = 0; row < rows; ++row) {
        if (i + row * block_size < count) held[row] = gpu::copy_of(in, first + i + row * block_size);
      }
#pragma unroll
      for (int row = 0; row < rows; ++row) {
        if (i + row * block_size < count) items[i + row * block_size] = held[row];
      }
    }
    return items;
  }

  /// Waits for the loads, and is a barrier for the block.
  __device__ void finish() const { loads_.finish(); }

 private:
  bulk_loads loads_;
  int free_ = 0, started_ = 0;
};

/// `write`, as bytes where that is the same thing or where the item `Moves` for good.
template <bool Moves, class Output, class T>
__device__ void put(const Output& out, index_t i, cell<T>& item) {
  if constexpr (Moves && relocates<Output>) {
    detail::copy_object_bytes(gpu::fetch<single, false>(out, i)(0, 0), item.value);
  } else if constexpr (!std::is_same_v<Output, T*> || !(Moves || plain<T>)) {
    gpu::write(out, i, item.value);
  } else if constexpr (!copied_as_bytes<T>) {
    memcpy(static_cast<void*>(out + i), &item, sizeof(T));
  } else {
    if constexpr (fits_word<T> && alignof(T) < sizeof(T)) {
      if (is_aligned(out, sizeof(T))) {
        reinterpret_cast<word<sizeof(T)>*>(out)[i] = reinterpret_cast<const word<sizeof(T)>&>(item);
        return;
      }
    }
    ::new (static_cast<void*>(out + i)) T(item.value);
  }
}

/// Has the block `fill` a stretch of `count` items, and writes them to `out` from `first` on. It uses the start of the
/// shared memory, so a barrier must come between the last use of that and this call.
template <bool Moves, class T, class Output, class Fill>
__device__ void store_stretch(const Output& out, index_t first, int count, Fill fill) {
  constexpr bool as_bytes = std::is_same_v<Output, T*> && (Moves || plain<T>);
  auto items = stretch<T>::after(0, count);
  if constexpr (as_bytes) {
    if (gpu::suits_bulk_copy(out)) items = gpu::mirror_of<T>(out + first, count, 0);
  }
  fill(items);
  if constexpr (as_bytes) {
    if (const bulk_part part(items); gpu::suits_bulk_copy(out) && part.end > part.begin) {
      gpu::bulk_store(reinterpret_cast<char*>(out + first) + part.begin, &items.at(items.begin + part.begin),
                      part.end - part.begin);
      if (warp_index() == 1) part.copy_ends(out + first, &items[0]);
      return;
    }
  }
  __syncthreads();
#pragma unroll(sizeof(T) <= 16 ? 4 : 1)
  for (int i = thread_index(); i < count; i += block_size) gpu::put<Moves>(out, first + i, items[i]);
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
