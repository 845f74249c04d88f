// CUDA contexts, which need the driver API. Its functions are looked up at run time, so no program links to libcuda.
#pragma once

#include <ramjet/detail/cuda/resources/status.h>

namespace ramjet::detail::gpu {

[[gnu::cold, gnu::noinline]] inline void* driver_entry_point(const char* name) {
  void* found = nullptr;
  check(cudaGetDriverEntryPointByVersion(name, &found, 12000, cudaEnableDefault), "loading the driver");
  check(found ? cudaSuccess : cudaErrorCallRequiresNewerDriver, "loading the driver");
  return found;
}

/// A function of the driver API, which returns 0 for success.
template <class... Parameters>
auto driver_function(const char* name) {
  return reinterpret_cast<int (*)(Parameters...)>(gpu::driver_entry_point(name));
}

/// A `CUcontext` is a `void*` here.
struct driver_calls {
  int (*get_current)(void**) = gpu::driver_function<void**>("cuCtxGetCurrent");
  int (*set_current)(void*) = gpu::driver_function<void*>("cuCtxSetCurrent");
  int (*get_id)(void*, unsigned long long*) = gpu::driver_function<void*, unsigned long long*>("cuCtxGetId");
  int (*of_stream)(cudaStream_t, void**) = gpu::driver_function<cudaStream_t, void**>("cuStreamGetCtx");
};

[[gnu::noinline]] inline const driver_calls& driver() {
  static const driver_calls calls;
  return calls;
}

/// Null if this thread has none yet.
[[gnu::noinline]] inline void* current_context() {
  void* context = nullptr;
  return driver().get_current(&context) == 0 ? context : nullptr;
}

/// The current context's id. Unlike its handle, the id is new after `cudaDeviceReset`.
[[gnu::noinline]] inline unsigned long long context_id() {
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
  [[gnu::noinline]] explicit in_context_of(cudaStream_t stream) {
    void* wanted = nullptr;
    // An invalid stream is reported by its first use.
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
