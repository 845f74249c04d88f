// A hash table of the match for each run of a sorted set. A slot holds a tag and a match of 32 bits each, and is empty
// if the match is 0, so no key is reserved. Two slots make a bucket, which is one load. Buckets are probed linearly.
//
// The tag of a number is its distance from the least key, if the distances fit. It then tells the key exactly.
// Any other tag is part of the hash, and a match is checked against the key itself.
//
// Numbers that are spread evenly need no hash: their homes follow from their distances by interpolation. The table is
// then in the keys' order, so it is built, and read by sorted items, from front to back.
#pragma once

#include <ramjet/detail/common/join/sorted_set.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

struct match_table {
  using word = std::uint32_t;
  struct alignas(16) bucket {
    unsigned long long slots[2];  // tag << 32 | match
  };
  struct home {
    word bucket, tag;
  };

  /// A key that finds no slot within so many buckets makes the table useless, and the set is searched. So keys that
  /// were made to collide cost little.
  static constexpr int longest_probe = 512;

  template <class Set>
  static constexpr bool has_distance = ranked_number<typename Set::key_type> && sizeof(typename Set::key_type) <= 8;

  bucket* buckets = nullptr;
  word homes = 0;  // the buckets at which a probe may start; 0 if there is no table
  word scale = 0;  // the top bits of a distance or a hash, times this, over 2^32, are the home
  std::uint64_t least = 0, span = 0;
  int span_shift = 0;  // what leaves a distance 32 bits
  bool exact = false, in_order = false;

  /// A table pays if it has as many lookups as keys. It has a bucket for each key, or more while that leaves it in the
  /// cache. But unless it is tiny, it takes only the memory that sorting and searching would: the sort's spare rows,
  /// and a number for each item.
  template <class Set>
  static match_table planned(const Set& set, index_t items, lookup_method method) {
    constexpr index_t tiny = 1 << 10, cached = 1 << 20;
    constexpr auto row_bytes = static_cast<index_t>(sizeof(typename Set::sort_key) + sizeof(typename Set::row_type));
    const bool pays = method == lookup_method::automatic ? items >= set.size : method == lookup_method::table;
    if (!hashed_key<typename Set::key_type> || !pays || set.size == 0 || set.format.is_wide()) return {};
    const index_t affordable = (set.size * row_bytes + 4 * items) / index_t{sizeof(bucket)};
    const index_t wanted = detail::max(set.size, detail::min(4 * set.size, cached));
    return {nullptr, static_cast<word>(detail::max(detail::clamp(affordable, set.size * 3 / 4, wanted), tiny))};
  }

  /// The last bucket stays empty.
  RAMJET_HOST_DEVICE index_t size() const { return homes > 0 ? index_t{homes} + longest_probe : 0; }

  /// Takes the range of keys from a set that is sorted and not empty. `is_even` says that it may be interpolated.
  template <class Set>
  RAMJET_HOST_DEVICE void fit([[maybe_unused]] const Set& set, [[maybe_unused]] bool is_even) {
    scale = homes;
    if constexpr (has_distance<Set>) {
      least = rank_of(set.sorted[0]);
      span = rank_of(set.sorted[set.size - 1]) - least;
      for (span_shift = 0; span >> span_shift > UINT32_MAX;) ++span_shift;
      exact = span_shift == 0;
      in_order = is_even || is_dense();
      if (is_dense()) {
        scale = word{1} << 31;
      } else if (is_even) {
        scale = static_cast<word>((std::uint64_t{homes} << 32) / ((span >> span_shift) + 1));
      }
    }
  }

