#include <ramjet/host_vector.h>
#include <ramjet/reduce.h>

int total(const ramjet::host_vector<int>& items) { return ramjet::reduce(items.begin(), items.end()); }
