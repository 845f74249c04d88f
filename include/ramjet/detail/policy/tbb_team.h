#pragma once

#include <ramjet/detail/base/systems.h>

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

namespace ramjet::detail::threads {

template <class Tag>
struct team;

template <>
struct team<tbb::tag> {
  static int count() { return ::tbb::this_task_arena::max_concurrency(); }

  /// Each worker is isolated: while it waits in a nested call it must not steal another worker, which might wait for
  /// it. The loop has a context of its own, or an exception in an enclosing loop would cancel it unnoticed.
  template <class F>
  static void run(index_t workers, const F& f) {
    ::tbb::task_group_context own(::tbb::task_group_context::isolated);
    ::tbb::parallel_for(
        index_t{0}, workers, [&](index_t worker) { ::tbb::this_task_arena::isolate([&] { f(worker); }); },
        ::tbb::simple_partitioner{}, own);
  }
};

}  // namespace ramjet::detail::threads
