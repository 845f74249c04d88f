// The keys of a hash table in shared memory. A key takes a free slot in the first of its few buckets that has one, and
// never moves. In each bucket it has a home, which it prefers.
#pragma once

#include <ramjet/detail/base/uninitialized.h>
#include <ramjet/detail/common/key_hash.h>
#include <ramjet/detail/cuda/block/shared_lock.h>
#include <ramjet/detail/cuda/thread/load_plan.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::group {

using u32 = std::uint32_t;
using u64 = unsigned long long;  // the type that CUDA's atomics take

inline constexpr int no_slot = -1;

/// A key that one atomic can put in place. Keys with twins never reach a table, so equal keys have equal bits.
template <class Key>
concept word_key = any_number<Key> && sizeof(Key) <= 8;

template <word_key Key>
using word_for = std::conditional_t<sizeof(Key) <= 4, u32, u64>;

template <word_key Key>
__device__ word_for<Key> word_of(const Key& key) {
  unsigned_of<sizeof(Key)> bits;
  memcpy(&bits, &key, sizeof bits);
  return bits;
}

/// The top bits are the best.
template <class Key>
__device__ u32 hash_of(const Key& key) {
  if constexpr (word_key<Key> && sizeof(Key) <= 4) {
    const u32 mixed = group::word_of(key) * 0x9e3779b1U;
    return (mixed ^ mixed >> 15) * 0x85ebca6bU;
  } else {
    return static_cast<u32>(detail::hash_key(key) >> 32);
  }
}

/// Maps a hash to [0, count).
__device__ inline int scaled(u32 hash, int count) { return static_cast<int>(__umulhi(hash, static_cast<u32>(count))); }

/// An array of words, of which one load reads a bucket of 16 bytes.
template <class Word>
class buckets {
 public:
  static constexpr Word empty = ~Word{0};
  static constexpr int width = widest_load / sizeof(Word);

  struct bucket {
    int first, home;
    Word word[width];

    /// The first slot that held `wanted` when the bucket was read.
    __device__ int slot_of(Word wanted) const {
      int slot = no_slot;
#pragma unroll
      for (int i = width - 1; i >= 0; --i) slot = word[i] == wanted ? first + i : slot;
      return slot;
    }

    __device__ int vacant_slot() const {
      int slot = slot_of(empty);
#pragma unroll
      for (int i = 0; i < width; ++i) slot = word[i] == empty && first + i == home ? home : slot;
      return slot;
    }
  };

  /// The last bucket is never probed.
  __device__ buckets(void* memory, int slots)
      : words(static_cast<Word*>(memory)), last(slots - 1), probed_(slots - width) {}

  /// The bucket of probe number `probe`.
  __device__ bucket read(u32 hash, int probe) const {
    const int home = group::scaled(hash * (1 + probe * 0x3c6ef372U), probed_);
    bucket found{home & -width, home, {}};
    const uint4 bits = gpu::load_volatile(reinterpret_cast<const uint4*>(words + found.first));
    memcpy(found.word, &bits, sizeof bits);
    return found;
  }

  /// The slot of `wanted` in the first bucket. In a `Sparse` table nearly all keys are at home, and reading one word
  /// has fewer bank conflicts.
  template <bool Sparse>
  __device__ int find_quickly(Word wanted, u32 hash) const {
    if constexpr (Sparse) {
      const int home = group::scaled(hash, probed_);
      return *static_cast<volatile Word*>(words + home) == wanted ? home : no_slot;
    } else {
      return read(hash, 0).slot_of(wanted);
    }
  }

  static constexpr int probes = tuning::group_probed_slots / width;
  Word* words;
  int last;

 private:
  int probed_;
};

/// A key of any size has a tag beside it: empty, locked while the key is being written, or else bits of its hash.
template <class Key>
class key_slots {
  using tags = buckets<u32>;

 public:
  static constexpr int slot_bytes = sizeof(Key) + sizeof(u32);

