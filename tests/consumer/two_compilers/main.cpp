#include <ramjet/host_vector.h>

int total(const ramjet::host_vector<int>& items);  // compiled by nvcc

int main() { return total(ramjet::host_vector<int>(100, 3)) == 300 ? 0 : 1; }
