// A gather or a scatter that goes through the L2 cache one window of its array at a time.
//
// 1. Each tile sorts its indices by window, and a scatter's items with them, into scratch memory.
// 2. The grid takes the windows in turn, and moves the elements of each tile's segment for that window.
// 3. For a gather, each tile puts its elements back in the order of its indices.
#pragma once

#include <ramjet/detail/cuda/block/shared_memory.h>
#include <ramjet/detail/cuda/kernel/access/sample.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// The windows cover the sample's indices and a margin. An index outside them goes the direct way.
struct window_layout {
  index_t origin;
  unsigned span;
  unsigned scale;  // 2^32 over a window's length. Rounded up to a power of two, a window could outgrow the cache.

  __device__ window_layout(const access_plan& plan, int element_bytes) {
    const index_t margin = (plan.greatest - plan.least) >> 10;
    origin = plan.least - margin;
    span = static_cast<unsigned>(detail::min<index_t>(plan.greatest + margin - origin + 1, UINT32_MAX));
    scale = static_cast<unsigned>(detail::min((index_t{element_bytes} << 32) / tuning::window_bytes,
                                              (index_t{access_plan::most_windows} << 32) / span));
  }

  __device__ unsigned window_of(unsigned offset) const { return __umulhi(offset, scale); }
  __device__ int count() const { return static_cast<int>(window_of(span - 1)) + 1; }
  /// Rounded down.
  __device__ index_t length() const { return (index_t{1} << 32) / scale; }
};

/// The scratch memory of one round.
template <class T>
struct binned_tiles {
  /// A gather leaves an element that fits in the place of its offset.
  using slot = std::conditional_t<sizeof(T) <= 4, unsigned, word<sizeof(T) <= 8 ? 8 : 16>>;
  static constexpr int tile = tuning::access_tile_bytes / sizeof(slot), thread_items = tile / block_size;
  static constexpr unsigned no_offset = UINT32_MAX;
  static constexpr std::uint16_t no_place = UINT16_MAX;

  index_t first, n;       // the round's items
  unsigned* offsets;      // from the windows' origin; sorted within each tile
  slot* elements;         // beside those
  std::uint16_t* places;  // for a gather: where in its tile each item's offset went
  std::uint16_t* ends;    // of each tile's segment, window after window

  RAMJET_HOST_DEVICE int tiles() const { return static_cast<int>(detail::ceil_div<index_t>(n, tile)); }
  __device__ int count(int t) const { return static_cast<int>(detail::min<index_t>(tile, n - index_t{t} * tile)); }

  template <class Item>
  static __device__ slot packed(Item&& item) {
    const auto value = uninitialized<T>::of(item);
    slot bytes{};
    memcpy(&bytes, &value, sizeof(T));
    return bytes;
  }
  static __device__ uninitialized<T> unpacked(const slot& bytes) {
    uninitialized<T> value;
    memcpy(static_cast<void*>(&value), &bytes, sizeof(T));
    return value;
  }
};

/// Copies a tile of at least `count` words between shared and scratch memory, past the caches.
template <bool ToScratch, class Word>
__device__ void copy_tile(void* shared, Word* scratch, int count) {
  uint4 *const near = static_cast<uint4*>(shared), *const far = reinterpret_cast<uint4*>(scratch);
#pragma unroll 8
  for (int i = thread_index(); i < detail::ceil_div<int>(count * sizeof(Word), sizeof(uint4)); i += block_size) {
    if constexpr (ToScratch) {
      __stcs(far + i, near[i]);
    } else {
      near[i] = __ldcs(far + i);
    }
  }
}

/// Sets `offsets` to the distances from `origin` of the calling thread's indices in a tile, or to `no_offset` for those
/// that are not used. Moves the items at once whose distance is not below `span`.
template <int Items, class Job>
__device__ void read_offsets(const Job& job, index_t first, int count, index_t origin, unsigned span,
                             unsigned (&offsets)[Items]) {
  unsigned used = 0, outside = 0;
  gpu::for_range<unroll_for<Items, decltype(job.indices.flags)>>(0, Items, [&](int k) {
    const int i = k * block_size + thread_index();
    if (i < count && job.indices.is_used(first + i)) used |= 1U << k;
  });
  const auto* const indices = job.indices.values + first + thread_index();
#pragma unroll
  for (int k = 0; k < Items; ++k) {
    const bool is_used = (used >> k & 1) != 0;
    const auto distance =
        static_cast<std::uint64_t>((is_used ? static_cast<index_t>(indices[k * block_size]) : origin) - origin);
    offsets[k] = is_used && distance < span ? static_cast<unsigned>(distance) : UINT32_MAX;
    if (distance >= span) outside |= 1U << k;
  }
  for (; outside != 0; outside &= outside - 1)
    job.move_directly(first + (__ffs(static_cast<int>(outside)) - 1) * block_size + thread_index());
}

