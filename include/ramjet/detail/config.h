// The choice of host and device system, and the few macros that the headers share.
#pragma once

#if defined(__NVCC__) && __CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__ < 1209
#error "Ramjet needs nvcc 12.9 or later"
#elif defined(__NVCC__) && !defined(__linux__)
#error "Ramjet's CUDA code needs Linux"
#elif defined(__NVCC__) && __cplusplus < 202002L
#error "Ramjet needs C++20: compile with -std=c++20"
#elif __cplusplus < 202002L
// A host compiler goes on after an #error, and buries it under hundreds more. A missing file stops it.
#include "Ramjet needs C++20: compile with -std=c++20"
#elif defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 750
#error "Ramjet needs sm_75 or later: compile with -arch=native, or name your card as in -arch=sm_80"
#endif

#define RAMJET_HOST_SYSTEM_CPP 1  ///< The calling thread.
#define RAMJET_HOST_SYSTEM_OMP 2  ///< OpenMP's threads.
#define RAMJET_HOST_SYSTEM_TBB 3  ///< oneTBB's threads.

#define RAMJET_DEVICE_SYSTEM_CUDA 1  ///< The GPU.
#define RAMJET_DEVICE_SYSTEM_OMP 2   ///< OpenMP's threads.
#define RAMJET_DEVICE_SYSTEM_TBB 3   ///< oneTBB's threads.
#define RAMJET_DEVICE_SYSTEM_CPP 4   ///< The calling thread.

#ifndef RAMJET_HOST_SYSTEM
/// Where algorithms on host memory run. Define it before any include to choose.
#define RAMJET_HOST_SYSTEM RAMJET_HOST_SYSTEM_CPP
#elif RAMJET_HOST_SYSTEM < RAMJET_HOST_SYSTEM_CPP || RAMJET_HOST_SYSTEM > RAMJET_HOST_SYSTEM_TBB
#error "RAMJET_HOST_SYSTEM must be RAMJET_HOST_SYSTEM_CPP, _OMP or _TBB"
#endif

#ifndef RAMJET_DEVICE_SYSTEM
/// Where device memory is, and where algorithms on it run. Define it before any include to choose.
#define RAMJET_DEVICE_SYSTEM RAMJET_DEVICE_SYSTEM_CUDA
#elif RAMJET_DEVICE_SYSTEM < RAMJET_DEVICE_SYSTEM_CUDA || RAMJET_DEVICE_SYSTEM > RAMJET_DEVICE_SYSTEM_CPP
#error "RAMJET_DEVICE_SYSTEM must be RAMJET_DEVICE_SYSTEM_CUDA, _CPP, _OMP or _TBB"
#endif

#define RAMJET_CUDA_ENGINE_OWN 1  ///< Ramjet's own kernels.
#define RAMJET_CUDA_ENGINE_CUB 2  ///< CUB's device-wide algorithms, wherever they give the same answers.

#ifndef RAMJET_CUDA_ENGINE
/// Whose kernels run a file's CUDA calls. Define it before any include to choose.
#define RAMJET_CUDA_ENGINE RAMJET_CUDA_ENGINE_OWN
#elif RAMJET_CUDA_ENGINE != RAMJET_CUDA_ENGINE_OWN && RAMJET_CUDA_ENGINE != RAMJET_CUDA_ENGINE_CUB
#error "RAMJET_CUDA_ENGINE must be RAMJET_CUDA_ENGINE_OWN or _CUB"
#endif

#if defined(__CUDACC__) && RAMJET_CUDA_ENGINE == RAMJET_CUDA_ENGINE_CUB
#define RAMJET_DETAIL_ALL_ON_CUB
#endif

#ifdef __CUDACC__
/// `__host__ __device__` for nvcc, and nothing for a host compiler.
#define RAMJET_HOST_DEVICE __host__ __device__
#else
#define RAMJET_HOST_DEVICE
// Lets a host compiler build a program whose functors are annotated for CUDA.
#if RAMJET_DEVICE_SYSTEM != RAMJET_DEVICE_SYSTEM_CUDA
#ifndef __host__
#define __host__
#endif
#ifndef __device__
#define __device__
#endif
#endif
#endif

// Between RAMJET_DETAIL_BEGIN and _END, nvcc does not warn when a host-and-device template is used with host-only
// types. The CUDA backend is outside them, so a host-only function that reaches a kernel is an error. The warning about
// a host-only copy constructor or destructor has no source position, so the pragmas miss it: a function that copies a
// user's objects also needs RAMJET_DETAIL_EXEC_CHECK_DISABLE.
#ifdef __NVCC__
#define RAMJET_DETAIL_BEGIN \
  _Pragma("nv_diagnostic push") _Pragma("nv_diag_suppress 20011, 20013, 20014, 20015, 111, 128, 550")
