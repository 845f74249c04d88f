// A block's tile in shared memory, where it can wait for the look-back without holding registers: its size, the way in
// and out, and the prefix of each thread's run of items.
#pragma once

#include <ramjet/backend/cuda/board.h>
#include <ramjet/backend/cuda/bulk_copy.h>
#include <ramjet/backend/cuda/length.h>
#include <ramjet/core/seed.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

struct tiling {
  index_t n;
  int tile;  // items in a block
  int run;   // consecutive items in a thread

  /// `item_bytes` is all the shared memory that an item needs, of which threads walk through `walked_bytes`.
  /// So many tiles should be `resident` on a multiprocessor: on Hopper, six have 36 KiB each.
  tiling(index_t items, std::size_t item_bytes, std::size_t walked_bytes, int resident = 6) : n(items) {
    // Large values need part of a block's 48 KiB for the warps' totals.
    const std::size_t budget = detail::least(gpu::tile_budget(resident), item_bytes > 128 ? 20 << 10 : SIZE_MAX);
    const int fitting = static_cast<int>(budget / item_bytes);
    const int unit = lane_items(walked_bytes) * warp_size;  // a batch
    tile = fitting < unit ? fitting : fitting / unit * unit;
    // A short input spreads over more blocks.
    if (const index_t spread = detail::round_up<index_t>(n / 128 + 1, 2 * unit); spread < tile)
      tile = static_cast<int>(spread);
    // A run of an odd number of words puts the threads of a warp in different banks.
    const int per_word = walked_bytes <= 2 ? static_cast<int>(4 / walked_bytes) : 1;
    run = (detail::ceil_div(static_cast<int>(detail::least<index_t>(tile, n)), block_size * per_word) | 1) * per_word;
  }

  index_t blocks() const { return detail::greatest<index_t>(detail::ceil_div<index_t>(n, tile), 1); }
  /// The shared memory for one array of the tile's items, and for aligning it.
  std::size_t bytes(std::size_t item_bytes) const {
    return detail::round_up<std::size_t>(static_cast<std::size_t>(tile) * item_bytes, 128) + (128 - shared_alignment);
  }

  /// Takes on the true length, and says whether the block has any items. Every thread calls it.
  template <class Length>
  __device__ bool shorten([[maybe_unused]] const Length& length) {
    if constexpr (!on_host<Length>) n = gpu::block_length(length);
    return on_host<Length> || first() < n;
  }

  __device__ bool is_last() const { return first() + tile >= n; }
  __device__ index_t first() const { return index_t{block_index()} * tile; }
  __device__ int count() const { return static_cast<int>(detail::least<index_t>(tile, n - first())); }
  __device__ int run_begin() const { return thread_index() * run; }
  __device__ int run_length() const { return detail::clamped(count() - run_begin(), 0, run); }
  __device__ int threads() const { return detail::ceil_div(count(), run); }
};

/// What a block without items does in a kernel that counts its outputs: the first one says that there are none.
template <class Count>
__device__ void count_nothing(const Count& count_out) {
  if (block_index() == 0 && thread_index() == 0) gpu::write(count_out, 0, index_t{0});
}

/// Hands out the launch's shared memory in the order and sizes of `tiling::bytes`.
class tile_memory {
 public:
  template <class T>
  __device__ cell<T>* take(const tiling& tiles) {
    static_assert(alignof(T) <= 128, "ramjet: CUDA algorithms take value types aligned to at most 128 bytes");
    auto* taken = static_cast<cell<T>*>(__builtin_assume_aligned(next_, 128));
    next_ += detail::round_up<int>(tiles.tile * static_cast<int>(sizeof(T)), 128);
    return taken;
  }

 private:
  unsigned char* next_ = gpu::dynamic_shared() + gpu::aligned_offset<128>();
};

