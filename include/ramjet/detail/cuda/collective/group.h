// The threads that share a collective call: a warp or a block. Both have one interface, over CUB's collectives.
#pragma once

#include <ramjet/detail/base/byte_copies.h>
#include <ramjet/detail/base/error.h>
#include <ramjet/detail/cuda/tuning.h>
#include <ramjet/pair.h>

#include <bit>
#include <cstdio>
#include <cub/block/block_exchange.cuh>
#include <cub/block/block_merge_sort.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/warp/warp_merge_sort.cuh>
#include <cub/warp/warp_reduce.cuh>
#include <cub/warp/warp_scan.cuh>

namespace ramjet::detail::collective::inline RAMJET_DETAIL_ABI {

/// What CUB is given in the place of a `T`, for which it would need a default constructor and an assignment.
template <class T>
using carried = std::conditional_t<std::is_arithmetic_v<T>, T, uninitialized<T>>;

template <class T, class From>
__device__ carried<T> carry(From&& from) {
  static_assert(is_its_bytes<T>,
                "ramjet: the threads of a warp or block pass items on as their bytes. Use a trivially copyable type, "
                "or RAMJET_PROCLAIM_TRIVIALLY_RELOCATABLE.");
  if constexpr (std::is_arithmetic_v<T>) {
    return detail::convert<T>(static_cast<From&&>(from));
  } else {
    return uninitialized<T>::of(static_cast<From&&>(from));
  }
}

template <class T>
  requires std::is_arithmetic_v<T>
__device__ T& value_of(T& item) {
  return item;
}
template <class T>
__device__ T& value_of(uninitialized<T>& item) {
  return item.value;
}

/// Stops the kernel. Only a checked build says why, since a `printf` costs every kernel registers and a stack.
__device__ inline void stop_for_block_size([[maybe_unused]] int wanted) {
#ifdef RAMJET_CHECKED
  if ((threadIdx.x | threadIdx.y | threadIdx.z) == 0)
    printf("ramjet: a call with block<%d> is in a block of %u x %u x %u threads\n", wanted, blockDim.x, blockDim.y,
           blockDim.z);
  __syncthreads();
#endif
  __trap();
}

/// `Kept` is the type of the block's one object in shared memory. Calls that ask for the same type share it.
template <class Kept>
__device__ Kept& shared_object() {
  alignas(Kept) __shared__ unsigned char bytes[sizeof(Kept)];
  return *reinterpret_cast<Kept*>(bytes);
}

/// In `reduce`, `exclusive_scan` and `broadcast`, a `sync` must come between two calls.
template <int Threads>
struct block_group {
  static constexpr int size = Threads;
  /// How many groups may need shared memory at once.
  static constexpr int in_block = 1;

  template <class Key, int Items, class Value>
  using merge_sort = CUB_NS_QUALIFIER::BlockMergeSort<Key, std::bit_ceil(unsigned{Threads}), Items, Value>;

  /// Opens a call: what any thread of the group has written can be read after it.
  __device__ static void enter() {
    if (blockDim.x != Threads || blockDim.y * blockDim.z != 1) collective::stop_for_block_size(Threads);
    sync();
  }

  __device__ static int index() {
    __builtin_assume(threadIdx.x < Threads);
    return static_cast<int>(threadIdx.x);
  }
  __device__ static void sync() { __syncthreads(); }
  /// It is also a `sync`.
  __device__ static bool any(bool mine) { return __syncthreads_or(mine); }

  template <class Storage>
  __device__ static Storage& storage() {
    return collective::shared_object<Storage>();
  }

  /// The first thread's value. Like `reduce`, it is also a `sync`.
  template <class T>
  __device__ static T broadcast(const T& mine, T& shared) {
    if (index() == 0) shared = mine;
    sync();
    return shared;
  }

  /// The values of the first `count` threads, combined in order.
  template <class T, class Op>
  __device__ static T reduce(const T& mine, int count, Op op) {
    using reducer = CUB_NS_QUALIFIER::BlockReduce<T, Threads>;
    auto& shared = storage<pair<typename reducer::TempStorage, T>>();
    return broadcast(reducer(shared.first).Reduce(mine, op, count), shared.second);
  }

  /// The values of the earlier threads, combined; undefined in the first. `total` gets those of all.
  template <class T, class Op>
  __device__ static T exclusive_scan(const T& mine, Op op, T& total) {
    using scanner = CUB_NS_QUALIFIER::BlockScan<T, Threads, CUB_NS_QUALIFIER::BLOCK_SCAN_WARP_SCANS>;
    T before;
    scanner(storage<typename scanner::TempStorage>()).ExclusiveScan(mine, before, op, total);
    return before;
  }

