// Thrust's types without interop/thrust.h.
#pragma GCC diagnostic error "-Wdeprecated-declarations"
#define THRUST_DEVICE_SYSTEM THRUST_DEVICE_SYSTEM_CPP

#include <ramjet/reduce.h>
#include <thrust/detail/seq.h>
#include <thrust/iterator/counting_iterator.h>

int use([[maybe_unused]] int* first) {
#if CASE == 1  // CASE 1 fails once: to pass a Thrust policy, include <ramjet/interop/thrust.h>
  return ramjet::reduce(thrust::seq, first, first + 1);
#elif CASE == 2  // CASE 2 fails once: to pass Thrust's iterators, include <ramjet/interop/thrust.h>
  return ramjet::reduce(thrust::counting_iterator<int>(0), thrust::counting_iterator<int>(1));
#else
  return 0;
#endif
}
