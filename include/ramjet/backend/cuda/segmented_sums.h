// Reductions and scans of segments. Each warp works through its stretch alone, and warps meet once, to pass on the
// totals of the segments that they leave open. The stretches depend only on the offsets and the card, so floating-point
// results have the same bits every time.
#pragma once

#include <ramjet/backend/cuda/reduce.h>
#include <ramjet/backend/cuda/segment_walk.h>

#include <bit>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// How many blocks that add up values of type `T` should fit on a multiprocessor.
template <class T>
inline constexpr int wanted_blocks = sizeof(T) <= 16 ? 4 : 1;

/// The total so far of the segment that a warp is in, if that has had any items. Every lane has it.
template <class T>
struct open_total {
  cell<T> sum;
  bool exists = false;

  template <class Op>
  __device__ void append(const cell<T>& later, Op& op) {
    sum = exists ? gpu::combine(op, sum, later) : later;
    exists = true;
  }
};

/// A warp reads the `count` items from `first` on.
template <class T, int Rows, class Input>
__device__ void load_rows(cell<T> (&mine)[Rows], const Input& in, index_t first, int count) {
  gpu::blank(mine);
#pragma unroll
  for (int row = 0; row < Rows; ++row) {
    if (row * warp_size < count - lane_index())
      mine[row] = cell<T>::of(gpu::read(in, first + lane_index() + row * warp_size));
  }
}

/// A warp's tile in shared memory: each item's running total within its segment.
template <class T>
class scanned_tile {
 public:
  static constexpr int size =
      static_cast<int>(std::bit_floor(std::min<std::size_t>((sizeof(T) <= 64 ? 2048 : 4096) / sizeof(T), 512)));

  __device__ cell<T>& operator[](int i) { return items_[slot_of(static_cast<unsigned>(i))]; }
  __device__ bool starts_segment(int i) const { return heads_[i] != 0; }