#define RAMJET_DETAIL_END _Pragma("nv_diagnostic pop")
#define RAMJET_DETAIL_EXEC_CHECK_DISABLE _Pragma("nv_exec_check_disable")
#else
#define RAMJET_DETAIL_EXEC_CHECK_DISABLE
#define RAMJET_DETAIL_BEGIN
#define RAMJET_DETAIL_END
#endif

// An inline namespace for code that launches kernels, so that files built for other architectures,
// by another compiler, with RAMJET_CHECKED, or with another engine or default stream never share a definition.
#define RAMJET_DETAIL_PASTE(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, ...) \
  abi_##a##b##c##d##e##f##g##h##i##j##k##l##m##n##o##p
#ifdef RAMJET_CHECKED
#define RAMJET_DETAIL_JOIN(...) RAMJET_DETAIL_PASTE(checked_, __VA_ARGS__, , , , , , , , , , , , , , , )
#else
#define RAMJET_DETAIL_JOIN(...) RAMJET_DETAIL_PASTE(__VA_ARGS__, , , , , , , , , , , , , , , , )
#endif
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
#define RAMJET_DETAIL_ABI_FOR(...) RAMJET_DETAIL_JOIN(per_thread_, __VA_ARGS__)
#else
#define RAMJET_DETAIL_ABI_FOR(...) RAMJET_DETAIL_JOIN(__VA_ARGS__)
#endif
#ifdef RAMJET_DETAIL_ALL_ON_CUB
#define RAMJET_DETAIL_ABI RAMJET_DETAIL_ABI_FOR(cub_, __CUDA_ARCH_LIST__)
#elif defined(__CUDA_ARCH_LIST__)
#define RAMJET_DETAIL_ABI RAMJET_DETAIL_ABI_FOR(__CUDA_ARCH_LIST__)
#else
#define RAMJET_DETAIL_ABI RAMJET_DETAIL_ABI_FOR(host)
#endif

// Each shared library has its own kernels, and by default its own copy of the CUDA runtime, while the loader merges
// inline functions and their statics. A function that is handed a kernel or a status, or that remembers something about
// a kernel, must be PER_LIBRARY, or `static` if it is a template. State that all libraries must share is PER_PROCESS,
// which holds even under -fvisibility=hidden.
#define RAMJET_DETAIL_PER_LIBRARY __attribute__((visibility("hidden")))
#define RAMJET_DETAIL_PER_PROCESS __attribute__((visibility("default")))

// A host compiler can allocate and transfer CUDA memory, though it cannot launch kernels.
#if defined(__CUDACC__) || (RAMJET_DEVICE_SYSTEM == RAMJET_DEVICE_SYSTEM_CUDA && __has_include(<cuda_runtime_api.h>))
#define RAMJET_DETAIL_HAS_CUDA
#endif

// nvcc lets device code refer to a constant only if that constant has a copy on the device.
#ifdef __CUDA_ARCH__
#define RAMJET_DETAIL_CONSTANT [[maybe_unused]] __device__ constexpr
#else
#define RAMJET_DETAIL_CONSTANT inline constexpr
#endif

#include <ramjet/version.h>

#include <cstddef>
#include <cstdint>

namespace ramjet::detail {

/// Holds the types that users handle or derive from. Argument-dependent lookup does not follow the using-directive,
/// so a user's `length(vector)` never finds one of our helpers.
namespace exposed {}
using namespace exposed;

/// Every count and position inside the library.
using index_t = std::int64_t;

/// True while nvcc compiles the device side of a file.
#ifdef __CUDA_ARCH__
inline constexpr bool device_pass = true;
#else
inline constexpr bool device_pass = false;
#endif

template <class...>
inline constexpr bool always_false = false;

// The standard's min, max and clamp are host functions.
template <class T>
RAMJET_HOST_DEVICE constexpr T min(T a, T b) {
  return b < a ? b : a;
}
template <class T>
RAMJET_HOST_DEVICE constexpr T max(T a, T b) {
  return a < b ? b : a;
}
template <class T>
RAMJET_HOST_DEVICE constexpr T clamp(T value, T low, T high) {
  return detail::max(low, detail::min(value, high));
}
template <class T>
RAMJET_HOST_DEVICE constexpr T ceil_div(T a, T b) {
  return (a + b - 1) / b;
}
template <class T>
RAMJET_HOST_DEVICE constexpr T round_up(T a, T multiple) {
  return detail::ceil_div(a, multiple) * multiple;
}

}  // namespace ramjet::detail