/// Puts each of the calling thread's items in a tile at its place in `buffer`, if it has one.
template <int Items, class Job, class Slot>
__device__ void place_items(const Job& job, index_t first, const unsigned (&places)[Items], Slot* buffer) {
  constexpr int batch = detail::min(Items, 8);
#pragma unroll
  for (int done = 0; done < Items; done += batch) {
    Slot items[batch];
#pragma unroll
    for (int k = 0; k < batch; ++k) {
      if (places[done + k] != UINT32_MAX)
        items[k] = binned_tiles<typename Job::value>::packed(
            gpu::read(job.items, first + ((done + k) * block_size + thread_index())));
    }
#pragma unroll
    for (int k = 0; k < batch; ++k) {
      if (places[done + k] != UINT32_MAX) buffer[places[done + k]] = items[k];
    }
  }
}

template <class Job, class Bins = binned_tiles<typename Job::value>>
__global__ void __launch_bounds__(block_size, min_blocks<tuning::access_blocks>)
    bin_tiles_kernel(Job job, Bins bins, access_plan* plan) {
  if (plan->way != access_way::windowed) return;
  if (block_index() == 0 && thread_index() == 0) plan->drawn = 0;
  __shared__ unsigned next[access_plan::most_windows];
  const window_layout windows(*plan, sizeof(typename Job::value));
  auto* const sorted = reinterpret_cast<unsigned*>(gpu::dynamic_shared());
  for (int t = block_index(); t < bins.tiles(); t += block_count()) {
    const index_t start = index_t{t} * bins.tile;
    next[thread_index()] = 0;
    unsigned offsets[Bins::thread_items];
    gpu::read_offsets(job, bins.first + start, bins.count(t), windows.origin, windows.span, offsets);
    if (const int later = t + block_count(); !Job::scatters && later < bins.tiles()) {
      const index_t first = bins.first + index_t{later} * bins.tile;
      gpu::prefetch(job.indices.values, first, first + bins.count(later));
    }
    __syncthreads();
#pragma unroll
    for (const unsigned offset : offsets) {
      if (offset != bins.no_offset) atomicAdd(&next[windows.window_of(offset)], 1);
    }
    __syncthreads();
    const unsigned own = next[thread_index()], before = gpu::block_exclusive_sum(own);
    next[thread_index()] = before;
    if (thread_index() < windows.count())
      bins.ends[thread_index() * bins.tiles() + t] = static_cast<std::uint16_t>(before + own);
    __syncthreads();
#pragma unroll
    for (int k = 0; k < Bins::thread_items; ++k) {
      if (const unsigned offset = offsets[k]; offset != bins.no_offset)
        sorted[offsets[k] = atomicAdd(&next[windows.window_of(offset)], 1)] = offset;  // from here on, its place
      if constexpr (!Job::scatters)
        __stcs(bins.places + start + (k * block_size + thread_index()), static_cast<std::uint16_t>(offsets[k]));
    }
    __syncthreads();
    const auto binned = static_cast<int>(next[access_plan::most_windows - 1]);
    gpu::copy_tile<true>(sorted, bins.offsets + start, binned);
    __syncthreads();
    if constexpr (Job::scatters) {
      gpu::place_items(job, bins.first + start, offsets, reinterpret_cast<typename Bins::slot*>(sorted));
      __syncthreads();
      gpu::copy_tile<true>(sorted, bins.elements + start, binned);
    }
  }
}

/// Moves the elements of `Segments` tiles' segments for window `w`, which a warp takes as one run.
template <bool Scatters, int Segments, int Batch, class Element, class Bins>
__device__ void visit_segments(Element* origin, const Bins& bins, int w, int first_tile) {
  int starts[Segments], skipped[Segments], total = 0;  // in the run; from there to the place in the first tile
#pragma unroll
  for (int s = 0; s < Segments; ++s) {
    const int t = first_tile + s, tiles = bins.tiles();
    const int begin = w > 0 && t < tiles ? bins.ends[(w - 1) * tiles + t] : 0,
              end = t < tiles ? bins.ends[w * tiles + t] : 0;
    starts[s] = total;
    skipped[s] = s * bins.tile + begin - total;
    total += end - begin;
  }
  const unsigned* const offsets = bins.offsets + index_t{first_tile} * bins.tile;
  auto* const elements = bins.elements + index_t{first_tile} * bins.tile;
  for (int first = lane_index(); first < total; first += Batch * warp_size) {
    const auto for_each_own = [&](auto f) {
#pragma unroll
      for (int k = 0; k < Batch; ++k) {
        const int i = first + k * warp_size;
        int skip = skipped[0];
#pragma unroll
        for (int s = 1; s < Segments; ++s) skip = i >= starts[s] ? skipped[s] : skip;
        if (i < total) f(k, i + skip);
      }
    };
    unsigned at[Batch];
    typename Bins::slot held[Batch];
    for_each_own([&](int k, int place) { at[k] = __ldcs(offsets + place); });
    if constexpr (Scatters) {
      for_each_own([&](int k, int place) { held[k] = __ldcs(elements + place); });
      for_each_own([&](int k, int /*place*/) { gpu::store(origin[at[k]], Bins::unpacked(held[k]).value); });
    } else {
      for_each_own([&](int k, int /*place*/) { held[k] = Bins::packed(origin[at[k]]); });
      for_each_own([&](int k, int place) { __stcs(elements + place, held[k]); });
    }
  }
}

