// Mistakes that would otherwise compile to something wrong.
#include <ramjet/device_ptr.h>
#include <ramjet/iterator/discard_iterator.h>
#include <ramjet/iterator/transform_iterator.h>
#include <ramjet/reduce.h>
#include <ramjet/scan.h>
#include <ramjet/transform.h>

#if CASE >= 8
#include <ramjet/collective.h>
#endif

struct huge {
  char bytes[4096];
};

struct owner {
  __device__ ~owner() {}
};

#if CASE == 8  // CASE 8 explains: these types have no <
__global__ void sort_unordered(owner* items) { ramjet::sort(ramjet::warp, items, items + 1); }
#elif CASE == 9  // CASE 9 explains: this output is read-only
__global__ void sort_constants(const int* items) { ramjet::sort(ramjet::warp, items, items + 1); }
#endif

void use([[maybe_unused]] ramjet::device_ptr<int> d, [[maybe_unused]] int* h, [[maybe_unused]] huge* large) {
  [[maybe_unused]] const auto hidden = ramjet::make_transform_iterator(d, [] __device__(int x) { return x * 0.5; });
#if CASE == 1  // CASE 1 explains: cannot see what this __device__ lambda returns. State its return type
  ramjet::reduce(hidden, hidden + 1);
#elif CASE == 2  // CASE 2 explains: cannot see what this __device__ lambda returns. State its return type
  ramjet::get_iterator_value(ramjet::device, hidden);
#elif CASE == 3  // CASE 3 fails: the host cannot dereference it
  *h = static_cast<int>(*hidden);
#elif CASE == 4  // CASE 4 explains: mix host and device memory
  ramjet::transform(d, d + 1, h, ramjet::negate<>{});
#elif CASE == 5  // CASE 5 fails: value types of up to 1 KiB
  ramjet::reduce(ramjet::device, large, large + 1, huge{}, ramjet::project1st<>{});
#elif CASE == 6  // CASE 6 explains: an integer init would drop the fractions
  ramjet::reduce(hidden, hidden + 1, 0);
#elif CASE == 7  // CASE 7 explains: a type with a copy constructor or a destructor of its own
  const auto owners = ramjet::make_transform_iterator(d, [] __device__(int) { return owner{}; });
  ramjet::inclusive_scan(owners, owners + 1, ramjet::make_discard_iterator(), ramjet::project1st<>{});
#endif
}
