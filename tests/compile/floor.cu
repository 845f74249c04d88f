// Below the oldest toolchain there is one error. nvcc 13 has no older card or version, so the macros play them.
// OPTIONS 3: -std=c++17
#if CASE == 1  // CASE 1 fails once: Ramjet needs nvcc 12.9 or later
#undef __CUDACC_VER_MAJOR__
#undef __CUDACC_VER_MINOR__
#define __CUDACC_VER_MAJOR__ 12            // NOLINT(bugprone-reserved-identifier)
#define __CUDACC_VER_MINOR__ 8             // NOLINT(bugprone-reserved-identifier)
#elif CASE == 2 && defined(__CUDA_ARCH__)  // CASE 2 fails once: Ramjet needs sm_75 or later: compile with -arch
#undef __CUDA_ARCH__
#define __CUDA_ARCH__ 520  // NOLINT(bugprone-reserved-identifier)
#endif                     // CASE 3 fails once: Ramjet needs C\+\+20

#if CASE == 1  // libcu++ would see through the version
#include <ramjet/detail/config.h>
#else
#include <ramjet/device_vector.h>
#endif
