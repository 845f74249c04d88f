// A bucket sort of a tile's segments, for numbers that are spread out. A segment has a bucket for each of its items,
// and a key's bucket follows from its value by interpolation. Atomics count the buckets and fill them, in no fixed
// order, and each thread then sorts a run of neighbouring buckets, whose items are all near their places.
//
// Keys without values are sorted as their ranks, since equal ones cannot be told apart. Otherwise a key's rank and its
// place make one word, which keeps the sort stable.
#pragma once

#include <ramjet/detail/common/key_order.h>
#include <ramjet/detail/cuda/block/collectives.h>
#include <ramjet/detail/cuda/block/shared_span.h>
#include <ramjet/detail/cuda/kernel/segmented/walk.h>

#include <cuda/std/utility>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// The `number_order` behind a lowered comparison of rows, if there is one.
template <class Compare>
struct number_order_in : std::type_identity<void> {};
template <ranks_keys Order>
struct number_order_in<device_call<Order>> : std::type_identity<Order> {};
template <ranks_keys Order>
struct number_order_in<by_first<device_call<Order>>> : std::type_identity<Order> {};

/// A row's word must fit in its place, and in 64 bits.
template <class T, class Compare, class Key = typename number_order_in<Compare>::type::key>
inline constexpr bool word_fits = sizeof(Key) > 1 &&
                                  (std::is_same_v<T, Key>
                                       ? sizeof(T) <= 8
                                       : sizeof(Key) <= 4 && sizeof(T) >= 2 * sizeof(Key) && sizeof(T) <= 16);
template <class T, class Compare>
concept sorts_by_buckets = !std::is_void_v<typename number_order_in<Compare>::type> && word_fits<T, Compare>;

/// The calling thread is number `member` of the `threads` that share the segment of `length` rows at `begin` in the
/// tile. Each has so many `buckets`, an odd number, which spreads the threads over the banks.
struct segment_share {
  int begin, length, member, threads, buckets;
};

/// It sorts a tile of up to `Items` rows for each thread.
template <class T, class Compare, int Items>
class bucket_sort {
  using order = typename number_order_in<Compare>::type;
  using key = typename order::key;
  using bits = typename order::bits;
  static constexpr bool bare = std::is_same_v<T, key>;
  using word = std::conditional_t<bare, bits, unsigned_of<2 * sizeof(key)>>;

  static constexpr int counters_offset = Items * block_size * sizeof(T);

 public:
  /// Of dynamic shared memory: the rows, and a counter for each.
  static constexpr int bytes = counters_offset + Items * block_size * sizeof(std::uint16_t);

  __device__ explicit bucket_sort(segment_share share) : share_(share) {}

  /// Sorts the segments of the `count` rows from `first` on. Returns false, having changed none, if the keys do not
  /// suit. Every thread calls it.
  template <class Rows>
  __device__ bool operator()(const Rows& rows, index_t first, int count) {
    uninitialized<key> held[Items];
    gpu::blank(held);
    const Rows own_rows = ramjet::next(rows, first + share_.begin + share_.member);
#pragma unroll
    for (int k = 0; k < Items; ++k) {  // a `break` would have the compiler blank the rest of `held` at each step
      if (k * share_.threads < share_.length - share_.member)
        held[k].set(key_in(gpu::copy_of(own_rows, k * share_.threads).value));
    }
    for (int i = thread_index(); i * 8 < count; i += block_size) reinterpret_cast<uint4*>(counters())[i] = {};
    if (!fit_buckets(held)) return false;
    each_row([&](int k, int /*place*/) { take_place(held[k].value); });
    __syncthreads();

    const int skipped = share_.member * share_.buckets, buckets = detail::min(share_.length - skipped, share_.buckets);
    std::uint16_t* const own_counters = counters() + share_.begin + skipped;
    int total = 0, fullest = 0;
    for_first(buckets, [&](int k) {
      total += own_counters[k];
      fullest = detail::max<int>(fullest, own_counters[k]);
    });
    const int start = gpu::block_exclusive_sum(total);
    int next = start;
    for_first(buckets,
              [&](int k) { next += ::cuda::std::exchange(own_counters[k], static_cast<std::uint16_t>(next)); });
    if (__syncthreads_or(fullest > tuning::fullest_bucket || total > tuning::bucket_run_items)) return false;

    each_row([&](int k, int place) { words()[take_place(held[k].value)] = word_of(held[k].value, place); });
    __syncthreads();
    while (!bubble(words() + start, total)) {
    }
    __syncthreads();
    write(rows, first, count);
    return true;
  }

