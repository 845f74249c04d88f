// Sorts strings by the codes of common/string_code.h. Each run of equal codes is sorted again by its next bytes.
#pragma once

#include <ramjet/detail/common/string_keys.h>
#include <ramjet/detail/serial/radix_sort.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail::serial {

/// A code, and the position of the key that it stands for.
using coded_row = tuple<std::uint64_t, index_t>;
using code_order = number_order<std::uint64_t, false>;

/// Rows whose strings share their first `depth` bytes.
struct string_group {
  index_t begin, end;
  std::size_t depth = 0;
  int rounds = 0;  // that led to it
};

/// Its steps need no scratch memory, and threads may run them on different rows at once.
template <class Strings>
struct string_sorter {
  /// Only pivots that are bad time after time need more rounds. A merge sort then takes over.
  static constexpr int most_rounds = 48;

  Strings strings;
  coded_row *rows, *spare;
  bool descending;
  string_code format{descending};

  void sort(string_group group) const {
    if (group.end - group.begin == 2 || group.rounds >= most_rounds) return sort_by_comparisons(group);
    encode(group.begin, group.end, group.depth, pivot_of(group));
    serial::radix_sort<code_order>(rows + group.begin, spare + group.begin, group.end - group.begin);
    sort_runs(group.begin, group.end, group);
  }

  string_view pivot_of(string_group group) const {
    return rest_of(rows[group.begin + detail::pivot_place(group.end - group.begin)], group.depth);
  }

  void encode(index_t begin, index_t end, std::size_t depth, string_view pivot) const {
    constexpr index_t batch = 16;  // whose misses in the cache overlap
    for (; begin < end; begin += batch) {
      const index_t count = detail::min(batch, end - begin);
      string_view texts[batch];
      for (index_t i = 0; i < count; ++i) __builtin_prefetch((texts[i] = rest_of(rows[begin + i], depth)).data());
      for (index_t i = 0; i < count; ++i) get<0>(rows[begin + i]) = format.of(texts[i], pivot);
    }
  }

  /// The run of equal codes that starts at `begin`, in a `group` that is sorted by them. It is empty if they are final.
  string_group run_at(index_t begin, index_t end, string_group group) const {
    const std::uint64_t code = get<0>(rows[begin]);
    if (format.is_final(code)) return {begin, begin};
    const index_t length = detail::gallop(end - begin, [&](index_t k) { return get<0>(rows[begin + k]) == code; });
    return {begin, begin + length, group.depth + format.shared_bytes(code), group.rounds + 1};
  }

  /// Sorts the runs that make up [begin, end).
  void sort_runs(index_t begin, index_t end, string_group group) const {
    for (index_t i = begin; i + 1 < end; ++i) {
      if (get<0>(rows[i]) != get<0>(rows[i + 1])) continue;
      const string_group run = run_at(i, end, group);
      if (run.end == i) continue;
      sort(run);
      i = run.end - 1;
    }
  }

 private:
  string_view rest_of(const coded_row& row, std::size_t depth) const {
    return string_view(detail::deref(strings, get<1>(row))).substr(depth);
  }

  void sort_by_comparisons(string_group group) const {
    serial::merge_sort(rows + group.begin, spare + group.begin, group.end - group.begin,
                       [&](const coded_row& a, const coded_row& b) {
                         return rest_of(descending ? b : a, group.depth) < rest_of(descending ? a : b, group.depth);
                       });
  }
};

/// How the calling thread runs the steps below; threads/string_sort.h has the same for a team.
struct alone {
  coded_row *rows, *spare;
  index_t n;

  template <class F>
  void for_each_row(F f) const {
    for (index_t i = 0; i < n; ++i) f(i);
  }
  void sort_codes() const { serial::radix_sort<code_order>(rows, spare, n); }
  template <class Strings>
  void sort_strings(const string_sorter<Strings>& sorter) const {
    sorter.sort({0, n});
  }
};

/// Leaves the positions of the keys in `team.rows`, as a stable sort would.
template <class Compare, class Team, class Keys>
void order_strings(const Team& team, const Keys& keys) {
  coded_row* const rows = team.rows;
  team.for_each_row([=](index_t i) { rows[i] = {0, i}; });
  detail::for_each_key_column<Compare>(keys, [&]<class Column>(const Column& column, bool descending) {
    if constexpr (std::is_same_v<value_t<Column>, string_view>) {
      team.sort_strings(string_sorter<Column>{column, rows, team.spare, descending});
    } else {
      const number_code<value_t<Column>> code{descending};
      team.for_each_row([=](index_t i) { get<0>(rows[i]) = code(detail::deref(column, get<1>(rows[i]))); });
      team.sort_codes();
    }
  });
}

template <class Compare, class Team, class Keys, class Indices>
void write_string_order(const Team& team, const Keys& keys, const Indices& indices) {
  serial::order_strings<Compare>(team, keys);
  team.for_each_row([&](index_t i) { detail::assign(detail::deref(indices, i), get<1>(team.rows[i])); });
}

/// Sorts `items`, which are the keys or rows with them, by way of `room`.
template <class Compare, class Team, class Keys, class Items, class T>
void sort_by_strings(const Team& team, const Keys& keys, const Items& items, T* room) {
  serial::order_strings<Compare>(team, keys);
  team.for_each_row([&](index_t i) { room[i] = serial::take(items, get<1>(team.rows[i])); });
  team.for_each_row([&](index_t i) { detail::deref(items, i) = serial::take(room, i); });
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Keys, class Indices, class Compare>
RAMJET_HOST_DEVICE void argsort_strings(const policy<D>& exec, Keys keys, index_t n, Indices indices,
                                        [[maybe_unused]] Compare less) {
  if constexpr (device_pass) {  // a kernel's stack is too small for the counters
    const scratch<index_t, D> memory(exec, 2 * n);
    index_t* const order = memory.data();
    for (index_t i = 0; i < n; ++i) order[i] = i;
    serial::merge_sort(order, order + n, n,
                       [&](index_t a, index_t b) { return detail::comes_before(less, keys, a, keys, b); });
    for (index_t i = 0; i < n; ++i) detail::assign(detail::deref(indices, i), order[i]);
  } else {
    const scratch<coded_row, D> memory(exec, 2 * n);
    serial::write_string_order<Compare>(alone{memory.data(), memory.data() + n, n}, keys, indices);
  }
}

}  // namespace ramjet::detail::serial
RAMJET_DETAIL_END
