// The parts that a warp's segmented sums are made of, for values of any width.
#pragma once

#include <ramjet/detail/cuda/kernel/segmented/walk.h>
#include <ramjet/detail/cuda/warp/fold.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

template <class T>
concept narrow_total = sizeof(T) <= tuning::segment_register_bytes;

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

/// Head flags: a byte for each of a tile's `Size` items, and one after them, that says whether a segment starts there.
template <int Size>
class head_flags {
 public:
  static constexpr int per_lane = detail::ceil_div(Size, warp_size);

  __device__ bool operator[](int i) const { return flags_[i] != 0; }

  /// A warp flags the `count` items from `at` on. The first is a head unless it `continues` a total. Returns the first
  /// segment, up to `last`, that does not end among them.
  template <class Offsets>
  __device__ index_t mark(const Offsets& offsets, place at, index_t last, int count, bool continues) {
    __syncwarp();
    reinterpret_cast<word<per_lane>*>(flags_)[lane_index()] = {};
    if (lane_index() == 0) {
      flags_[per_lane * warp_size] = 0;
      flags_[0] = !continues;
    }
    __syncwarp();
    const index_t open = gpu::visit_ended(offsets, at, last, count, [&](index_t, int, int end) { flags_[end] = 1; });
    __syncwarp();
    return open;
  }

  /// A bit for each flag from `first` up to the next multiple of `per_lane`.
  __device__ unsigned bits_from(unsigned first) const {
    const word<per_lane> packed = reinterpret_cast<const word<per_lane>*>(flags_)[first / per_lane];
    std::uint8_t bytes[per_lane];
    memcpy(bytes, &packed, per_lane);
    unsigned bits = 0;
#pragma unroll
    for (int k = 0; k < per_lane; ++k) bits |= unsigned{bytes[k]} << k;
    return bits >> first % per_lane;
  }

 private:
  alignas(16) std::uint8_t flags_[per_lane * warp_size + 1];
};

/// How many lanes back the nearest one is that `has_head`, which lane 0 must.
__device__ inline int lanes_to_head(bool has_head) {
  return __clz(static_cast<int>(__ballot_sync(all_lanes, has_head) << (warp_size - 1 - lane_index())));
}

/// Calls `step(distance)` for 1, 2, 4, 8 and 16. A step on wide values is long, so for them the loop stays rolled, and
/// ends once no lane has so far a `reach`.
template <class T, class Step>
__device__ void each_distance([[maybe_unused]] int reach, Step step) {
  if constexpr (narrow_total<T>) {
    for (int distance = 1; distance < warp_size; distance *= 2) step(distance);
  } else {
#pragma unroll 1
    for (int distance = 1; __any_sync(all_lanes, distance <= reach); distance *= 2) step(distance);
  }
}

/// A segmented scan of the lanes' values, which starts anew at each lane that `has_head`.
template <class T, class Op>
__device__ uninitialized<T> scan_lanes(uninitialized<T> sum, bool has_head, Op& op) {
  const int reach = gpu::lanes_to_head(has_head);
  gpu::each_distance<T>(reach, [&](int distance) {
    const uninitialized<T> other = gpu::shuffle_up(sum, distance);
    if (distance <= reach) sum = gpu::combine(op, other, sum);
  });
  return sum;
}

/// Every lane gets the total of the first `count` lanes' values.
template <class T, class Op>
__device__ uninitialized<T> reduce_lanes(uninitialized<T> sum, int count, Op& op) {
  if constexpr (narrow_total<T>) {
    return gpu::shuffle_index(gpu::warp_reduce(sum, count, op), 0);
  } else {
    return gpu::shuffle_index(gpu::scan_lanes(sum, lane_index() == 0 || lane_index() >= count, op), count - 1);
  }
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
