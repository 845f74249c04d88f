// A lambda without __device__ is valid under a CUDA policy only in device code, where the call runs serially. Only nvcc
// knows where the lambda was defined, so the call is compiled serially and also instantiates one empty kernel on the
// lambda's type. For a host lambda nvcc rejects that kernel with one short error, not pages about the real kernels.
#pragma once

#include <ramjet/detail/base/rebuild.h>
#include <ramjet/detail/nvcc/execution_space.h>

namespace ramjet::detail {

template <class T>
struct is_plain_lambda : std::false_type {};

#if defined(__NVCC__) && defined(__CUDA_ARCH__)
template <class T>
  requires(std::is_class_v<T> && !is_extended_lambda<T> && detail::name_starts_with<T>("lambda ["))
struct is_plain_lambda<T> : std::true_type {};

template <class... Arguments>
__global__ void takes() {}
#endif

template <class... Arguments>
RAMJET_HOST_DEVICE void refuse_host_lambdas(const Arguments&... /*arguments*/) {
#if defined(__NVCC__) && defined(__CUDA_ARCH__)
  // The error quotes this line.
  (void)&takes<Arguments...>, (void)"ramjet: write [] __device__ (...), and compile with --extended-lambda";
#endif
}

}  // namespace ramjet::detail
