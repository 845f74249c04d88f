// Moves spans that start and end anywhere between device memory and a block's shared memory. A span lies as far
// into a cache line in the one as in the other, so TMA can move all but a few bytes at its ends.
#pragma once

#include <ramjet/detail/cuda/block/collectives.h>
#include <ramjet/detail/cuda/block/tma.h>
#include <ramjet/detail/cuda/thread/relocate.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// The most shared memory that is skipped before a span.
inline constexpr int span_gap = 128;

/// Items in the launch's shared memory, between two offsets in bytes.
template <class T>
struct shared_span {
  static_assert(alignof(T) <= span_gap, "ramjet: CUDA algorithms take value types aligned to at most 128 bytes");
  static constexpr int size = sizeof(T);
  int begin, end;

  /// Room for `count` items at the first offset, from `free` on, that suits their alignment.
  __device__ static shared_span after(int free, int count) {
    const int first = gpu::aligned_offset<detail::min<int>(alignof(uninitialized<T>), span_gap)>(free);
    return {first, first + count * size};
  }

  __device__ static uninitialized<T>& at(int offset) {
    return *static_cast<uninitialized<T>*>(
        __builtin_assume_aligned(gpu::dynamic_shared() + offset, alignof(uninitialized<T>)));
  }
  __device__ uninitialized<T>& operator[](int i) const { return at(begin + i * size); }
  __device__ int count() const { return static_cast<int>(static_cast<unsigned>(end - begin) / size); }
  /// The items [first, last), or as many of them as there are.
  __device__ shared_span part(int first, int last) const {
    return {detail::min(begin + first * size, end), detail::min(begin + last * size, end)};
  }
};

/// Room for `count` positions after `items`.
template <class T>
__device__ shared_span<std::uint16_t> positions_after(const shared_span<T>& items, int count) {
  return shared_span<std::uint16_t>::after(items.end, count);
}

template <class Iterator>
__device__ uninitialized<value_t<Iterator>> copy_of(const Iterator& it, index_t i) {
  return uninitialized<value_t<Iterator>>::of(gpu::read(it, i));
}

template <class Iterator, class T>
concept points_to = std::is_same_v<Iterator, T*> || std::is_same_v<Iterator, const T*>;

template <class T>
__device__ bool suits_tma(const T* items) {
  return has_tma && (alignof(T) == alignof(uninitialized<T>) || is_aligned(items, alignof(uninitialized<T>)));
}

/// Room for `count` items that mirrors `address`, at or after the offset `free`.
template <class T>
__device__ shared_span<T> mirror_of(const T* address, int count, int free) {
  const int into_line = static_cast<int>(reinterpret_cast<std::size_t>(address) % span_gap);
  const int begin = gpu::aligned_offset<span_gap>(free - into_line) + into_line;
  return {begin, begin + count * shared_span<T>::size};
}

/// The bytes of a span that TMA can move, counted from its start.
struct tma_part {
  int begin, end, whole;

  template <class T>
  __device__ explicit tma_part(const shared_span<T>& items) : whole(items.end - items.begin) {
    begin = detail::min(-items.begin & (tma_unit - 1), whole);
    end = begin + ((whole - begin) & -tma_unit);
  }

  /// One warp copies the other bytes.
  __device__ void copy_ends(void* to, const void* from) const {
    const int i = lane_index() < tma_unit ? lane_index() : end + lane_index() - tma_unit;
    if (i < (lane_index() < tma_unit ? begin : whole)) static_cast<char*>(to)[i] = static_cast<const char*>(from)[i];
  }
};

