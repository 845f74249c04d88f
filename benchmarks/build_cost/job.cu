// The file whose build is timed: with -DLIB=thrust or -DLIB=ramjet, and -DSORT, -DHEAVY or -DLARGE for the longer
// forms.
// clang-format off
#define QUOTE(x) #x
#define PATH(x) QUOTE(x)
#define HEADER(name) PATH(LIB/name)
// clang-format on

#include HEADER(device_vector.h)
#include HEADER(reduce.h)
#include HEADER(scan.h)
#include HEADER(transform.h)
#if defined(SORT) || defined(HEAVY)
#include HEADER(sort.h)
#endif
#ifdef LARGE
#include HEADER(generate.h)
#endif

namespace lib = LIB;

struct scramble {
  __host__ __device__ int operator()(int x) const { return x * 31 % 1000; }
};

// Some hundreds of instructions, all inline: a sort pays for each place in which it compares.
struct heavy_less {
  __host__ __device__ static double weight(int x) { return sin(x * 0.1) / (1 + exp(x * 1e-6)); }
  __host__ __device__ bool operator()(int a, int b) const { return weight(a) < weight(b); }
};

// Some thousands of instructions, all inline.
struct large_generator {
  const volatile int* seed;

  template <int Terms>
  __host__ __device__ __forceinline__ static double series(double x) {
    if constexpr (Terms == 0) {
      return x;
    } else {
      return series<Terms - 1>(sin(x * Terms) / (1 + exp(x)) + log1p(x * x));
    }
  }
  __host__ __device__ bool operator()() const { return series<24>(*seed) > 0.5; }
};

int job(int n) {
  lib::device_vector<int> v(n, 1);
  lib::inclusive_scan(v.begin(), v.end(), v.begin());
  lib::transform(v.begin(), v.end(), v.begin(), scramble{});
#ifdef SORT
  lib::sort(v.begin(), v.end());
#endif
#ifdef HEAVY
  lib::sort(v.begin(), v.end(), heavy_less{});
#endif
#ifdef LARGE
  lib::device_vector<bool> flags(n);
  lib::generate(flags.begin(), flags.end(), large_generator{v.data().get()});
#endif
  return lib::reduce(v.begin(), v.end());
}