  __device__ key_slots(unsigned char* memory, int slots)
      : keys_(reinterpret_cast<uninitialized<Key>*>(memory)), tags_(keys_ + slots, slots) {}

  __device__ void clear(int slot) const { tags_.words[slot] = tags::empty; }
  __device__ bool is_taken(int slot) const { return tags_.words[slot] != tags::empty; }
  __device__ Key at(int slot) const { return keys_[slot].value; }

  /// The slot of `key` if the first look finds it, as for most, and otherwise `no_slot`.
  template <bool Sparse>
  __device__ int find_quickly(const Key& key, u32 hash) const {
    return if_same(tags_.find_quickly<false>(tag_of(hash), hash), key);
  }

  /// The slot that holds `key`, which it takes if need be, or `no_slot` if all its buckets are full.
  __device__ int find_or_take(const Key& key, u32 hash) const {
#pragma unroll 1
    for (int probe = 0; probe < tags::probes;) {
      const auto seen = tags_.read(hash, probe);
#pragma unroll
      for (int i = 0; i < tags::width; ++i) {  // different keys may share a tag
        if (seen.word[i] == tag_of(hash) && if_same(seen.first + i, key) != no_slot) return seen.first + i;
      }
      if (seen.slot_of(locked) != no_slot) continue;  // that may be this key
      const int vacant = seen.vacant_slot();
      if (vacant == no_slot) {
        ++probe;
      } else if (atomicCAS(tags_.words + vacant, tags::empty, locked) == tags::empty) {
        keys_[vacant].set(key);
        gpu::store_release(tags_.words + vacant, tag_of(hash));
        return vacant;
      }
    }
    return no_slot;
  }

 private:
  static constexpr u32 locked = tags::empty - 1;
  __device__ static u32 tag_of(u32 hash) { return hash & ~0U >> 1; }

  __device__ int if_same(int slot, const Key& key) const {
    return slot != no_slot && detail::same_key(keys_[slot].value, key) ? slot : no_slot;
  }

  uninitialized<Key>* keys_;
  tags tags_;
};

/// One bit pattern marks an empty slot, so the key with that pattern has the last slot to itself.
template <word_key Key>
class key_slots<Key> {
  using words = buckets<word_for<Key>>;

 public:
  static constexpr int slot_bytes = sizeof(word_for<Key>);

  __device__ key_slots(unsigned char* memory, int slots) : keys_(memory, slots) {}

  __device__ void clear(int slot) const { keys_.words[slot] = words::empty; }
  __device__ bool is_taken(int slot) const { return keys_.words[slot] != words::empty; }
  __device__ Key at(int slot) const {
    const auto bits = static_cast<unsigned_of<sizeof(Key)>>(slot == keys_.last ? words::empty : keys_.words[slot]);
    Key key;
    memcpy(static_cast<void*>(&key), &bits, sizeof bits);
    return key;
  }

  template <bool Sparse>
  __device__ int find_quickly(const Key& key, u32 hash) const {
    const int slot = keys_.template find_quickly<Sparse>(group::word_of(key), hash);
    return group::word_of(key) == words::empty ? no_slot : slot;
  }

  __device__ int find_or_take(const Key& key, u32 hash) const {
    const auto wanted = group::word_of(key);
    if (wanted == words::empty) {
      keys_.words[keys_.last] = 0;
      return keys_.last;
    }
#pragma unroll 1
    for (int probe = 0; probe < words::probes;) {
      const auto seen = keys_.read(hash, probe);
      if (const int slot = seen.slot_of(wanted); slot != no_slot) return slot;
      const int vacant = seen.vacant_slot();
      if (vacant == no_slot) {
        ++probe;
      } else if (const auto old = atomicCAS(keys_.words + vacant, words::empty, wanted);
                 old == words::empty || old == wanted) {
        return vacant;
      }
    }
    return no_slot;
  }

 private:
  words keys_;
};

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::group