/// How many of `count` items at `address` the copy engine can move.
template <class T, class Iterator>
__device__ int bulk_items([[maybe_unused]] const Iterator& it, [[maybe_unused]] index_t first,
                          [[maybe_unused]] int count) {
  if constexpr (has_bulk_copy && plain<T> && (std::is_same_v<Iterator, T*> || std::is_same_v<Iterator, const T*>)) {
    constexpr int unit = bulk_unit / detail::least<int>(sizeof(T) & -sizeof(T), bulk_unit);
    return is_aligned(it + first, bulk_unit) ? count - count % unit : 0;
  } else {
    return 0;
  }
}

/// Starts to fill `items` with the block's tile of `in`; `loads.finish()` completes it.
template <class T, class Input>
__device__ void load_tile(const bulk_loads& loads, const tiling& tiles, const Input& in, cell<T>* items) {
  const index_t first = tiles.first();
  const int count = tiles.count();
  int done = gpu::bulk_items<T>(in, first, count);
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
      cell<T> values[batch::rows][batch::width];
#pragma unroll
      for (int i = 0; i < batch::rows * batch::width; ++i) {
        values[i / batch::width][i % batch::width] = cell<T>::of(fetched(i / batch::width, i % batch::width));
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
  for (int i = done + thread_index(); i < count; i += block_size) items[i] = cell<T>::of(gpu::read(in, first + i));
}

/// Writes the block's tile to `out`. It starts with a barrier.
template <class T, class Output>
__device__ void store_tile(const tiling& tiles, cell<T>* items, const Output& out) {
  const index_t first = tiles.first();
  const int count = tiles.count();
  const int done = gpu::bulk_items<T>(out, first, count);
  if (done == 0) {
    __syncthreads();
  } else if constexpr (std::is_pointer_v<Output>) {
    gpu::bulk_store(const_cast<value_t<Output>*>(out + first), items, done * static_cast<int>(sizeof(T)));
  }
#pragma unroll(unrolled<T> > 1 ? 4 : 1)
  for (int i = done + thread_index(); i < count; i += block_size) gpu::write(out, first + i, items[i].value);
}

/// Whether anything comes before the calling thread's run.
template <class Seed>
__device__ bool has_prefix() {
  return has_seed<Seed> || block_index() > 0 || thread_index() > 0;
}

/// Given the total of each thread's run, returns the total of the seed and of every item before that run, if
/// `has_prefix`. Every thread calls it. `of_warp`, in shared memory, holds each warp's total and then its prefix.
template <class T, class Seed, class Op>
__device__ cell<T> run_prefix(const tiling& tiles, const board& posts, cell<T> total, const Seed& seed, Op& op,
                              cell<T> (&of_warp)[block_warps]) {
  const int threads = tiles.threads();
  const int lanes = detail::least(threads - warp_index() * warp_size, warp_size);
  total = gpu::warp_scan(total, lanes, op);
  if (lane_index() == lanes - 1) of_warp[warp_index()] = total;
  const cell<T> in_warp = gpu::from_lower_lane(total, 1);
  __syncthreads();

  const bool follows = has_seed<Seed> || block_index() > 0;
  if (warp_index() == 0) {
    const int warps = detail::ceil_div(threads, warp_size);
    cell<T> sum;
    if (lane_index() < warps) sum = of_warp[lane_index()];
    sum = gpu::warp_scan<block_warps>(sum, warps, op);
    cell<T> whole = gpu::from_lane(sum, warps - 1);
    sum = gpu::from_lower_lane(sum, 1);
    cell<T> before;
    if (block_index() > 0) {
      before = gpu::look_back(posts, whole, op);
    } else {
      if constexpr (has_seed<Seed>) before = cell<T>::of(detail::seed_value<T>(seed));
      if (lane_index() == 0) gpu::start_chain(posts, follows ? gpu::combine(op, before, whole) : whole);
    }
    if (lane_index() < warps)
      of_warp[lane_index()] = lane_index() == 0 ? before : follows ? gpu::combine(op, before, sum) : sum;
  }
  __syncthreads();

  if (thread_index() >= threads || (warp_index() == 0 && !follows)) return in_warp;
  return lane_index() == 0 ? of_warp[warp_index()] : gpu::combine(op, of_warp[warp_index()], in_warp);
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
