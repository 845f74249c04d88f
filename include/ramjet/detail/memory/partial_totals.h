// The list in which hash tables leave what they have added up.
#pragma once

#include <ramjet/detail/common/aggregate.h>
#include <ramjet/detail/memory/scratch.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

/// Keys and their totals, in two arrays. A key may come more than once, with a part of its total each time.
template <class Key, class T>
struct partial_totals {
  Key* keys;
  std::conditional_t<has_values<T>, T*, no_values> totals;
  index_t size;
};

/// The most rows in a list for `n` items. With the spare of its sort, it then takes no more than a copy of the items.
template <class Keys, class Values, class Aggregate>
index_t list_capacity(index_t n) {
  constexpr int key_bytes = column_bytes<value_t<Keys>>, total_bytes = column_bytes<typename Aggregate::total>;
  return n / 2 * (key_bytes + detail::min(column_bytes<value_or_none_t<Values>>, total_bytes)) /
         (key_bytes + total_bytes);
}

inline namespace RAMJET_DETAIL_ABI {

template <class Key, class T, class D>
class partial_totals_memory {
 public:
  partial_totals_memory(const policy<D>& exec, index_t capacity)
      : keys_(exec, capacity), totals_(exec, has_values<T> ? capacity : 0) {}

  partial_totals<Key, T> part(index_t begin, index_t size) const {
    if constexpr (has_values<T>) {
      return {keys_.data() + begin, totals_.data() + begin, size};
    } else {
      return {keys_.data() + begin, {}, size};
    }
  }
  partial_totals<Key, T> first(index_t size) const { return part(0, size); }

  /// For memory that the host can reach.
  void move_rows(index_t from, index_t count, index_t to) const {
    const auto move = [=](auto* rows) {
      std::memmove(static_cast<void*>(rows + to), rows + from, static_cast<std::size_t>(count) * sizeof *rows);
    };
    move(keys_.data());
    if constexpr (has_values<T>) move(totals_.data());
  }

 private:
  scratch<Key, D> keys_;
  scratch<T, D> totals_;
};

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet::detail
RAMJET_DETAIL_END
