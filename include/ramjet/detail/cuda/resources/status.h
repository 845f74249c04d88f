// Turns CUDA's status codes into exceptions.
#pragma once

#include <ramjet/detail/base/error.h>
#include <ramjet/system/cuda/error.h>

namespace ramjet::detail::gpu {

/// Drops a failure that we have dealt with, so that the program's next `cudaGetLastError` does not report it.
RAMJET_DETAIL_PER_LIBRARY inline bool succeeded(cudaError_t status) noexcept {
  if (status != cudaSuccess) static_cast<void>(cudaGetLastError());
  return status == cudaSuccess;
}

[[noreturn, gnu::cold]] inline void raise_status(cudaError_t status, const char* step) {
  const std::string message = describe(std::string(step) + " failed");
  if (status == cudaErrorMemoryAllocation) detail::raise(out_of_memory(message + ": out of memory"));
  detail::raise(system_error(status, cuda_category(), message));
}

RAMJET_DETAIL_PER_LIBRARY inline void check(cudaError_t status, const char* step) {
  if (!succeeded(status)) raise_status(status, step);
}

inline int current_device() {
  int device = 0;
  check(cudaGetDevice(&device), "cudaGetDevice");
  return device;
}

inline int device_attribute(cudaDeviceAttr attribute) {
  int value = 0;
  check(cudaDeviceGetAttribute(&value, attribute, current_device()), "cudaDeviceGetAttribute");
  return value;
}

inline bool is_capturing(cudaStream_t stream) {
  auto status = cudaStreamCaptureStatusNone;
  const cudaError_t asked = cudaStreamIsCapturing(stream, &status);
  check(asked, asked == cudaErrorStreamCaptureImplicit ? "using the default stream during a capture"
                                                       : "cudaStreamIsCapturing");
  return status != cudaStreamCaptureStatusNone;
}

/// Comes before anything that a call which waits enqueues, so that the capture can go on.
inline void forbid_wait_if(bool capturing) {
  if (capturing)
    detail::fail<std::logic_error>(
        "this call waits for the GPU, so it cannot be captured in a graph; use its async:: form or cuda::par_nosync");
}

/// Until the end of the scope, allocating and waiting do not spoil a capture that is under way on any stream.
class beside_captures {
 public:
  beside_captures() noexcept { succeeded(cudaThreadExchangeStreamCaptureMode(&mode_)); }
  beside_captures(const beside_captures&) = delete;
  ~beside_captures() { succeeded(cudaThreadExchangeStreamCaptureMode(&mode_)); }

 private:
  cudaStreamCaptureMode mode_ = cudaStreamCaptureModeRelaxed;
};

/// The same for the captures of other threads. This thread's own still refuse what a replay would not repeat.
class beside_other_threads {
 public:
  beside_other_threads() noexcept {
    succeeded(cudaThreadExchangeStreamCaptureMode(&mode_));
    if (auto kept = mode_; kept == cudaStreamCaptureModeRelaxed) succeeded(cudaThreadExchangeStreamCaptureMode(&kept));
  }
  beside_other_threads(const beside_other_threads&) = delete;
  ~beside_other_threads() { succeeded(cudaThreadExchangeStreamCaptureMode(&mode_)); }

 private:
  cudaStreamCaptureMode mode_ = cudaStreamCaptureModeThreadLocal;
};

inline void wait_for(cudaStream_t stream) {
  forbid_wait_if(is_capturing(stream));
  const beside_captures relaxed;
  check(cudaStreamSynchronize(stream), "cudaStreamSynchronize");
}

}  // namespace ramjet::detail::gpu
