// Thins a point cloud: the points in each cell of a grid are replaced by their centroid.
#pragma once

#ifndef LIB  // the race brings its own library
#include <ramjet/device_vector.h>
#include <ramjet/iterator/discard_iterator.h>
#include <ramjet/reduce.h>
#include <ramjet/sort.h>
#include <ramjet/transform.h>
#endif

constexpr int cells_per_side = 16;  // of the unit cube

// A sum of `weight` points.
struct point {
  float x, y, z, weight;
};

__host__ __device__ inline point operator+(point a, point b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z, a.weight + b.weight};
}

struct voxel_of {
  __host__ __device__ static int cell(float coordinate) { return static_cast<int>(coordinate * cells_per_side); }
  __host__ __device__ int operator()(point p) const {
    return (cell(p.z) * cells_per_side + cell(p.y)) * cells_per_side + cell(p.x);
  }
};

struct centroid {
  __host__ __device__ point operator()(point sum) const {
    return {sum.x / sum.weight, sum.y / sum.weight, sum.z / sum.weight, 1};
  }
};

// Reorders the cloud.
inline ramjet::device_vector<point> downsample(ramjet::device_vector<point>& cloud) {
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
