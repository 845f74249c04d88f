#pragma once

#include <ramjet/detail/common/key_order.h>
#include <ramjet/detail/serial/merge.h>
#include <ramjet/detail/threads/team.h>
#include <ramjet/iterator/discard_iterator.h>

namespace ramjet::detail::threads {

/// Fewer items are not worth a thread.
inline constexpr index_t merge_grain = 4096;

/// The pieces of two sorted ranges. All the partitions are found first, so the work on a piece may change its items.
template <class D>
class paired_pieces {
 public:
  explicit paired_pieces(const policy<D>& exec)
      : exec_(exec), most_(team_of<D>::count()), partitions_(exec, most_ + 1) {}
  template <class CutAt>
  paired_pieces(const policy<D>& exec, index_t n, CutAt partition_at) : paired_pieces(exec) {
    divide(n, partition_at);
  }

  /// `partition_at(count)` says where to cut after about `count` of the `n` items. A partition that would cross the one
  /// before, as it may unless the comparison is a strict weak order and the ranges are sorted, is moved forward.
  template <class CutAt>
  void divide(index_t n, CutAt partition_at) {
    even_ = pieces(n, most_, merge_grain);
    merge_partition<index_t> reached{0, 0};
    for (index_t piece = 0; n > 0 && piece <= even_.count; ++piece) {
      const merge_partition<index_t> found = partition_at(even_.begin(piece));
      reached = {detail::max(reached.a, found.a), detail::max(reached.b, found.b)};
      partitions_.data()[piece] = reached;
    }
  }

  index_t count() const { return even_.count; }

  /// Calls `f(piece, begin, end)`, with a partition for either bound.
  template <class F>
  void for_each(F f) const {
    threads::for_each_piece(exec_, even_, [&](index_t piece, index_t /*begin*/, index_t /*end*/) {
      f(piece, partitions_.data()[piece], partitions_.data()[piece + 1]);
    });
  }

 private:
  const policy<D>& exec_;
  index_t most_;
  pieces even_{0, 1, 1};
  scratch<merge_partition<index_t>, D> partitions_;
};

template <class D, class A, class B, class Output, class Compare>
Output merge(const policy<D>& exec, A a, A a_last, B b, B b_last, Output out, Compare less) {
  const merge_partition<index_t> sizes{detail::length(a, a_last), detail::length(b, b_last)};
  const paired_pieces<D> parts(exec, sizes.a + sizes.b,
                               [&](index_t count) { return detail::merge_path(a, b, sizes, count, less); });
  parts.for_each([&](index_t /*piece*/, merge_partition<index_t> from, merge_partition<index_t> to) {
    serial::merge(exec, ramjet::next(a, from.a), ramjet::next(a, to.a), ramjet::next(b, from.b), ramjet::next(b, to.b),
                  ramjet::next(out, from.a + from.b), less);
  });
  return ramjet::next(out, sizes.a + sizes.b);
}

/// A comparison that notes its answers, a bit for each, and can give them again in the same order.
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

/// Goes through the input twice: to count each piece's output, and then to write it. The counts have to hold, so a
/// comparison that might change its mind is asked only the first time.
template <class D, class Rule, class A, class B, class Output, class Compare>
Output set_operation(const policy<D>& exec, Rule rule, A a, A a_last, B b, B b_last, Output out, Compare less) {
  const merge_partition<index_t> sizes{detail::length(a, a_last), detail::length(b, b_last)};
  if (sizes.a + sizes.b < 4 * merge_grain || team_of<D>::count() == 1)
    return serial::set_operation(exec, rule, a, a_last, b, b_last, out, less);

  const paired_pieces<D> parts(exec, sizes.a + sizes.b,
                               [&](index_t count) { return detail::balanced_path(a, b, sizes, count, less); });
  const scratch<index_t, D> starts(exec, parts.count());
  // An item takes two comparisons at most, and pieces start on words of their own.
  const scratch<std::uint64_t, D> answers(exec, is_known_order<Compare> ? 0 : (sizes.a + sizes.b) / 32 + parts.count());
  const auto combine = [&](index_t piece, merge_partition<index_t> from, merge_partition<index_t> to, auto target,
                           [[maybe_unused]] bool again) {
    const auto by = [&](auto order) {
      return serial::set_operation(exec, rule, ramjet::next(a, from.a), ramjet::next(a, to.a), ramjet::next(b, from.b),
                                   ramjet::next(b, to.b), target, order);
    };
    if constexpr (is_known_order<Compare>) {
      return by(less);
    } else {
      return by(replayable<Compare>{less, answers.data() + (from.a + from.b) / 32 + piece, again});
    }
  };

  parts.for_each([&](index_t piece, merge_partition<index_t> from, merge_partition<index_t> to) {
    starts.data()[piece] = combine(piece, from, to, discard_iterator<>(), false) - discard_iterator<>();
  });
  index_t total = 0;
  for (index_t piece = 0; piece < parts.count(); ++piece) total += std::exchange(starts.data()[piece], total);
  parts.for_each([&](index_t piece, merge_partition<index_t> from, merge_partition<index_t> to) {
    combine(piece, from, to, ramjet::next(out, starts.data()[piece]), true);
  });
  return ramjet::next(out, total);
}

}  // namespace ramjet::detail::threads
