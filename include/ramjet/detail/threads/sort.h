#pragma once

#include <ramjet/detail/serial/sort.h>
#include <ramjet/detail/threads/merge.h>
#include <ramjet/detail/threads/string_sort.h>

namespace ramjet::detail::threads {

/// Each thread sorts a run. Each pass of merges is then one job, whose tasks are the pieces of all its merges.
template <class D, class Rows, class T, class Compare>
void merge_sort(const policy<D>& exec, Rows rows, T* spare, const pieces& runs, Compare less) {
  const index_t n = runs.n, run_length = detail::ceil_div(n, runs.count);
  const index_t most_pieces = threads::merge_pieces<D>(n).count;
  const scratch<merge_partition<index_t>, D> cuts(exec, most_pieces + 2 * runs.count);  // before any item moves

  threads::for_each_task<D>(n, detail::ceil_div(n, run_length), [&](index_t run) {
    const index_t begin = run * run_length;
    serial::merge_sort(ramjet::next(rows, begin), spare + begin, detail::min(run_length, n - begin), less);
  });
  serial::merge_passes(rows, spare, n, run_length, [&](auto from, auto to, index_t width) {
    const index_t merges = detail::ceil_div(n, 2 * width), per_merge = detail::ceil_div(most_pieces, merges);
    const auto cuts_of = [&](index_t merge) { return cuts.data() + merge * (per_merge + 1); };
    const auto middle_of = [&](index_t merge) { return detail::min((2 * merge + 1) * width, n); };
    // Merging moves from the items, so all cuts are found first.
    for (index_t merge = 0; merge < merges; ++merge) {
      const index_t begin = 2 * merge * width, middle = middle_of(merge), end = detail::min(middle + width, n);
      const pieces even(end - begin, per_merge, 1);
      threads::find_cuts(even, cuts_of(merge), [&](index_t count) {
        const auto at = detail::merge_path(ramjet::next(from, begin), ramjet::next(from, middle),
                                           {middle - begin, end - middle}, count, less);
        return merge_partition<index_t>{begin + at.a, middle + at.b};
      });
      for (index_t empty = even.count; empty < per_merge; ++empty) cuts_of(merge)[empty + 1] = {middle, end};
    }
    threads::for_each_task<D>(n, merges * per_merge, [&](index_t task) {
      Compare own = less;
      const index_t merge = task / per_merge;
      const merge_partition<index_t> low = cuts_of(merge)[task % per_merge],
                                     high = cuts_of(merge)[task % per_merge + 1];
      serial::merge_stretches(from, low, high, to, low.a + low.b - middle_of(merge), own);
    });
  });
}

template <class D, class Keys, class Values, class Compare>
void sort(const policy<D>& exec, Keys first, Keys last, Values values, Compare less) {
  const auto rows = detail::rows_of(first, values);
  using T = value_t<std::remove_const_t<decltype(rows)>>;
  const pieces runs(detail::length(first, last), team_of<D>::count(),
                    serial::radix_sortable<Compare, T> ? radix_piece_rows : 512);
  if (runs.count <= 1) return serial::sort(exec, first, last, values, less);

  const serial::spare_items<T, D> spare(exec, rows, runs.n);
  if constexpr (serial::radix_sortable<Compare, T>) {
    radix_sorter<Compare, D, std::remove_const_t<decltype(rows)>, T>(exec, rows, spare.data(), runs.n)
        .sort({0, runs.n, false});
  } else if constexpr (sorts_strings<Keys, Compare>) {
    serial::sort_by_strings<Compare>(string_team<D>(exec, runs.n), first, rows, spare.data());
  } else {
    threads::merge_sort(exec, rows, spare.data(), runs, detail::row_order<Values>(less));
  }
}

}  // namespace ramjet::detail::threads
