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

  void sort(serial::bucket whole) const { sort(whole, whole.size() / (2 * threads_)); }

 private:
  using steps = serial::radix_sorter<Order, Rows, T>;
  struct tally {
    serial::bucket_counts counts;
    typename steps::extent seen;
    bool sorted;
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
    const auto move_home = [&] {
      if (whole.in_spare) for_each_piece([&](tally& /*own*/, serial::bucket part) { steps_.move_home(part); });
    };

    for_each_piece([&](tally& own, serial::bucket part) {
      part.begin -= part.begin > whole.begin;  // from the row before, to see across the seam
      own.seen = steps_.measure(part);
      own.sorted = steps_.sorted_rows(part) == part.size();
    });
    if (std::all_of(tallies, tallies + cut.count, [](const tally& own) { return own.sorted; })) return move_home();
    auto seen = tallies[0].seen;
    for (index_t piece = 1; piece < cut.count; ++piece) seen.join(tallies[piece].seen);
    const auto plan = steps_.planner(whole, seen).split();
    const auto by = plan.digit;

    for_each_piece([&](tally& own, serial::bucket part) { steps_.count(part, by, own.counts.data()); });
    serial::bucket_counts ends;
    index_t start = whole.begin;
    for (std::size_t value = 0; value < by.values; ++value) {
      for (index_t piece = 0; piece < cut.count; ++piece) start += std::exchange(tallies[piece].counts[value], start);
      ends[value] = start;
    }
    if constexpr (steps::countable) {
      if (plan.finishes)
        return for_each_piece([&](tally& /*own*/, serial::bucket part) { steps_.write_runs(part, by, ends.data()); });
    }
    // Where a piece has only a few lines of each bucket, the line ahead is often another thread's.
    const int ahead = cut.end(0) * index_t{sizeof(T)} >= 512 * index_t{by.values} ? 64 : 0;
    for_each_piece([&](tally& own, serial::bucket part) { steps_.scatter(part, by, own.counts.data(), ahead); });
    whole.in_spare = !whole.in_spare;
    if (plan.finishes) return move_home();

    const auto bucket_of = [&](std::size_t value) {
      return serial::bucket{value == 0 ? whole.begin : ends[value - 1], ends[value], whole.in_spare};
    };
    // Shared splits come one after another, and the forks of each take as long as a task of two pieces. So several long
    // buckets may be done sooner side by side.
    const auto cost_of_forks = [&] {
      index_t shared = 0;
      for (std::size_t value = 0; value < by.values; ++value) shared += bucket_of(value).size() > longest_task;
      return shared * 2 * radix_piece_rows;
    };
    while (cost_of_forks() > longest_task) longest_task += longest_task / 2 + radix_piece_rows;

    // A task has the buckets that end in its stretch of the rows, so that tasks are about equally long.
    const pieces tasks(whole.size(), tasks_per_thread * threads_, 1);
    threads::for_each_piece(exec_, tasks, [&](index_t /*task*/, index_t begin, index_t end) {
      const auto first = std::upper_bound(ends.begin(), ends.begin() + by.values, whole.begin + begin);
      for (auto value = static_cast<std::size_t>(first - ends.begin());
           value < by.values && ends[value] <= whole.begin + end; ++value) {
        if (bucket_of(value).size() <= longest_task) steps_.sort(bucket_of(value));
      }
    });
    for (std::size_t value = 0; value < by.values; ++value) {
      if (bucket_of(value).size() > longest_task) sort(bucket_of(value), longest_task);
    }
  }

  const policy<D>& exec_;
  steps steps_;
  index_t threads_;
  scratch<tally, D> tallies_;
};

}  // namespace ramjet::detail::threads
