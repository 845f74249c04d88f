#include <ramjet/device_vector.h>
#include <ramjet/iterator/counting_iterator.h>
#include <ramjet/iterator/transform_iterator.h>
#include <ramjet/iterator/zip_iterator.h>
#include <ramjet/sort.h>

struct host_less {
  bool operator()(int a, int b) const { return a < b; }
};

void use(ramjet::device_vector<int>& keys, ramjet::device_vector<int>& values) {
#if CASE == 1  // CASE 1 explains: these keys are read-only
  const auto negated = ramjet::make_transform_iterator(keys.begin(), ramjet::negate<int>{});
  ramjet::sort_by_key(negated, negated + 4, values.begin());
#elif CASE == 2  // CASE 2 explains: these values are read-only
  ramjet::sort_by_key(keys.begin(), keys.end(),
                      ramjet::make_zip_iterator(values.begin(), ramjet::make_counting_iterator(0)));
#elif CASE == 3  // CASE 3 fails: error.*host_less
  ramjet::sort_by_key(keys.begin(), keys.end(), values.begin(), host_less{});
#elif CASE == 4  // CASE 4 fails: needs one comparison for each column
  const auto rows = ramjet::make_zip_iterator(keys.begin(), values.begin());
  ramjet::sort(rows, rows + 4, ramjet::lexicographic(ramjet::less<>{}));
#endif
}
