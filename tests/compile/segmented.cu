#include <ramjet/device_vector.h>
#include <ramjet/segmented.h>

struct host_visit {
  void operator()(long /*segment*/, long /*rank*/) const {}
};

void use([[maybe_unused]] ramjet::device_vector<float>& items, ramjet::device_vector<int>& offsets) {
#if CASE == 1  // CASE 1 fails: offsets must be integers
  ramjet::segmented_sort(offsets.begin(), items.begin(), items.end());
#elif CASE == 2  // CASE 2 fails: error.*host_visit
  ramjet::for_each_in_segments(offsets.begin(), offsets.end(), host_visit{});
#endif
}
