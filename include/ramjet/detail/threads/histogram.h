#pragma once

#include <ramjet/advance.h>
#include <ramjet/detail/serial/histogram.h>
#include <ramjet/detail/threads/pieces.h>

namespace ramjet::detail::threads {

/// Each thread counts in a table of its own, which pays only if it has more items than there are bins.
template <class D, class Input, class Counts>
void histogram(const policy<D>& exec, Input first, Input last, Counts counts, index_t bins) {
  constexpr index_t grain = 8192;
  constexpr index_t gap = 16;  // unused counters, so that no two tables share a cache line
  const pieces cut(detail::length(first, last), team_of<D>::count(), detail::max(bins, grain));
  if (cut.count <= 1) return serial::histogram(exec, first, last, counts, bins);

  const index_t pitch = bins + gap;
  const scratch<index_t, D> memory(exec, cut.count * pitch);
  index_t* const tables = memory.data();
  threads::for_each_piece(exec, cut, [&](index_t piece, index_t begin, index_t end) {
    serial::histogram(exec, ramjet::next(first, begin), ramjet::next(first, end), tables + piece * pitch, bins);
  });
  threads::for_each_piece(exec, pieces(bins, cut.count, grain), [&](index_t /*piece*/, index_t begin, index_t end) {
    for (index_t bin = begin; bin < end; ++bin) {
      index_t total = 0;
      for (index_t table = 0; table < cut.count; ++table) total += tables[table * pitch + bin];
      detail::assign(detail::deref(counts, bin), check_count<count_limit<Counts>>{}(total));
    }
  });
}

}  // namespace ramjet::detail::threads
