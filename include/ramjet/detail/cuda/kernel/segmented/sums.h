// What reductions and scans of segments share. Each warp works through its stretch alone, and warps meet once, to pass
// on the totals of the segments that they leave open. The stretches depend only on the offsets and the card, so
// floating-point results have the same bits every time.
#pragma once

#include <ramjet/detail/cuda/grid/tile_state.h>
#include <ramjet/detail/cuda/kernel/segmented/walk.h>
#include <ramjet/detail/cuda/warp/fold.h>
#include <ramjet/detail/functional/init.h>

#include <bit>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// How many blocks that add up values of type `T` should fit on a multiprocessor.
template <class T>
inline constexpr int wanted_blocks = sizeof(T) <= 16 ? 4 : 1;

/// The total so far of the segment that a warp is in, if that has had any items. Every lane has it.
template <class T>
struct open_total {
  uninitialized<T> sum;
  bool exists = false;

  template <class Op>
  __device__ void append(const uninitialized<T>& later, Op& op) {
    sum = exists ? gpu::combine(op, sum, later) : later;
    exists = true;
  }
};

/// A warp reads the `count` items from `first` on.
template <class T, int Rows, class Input>
__device__ void load_rows(uninitialized<T> (&mine)[Rows], const Input& in, index_t first, int count) {
  gpu::blank(mine);
#pragma unroll
  for (int row = 0; row < Rows; ++row) {
    if (row * warp_size < count - lane_index())
      mine[row] = uninitialized<T>::of(gpu::read(in, first + lane_index() + row * warp_size));
  }
}

/// A warp's tile in shared memory: each item's running total within its segment.
template <class T>
class scanned_tile {
 public:
  static constexpr int size =
      static_cast<int>(std::bit_floor(std::min<std::size_t>((sizeof(T) <= 64 ? 2048 : 4096) / sizeof(T), 512)));

  __device__ uninitialized<T>& operator[](int i) { return items_[slot_of(static_cast<unsigned>(i))]; }
  __device__ bool starts_segment(int i) const { return heads_[i] != 0; }

  /// Scans `count` items from `at` on, after `before`. Returns the first segment, up to `last`, that goes on.
  template <class Input, class Offsets, class Op>
  __device__ index_t scan(const Input& in, const Offsets& offsets, place at, index_t last, int count,
                          const open_total<T>& before, Op& op) {
    uninitialized<T> mine[run];
    gpu::load_rows(mine, in, at.item, count);
    __syncwarp();
    auto* flags = reinterpret_cast<word<run>*>(heads_);
    flags[lane_index()] = {};
    if (lane_index() == 0) {
      heads_[size] = 0;
      heads_[0] = !before.exists;
    }
    __syncwarp();
    const index_t open = gpu::visit_ended(offsets, at, last, count, [&](index_t, int, int end) { heads_[end] = 1; });
    __syncwarp();
    if (lane_index() == 0 && count > 0 && !starts_segment(0)) mine[0] = gpu::combine(op, before.sum, mine[0]);
#pragma unroll
    for (int row = 0; row < run; ++row) {
      if (size >= warp_size || lane_index() < size) (&(*this)[lane_index()])[row * slot_of(warp_size)] = mine[row];
    }
    __syncwarp();

    // What lies past the last item counts as heads, so the operator never sees it.
    const int length = detail::clamp(count - lane_index() * run, 0, run);
    unsigned heads = (~0U << length | (lane_index() == 0)) & ((1U << run) - 1);
    const word<run> packed = flags[lane_index()];
    std::uint8_t bytes[run];
    memcpy(bytes, &packed, run);
    uninitialized<T>* items = &(*this)[length > 0 ? lane_index() * run : 0];
#pragma unroll
    for (int k = 0; k < run; ++k) {
      heads |= unsigned{bytes[k]} << k;
      if (length > 0) mine[k] = items[k];
    }
    uninitialized<T> sum = mine[0];
#pragma unroll
    for (int k = 1; k < run; ++k) sum = heads >> k & 1 ? mine[k] : gpu::combine(op, sum, mine[k]);

    // How many lanes back the nearest head is.
    const int reach = __clz(static_cast<int>(__ballot_sync(all_lanes, heads != 0) << (warp_size - 1 - lane_index())));
#pragma unroll(unrolled<T>)
    for (int distance = 1; distance < warp_size; distance *= 2) {
      const uninitialized<T> other = gpu::shuffle_up(sum, distance);
      if (distance <= reach) sum = gpu::combine(op, other, sum);
    }
    sum = gpu::shuffle_up(sum, 1);
#pragma unroll
    for (int k = 0; k < run; ++k) {
      sum = heads >> k & 1 ? mine[k] : gpu::combine(op, sum, mine[k]);
      if (length > 0) items[k] = sum;
    }
    __syncwarp();
    return open;
  }

