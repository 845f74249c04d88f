// Merges and set operations. Merge path cuts the two sorted ranges into pieces that threads can combine independently.
#pragma once

#include <ramjet/detail/common/key_order.h>
#include <ramjet/detail/serial/merge.h>
#include <ramjet/detail/threads/chain.h>
#include <ramjet/iterator/discard_iterator.h>

namespace ramjet::detail::threads {

/// Fewer items are not worth the search for a cut.
inline constexpr index_t merge_grain = 4096;

/// Long pieces are split further, so that other threads can take over from one that is slow.
template <class D>
pieces merge_pieces(index_t n) {
  const index_t count = team_of<D>::count(), per_thread = detail::clamp<index_t>(n / (count * 8 * merge_grain), 1, 4);
  return {n, count > 1 ? detail::max<index_t>(8, count * per_thread) : 1, merge_grain};
}

/// Fills `cuts` with the `even.count + 1` bounds of the pieces. `cut_at(count)` says where to cut after about `count`
/// items. Cuts could cross if the ranges are not sorted or the comparison is no strict weak order, so each is moved
/// forward to the one before.
template <class CutAt>
void find_cuts(const pieces& even, merge_partition<index_t>* cuts, CutAt cut_at) {
  merge_partition<index_t> reached{0, 0};
  for (index_t piece = 0; piece <= even.count; ++piece) {
    const merge_partition<index_t> found = cut_at(even.begin(piece));
    cuts[piece] = reached = {detail::max(reached.a, found.a), detail::max(reached.b, found.b)};
  }
}

template <class D, class A, class B, class Output, class Compare>
Output merge(const policy<D>& exec, A a, A a_last, B b, B b_last, Output out, Compare less) {
  const merge_partition<index_t> sizes{detail::length(a, a_last), detail::length(b, b_last)};
  const pieces even = threads::merge_pieces<D>(sizes.a + sizes.b);
  if (even.count <= 1) return serial::merge(exec, a, a_last, b, b_last, out, less);

  const scratch<merge_partition<index_t>, D> cuts(exec, even.count + 1);
  threads::find_cuts(even, cuts.data(), [&](index_t count) { return detail::merge_path(a, b, sizes, count, less); });
  threads::for_each_piece(exec, even, [&](index_t piece, index_t /*begin*/, index_t /*end*/) {
    const merge_partition<index_t> from = cuts.data()[piece], to = cuts.data()[piece + 1];
    serial::merge(exec, ramjet::next(a, from.a), ramjet::next(a, to.a), ramjet::next(b, from.b), ramjet::next(b, to.b),
                  ramjet::next(out, from.a + from.b), less);
  });
  return ramjet::next(out, even.n);
}

/// A comparison that records its answers, a bit for each, or replays them in the same order.
template <class Compare>
struct replayable {
  Compare less;
  std::uint64_t* bits;
  bool replays;
  std::uint64_t calls = 0;

  template <class A, class B>
  bool operator()(A& a, B& b) {
    const std::uint64_t bit = calls % 64;
    std::uint64_t& word = bits[calls++ / 64];
    if (!replays) word = (bit == 0 ? 0 : word) | std::uint64_t{detail::holds_for(less, a, b)} << bit;
    return (word >> bit & 1) != 0;
  }
};

/// A piece whose place in the output is not known yet is combined twice: to count its output, and then to write it.
/// Both must give the same count, so a user's comparison is asked the first time and replayed the second.
template <class D, class Rule, class A, class B, class Output, class Compare>
Output set_operation(const policy<D>& exec, Rule rule, A a, A a_last, B b, B b_last, Output out, Compare less) {
  const merge_partition<index_t> sizes{detail::length(a, a_last), detail::length(b, b_last)};
  const pieces even = threads::merge_pieces<D>(sizes.a + sizes.b);
  if (even.count < 4) return serial::set_operation(exec, rule, a, a_last, b, b_last, out, less);

  const scratch<merge_partition<index_t>, D> cuts(exec, even.count + 1);
  threads::find_cuts(even, cuts.data(), [&](index_t count) { return detail::balanced_path(a, b, sizes, count, less); });
  // An item takes two comparisons at most, and each piece starts on a word of its own.
  const scratch<std::uint64_t, D> answers(exec, is_known_order<Compare> ? 0 : even.n / 32 + even.count);
  const auto combine = [&](const chunk& part, auto target, auto order) -> index_t {
    const merge_partition<index_t> from = cuts.data()[part.number], to = cuts.data()[part.number + 1];
    return serial::set_operation(exec, rule, ramjet::next(a, from.a), ramjet::next(a, to.a), ramjet::next(b, from.b),
                                 ramjet::next(b, to.b), target, order) -
           target;
  };
  const auto repeatable_order = [&]([[maybe_unused]] const chunk& part, [[maybe_unused]] bool replays) {
    if constexpr (is_known_order<Compare>) {
      return less;
    } else {
      const merge_partition<index_t> from = cuts.data()[part.number];
      return replayable<Compare>{less, answers.data() + (from.a + from.b) / 32 + part.number, replays};
    }
  };

  index_t total = 0;  // the output of the linked pieces
  const auto count = [&](const chunk& part) {
    return combine(part, discard_iterator<>(), repeatable_order(part, false));
  };
  const auto count_to_start = [&](index_t& noted) { noted = std::exchange(total, total + noted); };
  const auto write = [&](const chunk& part, index_t start) {
    combine(part, ramjet::next(out, start), repeatable_order(part, true));
  };
  const auto at_once = [&](const chunk& part) { total += combine(part, ramjet::next(out, total), less); };
  chain<D>(exec, even, buffered::no).run(count, count_to_start, write, at_once);
  return ramjet::next(out, total);
}

}  // namespace ramjet::detail::threads