  /// How badly the keys from `position` on would crowd a table that is in order. A set is even if the sum of this over
  /// every `crowd_step`-th position is at most `most_crowding`: few short stretches are crowded, and no long one.
  template <class Set>
  RAMJET_HOST_DEVICE index_t crowding(const Set& set, index_t position) const {
    const auto lie_within = [&](index_t keys, word room) {
      return position + keys < set.size &&
             home_of(set, set.sorted[position + keys]).bucket - home_of(set, set.sorted[position]).bucket < room;
    };
    if (is_dense()) return 0;
    if (lie_within(longest_probe, longest_probe / 2)) return most_crowding(set.size) + 1;
    return lie_within(crowd_step, crowd_step / 4) ? 1 : 0;
  }
  static constexpr int crowd_step = 16;
  RAMJET_HOST_DEVICE static index_t most_crowding(index_t keys) { return keys / crowd_step / 64; }

  template <class Set>
  RAMJET_HOST_DEVICE home home_of(const Set& /*set*/, const typename Set::sort_key& key) const {
    if constexpr (Set::by_hash) {
      return hashed(key);
    } else if constexpr (has_distance<Set>) {
      using distance_type = std::conditional_t<sizeof(key) <= 4, word, std::uint64_t>;
      const auto distance = static_cast<distance_type>(rank_of(key) - least);
      home start{};
      if (sizeof(key) > 4 || !in_order) start = hashed(detail::hash_key(key));
      if (in_order) start.bucket = scaled(static_cast<word>(sizeof(key) <= 4 ? distance : distance >> span_shift));
      if (is_exact<Set>()) start.tag = static_cast<word>(distance);
      start.bucket = distance > static_cast<distance_type>(span) ? empty_bucket() : start.bucket;
      return start;
    } else {
      return hashed(detail::hash_key(key));
    }
  }

  /// False if there is no room. Any number of threads may insert at once.
  RAMJET_HOST_DEVICE bool insert(home start, std::uint64_t match) const {
    const unsigned long long entry = std::uint64_t{start.tag} << 32 | match;
    for (word i = start.bucket; i < start.bucket + longest_probe; ++i) {
      for (unsigned long long& slot : buckets[i].slots) {
#ifdef __CUDA_ARCH__
        // A slot never changes once it is taken, so the cache is good enough to pass over a crowd.
        if ((i == start.bucket || __ldca(&slot) == 0) && atomicCAS(&slot, 0, entry) == 0) return true;
#else
        const std::atomic_ref shared(slot);
        unsigned long long held = shared.load(std::memory_order_relaxed);
        if (held == 0 && shared.compare_exchange_strong(held, entry, std::memory_order_relaxed)) return true;
#endif
      }
    }
    return false;
  }

  /// Calls `use(k, match)` for item `first + k * Step`, for each k below `count`, which is from 1 to `Batch`. The
  /// items' loads overlap. Returns a bit for each k that it has left to a search, since its tag belongs to another key.
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <int Batch, int Step, class Set, class Items, class Use>
  RAMJET_HOST_DEVICE unsigned look_up(const Set& set, const Items& items, index_t first, int count, Use use) const {
    using Key = typename Set::key_type;
    uninitialized<Key> keys[Batch];
    bool possible[Batch];
    for (int k = 0; k < Batch; ++k) {
      const auto item = read_once(items, first + (k < count ? k * Step : 0));
      keys[k].set(detail::nearest_key<Key>(item));
      possible[k] = detail::is_exactly(keys[k].value, item);
    }
    home starts[Batch];
    for (int k = 0; k < Batch; ++k) {
      starts[k] = home_of(set, Set::sort_key_of(keys[k].value));
      if (!possible[k]) starts[k].bucket = empty_bucket();
    }
    word matches[Batch];
    probe(starts, matches);

    unsigned doubtful = 0;
    if (!is_exact<Set>()) {
      uninitialized<Key> found[Batch];
      for (int k = 0; k < Batch; ++k) found[k].set(set.key_of_match(matches[k]));
      for (int k = 0; k < Batch; ++k) {
        doubtful |= unsigned{k < count && (matches[k] != 0) > detail::same_key(found[k].value, keys[k].value)} << k;
      }
    }
    for (int k = 0; k < Batch; ++k) {
      if (k < count && (doubtful >> k & 1) == 0) use(k, matches[k]);
    }
    return doubtful;
  }

