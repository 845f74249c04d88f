#pragma once

#include <ramjet/core/systems.h>

#include <exception>
#include <thread>

#ifdef _OPENMP
#include <omp.h>
#endif

namespace ramjet::detail::parallel {

template <class Tag>
struct threads;

template <>
struct threads<omp::tag> {
#ifdef _OPENMP
  static int count() { return omp_get_max_threads(); }

  template <class F>
  static void run(index_t tasks, const F& f) {
    std::exception_ptr failure;  // an exception may not leave a parallel region
#pragma omp parallel for schedule(static)
    for (index_t task = 0; task < tasks; ++task) {
      try {
        f(task);
      } catch (...) {
#pragma omp critical(ramjet_failure)
        if (!failure) failure = std::current_exception();
      }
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

}  // namespace ramjet::detail::parallel
