// The part of race.cuh that is for CPU cores: under OpenMP, or with -DRACE_TBB under oneTBB.
// benchmarks/run sets RACE_THREADS, RACE_MILLISECONDS and RACE_SHARED_CORES in the environment.
#pragma once

#include <numeric>

#ifdef RACE_TBB
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#else
#include <omp.h>
#endif

#ifndef __host__
#define __host__
#endif
#ifndef __device__
#define __device__
#endif

inline auto policy() { return lib::device; }

namespace machine {

inline int setting(const char* name, int otherwise) {
  const char* text = std::getenv(name);
  return text ? std::atoi(text) : otherwise;
}

inline const bool shared_cores = setting("RACE_SHARED_CORES", 0) != 0;
inline const double micros_per_case = 1e3 * setting("RACE_MILLISECONDS", 600);

// The harness uses the contestant's threads, since the idle threads of a second runtime would spin on its cores.
#ifdef RACE_TBB
inline const int threads = setting("RACE_THREADS", tbb::info::default_concurrency());

template <class F>
void with_threads(F f) {
  static const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, std::size_t(threads));
  static tbb::task_arena arena(threads);
  arena.execute(f);
}

template <class F>
void on_each_thread(F f) {
  with_threads([&] { tbb::parallel_for(0, threads, f); });
}
#else
inline const int threads = setting("RACE_THREADS", omp_get_max_threads());

template <class F>
void with_threads(F f) {
  omp_set_num_threads(threads);
  f();
}

template <class F>
void on_each_thread(F f) {
#pragma omp parallel for num_threads(threads)
  for (int thread = 0; thread < threads; ++thread) f(thread);
}
#endif

// Calls f(part, begin, end) for up to `threads` parts. On shared cores, a short loop is quicker without threads.
template <class F>
void for_each_part(i64 n, F f) {
  if (shared_cores && n <= (1 << 22)) return f(0, 0, n);
  on_each_thread([&](int part) { f(part, n * part / threads, n * (part + 1) / threads); });
}

inline u64 salt = 0;  // changes every generated input

inline void set_salt(u64 value) { salt = value; }
inline u64 salted(u64 x) { return x + salt; }

template <class T, class F>
void generate(T* out, i64 n, F make) {
  for_each_part(n, [=](int, i64 begin, i64 end) {
    std::generate(out + begin, out + end, [make, i = begin]() mutable { return static_cast<T>(make(i++)); });
  });
}

template <class F>
u64 sum(i64 n, F term) {
  std::vector<u64> totals(static_cast<std::size_t>(threads));
  for_each_part(n, [&](int part, i64 begin, i64 end) {
    u64 total = 0;
    for (i64 i = begin; i < end; ++i) total += term(i);
    totals[std::size_t(part)] = total;
  });
  return std::accumulate(totals.begin(), totals.end(), u64{0});
}

inline void* allocate(std::size_t bytes) { return ::operator new(bytes); }
inline void release(void* block) { ::operator delete(block); }
inline void set_bytes(void* block, u8 value, std::size_t bytes) {
  generate(static_cast<u8*>(block), i64(bytes), [value](i64) { return value; });
}
inline void read(void* to, const void* from, std::size_t bytes) { std::memcpy(to, from, bytes); }
inline void wait() {}

inline double micros_since(std::chrono::steady_clock::time_point start) {
  return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count();
}

// Samples of a run's microseconds, until the case's time is up. On shared cores a few runs lose a time slice and the
// rest lose nothing, which a median of single runs would hide, so there a sample is the mean of a batch of runs.
template <class Reset, class Run>
std::vector<double> time_runs(i64 n, Reset& reset, Run& run) {
  const std::size_t most_samples = shared_cores ? 4 : n > (1 << 24) ? 6 : 42;
  const double batch = shared_cores ? micros_per_case / double(most_samples) : 0;
  std::vector<double> samples;
  with_threads([&] {
    const auto case_start = std::chrono::steady_clock::now();
    do {
      const auto batch_start = std::chrono::steady_clock::now();
      double spent = 0, runs = 0;
      do {
        reset();
        const auto start = std::chrono::steady_clock::now();
        run();
        spent += micros_since(start);
        ++runs;
      } while (micros_since(batch_start) < batch);
      samples.push_back(spent / runs);
    } while (samples.size() < most_samples && micros_since(case_start) < micros_per_case);
  });
  if (samples.size() > 1) samples.erase(samples.begin());  // the first was a warm-up
  return samples;
}

// A second run on other inputs would double the length of a slow race.
inline bool checks_twice(i64 n) { return n < (1 << 24) && !shared_cores; }

}  // namespace machine
