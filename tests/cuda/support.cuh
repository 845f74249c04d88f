// Streams, a kernel that keeps one busy, and one that checks results where they lie.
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

template <class Test>
__global__ void tally_kernel(i64 n, Test holds, unsigned long long* faults) {
  for (i64 i = blockIdx.x * i64{256} + threadIdx.x; i < n; i += gridDim.x * i64{256}) {
    if (!holds(i)) atomicAdd(faults, 1ULL);
  }
}

/// For how many i below `n` `holds(i)` is false.
template <class Test>
u64 faults_in(i64 n, Test holds) {
  ramjet::device_vector<unsigned long long> faults(1);
  tally_kernel<<<2048, 256>>>(n, holds, ramjet::raw_pointer_cast(faults.data()));
  REQUIRE_CUDA(cudaGetLastError());
  return faults[0];
}
