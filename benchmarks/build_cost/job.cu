// The file whose build is timed: with -DLIB=thrust or -DLIB=ramjet, and -DSORT or -DHEAVY for the longer forms.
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

namespace lib = LIB;

struct scramble {
  __host__ __device__ int operator()(int x) const { return x * 31 % 1000; }
};

// Some hundreds of instructions, all inline: a sort pays for each place in which it compares.
struct heavy_less {
  __host__ __device__ static double weight(int x) { return sin(x * 0.1) / (1 + exp(x * 1e-6)); }
  __host__ __device__ bool operator()(int a, int b) const { return weight(a) < weight(b); }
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
  return lib::reduce(v.begin(), v.end());
}
