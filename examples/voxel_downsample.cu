// Thins a point cloud: the points in each cell of a grid are replaced by their centroid.
// Usage: voxel_downsample [POINTS]
#include <ramjet/device_vector.h>
#include <ramjet/host_vector.h>
#include <ramjet/iterator/discard_iterator.h>
#include <ramjet/reduce.h>
#include <ramjet/sort.h>
#include <ramjet/transform.h>

#include <cmath>
#include <map>

#include "example.h"

constexpr int cells_per_side = 16;  // of the unit cube

// A sum of `weight` points.
struct point {
  float x, y, z, weight;
};

HOST_DEVICE point operator+(point a, point b) { return {a.x + b.x, a.y + b.y, a.z + b.z, a.weight + b.weight}; }

struct voxel_of {
  HOST_DEVICE static int cell(float coordinate) { return static_cast<int>(coordinate * cells_per_side); }
  HOST_DEVICE int operator()(point p) const {
    return (cell(p.z) * cells_per_side + cell(p.y)) * cells_per_side + cell(p.x);
  }
};

struct centroid {
  HOST_DEVICE point operator()(point sum) const {
    return {sum.x / sum.weight, sum.y / sum.weight, sum.z / sum.weight, 1};
  }
};

ramjet::device_vector<point> downsample(ramjet::device_vector<point> cloud) {
  ramjet::device_vector<int> voxels(cloud.size());
  ramjet::transform(cloud.begin(), cloud.end(), voxels.begin(), voxel_of{});
  ramjet::sort_by_key(voxels.begin(), voxels.end(), cloud.begin());

  ramjet::device_vector<point> sums(cloud.size());
  const auto ends =
      ramjet::reduce_by_key(voxels.begin(), voxels.end(), cloud.begin(), ramjet::make_discard_iterator(), sums.begin());
  sums.erase(ends.second, sums.end());
  ramjet::transform(sums.begin(), sums.end(), sums.begin(), centroid{});
  return sums;
}

int main(int argc, char** argv) {
  const int n = size_argument(argc, argv, 100'000);
  const auto x = random_numbers(n, 256), y = random_numbers(n, 256), z = random_numbers(n, 256);
  std::vector<point> cloud(n);
  for (int i = 0; i < n; ++i) cloud[i] = {x[i] / 256.f, y[i] / 256.f, z[i] / 256.f, 1};

  const ramjet::host_vector<point> thinned = downsample(cloud);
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
