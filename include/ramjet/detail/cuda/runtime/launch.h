// Launching a kernel. A function that is handed a kernel, or remembers something about one, is `static`: another
// shared library's copy would ask a CUDA runtime that does not know the kernel.
#pragma once

#include <ramjet/detail/cuda/runtime/engine.h>
#include <ramjet/detail/cuda/runtime/lower.h>
#include <ramjet/detail/cuda/runtime/multiprocessor.h>
#include <ramjet/detail/cuda/runtime/value_size.h>
#include <ramjet/detail/cuda/thread/indices.h>
#include <ramjet/detail/diagnostics/check_arguments.h>
#include <ramjet/distance.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// Unlike `cudaFuncSetAttribute`, it leaves a pending error alone, and costs little the second time.
template <class... Parameters>
static void set_attribute(void (*kernel)(Parameters...), cudaFuncAttribute attribute, int value) {
  struct setting {
    cudaKernel_t kernel;
    unsigned long long context;
    cudaFuncAttribute attribute;
    int value;
    bool operator==(const setting&) const = default;
  };
  thread_local setting last{};
  setting wanted{nullptr, context_id(), attribute, value};
  check(cudaGetKernel(&wanted.kernel, reinterpret_cast<const void*>(kernel)), "cudaGetKernel");
  if (wanted == last) return;
  check(cudaKernelSetAttributeForDevice(wanted.kernel, attribute, value, current_device()),
        "setting a kernel's attribute");
  last = wanted;
}

/// With -rdc or -G, a kernel's static shared memory can be larger than its variables, and leave too little of the
/// default 48 KiB for `bytes` of dynamic memory. The kernel then asks for all that the card allows.
template <class... Parameters>
static void make_room([[maybe_unused]] void (*kernel)(Parameters...), [[maybe_unused]] std::size_t bytes) {
#if defined(__CUDACC_RDC__) || defined(__CUDACC_DEBUG__)
  if (bytes == 0) return;
  cudaFuncAttributes found{};
  check(cudaFuncGetAttributes(&found, reinterpret_cast<const void*>(kernel)), "cudaFuncGetAttributes");
  if (found.sharedSizeBytes + bytes <= tuning::default_shared_bytes) return;
  gpu::set_attribute(
      kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
      device_attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin) - static_cast<int>(found.sharedSizeBytes));
#endif
}

/// The shape of a launch. A number converts to so many blocks of the usual size.
struct grid_shape {
  grid_shape(index_t count, int size = block_size) : blocks(count), threads(size) {}

  index_t blocks;
  int threads;
};

/// A launch allocates if it loads the kernel or needs more local memory.
[[gnu::noinline]] static inline void launch_erased(const void* kernel, const call_scope& call, grid_shape grid,
                                                   void** arguments, std::size_t shared_bytes) {
  const dim3 blocks(static_cast<unsigned>(grid.blocks)), threads(static_cast<unsigned>(grid.threads));
  check(gpu::evicting_vectors(
            [&] { return cudaLaunchKernel(kernel, blocks, threads, arguments, shared_bytes, call.stream()); }),
        "the kernel's launch");
}

/// Goes by the launch's own status, so an error that the program left pending is neither reported nor cleared.
template <class... Parameters>
static void launch(void (*kernel)(Parameters...), const call_scope& call, grid_shape grid, std::size_t shared_bytes,
                   std::type_identity_t<Parameters>... arguments) {
  if (grid.blocks > INT32_MAX) detail::fail<std::length_error>("the range is too long for one launch");
  RAMJET_DETAIL_CHECK(launch(call.stream()));
  gpu::make_room(kernel, shared_bytes);
  void* addresses[] = {__builtin_addressof(arguments)...};
  gpu::launch_erased(reinterpret_cast<const void*>(kernel), call, grid, addresses, shared_bytes);
}

/// How many blocks of `Kernel` the current device runs at once.
template <auto Kernel, std::size_t SharedBytes = 0, int Threads = block_size>
static index_t resident_blocks() {
  const int device = current_device();
  thread_local int known_device = -1, blocks = 0;
  if (device != known_device) {
    int each = 0;
    gpu::make_room(Kernel, SharedBytes);
    check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, reinterpret_cast<const void*>(Kernel), Threads,
                                                        SharedBytes),
          "the occupancy query");
    blocks = each * device_attribute(cudaDevAttrMultiProcessorCount);
    known_device = device;
  }
  return blocks;
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
