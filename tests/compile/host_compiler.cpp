// With CUDA as the device system, a host compiler builds what needs no kernel and refuses the rest.
#pragma GCC diagnostic error "-Wdeprecated-declarations"

#include <ramjet/device_vector.h>
#include <ramjet/host_vector.h>
#include <ramjet/reduce.h>

#include <numeric>
#include <ranges>

// CASE 1 explains: launches a CUDA kernel. Compile the file with nvcc
// CASE 2 compiles
// CASE 3 fails: reduce.* is ambiguous
// CASE 4 fails: hides device memory, which the host will read item by item
// CASE 5 fails: hides device memory, which the host will read item by item
int use(const ramjet::host_vector<int>& h) {
  const ramjet::device_vector<int> d = h;
#if CASE == 1
  return ramjet::reduce(d.begin(), d.end());
#elif CASE == 3
  using namespace ramjet;
  using namespace std;
  return reduce(d.begin(), d.end());
#elif CASE == 4
  return ramjet::reduce(std::make_move_iterator(d.begin()), std::make_move_iterator(d.end()), 0);
#elif CASE == 5  // its iterator has no base()
  std::vector<ramjet::device_vector<int>> parts{d, d};
  auto joined = parts | std::views::join;
  return ramjet::reduce(joined.begin(), joined.end(), 0);
#else
  return d.front() + ramjet::reduce(h.begin(), h.end());
#endif
}
