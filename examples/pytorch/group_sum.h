// The border between the file that includes PyTorch and the one that includes Ramjet, which build side by side.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <cstdint>

/// PyTorch's caching allocator, for the current device and stream.
struct torch_allocator {
  using value_type = char;

  static char* allocate(std::size_t bytes);
  static void deallocate(char* block, std::size_t bytes);
};

/// Sorts the `n` keys with their values, and writes each distinct key and the sum of its values. Returns how many.
std::int64_t sum_groups(cudaStream_t stream, std::int64_t* keys, float* values, std::int64_t n, std::int64_t* distinct,
                        float* sums);
