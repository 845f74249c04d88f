#include <ramjet/device_vector.h>
#include <ramjet/reduce.h>

static_assert(RAMJET_DEVICE_SYSTEM == RAMJET_DEVICE_SYSTEM_CPP);

int main() {
  const ramjet::device_vector<int> threes(100, 3);
  return ramjet::reduce(threes.begin(), threes.end()) == 300 ? 0 : 1;
}
