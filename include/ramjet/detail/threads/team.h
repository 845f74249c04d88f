// Runs a job's tasks: on a team of OpenMP or oneTBB threads, or on the calling thread where that is quicker.
#pragma once

#include <ramjet/detail/base/error.h>
#include <ramjet/detail/base/systems.h>
#include <ramjet/detail/threads/tasks.h>

namespace ramjet::detail::threads {

/// Specialised for each system, with:
///   count()          how many threads a call from here can have
///   run(workers, f)  calls f(0) to f(workers - 1), perhaps at once, and rethrows an exception of theirs
template <class Tag>
struct team {
  static_assert(always_false<Tag>,
                "ramjet: include <ramjet/system/omp/execution_policy.h> or <ramjet/system/tbb/execution_policy.h>");
};

template <class D>
using team_of = team<typename D::tag_type>;

template <class D>
index_t workers_for(index_t tasks) {
  return tasks > 1 ? detail::min<index_t>(team_of<D>::count(), tasks) : 1;
}

struct job {
  index_t items, tasks;
  claim_order order;
  double team_effort = 1;  ///< the work that a team does, as a multiple of what one thread does alone; under 2
};

/// A reference to `work(worker, source)`. Its type is erased, so that the user's code is compiled once.
class work_ref {
 public:
  template <class Work>
  explicit work_ref(Work* work)
      : work_(work), call_([](void* erased, index_t worker, task_source& source) {
          (*static_cast<Work*>(erased))(worker, source);
        }) {}

  void operator()(index_t worker, task_source& source) const { call_(work_, worker, source); }

 private:
  void* work_;
  void (*call_)(void*, index_t, task_source&);
};

/// Each calling thread has a team of its own, and so its own record.
template <class Team>
fork_cost& fork_cost_of() {
  static thread_local fork_cost cost;
  return cost;
}

/// Runs the tasks from `first` on with a team.
template <class Team>
fork_times fork_and_join(const job& todo, index_t workers, index_t first, work_ref work) {
  task_pool pool(first, todo.tasks, workers, todo.order);
  std::atomic<nanos> total = 0, longest = 0;
  const nanos start = threads::now();
  Team::run(workers, [&](index_t worker) {
    task_source source(pool, worker);
    detail::attempt([&] { work(worker, source); },
                    [&] {
                      pool.abandon();
                      detail::rethrow();
                    });
    const nanos worked = source.stop_clock();
    total += worked;
    for (nanos known = longest; known < worked && !longest.compare_exchange_weak(known, worked);) {
    }
  });
  return {threads::now() - start, total, longest};
}

/// How long one thread would have taken for what took a team `total`. That includes the moves of cache lines to each
/// worker and between ordered tasks, so it gives only bounds. Within them the `expected` time shrinks with each fork,
/// so that a short job is soon begun alone again, and timed there.
inline double time_alone(const job& todo, index_t workers, nanos total, double expected) {
  constexpr nanos per_handover = 4'000;
  constexpr double decay = 0.9;
  const index_t handovers = workers + (todo.order == claim_order::rising ? todo.tasks : 0);
  const nanos least = detail::max<nanos>(0, total - per_handover * handovers);
  return detail::clamp(decay * expected, static_cast<double>(least) / todo.team_effort,
                       static_cast<double>(total) / todo.team_effort);
}

/// Forks at once if work of the `expected` length pays for that. Otherwise the calling thread starts alone, and forks
/// only if the work proves longer. Returns how long the work would have taken one thread.
template <class Team>
double run_job(const job& todo, index_t workers, double expected, work_ref work) {
  fork_cost& cost = threads::fork_cost_of<Team>();
  const double share_saved = 1 - todo.team_effort / static_cast<double>(workers);
  const double pays_from = static_cast<double>(cost.price(workers)) / share_saved;
  double alone = 0;
  index_t done = 0;
  if (expected < pays_from) {
    task_source source(todo.tasks, static_cast<nanos>(pays_from));
    source.start_clock();
    work(0, source);
    const nanos worked = source.stop_clock();
    cost.note_time_in_call(worked);
    alone = static_cast<double>(worked);
    done = source.left_off_at();
    if (done == no_task) return alone;
    expected = alone / static_cast<double>(done) * static_cast<double>(todo.tasks - done);
  }
  fork_times times = threads::fork_and_join<Team>(todo, workers, done, work);
  times.work = static_cast<nanos>(threads::time_alone(todo, workers, times.work, expected));
  cost.note_fork(times);
  return alone + static_cast<double>(times.work);
}

/// Calls `work(worker, source)`, which runs the tasks that it claims from `source`, for up to `workers_for(tasks)`
/// workers. Worker 0 may be called twice: alone, and then in a team. Timing decides who runs a task, never what it is.
template <class D, class Work>
void share(const job& todo, Work work) {
  const index_t workers = threads::workers_for<D>(todo.tasks);
  if (workers == 1) {
    task_source all(todo.tasks);
    return work_ref{&work}(0, all);
  }
  // `Work` names the algorithm, iterators and functors, so its last job predicts the next. A first job is taken for a
  // nanosecond an item, unless it has so few items that each may be a long job.
  constexpr double unknown = -1, long_item = 1e6;
  static thread_local double nanos_per_item = unknown;
  const auto n = static_cast<double>(todo.items);
  const double expected = n * (nanos_per_item != unknown ? nanos_per_item : todo.items <= 512 ? long_item : 1);
  nanos_per_item = threads::run_job<team_of<D>>(todo, workers, expected, work_ref(&work)) / n;
}

}  // namespace ramjet::detail::threads
