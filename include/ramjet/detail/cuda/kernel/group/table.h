// A block's hash table. What finds no slot goes straight to the list of partial totals, where the table's own totals
// follow in the end. So a full table costs time, and never the answer.
#pragma once

#include <ramjet/detail/cuda/kernel/group/plan.h>
#include <ramjet/detail/cuda/kernel/group/total_slots.h>
#include <ramjet/detail/memory/partial_totals.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::group {

inline constexpr int overflow = -1;

/// The rows that a lane holds at once. Bit `k` of `present` says whether row `k` is there.
template <class K, class T, int Size>
struct lane_rows {
  static constexpr int size = Size;
  uninitialized<K> key[Size];
  uninitialized<T> total[Size];
  unsigned present = 0;

  __device__ bool has(int k) const { return (present >> k & 1) != 0; }
};

template <class K, class Aggregate>
class table {
  using T = typename Aggregate::total;
  using Op = decltype(Aggregate::op);
  using totals = total_slots<T, Op>;

 public:
  using rows = lane_rows<K, T, column_bytes<K> + column_bytes<T> <= 12 ? 8 : 4>;
  static constexpr int samples = totals::samples, fewest_items = tuning::group_fewest_items(locks_totals<T, Op>);

  /// A multiple of 16, so that every array is aligned.
  static int slots_in(int bytes) {
    const int slots =
        (bytes - totals::spare_slots * totals::slot_bytes) / (key_slots<K>::slot_bytes + totals::slot_bytes);
    return detail::min(slots, 60000) / 16 * 16;
  }

  __device__ table(Aggregate& what, const partial_totals<K, T>& list, plan& state)
      : slots_(state.slots),
        sparse_(state.sparse),
        keys_(dynamic_shared(), slots_),
        totals_(dynamic_shared() + slots_ * key_slots<K>::slot_bytes, slots_, what.op),
        op_(what.op),
        list_(list),
        state_(state) {}

  /// Empties the table, for keys of one of so many `partitions`. The first `samples` threads each offer a key that the
  /// block will add, or none, by `sample(use)`. A whole block calls it.
  template <class Sample>
  __device__ void start(int partitions, [[maybe_unused]] Sample sample) {
    partitions_ = static_cast<u32>(partitions);
    for (int slot = thread_index(); slot < slots_ + totals::spare_slots; slot += thread_count()) {
      if (slot < slots_) keys_.clear(slot);
      totals_.clear(slot);
    }
    __syncthreads();
    if constexpr (samples > 0) {
      int slot = no_slot;
      if (thread_index() < samples) sample([&](const K& sampled) { slot = find_or_take(sampled); });
      totals_.spread_hot_keys(slot);
    }
  }

  /// A whole warp calls it. Returns how many rows went to the list, or `overflow`.
  __device__ int add(rows& own) {
    // Equal neighbours are combined first, so that sorted keys and one very hot key seldom meet in a slot.
    if constexpr (has_values<T> && word_key<K>) {
#pragma unroll
      for (int k = 1; k < rows::size; ++k) {
        if (own.has(k - 1) && own.has(k) && group::word_of(own.key[k - 1].value) == group::word_of(own.key[k].value)) {
          own.total[k] = gpu::combine(op_, own.total[k - 1], own.total[k]);
          own.present &= ~(1U << (k - 1));
        }
      }
    }
    int slot[rows::size];
    word_key<K>&& sparse_ ? find_quickly<true>(own, slot) : find_quickly<false>(own, slot);
#pragma unroll
    for (int k = 0; k < rows::size; ++k) {
      totals_.add(slot[k], own.total[k]);
      if (slot[k] != no_slot) own.present &= ~(1U << k);
    }
    if (!__any_sync(all_lanes, own.present != 0)) return 0;

    // Few rows are left, so each lane takes its next one, whichever that is.
    unsigned left = own.present;
    do {
      const int k = __ffs(static_cast<int>(left)) - 1;
      uninitialized<K> wanted = own.key[0];
      uninitialized<T> total = own.total[0];
#pragma unroll
      for (int i = 1; i < rows::size; ++i) {
        if (i == k) wanted = own.key[i], total = own.total[i];
      }
      const int taken = left != 0 ? find_or_take(wanted.value) : no_slot;
      totals_.add(taken, total);
      if (taken != no_slot) own.present &= ~(1U << k);
      left &= left - 1;
    } while (__any_sync(all_lanes, left != 0));
    return append(own);
  }

  /// Moves the totals to the list. A whole block calls it, and takes its room there with one atomic.
  __device__ void finish() {
    __shared__ int taken;
    __shared__ index_t block_first;
    if (thread_index() == 0) taken = 0;
    __syncthreads();
    int own = 0;
    for (int slot = thread_index(); slot < slots_; slot += thread_count()) own += is_filled(slot);
    const int before = own > 0 ? atomicAdd(&taken, own) : 0;
    __syncthreads();
    if (thread_index() == 0) block_first = reserve(taken);
    __syncthreads();
    if (block_first == overflow) return;
    index_t place = block_first + before;
#pragma unroll 1
    for (int slot = thread_index(); own > 0; slot += thread_count()) {
      if (!is_filled(slot)) continue;
      put(place++, keys_.at(slot), totals_.read(slot));
      --own;
    }
  }

 private:
  __device__ bool is_filled(int slot) const { return keys_.is_taken(slot) && totals_.has_total(slot); }

  template <bool Sparse>
  __device__ void find_quickly(const rows& own, int (&slot)[rows::size]) const {
#pragma unroll
    for (int k = 0; k < rows::size; ++k) {
      // Any bits will do for a number, which spares a branch.
      if (word_key<K> || own.has(k))
        slot[k] = keys_.template find_quickly<Sparse>(own.key[k].value, hash_of(own.key[k].value));
      if (!own.has(k)) slot[k] = no_slot;
    }
  }

  /// The top bits of the hash chose the partition. Multiplying shifts them out.
  __device__ u32 hash_of(const K& wanted) const { return group::hash_of(wanted) * partitions_; }
  __device__ int find_or_take(const K& wanted) const { return keys_.find_or_take(wanted, hash_of(wanted)); }

  /// The first of `count` new rows of the list. If there is no room, the whole call goes over to sorting.
  __device__ index_t reserve(int count) const {
    const auto first = static_cast<index_t>(atomicAdd(&state_.listed, static_cast<u64>(count)));
    if (first + count <= list_.size) return first;
    state_.way = route::sort;
    return overflow;
  }

  __device__ void put(index_t place, const K& its_key, [[maybe_unused]] const uninitialized<T>& total) const {
    list_.keys[place] = its_key;
    if constexpr (has_values<T>) list_.totals[place] = total.value;
  }

  __device__ int append(const rows& own) const {
    int count = 0;
#pragma unroll
    for (int k = 0; k < rows::size; ++k) count += __popc(__ballot_sync(all_lanes, own.has(k)));
    if (count == 0) return 0;
    index_t next = __shfl_sync(all_lanes, lane_index() == 0 ? reserve(count) : 0, 0);
    if (next == overflow) return overflow;
#pragma unroll
    for (int k = 0; k < rows::size; ++k) {
      const unsigned lanes = __ballot_sync(all_lanes, own.has(k));
      if (own.has(k)) put(next + __popc(lanes & ((1U << lane_index()) - 1)), own.key[k].value, own.total[k]);
      next += __popc(lanes);
    }
    return count;
  }

  int slots_;
  bool sparse_;
  key_slots<K> keys_;
  totals totals_;
  u32 partitions_ = 1;
  Op& op_;
  const partial_totals<K, T>& list_;
  plan& state_;
};

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::group
