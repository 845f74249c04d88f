#pragma once

#include <ramjet/detail/common/segment_path.h>
#include <ramjet/detail/common/segment_sizes.h>
#include <ramjet/detail/serial/rank.h>
#include <ramjet/detail/serial/reduce.h>
#include <ramjet/iterator/counting_iterator.h>
#include <ramjet/iterator/tabulate_output_iterator.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail::serial {

/// A sample pays only for more items than `longest_unsampled`. Of fewer, up to `most_inserted` are kept in order.
inline constexpr index_t longest_unsampled = 1024, most_inserted = 32;

/// Takes the results of the segment at `begin`, whose places start at `first_place`.
template <class Output>
struct segment_output {
  Output out;
  index_t first_place, begin;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE void operator()(index_t rank, index_t position) const { out(first_place + rank, begin, position); }
};

/// Inserts each key into a sorted list of the best `k`. It starts at the better end, or a sorted range could make
/// every key go through the whole list.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Keys, class Compare, class Output>
RAMJET_HOST_DEVICE void top_k_by_insertion(Keys keys, index_t n, index_t k, Compare less, Output out) {
  by_rank<Keys, Compare> ahead{keys, less};
  const bool backwards = ahead(n - 1, n / 2) && ahead(n / 2, n / 4) && ahead(n / 4, 0);
  index_t best[most_inserted] = {};
  for (index_t seen = 0; seen < n; ++seen) {
    const index_t next = backwards ? n - 1 - seen : seen;
    if (seen >= k && !ahead(next, best[k - 1])) continue;
    index_t place = detail::min(seen, k - 1);
    for (; place > 0 && ahead(next, best[place - 1]); --place) best[place] = best[place - 1];
    best[place] = next;
  }
  for (index_t rank = 0; rank < k; ++rank) out(rank, best[rank]);
}

/// The steps with which one thread selects from a segment.
struct selection_steps {
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE static auto extrema(const auto&... arguments) { return serial::extrema(arguments...); }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE static void rank(const auto&... arguments) { serial::rank(arguments...); }
};

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Steps, class D, class Keys, class Offsets, class Compare, class Output>
RAMJET_HOST_DEVICE void top_k_of_segment(const policy<D>& exec, const Keys& all, const Offsets& offsets,
                                         index_t segment, index_t k, const Compare& less, const Output& output) {
  const index_t begin = detail::offset_at(offsets, segment), n = detail::offset_at(offsets, segment + 1) - begin;
  const index_t found = detail::min(k, n);
  const Keys keys = ramjet::next(all, begin);
  const segment_output<Output> out{output, segment * k, begin};
  if (found == 1) {
    out(0, Steps::extrema(exec, seek<goal::smallest>{}, keys, ramjet::next(keys, n), less).smallest - keys);
  } else if (found > most_inserted || n > longest_unsampled) {
    Steps::rank(exec, keys, n, window{0, found}, index_iterator(0), ramjet::make_tabulate_output_iterator(out), less);
  } else if (found > 0) {
    serial::top_k_by_insertion(keys, n, found, less, out);
  }
  for (index_t rank = found; rank < k; ++rank) out(rank, Output::spare);
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Keys, class Offsets, class Compare, class Output>
RAMJET_HOST_DEVICE void segmented_top_k(const policy<D>& exec, Keys keys, Offsets offsets, index_t segments,
                                        segment_sizes /*sizes*/, index_t k, Compare less, Output out) {
  for (index_t s = 0; s < segments; ++s)
    serial::top_k_of_segment<selection_steps>(exec, keys, offsets, s, k, less, out);
}

}  // namespace ramjet::detail::serial
RAMJET_DETAIL_END
