// Read by clang-tidy before each CUDA file, to stand in for nvcc.
#include <algorithm>
#include <complex>
#include <new>

#undef __device__
#define __device__ __attribute__((host)) __attribute__((device))

template <class T>
__device__ void __stwb(T* address, T value);
template <class T>
__device__ void __stcs(T* address, T value);
template <class T>
__device__ T __ldcs(const T* address);