  /// Moves a tile between the striped arrangement, which suits memory, and the blocked one, which suits a scan.
  template <bool ToBlocked, class T, int Items>
  __device__ static void transpose(T (&items)[Items]) {
    using exchanger = CUB_NS_QUALIFIER::BlockExchange<T, Threads, Items>;
    exchanger exchange(storage<typename exchanger::TempStorage>());
    ToBlocked ? exchange.StripedToBlocked(items, items) : exchange.BlockedToStriped(items, items);
  }
};

struct warp_group {
  static constexpr int size = gpu::warp_size;
  static constexpr int in_block = 32;

  template <class Key, int Items, class Value>
  using merge_sort = CUB_NS_QUALIFIER::WarpMergeSort<Key, Items, size, Value>;

  __device__ static void enter() {
#ifdef RAMJET_CHECKED
    if ((warp_in_block() + 1) * size > blockDim.x * blockDim.y * blockDim.z) {
      if (index() == 0) printf("ramjet: a call with warp is in a warp of fewer than 32 threads\n");
      __syncwarp(__activemask());
      __trap();
    }
#endif
    sync();
  }

  __device__ static int index() {
    int lane;
    asm("mov.u32 %0, %%laneid;" : "=r"(lane));
    __builtin_assume(lane >= 0 && lane < size);
    return lane;
  }
  __device__ static void sync() { __syncwarp(); }
  __device__ static bool any(bool mine) {
    sync();
    return __any_sync(~0U, mine);
  }

  template <class Storage>
  __device__ static Storage& storage() {
    return collective::shared_object<Storage[in_block]>()[warp_in_block()];
  }

  template <class T>
  __device__ static T broadcast(const T& mine, T& /*shared*/) {
    sync();
    return CUB_NS_QUALIFIER::ShuffleIndex<size>(mine, 0, ~0U);
  }

  // A whole warp's collectives use shuffles, and never touch their storage.
  template <class T, class Op>
  __device__ static T reduce(const T& mine, int count, Op op) {
    typename CUB_NS_QUALIFIER::WarpReduce<T>::TempStorage unused;
    CUB_NS_QUALIFIER::WarpReduce<T> reducer(unused);
    T total = count == size ? reducer.Reduce(mine, op) : reducer.Reduce(mine, op, count);
    return broadcast(total, total);
  }

  template <class T, class Op>
  __device__ static T exclusive_scan(const T& mine, Op op, T& total) {
    typename CUB_NS_QUALIFIER::WarpScan<T>::TempStorage unused;
    T before;
    CUB_NS_QUALIFIER::WarpScan<T>(unused).ExclusiveScan(mine, before, op, total);
    return before;
  }

  template <class T, class Op>
  __device__ static T inclusive_scan(const T& mine, Op op) {
    typename CUB_NS_QUALIFIER::WarpScan<T>::TempStorage unused;
    T sum;
    CUB_NS_QUALIFIER::WarpScan<T>(unused).InclusiveScan(mine, sum, op);
    return sum;
  }

  /// The value of the lane before, or in the first lane `first`.
  template <class T>
  __device__ static T from_previous(const T& mine, const T& first) {
    const T theirs = CUB_NS_QUALIFIER::ShuffleUp<size>(mine, 1, 0, ~0U);
    return index() == 0 ? first : theirs;
  }

  template <class T>
  __device__ static T from_last(const T& mine) {
    return CUB_NS_QUALIFIER::ShuffleIndex<size>(mine, size - 1, ~0U);
  }

 private:
  __device__ static unsigned warp_in_block() {
    return (threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z)) / size;
  }
};

/// Calls `visit(i)` for the calling thread's positions of [first, n). Neighbouring threads get neighbouring positions.
/// A whole tile needs no test between its items, so their loads overlap.
template <class Group, class Index, class Visit>
__device__ void for_each_index(Index first, Index n, Visit visit) {
  constexpr int items = gpu::tuning::collective_items, tile = items * Group::size;
  for (; n - first >= tile; first += tile) {
#pragma unroll
    for (int k = 0; k < items; ++k) visit(first + (k * Group::size + Group::index()));
  }
#pragma unroll
  for (int k = 0; k < items; ++k) {
    if (const int i = k * Group::size + Group::index(); i < n - first) visit(first + i);
  }
}

/// `for_each_index` as a call of its own.
template <class Group, class Visit>
__device__ void for_all(index_t n, Visit visit) {
  Group::enter();
  collective::for_each_index<Group, index_t>(0, n, visit);
  Group::sync();
}

}  // namespace ramjet::detail::collective::inline RAMJET_DETAIL_ABI
