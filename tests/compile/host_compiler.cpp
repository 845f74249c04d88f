// With CUDA as the device system, a host compiler builds what needs no kernel and refuses the rest.
#include <ramjet/device_vector.h>
#include <ramjet/host_vector.h>
#include <ramjet/reduce.h>

// CASE 1 explains: launches a CUDA kernel. Compile the file with nvcc
// CASE 2 compiles
int use(const ramjet::host_vector<int>& h) {
  const ramjet::device_vector<int> d = h;
#if CASE == 1
  return ramjet::reduce(d.begin(), d.end());
#else
  return d.front() + ramjet::reduce(h.begin(), h.end());
#endif
}