 private:
  struct interval {
    bits low, high;
  };

  __device__ static word* words() { return reinterpret_cast<word*>(dynamic_shared()); }
  __device__ static std::uint16_t* counters() {
    return reinterpret_cast<std::uint16_t*>(dynamic_shared() + counters_offset);
  }

  template <class Visit>
  __device__ static void for_first(int count, Visit visit) {
#pragma unroll
    for (int k = 0; k < Items; ++k) {
      if (k >= count) break;
      visit(k);
    }
  }

  /// Calls `visit(k, place in the tile)` for the calling thread's rows, which are striped over its segment.
  template <class Visit>
  __device__ void each_row(Visit visit) const {
#pragma unroll
    for (int k = 0; k < Items; ++k) {
      const int position = share_.member + k * share_.threads;
      if (position >= share_.length) break;
      visit(k, share_.begin + position);
    }
  }

  /// Writes the rows in the order of the sorted words.
  template <class Rows>
  __device__ void write(const Rows& rows, index_t first, int count) const {
    auto* const sorted = reinterpret_cast<uninitialized<T>*>(dynamic_shared());
    const int own = detail::ceil_div(count - thread_index(), block_size);
    if constexpr (!bare) {
      for_first(own, [&](int k) {
        const int i = thread_index() + k * block_size;
        counters()[static_cast<std::uint16_t>(words()[i])] = static_cast<std::uint16_t>(i);
      });
      __syncthreads();
      struct placed_row {
        uninitialized<T> row;
        int place;
      };
      gpu::for_share<8>(
          0, count, [&](int i) { return placed_row{gpu::copy_of(rows, first + i), counters()[i]}; },
          [&](const placed_row& next) { sorted[next.place] = next.row; });
      __syncthreads();
    }
    for_first(own, [&](int k) {
      const int i = thread_index() + k * block_size;
      if constexpr (bare) {
        uninitialized<T> row = key_of(words()[i]);
        gpu::put<true>(rows, first + i, row);
      } else {
        gpu::put<true>(rows, first + i, sorted[i]);
      }
    });
  }

  __device__ static const key& key_in(const T& row) {
    if constexpr (bare) {
      return row;
    } else {
      return get<0>(row);
    }
  }

  __device__ static word word_of(const key& number, [[maybe_unused]] int place) {
    const word rank = order::rank(number);
    if constexpr (bare) {
      return rank;
    } else {
      return rank << 8 * sizeof(key) | static_cast<word>(place);
    }
  }

  /// The inverse of `rank`, but for a negative zero and a NaN's payload.
  __device__ static uninitialized<key> key_of(bits rank) {
    constexpr bits all = static_cast<bits>(-1), sign = all - all / 2;
    if (order::descending) rank = static_cast<bits>(~rank);
    if constexpr (fraction_bits<key> > 0) {
      rank = static_cast<bits>(rank >= sign ? rank - sign : -rank);
    } else if constexpr (std::is_signed_v<key>) {
      rank ^= sign;
    }
    uninitialized<key> restored;
    memcpy(static_cast<void*>(&restored), &rank, sizeof rank);
    return restored;
  }

  /// How far a key lies from the lowest, in a measure that never decreases along the order.
  __device__ float distance_to(const key& other) const {
    if constexpr (fraction_bits<key> == 0) {
      return static_cast<float>(static_cast<bits>(order::rank(other) - order::rank(lowest_.value)));
    } else if constexpr (std::is_same_v<key, __half>) {  // a program may have turned off their conversions
      return fabsf(__half2float(other) - __half2float(lowest_.value));
    } else if constexpr (std::is_same_v<key, __nv_bfloat16>) {
      return fabsf(__bfloat162float(other) - __bfloat162float(lowest_.value));
    } else {
      return fabsf(static_cast<float>(other - lowest_.value));
    }
  }

