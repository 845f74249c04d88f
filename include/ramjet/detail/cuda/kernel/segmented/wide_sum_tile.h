// A warp's tile of a segmented scan, for values that are too wide to shuffle often. They stay in shared memory, one for
// each lane, where a Hillis-Steele scan sums them. An array passes in and out word by word, which is coalesced.
#pragma once

#include <ramjet/detail/cuda/block/shared_span.h>
#include <ramjet/detail/cuda/kernel/segmented/lane_sums.h>

#include <bit>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// `narrow_sum_tile` describes its members.
template <class T>
class wide_sum_tile {
  /// An odd number of the widest accesses to a value, so that the lanes use different banks.
  static constexpr std::size_t alignment = alignof(uninitialized<T>), pitch = (sizeof(T) / alignment | 1) * alignment;

 public:
  static constexpr int size = static_cast<int>(
      std::bit_floor(detail::clamp<std::size_t>(tuning::wide_segment_sum_bytes / pitch, 1, warp_size)));

  __device__ uninitialized<T>& operator[](int i) {
    return *reinterpret_cast<uninitialized<T>*>(bytes_ + i * int{pitch});
  }
  __device__ bool starts_segment(int i) const { return heads_[i]; }

  template <class Input, class Offsets, class Op>
  __device__ index_t scan(const Input& in, const Offsets& offsets, place at, index_t last, int count,
                          const open_total<T>& before, Op& op) {
    load(in, at.item, count);
    const index_t open = heads_.mark(offsets, at, last, count, before.exists);
    if (lane_index() == 0 && count > 0 && !starts_segment(0)) (*this)[0] = gpu::combine(op, before.sum, (*this)[0]);
    sweep(gpu::lanes_to_head(lane_index() == 0 || lane_index() >= count || starts_segment(lane_index())), op);
    return open;
  }

  __device__ void advance(open_total<T>& total, int count) {
    total.exists = !starts_segment(count);
    if (count > 0) total.sum = (*this)[count - 1];
  }

  template <class Output, class Result>
  __device__ void write(const Output& out, index_t first, int count, open_total<T>& total, Result result) {
    uninitialized<T> mine;
    if (lane_index() < count) mine = result(lane_index());
    advance(total, count);
    if constexpr (takes_bytes<Output, T, false>) {
      __syncwarp();
      if (lane_index() < count) (*this)[lane_index()] = mine;
      __syncwarp();
#pragma unroll 4
      for (int i = lane_index(); i < count * units; i += warp_size)
        reinterpret_cast<unit*>(out + first)[i] = unit_at(i);
    } else if (lane_index() < count) {
      gpu::write(out, first + lane_index(), mine.value);
    }
  }

  /// Each lane folds consecutive items of its own, straight from the input.
  template <class Input, class Op>
  __device__ static void add(open_total<T>& total, const Input& in, index_t first, index_t end, Op& op) {
    if (first >= end) return;
    const index_t each = detail::ceil_div<index_t>(end - first, warp_size);
    const index_t begin = first + lane_index() * each, stop = detail::min(begin + each, end);
    open_total<T> mine;
#pragma unroll 1
    for (index_t i = begin; i < stop; ++i) mine.append(gpu::copy_of(in, i), op);
    total.append(gpu::reduce_lanes(mine.sum, __popc(__ballot_sync(all_lanes, mine.exists)), op), op);
  }

 private:
  using unit = word<detail::min(alignof(T), widest_load)>;
  static constexpr int units = sizeof(T) / sizeof(unit);

  /// Word `i` of the values, as they would lie side by side.
  __device__ unit& unit_at(int i) {
    const auto u = static_cast<unsigned>(i);
    return reinterpret_cast<unit*>(bytes_)[u + u / units * (pitch / sizeof(unit) - units)];
  }

  template <class Input>
  __device__ void load(const Input& in, index_t first, int count) {
    __syncwarp();
    if constexpr (points_to<Input, T>) {
      constexpr int rows = detail::min(detail::ceil_div(size * units, warp_size), 40);
      const auto* const from = reinterpret_cast<const unit*>(in + first);
#pragma unroll 1
      for (int i = lane_index(); i < count * units; i += rows * warp_size) {
        unit held[rows] = {};  // all of the loads go before the stores
#pragma unroll
        for (int row = 0; row < rows; ++row) {
          if (i + row * warp_size < count * units) held[row] = from[i + row * warp_size];
        }
#pragma unroll
        for (int row = 0; row < rows; ++row) {
          if (i + row * warp_size < count * units) unit_at(i + row * warp_size) = held[row];
        }
      }
    } else if (lane_index() < count) {
      (*this)[lane_index()] = gpu::copy_of(in, first + lane_index());
    }
  }

  /// Adds to each lane's value those of the `reach` lanes before it.
  template <class Op>
  __device__ void sweep(int reach, Op& op) {
    __syncwarp();
    gpu::each_distance<T>(reach, [&](int distance) {
      uninitialized<T> sum;
      if (distance <= reach) sum = gpu::combine(op, (*this)[lane_index() - distance], (*this)[lane_index()]);
      __syncwarp();
      if (distance <= reach) (*this)[lane_index()] = sum;
      __syncwarp();
    });
  }

  alignas(alignment) unsigned char bytes_[size * pitch];
  head_flags<size> heads_;
};

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
