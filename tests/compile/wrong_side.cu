// A functor that is called where it cannot run is an error, though nvcc would drop the call in silence.
#include <ramjet/count.h>
#include <ramjet/iterator/transform_iterator.h>
#include <ramjet/iterator/zip_iterator.h>
#include <ramjet/ranges/reduce.h>
#include <ramjet/ranges/views.h>
#include <ramjet/sort.h>
#include <ramjet/transform.h>

#include <vector>

struct twice {
  int operator()(int x) const { return 2 * x; }
};

struct thrice {
  __device__ int operator()(int x) const { return 3 * x; }
};

struct money {
  int cents;
  bool operator<(const money& other) const { return cents < other.cents; }
  money operator+(const money& other) const { return {cents + other.cents}; }
};

/// Its padding is undefined in a sum, but that does not make the operator the host's.
struct padded {
  char mark;
  long total;
  __device__ padded operator+(const padded& other) const { return {mark, total + other.total}; }
};

template <class F>
__global__ void calls_serially(int* p, F f) {
  ramjet::transform(ramjet::seq, p, p + *p, p, f);
}

// CASE 1 fails in ptxas: ramjet_add___device___to_twice
// CASE 2 fails in ptxas: ramjet_add___device___to_\w*less_money
// CASE 3 fails in ptxas: ramjet_add___device___to_twice
// CASE 8 fails in ptxas: ramjet_add___device___to_\w*plus_money
__global__ void in_kernel([[maybe_unused]] int* p, [[maybe_unused]] money* m, [[maybe_unused]] padded* fine) {
#if CASE == 1
  ramjet::transform(ramjet::seq, p, p + *p, p, twice{});
#elif CASE == 2
  ramjet::sort(ramjet::seq, m, m + *p);
#elif CASE == 3
  ramjet::transform_if(ramjet::seq, p, p + *p, p, twice{}, thrice{});
#elif CASE == 8
  *m = ramjet::reduce(ramjet::seq, m, m + *p);
#elif CASE == 7
  *fine = ramjet::reduce(ramjet::seq, fine, fine + *p);
#endif
}

// CASE 4 explains: the CPU would call this __device__ lambda. Add __host__
// CASE 5 fails once: the CPU would call this __device__ lambda
// CASE 6 fails once: the CPU would call this __device__ lambda
// CASE 7 compiles
// CASE 9 fails once: the CPU would call this __device__ lambda
// CASE 10 fails once: the CPU would call this __device__ lambda
long on_host(std::vector<int>& v, [[maybe_unused]] int* on_gpu) {
  [[maybe_unused]] const auto odd = [] __device__(int x) { return x % 2 != 0; };
  [[maybe_unused]] const auto square = [] __device__(int x) -> long { return long{x} * x; };
#if CASE == 4
  return ramjet::count_if(v.begin(), v.end(), odd);
#elif CASE == 5
  return ramjet::ranges::reduce(v | ramjet::views::filter(odd), 0L);
#elif CASE == 6
  return ramjet::get<0>(*ramjet::make_zip_iterator(ramjet::make_transform_iterator(v.data(), square), v.data()));
#elif CASE == 9
  return ramjet::count_if(v.begin(), v.end(), cuda::proclaim_return_type<bool>(odd));
#elif CASE == 10
  return ramjet::count_if(v.begin(), v.end(), cuda::proclaim_copyable_arguments(square));
#else
  calls_serially<<<1, 1>>>(on_gpu, square);
  calls_serially<<<1, 1>>>(on_gpu, thrice{});
  return *ramjet::transform(ramjet::seq, v.begin(), v.end(), v.begin(), twice{});
#endif
}
