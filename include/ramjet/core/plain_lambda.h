// A lambda without __device__ is valid under a CUDA policy only in device code, where a call runs serially, and only
// nvcc knows if it is there. So such a call is compiled serially, and names one empty kernel: if the lambda is the
// host's, nvcc refuses that kernel with a short error, in the place of pages about the real ones.
#pragma once

#include <ramjet/core/rebuild.h>
#include <ramjet/core/sight.h>

namespace ramjet::detail {

/// Whether `T` is such a lambda, or one of our iterators or functors that holds one.
template <class T>
inline constexpr bool holds_plain_lambda = false;

#if defined(__NVCC__) && defined(__CUDA_ARCH__)
template <class F>
RAMJET_HOST_DEVICE constexpr bool is_closure() {
  const char *name = __PRETTY_FUNCTION__, *mark = "= lambda [";
  while (*name != *mark) ++name;
  while (*mark && *name == *mark) ++name, ++mark;
  return !*mark;
}

template <class T>
  requires(std::is_class_v<T> && !is_extended_lambda<T> && detail::is_closure<T>())
inline constexpr bool holds_plain_lambda<T> = true;
template <template <class...> class Wrapper, class... Parts>
  requires rebuilder::knows<Wrapper<Parts...>>
inline constexpr bool holds_plain_lambda<Wrapper<Parts...>> = (holds_plain_lambda<Parts> || ...);
template <template <class, bool> class Wrapper, class F, bool Flag>
  requires rebuilder::knows<Wrapper<F, Flag>>
inline constexpr bool holds_plain_lambda<Wrapper<F, Flag>> = holds_plain_lambda<F>;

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
