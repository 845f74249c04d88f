// Each piece of the input has a table and a part of the list. The cut depends on the data alone, so that sums of reals
// are the same with any number of threads.
#pragma once

#include <ramjet/detail/serial/group.h>
#include <ramjet/detail/threads/pieces.h>

namespace ramjet::detail::threads {

template <class D, class Keys, class Values, class Aggregate, class Job>
typename Job::result group_in_tables(const policy<D>& exec, Keys first, Keys last, Values values, Aggregate what,
                                     const Job& job) {
  using K = value_t<Keys>;
  using T = typename Aggregate::total;
  constexpr index_t most_pieces = 64, grain = 1 << 15;
  const index_t n = detail::length(first, last);
  const pieces cut(n, most_pieces, grain);
  const index_t piece_items = n / detail::max<index_t>(cut.count, 1);
  if (const index_t slot_count = serial::table_slots_for(exec, first, n, piece_items); slot_count > 0) {
    const index_t share = detail::list_capacity<Keys, Values, Aggregate>(piece_items);
    const partial_totals_memory<K, T, D> list(exec, cut.count * share);
    const scratch<std::uint32_t, D> slots(exec, cut.count * slot_count);
    // A fresh start now and then keeps a sum of reals from growing so large that it swallows its terms.
    const index_t stint = detail::max(grain, 16 * slot_count);
    index_t listed[most_pieces];
    std::atomic<bool> overflowed = false;
    threads::for_each_piece(exec, cut, [&](index_t piece, index_t begin, index_t end) {
      serial::listing_table table(slots.data() + piece * slot_count, slot_count, list.part(piece * share, share), what);
      for (index_t from = begin; from < end && !overflowed; from += stint) {
        if (from > begin) table.forget();
        if (!table.add(first, values, from, detail::min(from + stint, end))) overflowed = true;
      }
      listed[piece] = table.listed();
    });
    if (!overflowed) {
      index_t size = 0;
      for (index_t piece = 0; piece < cut.count; size += listed[piece++])
        list.move_rows(piece * share, listed[piece], size);
      return job.from_totals(exec, list.first(size), exec);
    }
  }
  return job.by_sorting(exec);
}

}  // namespace ramjet::detail::threads
