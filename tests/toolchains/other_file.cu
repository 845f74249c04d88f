// Linked to every_kernel.cu with -rdc=true.
#include <ramjet/device_vector.h>
#include <ramjet/reduce.h>

/// `x % 10`, the long way round: it needs more registers than a kernel that caps its own would have.
__host__ __device__ int last_digit(int x) {
#ifdef __CUDA_ARCH__
  constexpr int copies = 150;
  const volatile int source = x;
  int held[copies];
#pragma unroll
  for (int i = 0; i < copies; ++i) held[i] = source;
  volatile int sink = 0;
#pragma unroll
  for (int i = copies - 1; i >= 0; --i) sink = held[i];
  x = sink;
#endif
  return x % 10;
}

/// Uses kernels that the other file has too.
int total(const ramjet::device_vector<int>& items) { return ramjet::reduce(items.begin(), items.end()); }