  /// Scans `count` items from `at` on, after `before`. Returns the first segment, up to `last`, that does not end
  /// there.
  template <class Input, class Offsets, class Op>
  __device__ index_t scan(const Input& in, const Offsets& offsets, place at, index_t last, int count,
                          const open_total<T>& before, Op& op) {
    cell<T> mine[run];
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
    const int length = detail::clamped(count - lane_index() * run, 0, run);
    unsigned heads = (~0U << length | (lane_index() == 0)) & ((1U << run) - 1);
    const word<run> packed = flags[lane_index()];
    std::uint8_t bytes[run];
    memcpy(bytes, &packed, run);
    cell<T>* items = &(*this)[length > 0 ? lane_index() * run : 0];
#pragma unroll
    for (int k = 0; k < run; ++k) {
      heads |= unsigned{bytes[k]} << k;
      if (length > 0) mine[k] = items[k];
    }
    cell<T> sum = mine[0];
#pragma unroll
    for (int k = 1; k < run; ++k) sum = heads >> k & 1 ? mine[k] : gpu::combine(op, sum, mine[k]);

    const int reach = __clz(static_cast<int>(__ballot_sync(all_lanes, heads != 0) << (warp_size - 1 - lane_index())));
#pragma unroll(unrolled<T>)
    for (int distance = 1; distance < warp_size; distance *= 2) {
      const cell<T> other = gpu::from_lower_lane(sum, distance);
      if (distance <= reach) sum = gpu::combine(op, other, sum);
    }
    sum = gpu::from_lower_lane(sum, 1);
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

  cell<T> items_[size + (run > 1 ? half_warp : 0)];
  alignas(16) std::uint8_t heads_[run * warp_size + 1];
};

template <class T>
struct warp_tiles {
  scanned_tile<T> of_warp[block_warps];
  cell<T> sums[block_warps];
};

/// Adds to `total` as many whole batches as there are from `first` to `end`, and returns where those end.
template <class T, class Input, class Op>
__device__ index_t add_batches(open_total<T>& total, const Input& in, index_t first, index_t end, Op& op) {
  using batch = typename plan<Input, 1, sizeof(T) <= 64 ? 64 : 1>::type;
  end -= (end - first) & (batch::items - 1);
  if (first < end) total.append(gpu::from_lane(gpu::fold_batches<T, batch>(in, first, end, op), 0), op);
  return end;
}

/// Adds to `total` the items [first, end), of which there are not many.
template <class T, class Input, class Op>
__device__ void add_rows(open_total<T>& total, const Input& in, index_t first, index_t end, Op& op) {
  constexpr int rows = commutes<Op, T> ? 16 : 1;
#pragma unroll 1
  for (; first < end; first += rows * warp_size) {
    const int count = static_cast<int>(detail::least<index_t>(end - first, rows * warp_size));
    cell<T> mine[rows];
    gpu::load_rows(mine, in, first, count);
#pragma unroll
    for (int row = 1; row < rows; ++row) {
      if (row * warp_size < count - lane_index()) mine[0] = gpu::combine(op, mine[0], mine[row]);
    }
    total.append(gpu::from_lane(gpu::warp_reduce(mine[0], detail::least(count, warp_size), op), 0), op);
  }
}

/// Every warp leaves its `open` total. If `wanted`, it gets what earlier warps have of its first segment.
template <class T, class Offsets, class Op>
__device__ open_total<T> pass_on(const warp_path<Offsets>& path, const board& posts, const path_part& part,
                                 const open_total<T>& open, bool wanted, Op& op) {
  cell<T>* const of_warp = gpu::block_shared<warp_tiles<T>>().sums;
  if (lane_index() == 0 && open.exists) of_warp[warp_index()] = open.sum;
  __syncthreads();

  // Folds what the blocks from `first_block` on have posted, and then this block's warps from `first_warp` to `end`.
  const int ours = block_index() * block_warps;
  const auto fold = [&](int first_block, int first_warp, int end) {
    const int skipped = detail::greatest(first_warp - ours, 0);
    const auto item = [&](index_t k) {
      if (k >= block_index()) return of_warp[k - block_index() + skipped];
      cell<T> total;
      while (slot<T>(posts, static_cast<int>(k)).peek(total) == posted::nothing) __nanosleep(100);
      return total;
    };
    return gpu::fold_rows<T>(item, first_block, block_index() + end - skipped, op);
  };
  if (warp_index() == block_warps - 1 && open.exists) {
    const cell<T> total = fold(block_index(), path.first_warp(part.end.segment), block_warps);
    if (lane_index() == 0) slot<T>(posts, block_index()).post(posted::own, total);
  }
  open_total<T> before;
  if (wanted && path.offset(part.begin.segment) < part.begin.item) {
    const int first = path.first_warp(part.begin.segment);
    before.append(gpu::from_lane(fold(first / block_warps, first, warp_index()), 0), op);
  }
  return before;
}

/// Where the segments are few and none is long, as in most small calls, each gets some warps of one block. That needs
/// no search, and no word from other blocks. Returns false, having done nothing, if they are not.
template <class T, class Input, class Offsets, class Op, class Write>
__device__ bool reduce_directly(const Input& in, const Offsets& offsets, index_t all, Op& op, Write write) {
  constexpr int checked_rows = 4, most_for_warp = 2048;
  if (all > detail::least(checked_rows * block_size, 2 * block_count())) return false;
  const int segments = static_cast<int>(all), shift = segments > block_count() ? 2 : 3, warps = 1 << shift;
  const int segment = (block_index() * block_warps + warp_index()) >> shift, rank = warp_index() & (warps - 1);
  const auto offset = [&](int i) { return detail::offset_at(offsets, detail::least(i, segments)); };
  const index_t begin = offset(segment), end = offset(segment + 1);
  bool too_long = false;
#pragma unroll
  for (int row = 0; row < checked_rows; ++row) {
    const int i = row * block_size + thread_index();
    if (i < segments) too_long |= offset(i + 1) - offset(i) > most_for_warp * warps;
  }
  if (__syncthreads_or(too_long)) return false;
  if (block_index() * block_warps >> shift >= segments) return true;

  const int length = static_cast<int>(end - begin),
            each = detail::round_up((length + warps - 1) >> shift, 4 * warp_size);
  cell<T>* const sums = gpu::block_shared<warp_tiles<T>>().sums;
  open_total<T> total;
  gpu::add_rows(total, in, begin + rank * each, detail::least(begin + (rank + 1) * each, end), op);
  if (lane_index() == 0) sums[warp_index()] = total.sum;
  __syncthreads();
  if (rank > 0 || lane_index() > 0 || segment >= segments) return true;
#pragma unroll(unrolled<T>)
  for (int k = 1; k < block_warps; ++k) {
    if (k * each < length) total.append(sums[warp_index() + k], op);
  }
  write(segment, total);
  return true;
}

template <class Input, class Offsets, class Output, class T, class Op>
__global__ void __launch_bounds__(block_size, wanted_blocks<T>)
    segmented_reduce_kernel(Input in, Offsets offsets, index_t segments, Output out, T init, Op op, board posts) {
  scanned_tile<T>& tile = gpu::block_shared<warp_tiles<T>>().of_warp[warp_index()];
  const auto write = [&](index_t segment, const open_total<T>& total) {
    cell<T> result = cell<T>::of(init);
    if (total.exists) result = gpu::combine(op, result, total.sum);
    gpu::write(out, segment, result.value);
  };
#ifndef NODIRECT
  if (gpu::reduce_directly<T>(in, offsets, segments, op, write)) return;
#endif
  const warp_path<Offsets> path(offsets, segments, tile.size);
  if (!path.needs_block()) return;

  const path_part part = path.mine();
  open_total<T> open, first;  // the first segment has to wait for earlier warps; lane 0 keeps its total
  for (place at = part.begin; at.segment < part.end.segment || at.item < part.end.item;) {
    if (at.item % warp_size == 0) {
      const index_t end = at.segment < part.end.segment ? path.offset(at.segment + 1) : part.end.item;
      at.item = gpu::add_batches(open, in, at.item, end, op);
    }
    const int count = gpu::tile_count<scanned_tile<T>::size>(at.item, part.end.item);
    const index_t next = tile.scan(in, offsets, at, part.end.segment, count, open, op);
    gpu::visit_ended(offsets, at, next, count, [&](index_t segment, int begin, int end) {
      const open_total<T> total{end > 0 ? tile[end - 1] : open.sum,
                                begin < end || (segment == at.segment && open.exists)};
      if (segment == part.begin.segment) {
        first = total;
      } else {
        write(segment, total);
      }
    });
    tile.advance(open, count);
    at = {next, at.item + count};
  }

  const bool ends_any = part.begin.segment < part.end.segment;
  open_total<T> total = gpu::pass_on(path, posts, part, open, ends_any, op);
  if (!ends_any || lane_index() != 0) return;
  if (first.exists) total.append(first.sum, op);
  write(part.begin.segment, total);
}

/// A warp reads the items of its last segment twice: for the total that later warps need, and to scan them.
template <class Kind, class Input, class Offsets, class Output, class Seed, class Op>
__global__ void __launch_bounds__(block_size, wanted_blocks<accumulator_t<Seed, Input>>)
    segmented_scan_kernel(Input in, Offsets offsets, index_t segments, Output out, Seed seed, Op op, board posts) {
  using T = accumulator_t<Seed, Input>;
  scanned_tile<T>& tile = gpu::block_shared<warp_tiles<T>>().of_warp[warp_index()];
  const warp_path<Offsets> path(offsets, segments, tile.size);
  if (!path.needs_block()) return;

  const path_part part = path.mine();
  open_total<T> open;
  const index_t rest =
      gpu::add_batches(open, in, detail::greatest(path.offset(part.end.segment), part.begin.item), part.end.item, op);
  gpu::add_rows(open, in, rest, part.end.item, op);
  open = gpu::pass_on(path, posts, part, open, true, op);

  for (place at = part.begin; at.item < part.end.item;) {
    const int count = gpu::tile_count<scanned_tile<T>::size>(at.item, part.end.item);
    const index_t next = tile.scan(in, offsets, at, part.end.segment, count, open, op);
#pragma unroll(unrolled<T> > 1 ? 4 : 1)
    for (int i = lane_index(); i < count; i += warp_size) {
      if constexpr (std::is_same_v<Kind, inclusive>) {
        gpu::write(out, at.item + i, tile[i].value);
      } else {
        cell<T> result = cell<T>::of(detail::seed_value<T>(seed));
        if (!tile.starts_segment(i)) result = gpu::combine(op, result, i > 0 ? tile[i - 1] : open.sum);
        gpu::write(out, at.item + i, result.value);
      }
    }
    tile.advance(open, count);
    at = {next, at.item + count};
  }
}

template <auto Kernel, class... Arguments>
void launch_segment_sums(context& call, std::size_t total_bytes, const Arguments&... arguments) {
  const index_t blocks = gpu::resident_blocks<Kernel>();
  const board posts = call.new_board(static_cast<std::size_t>(blocks) * slot_bytes(total_bytes));
  gpu::launch(Kernel, call, blocks, 0, arguments..., posts);
}

template <class Input, class Offsets, class Output, class T, class Op>
void enqueue_segmented_reduce(context& call, const Input& in, const Offsets& offsets, index_t segments,
                              const Output& out, const T& init, const Op& op) {
  gpu::launch_segment_sums<&segmented_reduce_kernel<Input, Offsets, Output, T, Op>>(call, sizeof(T), in, offsets,
                                                                                    segments, out, init, op);
}

template <class Kind, class Input, class Offsets, class Output, class Seed, class Op>
void enqueue_segmented_scan(context& call, const Input& in, const Offsets& offsets, index_t segments, const Output& out,
                            const Seed& seed, const Op& op) {
  gpu::launch_segment_sums<&segmented_scan_kernel<Kind, Input, Offsets, Output, Seed, Op>>(
      call, seed_is_value<Seed> ? sizeof(Seed) : gpu::value_bytes<Input>(), in, offsets, segments, out, seed, op);
}

template <class D, class Input, class Offsets, class Output, class T, class Op>
void segmented_reduce(const policy<D>& exec, Input in, Offsets offsets, index_t segments, Output out, T init, Op op) {
  context call(exec);
  gpu::enqueue_segmented_reduce(call, gpu::lower(in), gpu::lower(offsets), segments, gpu::lower(out), init,
                                gpu::on_device(op));
  call.finish();
}

template <class D, class Kind, class Input, class Offsets, class Output, class Seed, class Op>
void segmented_scan(const policy<D>& exec, Kind /*kind*/, Input in, Offsets offsets, index_t segments, Output out,
                    Seed seed, Op op) {
  context call(exec);
  gpu::enqueue_segmented_scan<Kind>(call, gpu::lower(in), gpu::lower(offsets), segments, gpu::lower(out), seed,
                                    gpu::on_device(op));
  call.finish();
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