 private:
  template <class Key>
  RAMJET_HOST_DEVICE static std::uint64_t rank_of(const Key& key) {
    return number_order<Key, false>::rank(key);
  }

  /// On a GPU, an array of numbers passes the caches by, which the table needs.
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class Items>
  RAMJET_HOST_DEVICE static value_t<Items> read_once(const Items& items, index_t i) {
#ifdef __CUDA_ARCH__
    using T = value_t<Items>;
    if constexpr (std::is_pointer_v<Items> && std::is_arithmetic_v<T> && sizeof(T) <= 8) {
      return __builtin_bit_cast(T, __ldcs(reinterpret_cast<const unsigned_of<sizeof(T)>*>(const_cast<T*>(items + i))));
    } else
#endif
      return detail::item_as<value_t<Items>>(items, i);
  }

  template <class Set>
  RAMJET_HOST_DEVICE bool is_exact() const {
    return has_distance<Set> && (sizeof(typename Set::key_type) <= 4 || exact);
  }

  /// Whether each distance can have a slot of its own.
  RAMJET_HOST_DEVICE bool is_dense() const { return span < 2 * std::uint64_t{homes}; }

  RAMJET_HOST_DEVICE word scaled(word number) const { return static_cast<word>(std::uint64_t{number} * scale >> 32); }
  RAMJET_HOST_DEVICE home hashed(std::uint64_t hash) const {
    return {scaled(static_cast<word>(hash >> 32)), static_cast<word>(hash)};
  }
  RAMJET_HOST_DEVICE word empty_bucket() const { return homes + longest_probe - 1; }

  RAMJET_HOST_DEVICE bucket load(word i) const {
#ifdef __CUDA_ARCH__
    const ulonglong2 both = __ldg(reinterpret_cast<const ulonglong2*>(buckets + i));
    return {{both.x, both.y}};
#else
    return buckets[i];
#endif
  }

  /// Sets `match` to that of a slot with the tag, and says whether the probe is over. It has no branch to mispredict.
  RAMJET_HOST_DEVICE static bool ends_at(const bucket& here, word tag, word& match) {
    const auto held = [tag](std::uint64_t slot) { return static_cast<word>(slot) & (0 - word{slot >> 32 == tag}); };
    match = detail::max(held(here.slots[0]), held(here.slots[1]));
    return (match != 0) | (static_cast<word>(here.slots[1]) == 0);
  }

  /// Finds the match for each tag. All first probes overlap. The few that go on share one loop, so a warp waits for its
  /// unluckiest lane only once.
  template <int Batch>
  RAMJET_HOST_DEVICE void probe(const home (&starts)[Batch], word (&matches)[Batch]) const {
    bucket loaded[Batch];
    for (int k = 0; k < Batch; ++k) loaded[k] = load(starts[k].bucket);
    unsigned open = 0;
    for (int k = 0; k < Batch; ++k) open |= unsigned{!ends_at(loaded[k], starts[k].tag, matches[k])} << k;
#ifdef __CUDA_ARCH__  // registers cannot be indexed
    for (word tried = 1; open != 0;) {
      const unsigned own = open & (0 - open);
      home start = starts[0];
      for (int k = 1; k < Batch; ++k) {
        start.bucket = own == 1U << k ? starts[k].bucket : start.bucket;
        start.tag = own == 1U << k ? starts[k].tag : start.tag;
      }
      word match = 0;
      if (ends_at(load(start.bucket + tried), start.tag, match) || ++tried == longest_probe) {
        for (int k = 0; k < Batch; ++k) matches[k] = own == 1U << k ? match : matches[k];
        open -= own;
        tried = 1;
      }
    }
#else
    for (; open != 0; open &= open - 1) {
      const int k = std::countr_zero(open);
      for (word tried = 1;
           tried < longest_probe && !ends_at(load(starts[k].bucket + tried), starts[k].tag, matches[k]);)
        ++tried;
    }
#endif
  }
};

}  // namespace ramjet::detail
RAMJET_DETAIL_END