/// The block copies `count` items to `items`, which is aligned for the widest store.
template <class Input, class T>
__device__ void load_batches(const Input& in, index_t first, int count, uninitialized<T>* items) {
  using batch = typename plan<Input, sizeof(T)>::type;
  const int done = gpu::in_whole_batches<batch, Input>(count);
#pragma unroll 1
  for (int start = warp_index() * batch::items; start < done; start += block_warps * batch::items) {
    const int mine = start + lane_index() * batch::width;
    auto fetched = gpu::fetch<batch, true>(in, first + mine);
    uninitialized<T> values[batch::rows][batch::width];
    for (int row = 0; row < batch::rows; ++row) {
      for (int k = 0; k < batch::width; ++k) values[row][k] = uninitialized<T>::of(fetched(row, k));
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
  for (int i = done + thread_index(); i < count; i += block_size)
    items[i] = uninitialized<T>::of(gpu::read(in, first + i));
}

/// Starts to load `count` items to a span that mirrors them, at or after the offset `free`. `Loads` moves the aligned
/// part, and the given warp the ends.
template <class Loads, class T>
__device__ shared_span<T> start_mirror(const Loads& loads, const T* from, int count, int free, int warp) {
  const shared_span<T> items = gpu::mirror_of(from, count, free);
  const tma_part part(items);
  if (part.end > part.begin)
    loads.start(&items.at(items.begin + part.begin), reinterpret_cast<const char*>(from) + part.begin,
                part.end - part.begin);
  if (warp_index() == warp) part.copy_ends(&items[0], from);
  return items;
}

/// The threads load `count` items to a span at or after the offset `free`, `Rows` at a time. A barrier must follow.
template <int Rows, class Input, class T = value_t<Input>>
__device__ shared_span<T> load_by_threads(const Input& in, index_t first, int count, int free) {
  const auto items = shared_span<T>::after(free, count);
#pragma unroll 1
  for (int i = thread_index(); i < count; i += Rows * block_size) {
    uninitialized<T> held[Rows];  // all of the loads go before the stores
    for (int row = 0; row < Rows; ++row) {
      if (i + row * block_size < count) held[row] = gpu::copy_of(in, first + i + row * block_size);
    }
#pragma unroll
    for (int row = 0; row < Rows; ++row) {
      if (i + row * block_size < count) items[i + row * block_size] = held[row];
    }
  }
  return items;
}

/// Fills the launch's shared memory with spans, one after another. A kernel that loads none `FromPointers` can say so,
/// and spare itself TMA's barrier. One that fills it more than once gives `repeated_loads`.
template <bool FromPointers = true, class Loads = tma_loads<FromPointers>>
class span_loads {
 public:
  /// Starts to load `count` items from `first` on. Every thread calls it.
  template <class Input, class T = value_t<Input>>
  __device__ shared_span<T> start(const Input& in, index_t first, int count) {
    if constexpr (points_to<Input, T>) {
      if (gpu::suits_tma(in)) return start_tma<T>(in + first, count);
    }
    const auto items = gpu::load_by_threads<detail::min(lane_items(sizeof(T)), 8), Input, T>(in, first, count, free_);
    free_ = items.end;
    return items;
  }

  /// `start` for a span that fills the shared memory, as values of type `T`. Without TMA, warps load whole batches.
  template <class T, class Input>
  __device__ shared_span<T> start_tile(const Input& in, index_t first, int count) {
    if constexpr (points_to<Input, T>) {
      if (gpu::suits_tma(in)) return start_tma<T>(in + first, count);
    }
    const auto span = shared_span<T>::after(gpu::aligned_offset<span_gap>(free_), count);
    free_ = span.end;
    gpu::load_batches(in, first, count, static_cast<uninitialized<T>*>(__builtin_assume_aligned(&span[0], span_gap)));
    return span;
  }

  /// Waits for the loads, and is a barrier for the block.
  __device__ void finish() const { loads_.finish(); }

 private:
  template <class T>
  __device__ shared_span<T> start_tma(const T* from, int count) {
    static_assert(FromPointers);
    const shared_span<T> items = gpu::start_mirror(loads_, from, count, free_, ++started_);
    free_ = items.end;
    return items;
  }

  Loads loads_;
  int free_ = 0, started_ = 0;
};

/// `write`, as bytes where that is the same thing or where the item `Moves` for good.
template <bool Moves, class Output, class T>
__device__ void put(const Output& out, index_t i, uninitialized<T>& item) {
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

/// Whether `Output` takes a `T` as its bytes, as it does one that `Moves` for good.
template <class Output, class T, bool Moves>
concept takes_bytes = std::is_same_v<Output, T*> && (Moves || plain<T>);

/// Writes the `count` items of a span to `out` from `first` on: by TMA if it is `mirrored` there. It starts with a
/// barrier.
template <bool Moves, class T, class Output>
__device__ void write_span(const shared_span<T>& items, int count, [[maybe_unused]] bool mirrored, const Output& out,
                           index_t first) {
  if constexpr (takes_bytes<Output, T, Moves>) {
    if (const tma_part part(items); mirrored && part.end > part.begin) {
      gpu::tma_store(reinterpret_cast<char*>(out + first) + part.begin, &items.at(items.begin + part.begin),
                     part.end - part.begin);
      if (warp_index() == 1) part.copy_ends(out + first, &items[0]);
      return;
    }
  }
  __syncthreads();
#pragma unroll(sizeof(T) <= 16 ? 4 : 1)
  for (int i = thread_index(); i < count; i += block_size) gpu::put<Moves>(out, first + i, items[i]);
}

/// Writes a span whose items were changed where they were loaded.
template <class T, class Output>
__device__ void store_in_place(const shared_span<T>& items, int count, const Output& out, index_t first) {
  bool mirrored = false;
  if constexpr (takes_bytes<Output, T, false>)
    mirrored = has_tma && gpu::is_aligned(reinterpret_cast<const char*>(out + first) - items.begin, tma_unit);
  gpu::write_span<false>(items, count, mirrored, out, first);
}

/// Has the block `fill` a span of `count` items, and writes them to `out` from `first` on. It uses the start of the
/// shared memory, so a barrier must come between the last use of that and this call.
template <bool Moves, class T, class Output, class Fill>
__device__ void store_span(const Output& out, index_t first, int count, Fill fill) {
  auto items = shared_span<T>::after(0, count);
  bool mirrored = false;
  if constexpr (takes_bytes<Output, T, Moves>) {
    mirrored = gpu::suits_tma(out);
    if (mirrored) items = gpu::mirror_of<T>(out + first, count, 0);
  }
  fill(items);
  gpu::write_span<Moves>(items, count, mirrored, out, first);
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
