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
  int (*of_pointer)(unsigned, const int*, void**, const void*) =
      gpu::driver_function<unsigned, const int*, void**, const void*>("cuPointerGetAttributes");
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

/// Makes a context, and so its device, current until the end of the scope. A null one changes nothing.
class in_context {
 public:
  [[gnu::noinline]] explicit in_context(void* wanted) {
    if (!wanted) return;
    before_ = current_context();
    if (before_ == wanted) return;
    check(driver().set_current(wanted) == 0 ? cudaSuccess : cudaErrorDeviceUninitialized, "cuCtxSetCurrent");
    switched_ = true;
  }
  in_context(const in_context&) = delete;
  ~in_context() {
    if (switched_) driver().set_current(before_);
  }

 private:
  void* before_ = nullptr;
  bool switched_ = false;
};

/// The same for a stream's context. An invalid stream changes nothing, and is reported by its first use.
class in_context_of : in_context {
 public:
  explicit in_context_of(cudaStream_t stream) : in_context(context_of(stream)) {}

 private:
  [[gnu::noinline]] static void* context_of(cudaStream_t stream) {
    void* context = nullptr;
    return is_default(stream) || driver().of_stream(stream, &context) != 0 ? nullptr : context;
  }
};

/// What the driver knows of the allocation at an address. If there is none, `context` and `id` are zero.
struct allocation {
  [[gnu::noinline]] explicit allocation(const void* address) {
    // CU_POINTER_ATTRIBUTE_CONTEXT, _BUFFER_ID, _IS_MANAGED, _MEMORY_TYPE, _DEVICE_ORDINAL, _RANGE_START_ADDR,
    // _RANGE_SIZE
    constexpr int attributes[] = {1, 7, 8, 2, 9, 11, 12};
    void* values[] = {&context, &id, &managed, &type, &device, &start, &bytes};
    if (driver().of_pointer(7, attributes, values, address) != 0) {
      context = nullptr;
      id = 0;
    }
  }

  void* context = nullptr;
  unsigned long long id = 0;       // never used twice in a process, unlike the address
  unsigned managed = 0, type = 0;  // type: a `cudaMemoryType`
  int device = 0;
  void* start = nullptr;
  std::size_t bytes = 0;
};

}  // namespace ramjet::detail::gpu