  /// Brings `total` up to the end of the `count` items that were scanned.
  __device__ void advance(open_total<T>& total, int count) {
    total.exists = !starts_segment(count);
    if (count > 0) total.sum = (*this)[count - 1];
  }

 private:
  static constexpr int run = detail::ceil_div(size, warp_size);

  /// The gaps put the lanes' runs in different banks.
  __device__ static constexpr int slot_of(unsigned i) { return static_cast<int>(i + (run > 1 ? i / (2 * run) : 0)); }

  uninitialized<T> items_[size + (run > 1 ? half_warp : 0)];
  alignas(16) std::uint8_t heads_[run * warp_size + 1];
};

template <class T>
struct warp_tiles {
  scanned_tile<T> of_warp[block_warps];
  uninitialized<T> sums[block_warps];
};

/// Adds to `total` as many whole batches as there are from `first` to `end`, and returns where those end.
template <class T, class Input, class Op>
__device__ index_t add_batches(open_total<T>& total, const Input& in, index_t first, index_t end, Op& op) {
  using batch = typename plan<Input, 1, sizeof(T) <= 64 ? 64 : 1>::type;
  end -= (end - first) & (batch::items - 1);
  if (first < end) total.append(gpu::shuffle_index(gpu::fold_batches<T, batch>(in, first, end, op), 0), op);
  return end;
}

/// Adds to `total` the items [first, end), of which there are not many.
template <class T, class Input, class Op>
__device__ void add_rows(open_total<T>& total, const Input& in, index_t first, index_t end, Op& op) {
  constexpr int rows = commutes<Op, T> ? 16 : 1;
#pragma unroll 1
  for (; first < end; first += rows * warp_size) {
    const int count = static_cast<int>(detail::min<index_t>(end - first, rows * warp_size));
    uninitialized<T> mine[rows];
    gpu::load_rows(mine, in, first, count);
#pragma unroll
    for (int row = 1; row < rows; ++row) {
      if (row * warp_size < count - lane_index()) mine[0] = gpu::combine(op, mine[0], mine[row]);
    }
    total.append(gpu::shuffle_index(gpu::warp_reduce(mine[0], detail::min(count, warp_size), op), 0), op);
  }
}

/// Every warp leaves its `open` total. If `wanted`, it gets what earlier warps have of its first segment.
template <class T, class Offsets, class Op>
__device__ open_total<T> pass_on(const warp_path<Offsets>& path, const tile_state& states, const path_part& part,
                                 const open_total<T>& open, bool wanted, Op& op) {
  uninitialized<T>* const of_warp = gpu::block_shared<warp_tiles<T>>().sums;
  if (lane_index() == 0 && open.exists) of_warp[warp_index()] = open.sum;
  __syncthreads();

  // Folds what the blocks from `first_block` on have published, and then this block's warps from `first_warp` to `end`.
  const int ours = block_index() * block_warps;
  const auto fold = [&](int first_block, int first_warp, int end) {
    const int skipped = detail::max(first_warp - ours, 0);
    const auto item = [&](index_t k) {
      if (k >= block_index()) return of_warp[k - block_index() + skipped];
      uninitialized<T> total;
      while (descriptor<T>(states, static_cast<int>(k)).poll(total) == tile_status::invalid) __nanosleep(100);
      return total;
    };
    return gpu::fold_rows<T>(item, first_block, block_index() + end - skipped, op);
  };
  if (warp_index() == block_warps - 1 && open.exists) {
    const uninitialized<T> total = fold(block_index(), path.first_warp(part.end.segment), block_warps);
    if (lane_index() == 0) descriptor<T>(states, block_index()).publish(tile_status::partial, total);
  }
  open_total<T> before;
  if (wanted && path.offset(part.begin.segment) < part.begin.item) {
    const int first = path.first_warp(part.begin.segment);
    before.append(gpu::shuffle_index(fold(first / block_warps, first, warp_index()), 0), op);
  }
  return before;
}

template <auto Kernel, class... Arguments>
void enqueue_segment_sums(const call_scope& call, std::size_t total_bytes, const Arguments&... arguments) {
  const index_t blocks = gpu::resident_blocks<Kernel>();
  const tile_state states = call.new_tile_state(static_cast<std::size_t>(blocks) * descriptor_bytes(total_bytes));
  gpu::launch(Kernel, call, blocks, 0, arguments..., states);
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
