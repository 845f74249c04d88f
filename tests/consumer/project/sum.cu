#include <ramjet/device_vector.h>
#include <ramjet/reduce.h>

static_assert(RAMJET_DEVICE_SYSTEM == RAMJET_DEVICE_SYSTEM_CUDA);

int main() {
  const ramjet::device_vector<int> threes(100, 3);
  const auto add = [] __host__ __device__(int a, int b) { return a + b; };  // needs the target's --extended-lambda
  return ramjet::reduce(threes.begin(), threes.end(), 0, add) == 300 ? 0 : 1;
}
