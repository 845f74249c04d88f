// The names that the manual's snippets use without declaring them. Nothing is linked, so none needs a definition.
#pragma once

#include <ramjet/async.h>
#include <ramjet/batched_copy.h>
#include <ramjet/buffer.h>
#include <ramjet/collective.h>
#include <ramjet/device_vector.h>
#include <ramjet/host_vector.h>
#include <ramjet/join.h>
#include <ramjet/mr/allocator.h>
#include <ramjet/mr/pool.h>
#include <ramjet/pinned_vector.h>
#include <ramjet/pool_allocator.h>
#include <ramjet/random.h>
#include <ramjet/ranges.h>
#include <ramjet/system/cuda/cub.h>

namespace manual {

struct record {
  int key;
  float weight;
};

struct is_odd {
  __host__ __device__ bool operator()(int x) const { return x % 2 != 0; }
};

struct scale {
  __host__ __device__ void operator()(ramjet::tuple<float&, float&> xy) const { get<1>(xy) *= get<0>(xy); }
};

extern std::size_t n;
extern cudaStream_t stream;
extern ramjet::device_allocator<char> allocator;
extern const ramjet::cuda::par_t exec;

extern ramjet::device_vector<int> v, in, kept, ages;
extern ramjet::device_vector<float> x, y, scores;
extern ramjet::device_vector<record> records;
extern ramjet::device_ptr<float> first, last, out;

extern is_odd odd;
extern ramjet::square<int> square;
extern scale f;

}  // namespace manual
