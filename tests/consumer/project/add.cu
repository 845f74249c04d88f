#include <ramjet/device_vector.h>
#include <ramjet/reduce.h>

__device__ int add(int a, int b) { return a + b; }

int total(const ramjet::device_vector<int>& items) { return ramjet::reduce(items.begin(), items.end()); }
