#pragma once

#include <ramjet/detail/base/systems.h>

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <thread>

namespace ramjet::detail::threads {

template <class Tag>
struct team;

template <>
struct team<tbb::tag> {
  static int count() { return ::tbb::this_task_arena::max_concurrency(); }

  /// Isolated: a task that waits inside a nested call must not pick up a later task, which might wait for it.
  /// And an exception in an enclosing loop must not cancel this one, whose caller would take its work for done.
  template <class F>
  static void run(index_t tasks, const F& f) {
    ::tbb::task_group_context own(::tbb::task_group_context::isolated);
    ::tbb::parallel_for(
        index_t{0}, tasks, [&](index_t task) { ::tbb::this_task_arena::isolate([&] { f(task); }); },
        ::tbb::simple_partitioner{}, own);
  }

  static void relax() { std::this_thread::yield(); }
};

}  // namespace ramjet::detail::threads
