// A warp reduces a part of a range with an operator that may not commute. Each lane folds a long run of consecutive
// items, and only the 32 totals go through a tree. So that the loads still coalesce, the runs pass through shared
// memory, a piece of each at a time (pieces.h).
#pragma once

#include <ramjet/detail/base/byte_copies.h>
#include <ramjet/detail/cuda/warp/collectives.h>
#include <ramjet/detail/cuda/warp/pieces.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// The `count` arrays behind a lowered iterator. `any_lane`: its functors do not mind which lane gets which item.
/// `copyable`: nor can they tell copies of the arrays from the arrays.
template <class Iterator>
struct arrays_of {
  static constexpr int count = 0;
  static constexpr bool any_lane = footprint<Iterator>::bytes == 0, copyable = any_lane;
};

template <class T>
struct arrays_of<T*> {
  static constexpr int count = 1;
  static constexpr bool any_lane = true, copyable = !std::is_volatile_v<T> && is_its_bytes<std::remove_const_t<T>> &&
                                                    alignof(T) <= widest_load;
};

template <class F, class... Sources>
struct arrays_of<map_iterator<F, Sources...>> {
  using reads = footprint<map_iterator<F, Sources...>>;
  static constexpr int count = (arrays_of<Sources>::count + ...);
  static constexpr bool any_lane = !may_index_memory<F, reads::bytes> && (arrays_of<Sources>::any_lane && ...);
  static constexpr bool copyable =
      any_lane && reads::template passes_copies<true> && (arrays_of<Sources>::copyable && ...);
};

/// The items of `bytes` in a piece: whole cache lines, or else many, in whole vectors if it can. 0 if they have no good
/// piece.
RAMJET_HOST_DEVICE constexpr int piece_items(int bytes) {
  if (bytes <= tuning::wide_item_bytes)
    return bytes > 0 && tuning::piece_bytes % bytes == 0 ? tuning::piece_bytes / bytes : 0;
  if (bytes > 1024) return 0;
  const int fitting = detail::max(tuning::wide_piece_bytes / bytes, 1);
  return bytes % tuning::piece_bytes == 0 ? 1 : fitting < 4 ? fitting : fitting / 4 * 4;
}

/// Whether `fold_runs` takes the input through shared memory. If not, each lane reads its items where they are.
template <class Input>
concept stages_pieces =
    arrays_of<Input>::count == 1 && arrays_of<Input>::copyable && gpu::piece_items(footprint<Input>::bytes) > 0;

/// Starts to copy the pieces of an iterator's one array to `buffer`, and moves the iterator to the calling lane's
/// piece.
template <int Items, class Computed>
__device__ void stage(Computed& it, unsigned char* /*buffer*/, const lane_pieces& pieces) {
  ramjet::advance(it, pieces.start_of(detail::min(lane_index(), pieces.lanes - 1)));
}
template <int Items, class T>
__device__ void stage(T*& array, unsigned char* buffer, const lane_pieces& pieces) {
  gpu::start_piece_loads<Items>(buffer, array, pieces);
  array = gpu::piece_of<T, gpu::piece_pitch(Items * static_cast<int>(sizeof(T)))>(buffer, lane_index());
}
template <int Items, class F, class... Sources>
__device__ void stage(map_iterator<F, Sources...>& it, unsigned char* buffer, const lane_pieces& pieces) {
  it.sources().apply([&](Sources&... each) { (gpu::stage<Items>(each, buffer, pieces), ...); });
}

/// Adds to a lane's `total` the `count` items from `first`, a multiple of `Width`.
template <int Width, class T, class Input, class Op>
__device__ void fold_piece(uninitialized<T>& total, bool is_empty, const Input& in, index_t first, int count, Op& op) {
  for (int i = 0; i < count; i += Width) {
    auto items = gpu::fetch<shape<Width, 1, Width>, true>(in, first + i);
    for (int k = 0; k < Width; ++k) {
      const auto next = uninitialized<T>::of(items(0, k));
      total = k == 0 && is_empty ? next : gpu::combine(op, total, next);
    }
    is_empty = false;
  }
}

/// Lane 0 gets the total of the items [begin, end), of which there are at most 32 runs of `run`. The `buffer` has a
/// piece for each lane.
template <class T, class Input, class Op>
__device__ uninitialized<T> fold_runs(const Input& in, index_t begin, index_t end, int run,
                                      [[maybe_unused]] unsigned char* buffer, Op& op) {
  const lane_pieces runs(begin, end, run, run);
  uninitialized<T> total;
  if constexpr (stages_pieces<Input>) {
    constexpr int items = gpu::piece_items(footprint<Input>::bytes), width = footprint<Input>::template width<true>;
#pragma unroll 1
    for (int done = 0; done < runs.count_of(0); done += items) {
      const lane_pieces pieces = runs.part(done, items);
      Input staged = in;
      gpu::stage<items>(staged, buffer, pieces);
      gpu::finish_piece_loads();
      if (const int count = pieces.count_of(lane_index()); width > 1 && count == items) {
        gpu::fold_piece<width>(total, done == 0, staged, 0, items, op);
      } else {
        gpu::fold_piece<1>(total, done == 0, staged, 0, count, op);
      }
      __syncwarp();
    }
  } else {
    gpu::fold_piece<1>(total, true, in, runs.start_of(lane_index()), runs.count_of(lane_index()), op);
  }
  return gpu::warp_reduce(total, runs.lanes, op);
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
