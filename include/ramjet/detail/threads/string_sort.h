// The string sort on threads. All of them share a round of a large group, and each takes some of the runs that it
// leaves.
#pragma once

#include <ramjet/detail/serial/string_sort.h>
#include <ramjet/detail/threads/radix_sort.h>

namespace ramjet::detail::threads {

/// The counterpart of `serial::alone`, with its scratch memory.
template <class D>
class string_team {
  using coded_row = serial::coded_row;
  const policy<D>& exec_;
  scratch<coded_row, D> memory_;

 public:
  coded_row *const rows, *const spare;

  string_team(const policy<D>& exec, index_t n)
      : exec_(exec), memory_(exec, 2 * n), rows(memory_.data()), spare(rows + n), n_(n), codes_(exec, rows, spare, n) {}

  template <class F>
  void for_each_row(F f) const {
    threads::for_each_piece(exec_, cut(n_), [&](index_t /*piece*/, index_t begin, index_t end) {
      for (index_t i = begin; i < end; ++i) f(i);
    });
  }
  void sort_codes() const { codes_.sort({0, n_, false}); }
  template <class Strings>
  void sort_strings(const serial::string_sorter<Strings>& sorter) const {
    sort(sorter, {0, n_});
  }

 private:
  static constexpr index_t most_tasks = 128, fewest_task_rows = 1024;

  static pieces cut(index_t n) {
    return {n, detail::min(tasks_per_thread * team_of<D>::count(), most_tasks), fewest_task_rows};
  }

  template <class Sorter>
  void sort(const Sorter& sorter, serial::string_group group) const {
    const pieces tasks = cut(group.end - group.begin);
    if (tasks.count <= 1 || group.rounds >= Sorter::most_rounds) return sorter.sort(group);
    const string_view pivot = sorter.pivot_of(group);
    threads::for_each_piece(exec_, tasks, [&](index_t /*task*/, index_t begin, index_t end) {
      sorter.encode(group.begin + begin, group.begin + end, group.depth, pivot);
    });
    codes_.sort({group.begin, group.end, false});

    // Sorting a run changes its codes, so the tasks' bounds are moved to the starts of runs first. A run that is too
    // long for one thread is the first of some task, which leaves it out.
    serial::string_group left_out[most_tasks + 1];
    const index_t longest = detail::max(n_ / (2 * team_of<D>::count()), 2 * tasks.end(0));
    left_out[tasks.count] = {group.end, group.end};
    for (index_t task = tasks.count - 1; task >= 0; --task) {
      const index_t row = group.begin + tasks.begin(task);
      const index_t start =
          detail::bisect(group.begin, row, [&](index_t i) { return get<0>(rows[i]) != get<0>(rows[row]); });
      left_out[task] = sorter.run_at(start, left_out[task + 1].begin, group);
      if (left_out[task].end - start <= longest) left_out[task].end = start;
    }
    threads::for_each_task<D>(tasks.n, tasks.count, [&](index_t task) {
      sorter.sort_runs(left_out[task].end, left_out[task + 1].begin, group);
    });
    for (index_t task = 0; task < tasks.count; ++task) {
      if (left_out[task].end > left_out[task].begin) sort(sorter, left_out[task]);
    }
  }

  index_t n_;
  radix_sorter<serial::code_order, D, coded_row*, coded_row> codes_;
};

template <class D, class Keys, class Indices, class Compare>
void argsort_strings(const policy<D>& exec, Keys keys, index_t n, Indices indices, Compare /*less*/) {
  serial::write_string_order<Compare>(string_team<D>(exec, n), keys, indices);
}

}  // namespace ramjet::detail::threads
