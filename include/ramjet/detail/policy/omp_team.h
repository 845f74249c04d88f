#pragma once

#include <ramjet/detail/base/error.h>
#include <ramjet/detail/base/systems.h>

#include <atomic>
#include <exception>
#include <thread>

#ifdef _OPENMP
#include <omp.h>
#endif

namespace ramjet::detail::threads {

template <class Tag>
struct team;

template <>
struct team<omp::tag> {
#ifdef _OPENMP
  static int count() { return omp_get_max_threads(); }

  /// Every thread gets a task; the rest go to whichever is free, so that one slow core does not hold up the call.
  template <class F>
  static void run(index_t tasks, const F& f) {
    std::exception_ptr failure;  // an exception may not leave a parallel region
    std::atomic<bool> failed = false;
    const auto note_failure = [&] {
      if (!failed.exchange(true)) failure = std::current_exception();
    };
    std::atomic<index_t> taken = 0;
#pragma omp parallel
    for (index_t task = omp_get_thread_num(); task < tasks; task = omp_get_num_threads() + taken++) {
      detail::attempt([&] { f(task); }, note_failure);
    }
    if (failure) std::rethrow_exception(failure);
  }
#else
  static int count() { return 1; }

  template <class F>
  static void run(index_t /*tasks*/, const F& /*f*/) {
    static_assert(always_false<F>, "ramjet: the OpenMP system needs -fopenmp (with nvcc, -Xcompiler -fopenmp)");
  }
#endif

  static void relax() { std::this_thread::yield(); }
};

}  // namespace ramjet::detail::threads
