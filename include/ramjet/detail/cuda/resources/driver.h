// CUDA contexts, which only the driver's interface can name. Its functions are looked up, so nothing links to it.
#pragma once

#include <ramjet/detail/cuda/resources/status.h>

namespace ramjet::detail::gpu {

/// The function returns 0 for success.
template <class... Parameters>
auto driver_function(const char* name) {
  void* found = nullptr;
  check(cudaGetDriverEntryPointByVersion(name, &found, 12000, cudaEnableDefault), "loading the driver");
  check(found ? cudaSuccess : cudaErrorCallRequiresNewerDriver, "loading the driver");
  return reinterpret_cast<int (*)(Parameters...)>(found);
}

/// A `CUcontext` is a `void*` here.
struct driver_calls {
  int (*get_current)(void**) = gpu::driver_function<void**>("cuCtxGetCurrent");
  int (*set_current)(void*) = gpu::driver_function<void*>("cuCtxSetCurrent");
  int (*get_id)(void*, unsigned long long*) = gpu::driver_function<void*, unsigned long long*>("cuCtxGetId");
  int (*of_stream)(cudaStream_t, void**) = gpu::driver_function<cudaStream_t, void**>("cuStreamGetCtx");
};

inline const driver_calls& driver() {
  static const driver_calls calls;
  return calls;
}

/// Null if this thread has none yet.
inline void* current_context() {
  void* context = nullptr;
  return driver().get_current(&context) == 0 ? context : nullptr;
}

/// Tells devices apart, and a context from the one that `cudaDeviceReset` destroyed. The runtime can only name the
/// default stream, and asking for that would spoil a capture.
inline unsigned long long context_id() {
  unsigned long long id = 0;
  if (driver().get_id(nullptr, &id) == 0) return id;
  check(cudaSetDevice(current_device()), "cudaSetDevice");  // this thread has no context yet
  check(driver().get_id(nullptr, &id) == 0 ? cudaSuccess : cudaErrorDeviceUninitialized, "cuCtxGetId");
  return id;
}

inline bool is_default(cudaStream_t stream) {
  return !stream || stream == cudaStreamLegacy || stream == cudaStreamPerThread;
}

/// Makes a stream's context, and so its device, current until the end of the scope.
class in_context_of {
 public:
  explicit in_context_of(cudaStream_t stream) {
    void* wanted = nullptr;
    // If the driver cannot tell, the stream's first use says why.
    if (is_default(stream) || driver().of_stream(stream, &wanted) != 0) return;
    before_ = current_context();
    if (before_ == wanted) return;
    check(driver().set_current(wanted) == 0 ? cudaSuccess : cudaErrorDeviceUninitialized, "cuCtxSetCurrent");
    switched_ = true;
  }
  in_context_of(const in_context_of&) = delete;
  ~in_context_of() {
    if (switched_) driver().set_current(before_);
  }

 private:
  void* before_ = nullptr;
  bool switched_ = false;
};

}  // namespace ramjet::detail::gpu
