// Turns CUDA's status codes into exceptions, and keeps the library's calls from invalidating a stream capture.
//
// Every file that uses the library compiles this folder. To keep that cheap, a function that mostly calls CUDA is
// `noinline`, one that runs rarely is `cold` too, and none uses a standard container.
#pragma once

#include <ramjet/detail/base/error.h>
#include <ramjet/system/cuda/error.h>

namespace ramjet::detail::gpu {

/// Drops a failure that we have dealt with, so that the program's next `cudaGetLastError` does not report it.
RAMJET_DETAIL_PER_LIBRARY inline bool succeeded(cudaError_t status) noexcept {
  if (status != cudaSuccess) static_cast<void>(cudaGetLastError());
  return status == cudaSuccess;
}

[[noreturn, gnu::cold, gnu::noinline]] RAMJET_DETAIL_PER_LIBRARY inline void raise_status(cudaError_t status,
                                                                                          const char* step) {
  succeeded(status);
  if (status == cudaErrorMemoryAllocation)
    detail::raise(out_of_memory(error_text(step, " failed: out of memory").chars));
  detail::raise(system_error(status, cuda_category(), error_text(step, " failed").chars));
}

RAMJET_DETAIL_PER_LIBRARY inline void check(cudaError_t status, const char* step) {
  if (status != cudaSuccess) raise_status(status, step);
}

/// The size of tables that have an entry for each device. A device beyond it goes without.
inline constexpr int most_devices = 256;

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

[[gnu::noinline]] inline bool is_capturing(cudaStream_t stream) {
  auto status = cudaStreamCaptureStatusNone;
  const cudaError_t asked = cudaStreamIsCapturing(stream, &status);
  check(asked, asked == cudaErrorStreamCaptureImplicit ? "using the default stream during a capture"
                                                       : "cudaStreamIsCapturing");
  return status != cudaStreamCaptureStatusNone;
}

/// A blocking call checks this before it enqueues anything, so that the capture stays valid.
inline void forbid_wait_if(bool capturing) {
  if (capturing)
    detail::fail<std::logic_error>(
        "this call waits for the GPU, so it cannot be captured in a graph; use its async:: form or cuda::par_nosync");
}

/// Relaxed capture mode for this thread, until the end of the scope: allocating and waiting invalidate no capture.
class beside_captures {
 public:
  [[gnu::noinline]] beside_captures() noexcept { succeeded(cudaThreadExchangeStreamCaptureMode(&mode_)); }
  beside_captures(const beside_captures&) = delete;
  [[gnu::noinline]] ~beside_captures() { succeeded(cudaThreadExchangeStreamCaptureMode(&mode_)); }

 private:
  cudaStreamCaptureMode mode_ = cudaStreamCaptureModeRelaxed;
};

/// Thread-local capture mode, unless the thread is in relaxed mode already. Other threads' captures stay valid, while
/// this thread's own still rejects a call such as `cudaMalloc`, which a replay would not repeat.
class beside_other_threads {
 public:
  [[gnu::noinline]] beside_other_threads() noexcept {
    succeeded(cudaThreadExchangeStreamCaptureMode(&mode_));
    if (auto kept = mode_; kept == cudaStreamCaptureModeRelaxed) succeeded(cudaThreadExchangeStreamCaptureMode(&kept));
  }
  beside_other_threads(const beside_other_threads&) = delete;
  [[gnu::noinline]] ~beside_other_threads() { succeeded(cudaThreadExchangeStreamCaptureMode(&mode_)); }

 private:
  cudaStreamCaptureMode mode_ = cudaStreamCaptureModeThreadLocal;
};

[[gnu::noinline]] inline void wait_for(cudaStream_t stream) {
  forbid_wait_if(is_capturing(stream));
  const beside_captures relaxed;
  check(cudaStreamSynchronize(stream), "cudaStreamSynchronize");
}

}  // namespace ramjet::detail::gpu
