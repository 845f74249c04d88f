// Ramjet and Thrust mixed without interop/thrust.h.
#pragma GCC diagnostic error "-Wdeprecated-declarations"
#define THRUST_DEVICE_SYSTEM THRUST_DEVICE_SYSTEM_CPP

#include <ramjet/memory.h>
#include <ramjet/reduce.h>
#include <thrust/detail/seq.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/reduce.h>

int use([[maybe_unused]] int* first) {
#if CASE == 1  // CASE 1 fails once: to pass a Thrust policy, include <ramjet/interop/thrust.h>
  return ramjet::reduce(thrust::seq, first, first + 1);
#elif CASE == 2  // CASE 2 fails once: to pass Thrust's iterators, include <ramjet/interop/thrust.h>
  return ramjet::reduce(thrust::counting_iterator<int>(0), thrust::counting_iterator<int>(1));
#elif CASE == 3  // CASE 3 fails once: to give Thrust these iterators, include <ramjet/interop/thrust.h>
  const ramjet::pointer<int, ramjet::cuda::tag> on_gpu(first);
  return thrust::reduce(on_gpu, on_gpu + 1);
#else
  return 0;
#endif
}
