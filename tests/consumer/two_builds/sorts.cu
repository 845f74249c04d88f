// Built twice, with SORTS naming the function.
#include <ramjet/device_vector.h>
#include <ramjet/host_vector.h>
#include <ramjet/sort.h>

bool SORTS(int n) {
  ramjet::host_vector<int> items(n);
  for (int i = 0; i < n; ++i) items[i] = n - 1 - i;

  ramjet::device_vector<int> keys = items;
  ramjet::sort(keys.begin(), keys.end());
  items = keys;

  for (int i = 0; i < n; ++i) {
    if (items[i] != i) return false;
  }
  return true;
}
