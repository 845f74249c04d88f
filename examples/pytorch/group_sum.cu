#include "group_sum.h"

#include <ramjet/reduce.h>
#include <ramjet/sort.h>

std::int64_t sum_groups(cudaStream_t stream, std::int64_t* keys, float* values, std::int64_t n, std::int64_t* distinct,
                        float* sums) {
  // Nothing need wait before a block is freed: PyTorch hands it out again only for work on the same stream.
  const auto exec = ramjet::cuda::par_nosync.on(stream)(torch_allocator{}).deterministic();
  ramjet::stable_sort_by_key(exec, keys, keys + n, values);
  return ramjet::reduce_by_key(exec, keys, keys + n, values, distinct, sums).first - distinct;
}
