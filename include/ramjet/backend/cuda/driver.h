// CUDA contexts, which only the driver's interface can name. Its functions are looked up, so nothing links to it.
#pragma once

#include <ramjet/backend/cuda/status.h>

namespace ramjet::detail::gpu {

/// Each returns 0 for success. A `CUcontext` is a `void*` here.
struct driver_calls {
  int (*get_current)(void** context);
  int (*set_current)(void* context);
  int (*get_id)(void* context, unsigned long long* id);
  int (*of_stream)(cudaStream_t stream, void** context);
};

template <class Function>
void find_in_driver(const char* name, Function*& function) {
  void* found = nullptr;
  check(cudaGetDriverEntryPointByVersion(name, &found, 12000, cudaEnableDefault), "loading the driver");
  check(found ? cudaSuccess : cudaErrorCallRequiresNewerDriver, "loading the driver");
  function = reinterpret_cast<Function*>(found);
}

inline const driver_calls& driver() {
  static const driver_calls calls = [] {
    driver_calls found{};
    gpu::find_in_driver("cuCtxGetCurrent", found.get_current);
    gpu::find_in_driver("cuCtxSetCurrent", found.set_current);
    gpu::find_in_driver("cuCtxGetId", found.get_id);
    gpu::find_in_driver("cuStreamGetCtx", found.of_stream);
    return found;
  }();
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
