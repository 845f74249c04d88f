// A warp's tile of a segmented sum, for values that fit in registers. It loads striped, and sums blocked: each lane
// folds its own consecutive items, a warp scan passes on the lanes' totals, and each lane adds its prefix.
#pragma once

#include <ramjet/detail/cuda/kernel/segmented/lane_sums.h>

#include <bit>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// A whole warp makes each call.
template <class T>
class narrow_sum_tile {
 public:
  static constexpr int size =
      static_cast<int>(std::bit_floor(detail::min<std::size_t>(tuning::segment_sum_bytes / sizeof(T), 16 * warp_size)));

  /// After `scan`, an item's running total within its segment.
  __device__ uninitialized<T>& operator[](int i) { return items_[slot_of(static_cast<unsigned>(i))]; }
  __device__ bool starts_segment(int i) const { return heads_[i]; }

  /// Scans `count` items from `at` on, after `before`. With `EndsOnly`, only the last item of each segment and of the
  /// tile gets its total, at half the calls of `op`. Returns the first segment, up to `last`, that goes on.
  template <bool EndsOnly = false, class Input, class Offsets, class Op>
  __device__ index_t scan(const Input& in, const Offsets& offsets, place at, index_t last, int count,
                          const open_total<T>& before, Op& op) {
    uninitialized<T> mine[most_items];
    load_striped(mine, in, at.item, count);
    const index_t open = heads_.mark(offsets, at, last, count, before.exists);
    if (lane_index() == 0 && count > 0 && !starts_segment(0)) mine[0] = gpu::combine(op, before.sum, mine[0]);
    const int each = items_for_lane<Op>(count), length = detail::clamp(count - lane_index() * each, 0, each);
    store_striped(mine);
    uninitialized<T>* const items = &(*this)[length > 0 ? lane_index() * each : 0];
#pragma unroll
    for (int k = 0; k < most_items; ++k) {
      if (length > 0 && k < each) mine[k] = items[k];
    }

    // What lies past the last item counts as heads, so the operator never sees it.
    const unsigned heads =
        (heads_.bits_from(lane_index() * each) | ~0U << length | (lane_index() == 0)) & ((1U << each) - 1);
    uninitialized<T> sum = mine[0];
    each_item<1>(each, [&](int k) {
      sum = heads >> k & 1 ? mine[k] : gpu::combine(op, sum, mine[k]);
      if (EndsOnly && length > 0) items[k] = sum;
    });

    sum = gpu::scan_lanes(sum, heads != 0, op);
    sum = gpu::shuffle_up(sum, 1);
    if constexpr (EndsOnly) {
      const int continued = __ffs(static_cast<int>(heads | 1U << each)) - 1;  // the items before the lane's first head
      if (continued > 0) items[continued - 1] = gpu::combine(op, sum, items[continued - 1]);
    } else {
      each_item<0>(each, [&](int k) {
        sum = heads >> k & 1 ? mine[k] : gpu::combine(op, sum, mine[k]);
        if (length > 0) items[k] = sum;
      });
    }
    __syncwarp();
    return open;
  }

  /// Brings `total` up to the end of the `count` items that were scanned.
  __device__ void advance(open_total<T>& total, int count) {
    total.exists = !starts_segment(count);
    if (count > 0) total.sum = (*this)[count - 1];
  }

  /// Writes `result(i)` for the `count` items that were scanned to `out` from `first` on, and then advances `total`.
  template <class Output, class Result>
  __device__ void write(const Output& out, index_t first, int count, open_total<T>& total, Result result) {
#pragma unroll(unrolled<T> > 1 ? 4 : 1)
    for (int i = lane_index(); i < count; i += warp_size) {
      uninitialized<T> item = result(i);
      gpu::write(out, first + i, item.value);
    }
    advance(total, count);
  }

