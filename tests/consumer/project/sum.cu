#include <ramjet/device_vector.h>
#include <ramjet/reduce.h>

static_assert(RAMJET_DEVICE_SYSTEM == RAMJET_DEVICE_SYSTEM_CUDA);

__device__ int add(int a, int b);  // in another file, so the device code must be linked
int total(const ramjet::device_vector<int>& items);

int main() {
  const ramjet::device_vector<int> threes(100, 3);
  const auto op = [] __device__(int a, int b) { return add(a, b); };  // needs the target's --extended-lambda
  return ramjet::reduce(threes.begin(), threes.end(), 0, op) == 300 && total(threes) == 300 ? 0 : 1;
}
