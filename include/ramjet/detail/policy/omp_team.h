#pragma once

#include <ramjet/detail/base/error.h>
#include <ramjet/detail/base/systems.h>

#include <atomic>
#include <exception>

#ifdef _OPENMP
#include <omp.h>
#endif

namespace ramjet::detail::threads {

template <class Tag>
struct team;

template <>
struct team<omp::tag> {
#ifdef _OPENMP
  /// A region that is nested too deeply gets no threads.
  static int count() { return omp_get_active_level() < omp_get_max_active_levels() ? omp_get_max_threads() : 1; }

  /// The region has all threads however few the workers, since libgomp ends the threads that a smaller team leaves out.
  template <class F>
  static void run(index_t workers, const F& f) {
    std::exception_ptr failure;  // an exception may not leave a parallel region
    std::atomic<bool> failed = false;
    const auto note_failure = [&] {
      if (!failed.exchange(true)) failure = std::current_exception();
    };
#pragma omp parallel
    for (index_t worker = omp_get_thread_num(); worker < workers; worker += omp_get_num_threads()) {
      detail::attempt([&] { f(worker); }, note_failure);
    }
    if (failure) std::rethrow_exception(failure);
  }
#else
  static int count() { return 1; }

  template <class F>
  static void run(index_t /*workers*/, const F& /*f*/) {
    static_assert(always_false<F>, "ramjet: the OpenMP system needs -fopenmp (with nvcc, -Xcompiler -fopenmp)");
  }
#endif
};

}  // namespace ramjet::detail::threads
