// The totals of a hash table in shared memory, which all threads of a block add to.
#pragma once

#include <ramjet/detail/cuda/kernel/group/any_order.h>
#include <ramjet/detail/cuda/kernel/group/key_slots.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::group {

template <class T, class Op>
concept locks_totals = has_values<T> && !(adds_words<Op, T> && sizeof(T) <= 8);

/// Each total has a lock, so any type and operator will do, and no identity is needed. A sum of reals starts at zero
/// instead, and is replaced by compare-and-swap. Threads would queue for a hot key, so such a key gets several copies
/// of its total, behind the slots.
template <class T, class Op>
class total_slots {
 public:
  static constexpr int slot_bytes = sizeof(T) + sizeof(u32);
  static constexpr int copies_per_sample = sizeof(T) <= 16 ? 2 : 1;
  static constexpr int samples = sizeof(T) <= 32 ? tuning::group_hot_samples : tuning::group_hot_samples / 2;
  static constexpr int spare_slots = samples * copies_per_sample;

  __device__ total_slots(unsigned char* memory, int slots, Op& op)
      : totals_(reinterpret_cast<uninitialized<T>*>(memory)),
        states_(reinterpret_cast<u32*>(totals_ + slots + spare_slots)),
        slots_(slots),
        op_(op) {}

  __device__ void clear(int slot) const {
    states_[slot] = empty;
    if constexpr (swaps) totals_[slot].value = -T{0};  // +0 would change a sum of -0
  }

  /// Gives copies to the keys that come more than once in a sample. Each thread brings a slot or `no_slot`.
  __device__ void spread_hot_keys(int slot) const {
    __shared__ int copies_taken;
    if (thread_index() == 0) copies_taken = 0;
    const bool came_first = slot != no_slot && atomicAdd(states_ + slot, 1) == 0;
    __syncthreads();
    if (came_first) {
      const int count = static_cast<int>(states_[slot]);
      const int copies = detail::min(copies_per_sample << (31 - __clz(count)), most_copies);
      states_[slot] = count == 1 ? empty : static_cast<u32>(copies << 16 | (slots_ + atomicAdd(&copies_taken, copies)));
    }
    __syncthreads();
  }

  /// A whole warp calls it. A lane with `no_slot` has no value.
  __device__ void add(int slot, uninitialized<T> value) const {
    if (slot != no_slot) {
      const u32 state = *static_cast<volatile u32*>(states_ + slot);
      if (copies_in(state) > 0) slot = first_copy(state) + (thread_index() & (copies_in(state) - 1));
    }
    bool waits = slot != no_slot && !try_add(slot, value);
    if (__popc(__ballot_sync(all_lanes, waits)) > tuning::group_lone_waiters)
      waits = pool_values(waits ? slot : no_slot, value);
    while (waits) waits = !try_add(slot, value);
  }

  /// False for a key that only the sample has brought.
  __device__ bool has_total(int slot) const {
    const u32 state = states_[slot];
    bool found = swaps || state == filled;
    for (int i = 0; i < copies_in(state) && !found; ++i) found = states_[first_copy(state) + i] == filled;
    return found;
  }

  __device__ uninitialized<T> read(int slot) const {
    uninitialized<T> total;
    const u32 state = states_[slot];
    const int first = copies_in(state) > 0 ? first_copy(state) : slot;
    bool found = false;
#pragma unroll 1
    for (int i = first; i < first + detail::max(copies_in(state), 1); ++i) {
      if (!swaps && states_[i] != filled) continue;
      uninitialized<T> next = totals_[i];
      if (found) next = gpu::combine(op_, total, next);
      total = next;
      found = true;
    }
    return total;
  }

 private:
  // A state is one of these, or the number and the place of a hot key's copies.
  static constexpr u32 empty = 0, locked = 1, filled = 2;
  static constexpr bool swaps = !locks_totals<T, Op>;
  static constexpr int most_copies = 128;
  __device__ static int copies_in(u32 state) { return static_cast<int>(state >> 16); }
  __device__ static int first_copy(u32 state) { return static_cast<int>(state & 0xffff); }

