// The part of race.cuh that is for CPU cores, under OpenMP.
#pragma once

#ifndef __host__
#define __host__
#endif
#ifndef __device__
#define __device__
#endif

inline auto policy() { return lib::device; }

namespace machine {

inline u64 salt = 0;  // changes every generated input

inline void set_salt(u64 value) { salt = value; }
inline u64 salted(u64 x) { return x + salt; }

template <class T, class F>
void generate(T* out, i64 n, F make) {
#pragma omp parallel for
  for (i64 i = 0; i < n; ++i) out[i] = static_cast<T>(make(i));
}

template <class F>
u64 sum(i64 n, F term) {
  u64 total = 0;
#pragma omp parallel for reduction(+ : total)
  for (i64 i = 0; i < n; ++i) total += term(i);
  return total;
}

inline void* allocate(std::size_t bytes) { return ::operator new(bytes); }
inline void release(void* block) { ::operator delete(block); }
inline void set_bytes(void* block, u8 value, std::size_t bytes) {
  generate(static_cast<u8*>(block), i64(bytes), [value](i64) { return value; });
}
inline void read(void* to, const void* from, std::size_t bytes) { std::memcpy(to, from, bytes); }
inline void wait() {}

// The microseconds of each timed run. Some cases take seconds, so the runs stop once they add up to 0.6 s.
template <class Reset, class Run>
std::vector<double> time_runs(i64 n, Reset& reset, Run& run) {
  const std::size_t most_runs = n > (1 << 24) ? 6 : 42;
  std::vector<double> times;
  for (double spent = 0; times.size() < most_runs && spent < 600'000; spent += times.back()) {
    reset();
    const auto start = std::chrono::steady_clock::now();
    run();
    times.push_back(std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count());
  }
  if (times.size() > 1) times.erase(times.begin());  // the first was a warm-up
  return times;
}

// A second run on other inputs would double the length of a large race.
inline bool checks_twice(i64 n) { return n <= (1 << 24); }

}  // namespace machine
