// Grouping by a hash table on one thread. The table only indexes a list of partial totals, in which keys stand in the
// order of their first items. So the operands stay in order, and the operator need not commute.
#pragma once

#include <ramjet/detail/base/uninitialized.h>
#include <ramjet/detail/memory/partial_totals.h>
#include <ramjet/distance.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail::serial {

/// Fewer items are sorted sooner. A table of more slots would miss the cache, and lose to the radix sort.
inline constexpr index_t fewest_tabled_items = 512, most_table_slots = 1 << 19;

/// The slots that a table needs for these `n` keys, or 0 if too few repeat within a stretch of `stretch` items.
template <class D, class Keys>
index_t table_slots_for(const policy<D>& exec, Keys keys, index_t n, index_t stretch) {
  if (n < fewest_tabled_items) return 0;
  struct seen {
    std::uint64_t hash;
    int count;
  };
  key_sample sample{key_sample::size_for(n, 8192)};
  const auto slots = 2 * static_cast<std::size_t>(sample.size);  // a power of two
  const scratch<seen, D> memory(exec, 2 * sample.size);
  seen* const table = static_cast<seen*>(std::memset(memory.data(), 0, slots * sizeof(seen)));
  for (int i = 0; i < sample.size; ++i) {
    const std::uint64_t hash =
        detail::hash_key<value_t<Keys>>(detail::deref(keys, key_sample::position(i, n / sample.size)));
    std::size_t slot = hash & (slots - 1);
    while (table[slot].count > 0 && table[slot].hash != hash) slot = (slot + 1) & (slots - 1);
    table[slot].hash = hash;
    sample.count(table[slot].count++);
  }
  const index_t expected = sample.expected_keys();
  if (expected > detail::min(stretch / 8, most_table_slots / 2) && sample.once > sample.size / 4) return 0;
  index_t wanted = 256;
  while (wanted < detail::min(detail::min(8 * expected, stretch), most_table_slots)) wanted *= 2;
  return wanted;
}

/// Adds items to a list, which it fills from the front. A table that is half full is emptied, and its keys may then be
/// listed again.
template <class K, class Aggregate>
class listing_table {
  using T = typename Aggregate::total;

 public:
  listing_table(std::uint32_t* slots, index_t slot_count, const partial_totals<K, T>& list, const Aggregate& what)
      : slots_(slots), mask_(static_cast<std::uint64_t>(slot_count) - 1), list_(list), what_(what) {
    forget();
  }

  index_t listed() const { return listed_; }

  void forget() {
    std::memset(slots_, 0, (mask_ + 1) * sizeof *slots_);
    forgotten_ = listed_;
  }

  /// False if the list is full.
  template <class Keys, class Values>
  bool add(Keys keys, [[maybe_unused]] Values values, index_t begin, index_t end) {
    for (index_t i = begin; i < end; ++i) {
      const K key = detail::deref(keys, i);
      std::uint64_t slot = detail::hash_key(key) & mask_;
      while (slots_[slot] != 0 && !detail::same_key(list_.keys[row_of(slot)], key)) slot = (slot + 1) & mask_;
      if (slots_[slot] != 0) {
        if constexpr (has_values<T>) {
          T& total = list_.totals[row_of(slot)];
          detail::assign(total, detail::call_with(what_.op, total, total_of(values, i)));
        }
        continue;
      }
      if (listed_ == list_.size) return false;
      ::new (list_.keys + listed_) K(key);
      if constexpr (has_values<T>) ::new (list_.totals + listed_) T(total_of(values, i));
      slots_[slot] = static_cast<std::uint32_t>(++listed_ - forgotten_);
      if (slots_[slot] > mask_ / 2) forget();
    }
    return true;
  }

 private:
  index_t row_of(std::uint64_t slot) const { return forgotten_ + slots_[slot] - 1; }

  template <class Values>
  static T total_of([[maybe_unused]] const Values& values, [[maybe_unused]] index_t i) {
    if constexpr (has_values<Values>) return Aggregate::of(detail::deref(values, i));
    if constexpr (!has_values<Values>) return Aggregate::of(values);
  }

  std::uint32_t* slots_;  // 0 if empty, and otherwise 1 + the row, counted from `forgotten_`
  std::uint64_t mask_;
  partial_totals<K, T> list_;
  Aggregate what_;
  index_t listed_ = 0, forgotten_ = 0;
};

template <class D, class Keys, class Values, class Aggregate, class Job>
typename Job::result group_on_host(const policy<D>& exec, Keys first, index_t n, Values values, Aggregate what,
                                   const Job& job) {
  if (const index_t slot_count = serial::table_slots_for(exec, first, n, n); slot_count > 0) {
    const index_t capacity = detail::list_capacity<Keys, Values, Aggregate>(n);
    const partial_totals_memory<value_t<Keys>, typename Aggregate::total, D> list(exec, capacity);
    const scratch<std::uint32_t, D> slots(exec, slot_count);
    listing_table table(slots.data(), slot_count, list.first(capacity), what);
    if (table.add(first, values, 0, n)) return job.from_totals(exec, list.first(table.listed()), exec);
  }
  return job.by_sorting(exec);
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Keys, class Values, class Aggregate, class Job>
RAMJET_HOST_DEVICE typename Job::result group_in_tables(const policy<D>& exec, [[maybe_unused]] Keys first,
                                                        [[maybe_unused]] Keys last, [[maybe_unused]] Values values,
                                                        [[maybe_unused]] Aggregate what, const Job& job) {
  if constexpr (device_pass) {
    return job.by_sorting(exec);
  } else {
    return serial::group_on_host(exec, first, detail::length(first, last), values, what, job);
  }
}

}  // namespace ramjet::detail::serial
RAMJET_DETAIL_END