/// Blocks draw tickets for their tasks, or they would drift apart by many windows. A scatter's task also fetches its
/// part of the next window, since a write to part of a sector would otherwise wait for the rest.
template <bool Scatters, class Element, class Bins = binned_tiles<std::remove_const_t<Element>>>
__global__ void __launch_bounds__(block_size) visit_windows_kernel(Element* array, Bins bins, access_plan* plan) {
  const access_plan known{plan->way, plan->least, plan->greatest};
  if (known.way != access_way::windowed) return;
  constexpr int segments = tuning::window_segments(sizeof(Element)), batch = tuning::window_loads(sizeof(Element));
  __shared__ unsigned tickets[2];
  const window_layout windows(known, sizeof(Element));
  const int groups = detail::ceil_div(bins.tiles(), block_warps * segments), tasks = windows.count() * groups;
  [[maybe_unused]] const index_t length = windows.length(), slice = detail::ceil_div<index_t>(length, groups);
  for (int task = block_index(), turn = 0; task < tasks; turn ^= 1) {
    const unsigned drawn = thread_index() == 0 ? atomicAdd(&plan->drawn, 1) : 0;
    const int w = task / groups, group = task % groups;
    if constexpr (Scatters) {
      const index_t ahead = windows.origin + (w + 1) * length + group * slice;
      gpu::prefetch(array, detail::max(ahead, known.least), detail::min(ahead + slice, known.greatest));
    }
    gpu::visit_segments<Scatters, segments, batch>(array + windows.origin, bins, w,
                                                   (group * block_warps + warp_index()) * segments);
    if (thread_index() == 0) tickets[turn] = drawn;
    __syncthreads();
    task = block_count() + static_cast<int>(tickets[turn]);
  }
}

template <class Items, class Bins>
__global__ void __launch_bounds__(block_size) unbin_tiles_kernel(Items out, Bins bins, const access_plan* plan) {
  if (plan->way != access_way::windowed) return;
  auto* const elements = reinterpret_cast<typename Bins::slot*>(gpu::dynamic_shared());
  struct placed {
    int item, place;
  };
  for (int t = block_index(); t < bins.tiles(); t += block_count()) {
    const index_t start = index_t{t} * bins.tile;
    gpu::prefetch(bins.places, start, start + bins.count(t));
    gpu::copy_tile<false>(elements, bins.elements + start, bins.count(t));
    __syncthreads();
    gpu::for_share<8>(
        0, bins.count(t), [&](int i) { return placed{i, __ldcs(bins.places + start + i)}; },
        [&](placed each) {
          if (each.place != bins.no_place)
            gpu::write(out, bins.first + start + each.item, Bins::unpacked(elements[each.place]).value);
        });
    __syncthreads();
  }
}

/// A scatter whose tiles each put their items in order in shared memory, so that the writes coalesce. A tile has half
/// as many items as there is room for.
template <class Job, class Bins = binned_tiles<typename Job::value>>
__global__ void __launch_bounds__(block_size) staged_scatter_kernel(Job job, index_t n, const access_plan* plan) {
  if (plan->way != access_way::staged) return;
  constexpr int room = Bins::tile, tile = room / 2;
  auto* const elements = reinterpret_cast<typename Bins::slot*>(gpu::dynamic_shared());
  auto* const present = reinterpret_cast<bool*>(elements + room);
  for (int i = thread_index(); i < room; i += block_size) present[i] = false;
  for (index_t first = index_t{block_index()} * tile; first < n; first += index_t{block_count()} * tile) {
    const auto count = static_cast<int>(detail::min<index_t>(tile, n - first));
    gpu::prefetch(job.indices.values, first, first + count);
    gpu::prefetch(job.items, first, first + count);
    // The room starts somewhat before the tile's first indices.
    const index_t i = first + thread_index();
    index_t origin = i < n && job.indices.is_used(i) ? static_cast<index_t>(job.indices.values[i]) : INT64_MAX / 2;
    origin = (gpu::block_reduce(origin, least_index{}) - room / 8) & -index_t{warp_size};
    unsigned places[tile / block_size];
    gpu::read_offsets(job, first, count, origin, room, places);
    gpu::place_items(job, first, places, elements);
#pragma unroll
    for (const unsigned place : places) {
      if (place != Bins::no_offset) present[place] = true;
    }
    __syncthreads();
#pragma unroll 8
    for (int place = thread_index(); place < room; place += block_size) {
      if (!present[place]) continue;
      present[place] = false;
      gpu::store(job.array[origin + place], Bins::unpacked(elements[place]).value);
    }
  }
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
