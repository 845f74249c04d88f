// A checked build stops a call whose block has another shape than its policy says, and prints why.
#define RAMJET_CHECKED
#include <ramjet/collective.h>

__global__ void fills() {
  __shared__ int items[100];
  ramjet::fill(ramjet::block<64>, items, items + 100, 1);
}

int main() {
  fills<<<1, dim3(32, 2)>>>();
  if (cudaDeviceSynchronize() == cudaSuccess) std::puts("the kernel went on");
}
