// Runs jobs/voxel_downsample.h on random points, and checks the answer.
// Usage: voxel_downsample [POINTS]
#include "jobs/voxel_downsample.h"

#include <ramjet/host_vector.h>

#include <cmath>
#include <map>

#include "example.h"

int main(int argc, char** argv) {
  const int n = size_argument(argc, argv, 100'000);
  const auto x = random_numbers(n, 256), y = random_numbers(n, 256), z = random_numbers(n, 256);
  std::vector<point> cloud(n);
  for (int i = 0; i < n; ++i) cloud[i] = {x[i] / 256.f, y[i] / 256.f, z[i] / 256.f, 1};

  ramjet::device_vector<point> device_cloud = cloud;
  const ramjet::host_vector<point> thinned = downsample(device_cloud);
  std::cout << n << " points became " << thinned.size() << '\n';

  std::map<int, point> sums;
  for (const point& p : cloud) sums[voxel_of{}(p)] = sums[voxel_of{}(p)] + p;
  if (thinned.size() != sums.size()) return verdict(false);
  bool right = true;
  auto found = thinned.begin();
  for (const auto& [voxel, sum] : sums) {
    const point a = centroid{}(sum), b = *found++;
    right &= std::hypot(a.x - b.x, a.y - b.y, a.z - b.z) < 1e-5f;
  }
  return verdict(right);
}
