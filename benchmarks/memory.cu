#include "race.cuh"
#include HEADER(copy.h)
#include HEADER(device_vector.h)

#include <numeric>

void cases(i64 n) {
  array<u32> source(n, uniform{}), target(n);
  std::vector<u32> host(n, 1);
  u32 last = 0;

  race(
      "memory/vector made and read", n, 4, nothing,
      [&] {
        lib::device_vector<u32> v(n, 9u);
        last = v.back();
      },
      [&] { return last; });
  race(
      "memory/download pageable", n, 0, nothing, [&] { lib::copy(source.begin(), source.end(), host.begin()); },
      [&] { return std::accumulate(host.begin(), host.end(), u64{0}, [](u64 sum, u32 x) { return 31 * sum + x; }); });
  race(
      "memory/upload pageable", n, 0, nothing, [&] { lib::copy(host.begin(), host.end(), target.begin()); },
      [&] { return target.checksum(); });
}
