#pragma once

#include <ramjet/system/cpp/execution_policy.h>
#include <ramjet/system/cuda/execution_policy.h>

#if RAMJET_HOST_SYSTEM == RAMJET_HOST_SYSTEM_OMP || RAMJET_DEVICE_SYSTEM == RAMJET_DEVICE_SYSTEM_OMP
#include <ramjet/system/omp/execution_policy.h>
#endif
#if RAMJET_HOST_SYSTEM == RAMJET_HOST_SYSTEM_TBB || RAMJET_DEVICE_SYSTEM == RAMJET_DEVICE_SYSTEM_TBB
#include <ramjet/system/tbb/execution_policy.h>
#endif

namespace ramjet {

/// The base of a policy that runs on the host system wherever it has no overload of its own.
template <class Derived>
struct host_execution_policy : detail::host_system::execution_policy<Derived> {};

/// The base of a policy that runs on the device system wherever it has no overload of its own.
template <class Derived>
struct device_execution_policy : detail::device_system::execution_policy<Derived> {};

/// Runs an algorithm on the host system.
RAMJET_DETAIL_CONSTANT std::remove_const_t<decltype(detail::host_system::par)> host;

/// Runs an algorithm on the device system. Inside a kernel it runs on the calling thread.
RAMJET_DETAIL_CONSTANT std::remove_const_t<decltype(detail::device_system::par)> device;

}  // namespace ramjet
