// Streams, and a kernel that keeps one busy.
#pragma once

#include "support/testing.h"

#define REQUIRE_CUDA(call) REQUIRE((call) == cudaSuccess)

class stream {
 public:
  stream();
  stream(const stream&) = delete;
  ~stream() { cudaStreamDestroy(handle_); }

  operator cudaStream_t() const { return handle_; }
  bool busy() const { return cudaStreamQuery(handle_) == cudaErrorNotReady; }

 private:
  cudaStream_t handle_ = nullptr;
};

// Outside the class: nvcc 13.0 can hang on the pragmas of a REQUIRE inside one.
inline stream::stream() { REQUIRE_CUDA(cudaStreamCreateWithFlags(&handle_, cudaStreamNonBlocking)); }

template <class T>
__global__ void store_later(T* target, T value, int milliseconds) {
  for (int i = 0; i < 10 * milliseconds; ++i) __nanosleep(100'000);
  *target = value;
}