  /// Adds to `total` the items [first, end).
  template <class Input, class Op>
  __device__ void add(open_total<T>& total, const Input& in, index_t first, index_t end, Op& op) {
    if constexpr (commutes<Op, T>) first = add_whole(total, in, first, end, op);
    add_few(total, in, first, end, op);
  }

  /// Adds as many whole batches or tiles as there are, and returns where they end.
  template <class Input, class Op>
  __device__ index_t add_whole(open_total<T>& total, const Input& in, index_t first, index_t end, Op& op) {
    if constexpr (commutes<Op, T>) {
      using batch = typename plan<Input>::type;
      end -= (end - first) & (batch::items - 1);
      if (first < end) total.append(gpu::shuffle_index(gpu::fold_batches<T, batch>(in, first, end, op), 0), op);
    } else {
      end -= (end - first) & (size - 1);
      add_few(total, in, first, end, op);
    }
    return end;
  }

  /// `add` without wide loads, for few items.
  template <class Input, class Op>
  __device__ void add_few(open_total<T>& total, const Input& in, index_t first, index_t end, Op& op) {
    constexpr int rows = commutes<Op, T> ? 16 : most_items;
#pragma unroll 1
    for (; first < end; first += rows * warp_size) {
      const int count = static_cast<int>(detail::min<index_t>(end - first, rows * warp_size));
      uninitialized<T> mine[rows];
      load_striped(mine, in, first, count);
      int lanes = detail::min(count, warp_size);
      if constexpr (commutes<Op, T>) {
#pragma unroll
        for (int row = 1; row < rows; ++row) {
          if (row * warp_size < count - lane_index()) mine[0] = gpu::combine(op, mine[0], mine[row]);
        }
      } else {
        const int each = detail::ceil_div(count, warp_size), begin = lane_index() * each,
                  stop = detail::min(begin + each, count);
        __syncwarp();
        store_striped(mine);
        if (begin < stop) mine[0] = (*this)[begin];
        for (int i = begin + 1; i < stop; ++i) mine[0] = gpu::combine(op, mine[0], (*this)[i]);
        lanes = __popc(__ballot_sync(all_lanes, begin < stop));
      }
      total.append(gpu::reduce_lanes(mine[0], lanes, op), op);
    }
  }

 private:
  static constexpr int most_items = size / warp_size;

  /// The padding puts the lanes' blocked items in different banks.
  __device__ static constexpr int slot_of(unsigned i) {
    return static_cast<int>(i + (most_items > 1 ? i / (2 * most_items) : 0));
  }

  /// An operator that may be costly spreads a short tile over all lanes. The result is a power of two.
  template <class Op>
  __device__ static int items_for_lane([[maybe_unused]] int count) {
    if constexpr (commutes<Op, T>) {
      return most_items;
    } else {
      return 1 << (32 - __clz(detail::max(count - 1, 0) / warp_size));
    }
  }

  /// As in `thread_merge`, the compiler chooses whether to unroll, and does not copy a large operator.
  template <int First, class Visit>
  __device__ static void each_item(int each, Visit visit) {
    for (int k = First; k < most_items; ++k) {
      if ((k & (k - 1)) == 0 && k > 0 && k == each) break;
      visit(k);
    }
  }

  template <int Rows, class Input>
  __device__ static void load_striped(uninitialized<T> (&mine)[Rows], const Input& in, index_t first, int count) {
    gpu::blank(mine);
#pragma unroll
    for (int row = 0; row < Rows; ++row) {
      if (row * warp_size < count - lane_index())
        mine[row] = uninitialized<T>::of(gpu::read(in, first + lane_index() + row * warp_size));
    }
  }

  __device__ void store_striped(const uninitialized<T> (&mine)[most_items]) {
#pragma unroll
    for (int row = 0; row < most_items; ++row) (&(*this)[lane_index()])[row * slot_of(warp_size)] = mine[row];
    __syncwarp();
  }

  uninitialized<T> items_[size + (most_items > 1 ? half_warp : 0)];
  head_flags<size> heads_;
};

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
