// Launching a kernel, and the sizes that the host and the kernels agree on. What is handed a kernel, or remembers
// something about one, is `static`: another shared library's copy would ask a CUDA runtime that does not know the
// kernel.
#pragma once

#include <ramjet/backend/check_arguments.h>
#include <ramjet/backend/cuda/context.h>
#include <ramjet/backend/cuda/lower.h>
#include <ramjet/core/seed.h>
#include <ramjet/distance.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

inline constexpr int warp_size = 32;
inline constexpr int block_warps = 8;
inline constexpr int block_size = block_warps * warp_size;
inline constexpr unsigned all_lanes = 0xffffffffU;

/// The launch bound that caps a kernel's registers so that `Blocks` share a multiprocessor. With -rdc there is none:
/// a functor may call into another file, and the link fails if that function uses more.
template <int Blocks>
#ifdef __CUDACC_RDC__
inline constexpr int min_blocks = 0;
#else
inline constexpr int min_blocks = Blocks;
#endif

__device__ inline int thread_index() { return static_cast<int>(threadIdx.x); }
__device__ inline int lane_index() { return thread_index() % warp_size; }
__device__ inline int warp_index() { return thread_index() / warp_size; }
__device__ inline int block_index() { return static_cast<int>(blockIdx.x); }
__device__ inline int block_count() { return static_cast<int>(gridDim.x); }

/// Goes by the launch's own status, so an error that the program left pending is neither reported nor cleared.
template <class... Parameters>
static void launch(void (*kernel)(Parameters...), const context& call, index_t blocks, std::size_t shared_bytes,
                   std::type_identity_t<Parameters>... arguments) {
  if (blocks > INT32_MAX) detail::fail<std::length_error>("the range is too long for one launch");
  RAMJET_DETAIL_CHECK(launch(call.stream()));
  void* addresses[] = {__builtin_addressof(arguments)...};
  check(cudaLaunchKernel(reinterpret_cast<const void*>(kernel), dim3(static_cast<unsigned>(blocks)), dim3(block_size),
                         addresses, shared_bytes, call.stream()),
        "the kernel's launch");
}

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

/// How many blocks of `Kernel` the current device runs at once.
template <auto Kernel, std::size_t SharedBytes = 0>
static index_t resident_blocks() {
  const int device = current_device();
  thread_local int known_device = -1, blocks = 0;
  if (device != known_device) {
    int each = 0;
    check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, reinterpret_cast<const void*>(Kernel), block_size,
                                                        SharedBytes),
          "the occupancy query");
    blocks = each * device_attribute(cudaDevAttrMultiProcessorCount);
    known_device = device;
  }
  return blocks;
}

/// Never launched: the size of its shared memory tells the host the size of a type that only the device knows.
/// That size may be rounded up to 128 bytes and has a limit, so it tells one digit in base 64, the one worth `Unit`.
template <class Iterator, std::size_t Unit>
__global__ void size_probe_kernel(Iterator /*unused*/, char* sink) {
  __shared__ volatile char bytes[128 * (1 + sizeof(value_t<Iterator>) / Unit % 64)];
  bytes[threadIdx.x] = 0;
  *sink = bytes[blockIdx.x];
}

template <class Iterator>
static std::size_t probed_bytes() {
  const auto digit = [](auto kernel) {
    cudaFuncAttributes attributes{};
    check(cudaFuncGetAttributes(&attributes, reinterpret_cast<const void*>(kernel)), "cudaFuncGetAttributes");
    return attributes.sharedSizeBytes / 128;
  };
  return digit(&size_probe_kernel<Iterator, 1>) + 64 * digit(&size_probe_kernel<Iterator, 64>);
}

/// The size of an iterator's value type, even where that is the result of a __device__ lambda.
template <class Iterator>
static std::size_t value_bytes() {
  if constexpr (visible_values<Iterator>) {
    return sizeof(value_t<Iterator>);
  } else {
    static const std::size_t bytes = probed_bytes<Iterator>() - probed_bytes<char*>() + 1;  // less any fixed overhead
    return bytes;
  }
}

/// The size of the partial results of a reduction or a scan.
template <class Seed, class Input>
std::size_t total_bytes() {
  return seed_is_value<Seed> ? sizeof(Seed) : gpu::value_bytes<Input>();
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
