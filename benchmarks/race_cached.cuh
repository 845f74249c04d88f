// Gives Thrust a caching allocator for its vectors and its scratch memory alike, with no change to the program. It must
// come before Thrust's headers. The cache has no limit and no lock, and a free does not wait for the device.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <map>
#include <unordered_map>

namespace cached {

inline std::multimap<std::size_t, void*> idle;
inline std::unordered_map<void*, std::size_t> sizes;

inline cudaError_t allocate(void** block, std::size_t bytes) {
  if (const auto hit = idle.find(bytes); hit != idle.end()) {
    *block = idle.extract(hit).mapped();
    return cudaSuccess;
  }
  const cudaError_t status = cudaMalloc(block, bytes);
  if (status == cudaSuccess) sizes[*block] = bytes;
  return status;
}

inline cudaError_t free(void* block) {
  if (block) idle.emplace(sizes.at(block), block);
  return cudaSuccess;
}

}  // namespace cached

// Thrust names these two in code that also compiles for the device, where they are left alone.
#ifndef __CUDA_ARCH__
#define cudaMalloc cached::allocate
#define cudaFree cached::free
#endif