  __device__ bool try_add(int slot, uninitialized<T> value) const
    requires swaps
  {
    const T old = *static_cast<volatile T*>(&totals_[slot].value);
    return atomicCAS(reinterpret_cast<word_for<T>*>(totals_ + slot), group::word_of(old),
                     group::word_of<T>(old + value.value)) == group::word_of(old);
  }

  __device__ bool try_add(int slot, uninitialized<T> value) const
    requires(!swaps)
  {
    const u32 state = gpu::exchange_acquire(states_ + slot, locked);
    if (state == locked) return false;
    if (state == filled) value = gpu::combine(op_, totals_[slot], value);
    totals_[slot] = value;
    gpu::store_release(states_ + slot, filled);
    return true;
  }

  /// The first of the lanes that wait for one slot takes over the others' values, by a tree. True for that lane.
  __device__ bool pool_values(int slot, uninitialized<T>& value) const {
    const unsigned peers = __match_any_sync(all_lanes, slot), lower = (1U << lane_index()) - 1;
    int rank = __popc(peers & lower);
    const bool leads = slot != no_slot && rank == 0;
#pragma unroll 1
    for (unsigned later = slot == no_slot ? 0 : peers & ~lower << 1; __any_sync(all_lanes, later != 0); rank /= 2) {
      const uninitialized<T> next = gpu::shuffle_index(value, __ffs(static_cast<int>(later)) - 1);
      if (rank % 2 != 0) later = 0;
      if (later != 0) value = gpu::combine(op_, value, next);
      later &= ~__ballot_sync(all_lanes, rank % 2 != 0);
    }
    return leads;
  }

  uninitialized<T>* totals_;
  u32* states_;
  int slots_;
  Op& op_;
};

/// Shared memory adds 32-bit integers by itself, and does not mind hot keys much. Wider ones carry from word to word.
template <std::integral T, class Op>
  requires adds_words<Op, T>
class total_slots<T, Op> {
 public:
  static constexpr int slot_bytes = sizeof(T), samples = 0, spare_slots = 0;

  __device__ total_slots(unsigned char* memory, int slots, Op& /*op*/)
      : low_(reinterpret_cast<u32*>(memory)), high_(low_ + slots) {}

  __device__ void clear(int slot) const {
    low_[slot] = 0;
    if constexpr (sizeof(T) > 4) high_[slot] = 0;
  }

  __device__ void add(int slot, const uninitialized<T>& value) const {
    if (slot == no_slot) return;
    const auto low = static_cast<u32>(value.value);
    [[maybe_unused]] const u32 before = atomicAdd(low_ + slot, low);
    if constexpr (sizeof(T) > 4) {
      const u32 high = static_cast<u32>(value.value >> 32) + (before + low < low);
      if (high != 0) atomicAdd(high_ + slot, high);
    }
  }

  __device__ bool has_total(int /*slot*/) const { return true; }
  __device__ uninitialized<T> read(int slot) const {
    return uninitialized<T>::of(sizeof(T) > 4 ? u64{high_[slot]} << 32 | low_[slot] : low_[slot]);
  }

 private:
  u32 *low_, *high_;
};

template <class Op>
class total_slots<no_values, Op> {
 public:
  static constexpr int slot_bytes = 0, samples = 0, spare_slots = 0;

  __device__ total_slots(unsigned char* /*memory*/, int /*slots*/, Op& /*op*/) {}
  __device__ void clear(int /*slot*/) const {}
  __device__ void add(int /*slot*/, const uninitialized<no_values>& /*value*/) const {}
  __device__ bool has_total(int /*slot*/) const { return true; }
  __device__ uninitialized<no_values> read(int /*slot*/) const { return {}; }
};

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::group
