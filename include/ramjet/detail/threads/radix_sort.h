// The radix sort on threads. All of them split the rows, and again any bucket that is a large part of the whole. Every
// other bucket is one thread's task.
#pragma once

#include <ramjet/detail/serial/radix_sort.h>
#include <ramjet/detail/threads/pieces.h>

namespace ramjet::detail::threads {

/// In a split, a piece has up to 1,024 counters to fill and add up.
inline constexpr index_t radix_piece_rows = 8192;

/// Takes its scratch memory at once, and can then sort any parts of `n` rows, one at a time.
template <class Order, class D, class Rows, class T>
class radix_sorter {
 public:
  radix_sorter(const policy<D>& exec, Rows rows, T* spare, index_t n)
      : exec_(exec),
        steps_{rows, spare},
        threads_(team_of<D>::count()),
        tallies_(exec, pieces(n, threads_, radix_piece_rows).count) {}

  void sort(serial::bucket whole) const {
    sort(whole, detail::max(whole.size() / (2 * threads_), 2 * radix_piece_rows));
  }

 private:
  using steps = serial::radix_sorter<Order, Rows, T>;
  struct tally {
    serial::bucket_counts counts;
    typename steps::extent seen;
  };

  void sort(serial::bucket whole, index_t longest_task) const {
    const pieces cut(whole.size(), threads_, radix_piece_rows);
    if (cut.count <= 1) return steps_.sort(whole);
    tally* const tallies = tallies_.data();
    const auto for_each_piece = [&](auto f) {
      threads::for_each_piece(exec_, cut, [&](index_t piece, index_t begin, index_t end) {
        f(tallies[piece], serial::bucket{whole.begin + begin, whole.begin + end, whole.in_spare});
      });
    };

    for_each_piece([&](tally& own, serial::bucket part) {
      part.begin -= part.begin > whole.begin;  // from the row before, to see the order across the seam
      own.seen = steps_.measure(part);
    });
    auto seen = tallies[0].seen;
    for (index_t piece = 1; piece < cut.count; ++piece) seen.append(tallies[piece].seen);

    serial::bucket_counts ends;
    const auto split = [&](typename steps::digit by) {
      for_each_piece([&](tally& own, serial::bucket part) { steps_.count(part, by, own.counts); });
      index_t start = whole.begin;
      for (std::size_t value = 0; value < by.values(); ++value) {
        for (index_t piece = 0; piece < cut.count; ++piece) start += std::exchange(tallies[piece].counts[value], start);
        ends[value] = start;
      }
      for_each_piece(
          [&](tally& own, serial::bucket part) { steps_.template scatter<true>(part, by, own.counts.data()); });
    };
    if (seen.sorted || steps_.sort_if_skewed(whole, seen, split)) {
      if (whole.in_spare) for_each_piece([&](tally& /*own*/, serial::bucket part) { steps_.move_home(part); });
      return;
    }
    const auto by = steps::top_digit(seen, whole.size());
    split(by);

    const auto bucket_of = [&](std::size_t value) {
      return serial::bucket{value == 0 ? whole.begin : ends[value - 1], ends[value], !whole.in_spare};
    };
    // A task has the buckets that end in its stretch of the rows, so that tasks are about equally long.
    const pieces tasks(whole.size(), tasks_per_thread * threads_, 1);
    threads::for_each_piece(exec_, tasks, [&](index_t /*task*/, index_t begin, index_t end) {
      const auto first = std::upper_bound(ends.begin(), ends.begin() + by.values(), whole.begin + begin);
      for (auto value = static_cast<std::size_t>(first - ends.begin());
           value < by.values() && ends[value] <= whole.begin + end; ++value) {
        if (bucket_of(value).size() <= longest_task) steps_.sort(bucket_of(value));
      }
    });
    for (std::size_t value = 0; value < by.values(); ++value) {
      if (bucket_of(value).size() > longest_task) sort(bucket_of(value), longest_task);
    }
  }

  const policy<D>& exec_;
  steps steps_;
  index_t threads_;
  scratch<tally, D> tallies_;
};

}  // namespace ramjet::detail::threads