  __device__ static interval of_warp(interval keys) {
#if __CUDA_ARCH__ >= 800
    if constexpr (sizeof(bits) <= 4) {
      return {static_cast<bits>(__reduce_min_sync(all_lanes, unsigned{keys.low})),
              static_cast<bits>(__reduce_max_sync(all_lanes, unsigned{keys.high}))};
    } else
#endif
    {
      for (int distance = 1; distance < warp_size; distance *= 2) {
        const interval other = gpu::shuffle_xor(uninitialized<interval>::of(keys), distance).value;
        keys = {detail::min(keys.low, other.low), detail::max(keys.high, other.high)};
      }
      return keys;
    }
  }

  /// What spans all the threads' intervals. It has one barrier, and a third of the instructions of `block_reduce`.
  __device__ static interval of_block(interval keys) {
    __shared__ interval of_each[block_warps];
    keys = of_warp(keys);
    if (lane_index() == 0) of_each[warp_index()] = keys;
    __syncthreads();
    return of_warp(of_each[lane_index() % block_warps]);
  }

  /// Finds the range of the tile's keys. That is of no use if it is empty or not finite, or if it has a negative zero
  /// that `key_of` would lose.
  __device__ bool fit_buckets(const uninitialized<key> (&held)[Items]) {
    constexpr bits all = static_cast<bits>(-1);
    interval keys{all, 0};
    each_row([&](int k, int /*place*/) {
      const bits rank = order::rank(held[k].value);
      keys = {detail::min(keys.low, rank), detail::max(keys.high, rank)};
      if constexpr (bare && fraction_bits<key> > 0) {
        bits pattern;
        memcpy(&pattern, &held[k], sizeof pattern);
        if (pattern == all - all / 2) keys.high = all;  // the rank of no finite number
      }
    });
    keys = of_block(keys);
    if ((fraction_bits<key> > 0) && keys.high == all) return false;
    lowest_ = key_of(keys.low);
    const float width = distance_to(key_of(keys.high).value);
    scale_ = static_cast<float>(share_.length - 1) / width;
    return __float_as_uint(width) - __float_as_uint(1e-30F) < __float_as_uint(1e30F) - __float_as_uint(1e-30F);
  }

  /// Counts a key in its bucket, and returns the count before. Two counters share the word of an atomic.
  __device__ unsigned take_place(const key& number) const {
    // Adding 2^23 rounds a number to an integer, in the low bits of the float.
    const unsigned bucket =
        __float_as_uint(fmaf(distance_to(number), scale_, 0x1p23F + static_cast<float>(share_.begin)));
    unsigned* const pair = reinterpret_cast<unsigned*>(counters()) + (bucket & 0xffff) / 2;
    const unsigned before = atomicAdd(pair, __funnelshift_l(0, 1, bucket * 16));  // funnel shifts count modulo 32
    return __funnelshift_r(before, 0, bucket * 16) & 0xffff;
  }

  /// Several passes of a bubble sort at once: each register keeps the largest word that has come by, and hands the
  /// other on. Returns whether the words are now sorted.
  __device__ static bool bubble(word* words, int count) {
    constexpr int passes = tuning::bubble_passes;
    word largest[passes] = {}, previous = 0;
    bool sorted = true;
    const auto pass_on = [&](word next) {
#pragma unroll
      for (int pass = passes - 1; pass >= 0; --pass) {
        const word kept = largest[pass];
        largest[pass] = detail::max(kept, next);
        next = detail::min(kept, next);
      }
      return next;
    };
#pragma unroll
    for (int i = 0; i < passes; ++i) {
      if (i < count) pass_on(words[i]);
    }
#pragma unroll 2
    for (int i = passes; i < count; ++i) {
      const word next = pass_on(words[i]);
      sorted &= previous <= next;
      words[i - passes] = previous = next;
    }
#pragma unroll
    for (int pass = 0; pass < passes; ++pass) {
      if (count - passes + pass >= 0) words[count - passes + pass] = largest[pass];
    }
    return sorted;
  }

  segment_share share_;
  uninitialized<key> lowest_;
  float scale_ = 0;
};

/// Not inlined, or the merges that take over from it would spill registers.
template <int Items, class Compare, class Rows>
__device__ __noinline__ bool sort_by_buckets(Rows rows, index_t first, int count, segment_share share) {
  return bucket_sort<value_t<Rows>, Compare, Items>(share)(rows, first, count);
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
