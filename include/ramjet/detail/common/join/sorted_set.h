// The keys among which items are looked up, sorted stably beside their rows, so that equal keys form runs.
#pragma once

#include <ramjet/detail/common/join/exact_key.h>
#include <ramjet/detail/common/join/matches.h>
#include <ramjet/detail/common/search.h>
#include <ramjet/detail/iterator/keyed_rows.h>
#include <ramjet/type_traits/is_trivially_relocatable.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

/// Whether keys are copied and sorted themselves. The others, such as strings, stay where they are and are sorted by
/// their hashes, which are all 0 for a type that has none.
template <class Key>
concept sorted_by_value =
    made_of_numbers<Key> || (!hashed_key<Key> && !has_members<Key> && plain<Key> && !may_own<Key>);

/// The item as a `T`: a reference to it, if it is one that lies in memory.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class T, class Items>
RAMJET_HOST_DEVICE decltype(auto) item_as(Items items, index_t i) {
  if constexpr (one_of<item_t<Items>, T&, const T&> && is_contiguous_iterator_v<Items>) {
    return static_cast<const T&>(detail::deref(items, i));
  } else {
    return detail::convert<T>(detail::deref(items, i));
  }
}

template <class Key, class Keys, class Row, wanted What>
struct sorted_set {
  using key_type = Key;
  using row_type = Row;
  static constexpr wanted what = What;
  static constexpr bool by_hash = !sorted_by_value<Key>, has_rows = by_hash || What != wanted::presence;
  using sort_key = std::conditional_t<by_hash, std::uint64_t, Key>;

  Keys keys;
  index_t size;
  match_format format;
  sort_key* sorted = nullptr;
  Row* rows = nullptr;
  bool collides = true;  // whether different keys may have one hash; they are then in order among themselves

  RAMJET_HOST_DEVICE static auto order() { return detail::sort_order<sort_key>(::cuda::std::less<sort_key>{}); }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE static sort_key sort_key_of([[maybe_unused]] const Key& key) {
    if constexpr (!by_hash) {
      return key;
    } else if constexpr (hashed_key<Key>) {
      return detail::hash_key(key);
    } else {
      return 0;
    }
  }

  /// What a sort of `sorted` moves along.
  auto values() const {
    if constexpr (has_rows) {
      return rows;
    } else {
      return no_values{};
    }
  }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE decltype(auto) key_of_row(index_t row) const { return detail::item_as<Key>(keys, row); }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE decltype(auto) key_at(index_t position) const {
    if constexpr (by_hash) {
      return key_of_row(static_cast<index_t>(rows[position]));
    } else {
      return static_cast<const Key&>(sorted[position]);
    }
  }

  /// The key of a match; for none, that of some row.
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE Key key_of_match(std::uint64_t match) const {
    if (!has_rows || format.is_run(match)) return key_at(format.place(match));
    return key_of_row(format.place(match));
  }

  /// The step before the sort.
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE void copy_row(index_t row) const {
    ::new (static_cast<void*>(sorted + row)) sort_key(sort_key_of(key_of_row(row)));
    if constexpr (has_rows) rows[row] = static_cast<Row>(row);
  }

  /// Whether this key and the one before it differ and have one hash.
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE bool collides_at(index_t position) const {
    return position > 0 && sorted[position - 1] == sorted[position] &&
           !detail::keys_tie(key_at(position - 1), key_at(position));
  }

  RAMJET_HOST_DEVICE bool starts_run(index_t position) const { return position == 0 || !tie(position - 1, position); }

  /// The match for the run that starts at `position`.
  RAMJET_HOST_DEVICE std::uint64_t match_at(index_t position) const {
    if constexpr (What == wanted::all) {
      const index_t more =
          detail::gallop(size - position - 1, [&](index_t k) { return tie(position, position + k + 1); });
      if (more > 0) return format.pack(more + 1, position);
    }
    return format.pack(1, has_rows ? static_cast<index_t>(rows[position]) : position);
  }

  /// The match for an item, given the lower bound of its sort key.
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class Item>
  RAMJET_HOST_DEVICE std::uint64_t match_from(index_t position, const Item& item) const {
    const Key& key = detail::nearest_key<Key>(item);
    if constexpr (by_hash) {
      if (collides) {
        position = detail::bisect(position, size, [&, hash = sort_key_of(key)](index_t i) {
          return sorted[i] == hash && detail::key_before<0, Key>(key_at(i), key);
        });
      }
    }
    const bool found = position < size && detail::is_exactly(key, item) && detail::keys_tie<Key>(key_at(position), key);
    return found ? match_at(position) : 0;
  }

  RAMJET_HOST_DEVICE auto lower_bound() const {
    return searcher<sought::lower_bound, sort_key*, decltype(order())>{sorted, size, order()};
  }

  /// The match for item `i`, by a binary search.
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class Items>
  RAMJET_HOST_DEVICE std::uint64_t search(const Items& items, index_t i) const {
    const value_t<Items>& item = detail::item_as<value_t<Items>>(items, i);
    return match_from(lower_bound()(sort_key_of(detail::nearest_key<Key>(item))), item);
  }

  /// What `is_in` or `first_match` writes for a match.
  RAMJET_HOST_DEVICE auto answer(std::uint64_t match) const {
    if constexpr (What == wanted::presence) {
      return match != 0;
    } else {
      return match == 0 ? index_t{-1} : format.place(match);
    }
  }

 private:
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE bool tie(index_t a, index_t b) const {
    if constexpr (by_hash) {
      if (sorted[a] != sorted[b] || !collides) return sorted[a] == sorted[b];
    }
    return detail::keys_tie<Key>(key_at(a), key_at(b));
  }
};

/// Orders the rows of a set whose hashes collide. That leaves the sorted hashes as they are.
template <class Set>
struct by_hash_and_key {
  Set set;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE bool operator()(typename Set::row_type a, typename Set::row_type b) const {
    const typename Set::key_type &x = set.key_of_row(static_cast<index_t>(a)),
                                 &y = set.key_of_row(static_cast<index_t>(b));
    const std::uint64_t of_x = Set::sort_key_of(x), of_y = Set::sort_key_of(y);
    return of_x != of_y ? of_x < of_y : detail::key_before(x, y);
  }
};

/// The set of `Keys` in which `Items` are looked up.
template <wanted What, class Row, class Items, class Keys>
using set_for = sorted_set<typename set_key<value_t<Items>, value_t<Keys>>::type, Keys, Row, What>;

}  // namespace ramjet::detail
RAMJET_DETAIL_END
