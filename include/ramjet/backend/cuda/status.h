// Turns CUDA's status codes into exceptions.
#pragma once

#include <ramjet/core/error.h>
#include <ramjet/system/cuda/error.h>

namespace ramjet::detail::gpu {

/// Drops a failure that we have dealt with, so that the program's next `cudaGetLastError` does not report it.
inline bool succeeded(cudaError_t status) noexcept {
  if (status != cudaSuccess) static_cast<void>(cudaGetLastError());
  return status == cudaSuccess;
}

inline void check(cudaError_t status, const char* step) {
  if (succeeded(status)) return;
  const std::string message = describe(std::string(step) + " failed");
  if (status == cudaErrorMemoryAllocation) detail::raise(out_of_memory(message + ": out of memory"));
  detail::raise(system_error(status, cuda_category(), message));
}

inline int current_device() {
  int device = 0;
  check(cudaGetDevice(&device), "cudaGetDevice");
  return device;
}

inline void wait_for(cudaStream_t stream) { check(cudaStreamSynchronize(stream), "cudaStreamSynchronize"); }

inline bool is_capturing(cudaStream_t stream) {
  auto status = cudaStreamCaptureStatusNone;
  check(cudaStreamIsCapturing(stream, &status), "cudaStreamIsCapturing");
  return status != cudaStreamCaptureStatusNone;
}

}  // namespace ramjet::detail::gpu
