#pragma once

#include <ramjet/detail/serial/sort.h>
#include <ramjet/detail/threads/merge.h>

namespace ramjet::detail::threads {

/// Each thread sorts a run, and then all of them share each merge.
template <class D, class Rows, class T, class Compare>
void merge_sort(const policy<D>& exec, Rows rows, T* spare, const pieces& runs, Compare less) {
  const index_t n = runs.n, width = detail::ceil_div(n, runs.count);
  paired_pieces<D> parts(exec);  // allocated while no item has moved
  team_of<D>::run(detail::ceil_div(n, width), [&](index_t run) {
    const index_t begin = run * width;
    serial::merge_sort(ramjet::next(rows, begin), spare + begin, detail::min(width, n - begin), less);
  });
  serial::merge_runs(rows, spare, n, width, [&](auto from, index_t begin, index_t middle, index_t end, auto to) {
    parts.divide(end - begin, [&](index_t count) {
      const auto at = detail::merge_path(ramjet::next(from, begin), ramjet::next(from, middle),
                                         {middle - begin, end - middle}, count, less);
      return merge_partition<index_t>{begin + at.a, middle + at.b};
    });
    parts.for_each([&](index_t /*piece*/, merge_partition<index_t> low, merge_partition<index_t> high) {
      Compare own = less;
      serial::merge_stretches(from, low, high, to, low.a + low.b - middle, own);
    });
  });
}

template <class D, class Keys, class Values, class Compare>
void sort(const policy<D>& exec, Keys first, Keys last, Values values, Compare less) {
  const pieces runs(detail::length(first, last), team_of<D>::count(), 2 * merge_grain);
  if (runs.count <= 1) return serial::sort(exec, first, last, values, less);

  const auto rows = detail::rows_of(first, values);
  using T = value_t<std::remove_const_t<decltype(rows)>>;
  const serial::spare_items<T, D> spare(exec, rows, runs.n);
  if constexpr (serial::radix_sortable<Compare, T>) {
    serial::radix_sort<Compare>(exec, rows, spare.data(), runs.n, runs.count,
                                [&](auto f) { threads::for_each_piece(exec, runs, f); });
  } else {
    threads::merge_sort(exec, rows, spare.data(), runs, detail::row_order<Values>(less));
  }
}

}  // namespace ramjet::detail::threads
