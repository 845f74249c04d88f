// Work on pieces of a range that do not depend on each other.
#pragma once

#include <ramjet/detail/threads/team.h>
#include <ramjet/distance.h>

namespace ramjet::detail::threads {

/// Cuts `n` items into even pieces.
class pieces {
 public:
  index_t n, count;

  /// At most `most` pieces, of no fewer than `grain` items each.
  pieces(index_t items, index_t most, index_t grain)
      : n(items),
        count(detail::clamp<index_t>(items / grain, items > 0, most)),
        least_(count > 0 ? n / count : 0),
        longer_(n - least_ * count) {}

  index_t begin(index_t piece) const { return least_ * piece + detail::min(piece, longer_); }
  index_t end(index_t piece) const { return begin(piece + 1); }

 private:
  index_t least_, longer_;  // the first `longer_` pieces have one item more than `least_`
};

/// Several tasks for each thread let the others take over from one that is slow.
inline constexpr index_t tasks_per_thread = 8;

/// Calls `f(i)` for each `i` below `count`, in a job on so many `items`. Where there are many, a task has several.
template <class D, class F>
void for_each_task(index_t items, index_t count, F f) {
  const pieces tasks(count, tasks_per_thread * threads::workers_for<D>(count), 1);
  threads::share<D>({items, tasks.count, claim_order::any}, [&](index_t /*worker*/, task_source& source) {
    for (index_t task = source.claim(); task != no_task; task = source.claim()) {
      for (index_t i = tasks.begin(task); i < tasks.end(task); ++i) f(i);
    }
  });
}

/// Calls `f(piece, begin, end)` for each piece.
template <class D, class F>
void for_each_piece(const policy<D>& /*exec*/, const pieces& cut, F f) {
  threads::for_each_task<D>(cut.n, cut.count, [&](index_t piece) { f(piece, cut.begin(piece), cut.end(piece)); });
}

}  // namespace ramjet::detail::threads
